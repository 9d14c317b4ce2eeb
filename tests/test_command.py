"""The kaname command, as people call it and with the files that they have."""
import codecs
import json
import os
import re
import resource
import subprocess
import unittest

from support.command import FILE, KANAME, ROOT, FolderTest, scene

TRIANGLE = [[0, 0], [4, 0], [0, 4]]
BOW_TIE = {"shape": "polygon", "points": [[0, 0], [4, 4], [4, 0], [0, 4]]}


def box(name, x, **more):
    return {"name": name, "position": [x, 0], "size": [10, 10], "collider": {}, **more}


def grid(**keys):
    return {"grid": {"tile_size": [10, 10], "kinds": [{}], "tiles": [[1]], **keys}}


def chain(depth, last="{}"):
    """Entities inside one another, as text: json.dumps would run out of stack."""
    return '{"kaname": 1, "entities": [' + '{"children": [' * (depth - 1) + last + "]}" * depth


class CommandTest(FolderTest):
    def output(self, content, command, *options):
        self.write(content)
        done = self.kaname(command, FILE, *options)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def dump(self, content, *options):
        return json.loads(self.output(content, "dump", *options))["entities"]

    def trace(self, content, *options):
        return [json.loads(line) for line in self.output(content, "trace", *options).split("\n")[:-1]]

    def assert_refused(self, message, file=FILE):
        done = self.kaname("dump", file, status=1)
        self.assertEqual((done.stdout, done.stderr), ("", f"kaname: {file}: {message}\n"))

    def assert_all_refused(self, cases):
        for content, message in cases:
            with self.subTest(message):
                self.write(content)
                self.assert_refused(message)


class Dump(CommandTest):
    def test_format(self):
        content = scene({"name": "a", "position": [0.1, 2], "children": [{"degrees": 90}]},
                        {"name": "b", "position": [0, 0, 16777216], "scale": [-1, 1]})
        self.assertEqual(self.output(content, "dump").splitlines(), [
            '{"entities": [',
            '  {"id": 0, "name": "a", "parent": null, '
            '"world": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.1, 2, 0, 1]},',
            '  {"id": 1, "name": "Entity_1", "parent": 0, '
            '"world": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0.1, 2, 0, 1]},',
            '  {"id": 2, "name": "b", "parent": null, '
            '"world": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 16777216, 1]}',
            ']}'])

    def test_a_scene_with_no_entities(self):
        for content in (scene(), '{"kaname": 1}', '{"$schema": "scene.schema.json", "kaname": 1.0}'):
            self.assertEqual(self.dump(content), [])

    def test_time_ends_with_a_shorter_step(self):
        for options, x in [((), 0), (("--time", "0"), 0), (("--time", "0.001"), 0.6), (("--time=0.025",), 15),
                           (("--time", "1/3"), 200), (("--time", "2.01"), 1206)]:
            with self.subTest(options):
                [entity] = self.dump(scene({"velocity": [600, 0]}), *options)
                self.assertAlmostEqual(entity["world"][12], x, delta=1e-3)

    def test_an_overflow_gives_no_half_result(self):
        self.write(scene({"scale": 1e30, "children": [{"name": 'a"\x1b\n', "scale": 1e30}]}))
        self.assert_refused(r'entity "a\"\u001B\n": its world matrix overflows a float; '
                            "reduce the scales or positions above it")


class Trace(CommandTest):
    def test_format(self):
        content = scene(box("a", 0), box("b", -20, velocity=[20, 0]))
        a, b = ('"self": "a", "other": "b", "self_id": 0, "other_id": 1',
                '"self": "b", "other": "a", "self_id": 1, "other_id": 0')
        self.assertEqual(self.output(content, "trace", "--steps", "3", "--dt", "1").splitlines(), [
            '{"step": 1, "event": "enter", ' + a + '}',
            '{"step": 1, "event": "enter", ' + b + '}',
            '{"step": 1, "event": "hit", ' + a + '}',
            '{"step": 1, "event": "hit", ' + b + '}',
            '{"step": 2, "event": "exit", ' + a + ', "reason": "parted"}',
            '{"step": 2, "event": "exit", ' + b + ', "reason": "parted"}'])

    def test_a_step_is_ordered_by_phase_and_then_by_id(self):
        content = scene(box("z", 46), box("y", 34), box("x", 20), box("m", 0, velocity=[20, 0]))
        events = self.trace(content, "--steps=2", "--dt=1")
        self.assertEqual([f"{e['event']} {e['self']}{e['other']}" for e in events if e["step"] == 2],
                         ["exit xm", "exit mx", "enter zm", "enter mz", "enter ym", "enter my",
                          "hit zm", "hit mz", "hit ym", "hit my"])

    def test_steps_and_dt(self):
        content = scene(box("a", 0, velocity=[60, 0]), box("b", 21.5))
        for options, steps in [("--steps 0", []), ("--steps 11", []), ("--steps 13", [12, 13]),
                               ("--dt 1/30 --steps 7", [6, 7]), ("--steps 9 --dt 0.2", [1, 2]),
                               ("--steps 99 --dt 0", [])]:
            with self.subTest(options):
                events = self.trace(content, *options.split())
                hits = [e["step"] for e in events if e["event"] == "hit" and e["self"] == "a"]
                self.assertEqual(hits, steps)

    def assert_impacts(self, content, event, steps, wanted):
        """Compares what the lines of one kind of event hold beyond the usual keys."""
        usual = ("step", "event", "self", "other", "self_id", "other_id")
        lines = self.output(content, "trace", f"--steps={steps}", "--dt=1").splitlines()
        events = [json.loads(line, parse_float=lambda text: round(float(text), 3)) for line in lines]
        self.assertEqual([(e["self"], {key: e[key] for key in e if key not in usual})
                          for e in events if e["event"] == event], wanted)

    def test_a_bump_gives_the_normal_and_the_tile(self):
        floor = {"name": "floor", "collider": {"solid": True, **grid(tiles=[[0, 0, 0], [0, 0, 1]])}}
        hero = box("hero", 0, position=[22, -20], size=[4, 4], velocity=[0, 100], mover={})
        part = {"mover_id": 1, "tile": [2, 1], "shape": 0}
        self.assert_impacts(scene(floor, hero), "bump", 1,
                            [("floor", {"normal": [0, 1], **part}), ("hero", {"normal": [0, -1], **part})])

    def test_a_sweep_gives_the_fraction_and_starts_from_the_loaded_pose(self):
        shot = {"name": "shot", "velocity": [100, 0],
                "collider": {"shape": "circle", "radius": 1, "swept": True}}
        wire = {"name": "wire", "position": [126, 0], "collider": {"shapes": [
            {"size": [1, 1], "offset": [0, 50]},
            {"shape": "polyline", "points": [[9, -20], [0, -9], [0, 9]]}]}}
        behind = box("behind", 0, position=[50, -5])
        content = scene({"position": [100, 0], "children": [shot]}, wire, behind)
        part = {"mover_id": 1, "fraction": 0.25, "shape": 1, "element": 1}
        self.assert_impacts(content, "enter", 1,
                            [("shot", {"normal": [-1, 0], **part}), ("wire", {"normal": [1, 0], **part})])

    def test_an_impact_in_3d_gives_the_triangle(self):
        ball = {"name": "ball", "position": [2, 8, 5], "velocity": [0, 0, -8],
                "collider": {"shape": "sphere", "radius": 1, "swept": True}}
        sheet = {"name": "sheet", "collider": {"shape": "mesh", "triangles": [[0, 1, 2], [0, 2, 3]],
                                               "points": [[0, 0], [10, 0], [10, 10], [0, 10]]}}
        part = {"mover_id": 0, "fraction": 0.5, "element": 1}
        self.assert_impacts(scene(ball, sheet), "enter", 1, [("ball", {"normal": [0, 0, 1], **part}),
                                                             ("sheet", {"normal": [0, 0, -1], **part})])


class Explain(CommandTest):
    SCENE = scene(box("a", 0, velocity=[10, 0]), box("b", 15),
                  {"name": "left", "children": [box("twin", 30), box("leaf", 0), box("leaf", 0)]},
                  {"name": "right", "children": [box("twin", 40)]}, box("1", 50), box("right/twin/x", 60))

    def test_the_sentence_is_for_the_time_given(self):
        for options, sentence in [((), "are apart by 5"), (("--time", "1"), "do collide: they overlap by 5")]:
            self.assertEqual(self.output(self.SCENE, "explain", "a", "b", *options),
                             f'"a" and "b" {sentence}.\n')

    def test_a_word_is_a_name_or_else_a_path_or_else_an_id(self):
        for word, distance in [("left/twin", 20), ("right/twin", 30), ("7", 30), ("1", 40),
                               ("right/twin/x", 50)]:
            with self.subTest(word):
                self.assertIn(f"apart by {distance}.", self.output(self.SCENE, "explain", "0", word))

    def test_an_unknown_or_ambiguous_word_is_a_bad_call(self):
        unknown = "is not the name, path or id of any entity; kaname dump lists them"
        several = "names several entities; give one of the ids"
        for content, word, cause in [
            *((self.SCENE, word, unknown) for word in ("c", "", "99", "left/", "/left", "eft/twin")),
            (self.SCENE, "twin", f"{several} 3, 7"),
            (self.SCENE, "left/leaf", f"{several} 4, 5"),
            (scene(*[{"name": "ant"}] * 25), "ant", f"{several} {', '.join(map(str, range(20)))} and 5 more"),
        ]:
            with self.subTest(word):
                self.write(content)
                done = self.kaname("explain", FILE, "0", word, status=2)
                self.assertEqual((done.stdout, done.stderr), ("", f'kaname: {FILE}: "{word}" {cause}\n'))

    def test_control_characters_are_escaped(self):
        name, shown = "要\n\x1b[2J\x7f\x9b", r'"要\u000a\u001b[2J\u007f\u009b"'
        self.assertEqual(self.output(scene({"name": name}, {}), "explain", name, "1"),
                         f"{shown} has no collider.\n")
        self.write(scene({}))
        for words in (["0", name], ["0", "0", name]):
            self.assertIn(shown, self.kaname("explain", FILE, *words, status=2).stderr)

    def test_the_longest_names_are_not_cut(self):
        layers = [{"name": c * 4095, "collision_layer": True, "children": [box(c.upper() * 4095, 0)]}
                  for c in "ab"]
        self.assertTrue(self.output(scene(*layers), "explain", "1", "3").endswith("b" * 4095 + '".\n'))


class Calls(CommandTest):
    def test_help(self):
        for call in ("--help", "-h", "help", "trace --help"):
            done = self.kaname(*call.split())
            self.assertIn("kaname dump FILE [--time S]", done.stdout)
            self.assertIn("kaname trace FILE --steps N [--dt S]", done.stdout)
            self.assertIn("kaname explain FILE A B [--time S]", done.stdout)
            self.assertEqual(done.stderr, "")

    def test_version(self):
        numbers = re.findall(r"#define KN_VERSION_\w+ (\d+)", (ROOT / "include/kaname/base.h").read_text())
        self.assertEqual(self.kaname("--version").stdout, f"kaname {'.'.join(numbers)}\n")

    def test_a_bad_call_exits_with_2(self):
        seconds = "needs a number of seconds from 0 to 1000000"
        for call, message in [
            ("", "Usage:"),
            ("dunp a", 'there is no command "dunp"; see kaname --help'),
            ("dump", "dump needs a FILE\nUsage: kaname dump FILE [--time S]\n"),
            ("dump a b", 'dump takes one FILE, and "b" is a second'),
            ("dump a --steps 3", "dump has no option --steps"),
            ("dump a --time", f"--time {seconds}\n"),
            *((f"dump a --time={value}", f'--time {seconds}, not "{value}"')
              for value in ("", "-1", "0,5", "2s", "nan", "1/0", "1e7")),
            ("explain", "explain needs a FILE"),
            ("explain a b", "explain needs two entities, A and B\nUsage: kaname explain FILE A B"),
            ("explain a b c d", 'explain takes two entities, and "d" is a third'),
            ("shot a", "shot needs -o"),
            ("shot a -o", "-o needs the name of a file to write\n"),
            *((f"view a --size={value}", "--size needs a size such as 640x480, each side from 1 to 16384")
              for value in ("", "640", "640x", "0x1", "1x16385", "4294967297x1", "2x2x2", "1.5x2")),
            ("shot a -o b --background red", 'needs a colour such as 202830 or transparent, not "red"'),
            *((f"view a --debug {value}", "--debug needs some of colliders,pivots,boxes,contacts")
              for value in ("box", "boxes,", "boxes,,pivots")),
            ("view a --time 1", "view has no option --time"),
            ("trace a", "trace needs --steps"),
            ("trace a --steps 1.5", '--steps needs a whole number from 0 to 1000000000, not "1.5"'),
            ("trace a --steps 1 --dt -1", f'--dt {seconds}, not "-1"'),
        ]:
            with self.subTest(call):
                done = self.kaname(*call.split(), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_any_file_name_can_be_given(self):
        for name in ("--help", "ステージ 1 (copy).JSON", "%s%n"):
            self.write(scene({"name": "found"}), name)
            self.assertIn('"found"', self.kaname("dump", "--", name).stdout)

    def test_a_missing_image_is_only_a_warning_where_nothing_is_drawn(self):
        self.write(scene({"name": "found", "sprite": {"image": "no.png"}}))
        done = self.kaname("dump", FILE, env={**os.environ, "SDL_VIDEODRIVER": "no such driver"})
        self.assertIn('"found"', done.stdout)
        self.assertRegex(done.stderr, r"\Akaname: warning: .*cannot load the image no.png: No such .*\n\Z")

    def test_a_pipe_is_read_whole(self):
        done = self.kaname("dump", "/dev/stdin", input=" " * 200_000 + scene({"name": "found"}))
        self.assertIn('"found"', done.stdout)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_lost_output_is_a_failure(self):
        self.write(scene(box("a", 0), box("b", 0)))
        for call in (f"dump {FILE}", f"trace {FILE} --steps 1e9", f"explain {FILE} a b"):
            with open("/dev/full", "w") as full:
                done = self.kaname(*call.split(), status=1, stdout=full)
            self.assertIn("cannot write the output", done.stderr)


class Text(CommandTest):
    CLEAN = '{"kaname": 1,\n "entities": [\n  {"name": "要 é 🎮 /* a */ // ,]", "position": [1, 2]}\n]}\n'

    def test_a_file_loads_however_it_was_saved(self):
        clean = self.CLEAN
        commented = "// \"要\n" + clean.replace("\n ", " /* ],\n*/ // it's\n ") + "// the end"
        forms = {
            "UTF-8 with a mark": codecs.BOM_UTF8 + clean.encode(),
            "UTF-16 LE with a mark": codecs.BOM_UTF16_LE + clean.encode("utf-16-le"),
            "UTF-16 BE with a mark": codecs.BOM_UTF16_BE + clean.encode("utf-16-be"),
            "UTF-16 LE": clean.encode("utf-16-le"),
            "UTF-16 BE": clean.encode("utf-16-be"),
            "CRLF": commented.replace("\n", "\r\n"),
            "CR": commented.replace("\n", "\r"),
            "tabs": clean.replace("\n ", "\n\t"),
            "escapes": json.dumps(json.loads(clean)),
            "comments": commented,
            "Latin-1 in a comment": "// café ©\n".encode("latin-1") + clean.encode(),
            "trailing commas": clean.replace("2]}\n]", "2,], /* last */ },\n],"),
        }
        wanted = self.dump(clean)
        self.assertEqual(wanted[0]["name"], "要 é 🎮 /* a */ // ,]")
        for form, content in forms.items():
            with self.subTest(form):
                self.assertEqual(self.dump(content), wanted)

    def test_names_come_out_as_they_went_in(self):
        for name in ('say "hi" \\', "a\nb\tc\r\x1b[31m\x7f\x9b\u2028", "勇者🎮", "%s%n", " a ", "x" * 4095):
            with self.subTest(name[:20]):
                content = scene(box(name, 0), box("b", 0))
                self.assertEqual(self.dump(content)[0]["name"], name)
                first, second, *_ = self.trace(content, "--steps", "1")
                self.assertEqual((first["self"], second["other"]), (name, name))

    def test_messages_escape_names_and_cut_long_ones(self):
        self.assert_all_refused(
            (scene({"name": name, "hidden": 1}),
             f'entity "{shown}" (entities[0]): "hidden" must be true or false, not 1')
            for name, shown in [('勇者 "%s" \\', r'勇者 \"%s\" \\'),
                                ("\n\x1b[2J\x7f\x9b", r"\u000a\u001b[2J\u007f\u009b"),
                                ("要" * 1000, "要" * 49 + "...")])

    def test_an_odd_path_does_not_spoil_the_message(self):
        for path, shown in [("a\n\x1b.json", r"a\u000a\u001b.json"),
                            ("要/" * 500 + "ab.json", ".../" + "要/" * 98 + "ab.json")]:
            self.assertEqual(self.kaname("dump", path, status=1).stderr,
                             f"kaname: {shown}: No such file or directory\n")


class UnknownKeys(CommandTest):
    def test_the_nearest_known_key_is_offered(self):
        in_entity = {"postion": "position", "pos": "position", "Name": "name", "SIZE": "size",
                     "colider": "collider", "childs": "children", "displaySize": "display_size",
                     "spin": "spin_degrees",
                     "rotation": "degrees", "skew": "skew_degrees", "layer": "collision_layer"}
        in_collider = {"raduis": "radius", "ignore": "ignores", "is_static": "static"}
        collider = dict.fromkeys(in_collider, 1)
        entity = box("a", 5, collider=collider, **dict.fromkeys(in_entity, 1))
        self.write(json.dumps({"kaname": 1, "entitys": [], "entities": [entity]}))

        done = self.kaname("dump", FILE)
        self.assertEqual(json.loads(done.stdout)["entities"][0]["world"][12], 5)
        self.assertEqual(done.stderr.splitlines(), [
            f'kaname: warning: {FILE}: {place}unknown key "{key}" is ignored; '
            f'the nearest known one is "{nearest}"'
            for place, keys in [("", {"entitys": "entities"}),
                                ('entity "a" (entities[0]): ', in_entity),
                                ('entity "a" (entities[0]): collider: ', in_collider)]
            for key, nearest in keys.items()])


class Warnings(CommandTest):
    def test_a_warning_comes_just_when_it_is_due(self):
        no_area = 'has no area, so it meets nothing; give the entity a "size"'
        no_volume = 'has no volume, so it meets nothing; give the entity a "size" of three numbers'
        unknown = 'unknown key "{}" is ignored; the nearest known one is "{}"'.format
        for entity, warning in [
            ({"size": [1, 0], "collider": {"shape": "circle"}}, f"collider: it {no_area}"),
            ({"size": [1, 1], "collider": {"shape": "sphere"}}, f"collider: it {no_volume}"),
            ({"collider": {"shape": "box", "size": [1, 1]}}, f"collider: it {no_volume}"),
            ({"collider": {"shapes": [{"size": [1, 1]}, {}]}}, f"collider: shapes[1]: it {no_area}"),
            ({"size": [0, 0, 1], "collider": {"shape": "box", "size": [1, 1]}}, None),
            ({"size": [1, 1, 1], "collider": {"shapes": [{"shape": "box"}, {"shape": "sphere"}]}}, None),
            ({"collider": {"shape": "sphere", "radius": 1}}, None),
            ({"collider": {"shape": "polyline", "points": TRIANGLE}}, None),
            ({"collider": grid()}, None),
            ({"mover": {}}, 'mover: it has no shape, so nothing stops it; give the entity a "collider"'),
            ({"collider": grid(), "mover": {"max_slope": 1}},
             "mover: " + unknown("max_slope", "max_slope_degrees")),
            ({"collider": grid(), "mover": {"up": [0, 0, 1]}},
             'mover: "up" has no direction in 2D, so the default is used; leave it out, or set "top_down"'),
            ({"collider": grid(tilesize=1)}, "collider: grid: " + unknown("tilesize", "tile_size")),
            ({"collider": grid(kinds=[{"oneway": True}])},
             "collider: grid: kinds[0]: " + unknown("oneway", "one_way")),
        ]:
            with self.subTest(entity):
                self.write(scene(entity))
                self.assertEqual(self.kaname("dump", FILE).stderr,
                                 f"kaname: warning: {FILE}: entities[0]: {warning}\n" if warning else "")


class BadFiles(CommandTest):
    def test_what_cannot_be_read(self):
        self.assert_refused("No such file or directory", "absent.json")
        self.assert_refused("Is a directory", ".")
        self.assertIn("absent: No such file", self.kaname("trace", "absent", "--steps=1", status=1).stderr)

    def test_what_is_no_scene(self):
        not_ours = 'this is not a kaname scene, which begins { "kaname": 1, "entities": ['
        not_utf16 = "the file begins like UTF-16 but is not; save it as UTF-8"
        self.assert_all_refused([
            *((content, "the file is empty") for content in ("", " \r\n", "\ufeff", "// to do\n")),
            ("[]", not_ours),
            ('{"entities": []}', not_ours),
            ('{"kaname": 3}', "the scene is of format 3, and this kaname reads up to 2; upgrade it"),
            ('{"kaname": 1.5}', '"kaname" must be the format\'s version, 1 or 2, not 1.5'),
            ('{"kaname": "1"}', '"kaname" must be the format\'s version, 1 or 2, not the text "1"'),
            ('{"kaname": 1, "entities": {}}', '"entities" must be a list of entities, not an object'),
            ("```json\n{}\n```",
             "line 1, column 1: '[' or '{' expected near '`'; a scene is JSON, and begins with {"),
            (scene().encode("utf-16")[:-1], not_utf16),
            (scene().encode("utf-32"), not_utf16),
            *((content, "it is of no format that kaname reads; give a JSON scene, a .knb, a Tiled map, "
                        "an atlas's JSON or a glTF model")
              for content in (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"BLENDER-v300RENDH\0\0\0",
                              b"\x90\0\0\0\xe0\xa5")),
        ])

    def test_bad_json_gets_its_line_and_column(self):
        ascii_only = "spaces, quotes and punctuation must be plain ASCII"
        cases = [
            (b'"a": [', "6: ']' expected near end of file; the file ends too soon"),
            (b'"a": 1 "b": 2}', "10: '}' expected near '\"b\"'; a comma or a bracket is missing"),
            (b'"a": [1,,]}', "10: unexpected token near ']'"),
            (b'"a": [,]}', "7: unexpected token near ','"),
            (b'"a": NaN}', "8: invalid token near 'NaN'"),
            (b'"a": 1e999}', "10: real number overflow near '1e999'"),
            (b'"kaname": 1}', "8: duplicate object key near '\"kaname\"'"),
            (b'"a": 1} {}', "9: end of file expected near '{'"),
            (b"'a': 1}", "1: string or '}' expected near '''; text goes in double quotes"),
            ('"a": "C:\\絵"}'.encode(), "10: invalid escape; write a backslash as \\\\"),
            (b'"a": "b\tc"}', "7: control character 0x9 near '\"b'; "
                              "close the quotes, or write it as an escape, such as \\t"),
            ('"a": "壁\n}'.encode(),
             "7: unexpected newline near '\"壁'; close the quotes, or write a line break as \\n"),
            (b'"a": "\\u0000"}', "13: text may not hold the character \\u0000"),
            (b'"\\u0000": 1}', "8: text may not hold the character \\u0000"),
            (b"/* open }", "1: string or '}' expected near '/'; this comment is never closed"),
            (b"\x1b[2J}", "1: string or '}' expected near '\\u001b'"),
            ("/* 日本語 */ x}".encode(), "11: string or '}' expected near 'x'"),
            ("“a”: 1}".encode(), f"1: string or '}}' expected near '“'; {ascii_only}"),
            ('"a":\u30001}'.encode(), f"5: invalid token near '\u3000'; {ascii_only}"),
            ('"a": "café"}'.encode("latin-1"),
             "9: unable to decode byte 0xe9 near '\"caf'; save the file as UTF-8"),
            ('"a": "勇者"}'.encode("shift-jis"),
             "6: unable to decode byte 0x97 near '\"'; save the file as UTF-8"),
        ]
        for line_end in (b"\n", b"\r\n", b"\r"):
            start = b'{"kaname": 1, /*\n*/\n'.replace(b"\n", line_end)
            self.assert_all_refused((start + rest, f"line 3, column {cause}") for rest, cause in cases)

    def test_a_bad_value_gets_its_entity_and_key(self):
        identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
        cases = [
            ({"position": [1]}, '"position" must be a list of 2 or 3 numbers, not a list of 1'),
            ({"position": {"x": 1, "y": 2}}, '"position" must be a list of 2 or 3 numbers, not an object'),
            ({"position": [1, "2"]}, '"position" must be made of numbers, not the text "2"'),
            ({"anchor": [1, None]}, '"anchor" must be made of numbers, not null'),
            ({"degrees": True}, '"degrees" must be a number, not true'),
            ({"degrees": 1e41}, '"degrees" must be small enough for a float, which ends at 3.4e38, not 1e41'),
            ({"scale": "2"}, '"scale" must be a number, or a list of 2 or 3, not the text "2"'),
            ({"user": 1.5}, '"user" must be a whole number in plain digits, not 1.5'),
            ({"user": 1e17}, '"user" must be a whole number in plain digits, not 1e17'),
            ({"flip": True}, '"flip" must be a list such as [true, false], not true'),
            ({"flip": [1, 0]}, '"flip" must be true or false, not 1'),
            ({"children": {}}, '"children" must be a list of entities, not an object'),
            ({"size": [-1, 1]}, 'each number of "size" must be finite, and not negative'),
            ({"quaternion": [0] * 4},
             '"quaternion": the quaternion is zero or not finite; no rotation is (0, 0, 0, 1)'),
            ({"skew_degrees": [90, 0]},
             '"skew_degrees": a skew of a quarter turn is infinitely long; use a smaller one'),
            ({"matrix": identity[:9]}, '"matrix" must be a list of 16 numbers, not a list of 9'),
            ({"matrix": [1, 0, 0, 5] + identity[4:]},
             '"matrix" must be affine and column-major: its 4th, 8th and 12th numbers 0, and its last 1'),
            *((pair, '"{}" and "{}" set the same thing; keep one'.format(*pair)) for pair in [
                {"matrix": identity, "position": [1, 2]}, {"degrees": 1, "quaternion": [0, 0, 0, 1]},
                {"scale": 2, "display_size": [1, 1]}, {"pivot": [1, 1], "pivot_fraction": [1, 1]}]),
            ({"collider": True}, '"collider" must be an object, such as {}, not true'),
        ] + [({"collider": collider}, f"collider: {cause}") for collider, cause in [
            ({"shape": "blob"}, '"shape" must be rect, circle, capsule, polygon, polyline, box, sphere, '
                                'capsule3, hull or mesh, not the text "blob"'),
            ({"radius": 3}, 'a "rect" has no "radius"; remove it, or change the "shape"'),
            ({"size": [0, 1]}, '"size" must be above 0; leave it out for the default'),
            ({"groups": 3}, '"groups" must be a list of numbers, such as [0, 5], not 3'),
            ({"only": [64]}, '"only" must be made of whole numbers from 0 to 63, not 64'),
            ({"owner": "nobody"}, 'the "owner" "nobody" is the name of no entity in the file'),
            ({"owner": "twin"}, 'the "owner" "twin" is the name of several entities in the file'),
        ]]
        self.assert_all_refused(
            (scene({"name": "twin"}, {"children": [{"name": "twin"}, {}, {"name": "壁", **keys}]}),
             f'entity "壁" (entities[1].children[2]): {cause}') for keys, cause in cases)

    def assert_keys_refused(self, key, cases):
        self.assert_all_refused(
            (scene(box("a", 0, **{key: value})), f'entity "a" (entities[0]): {key}: {cause}')
            for value, cause in cases)

    def test_a_bad_shape(self):
        crossed = ("the polygon crosses or touches itself, in the edges from point 0 and point 2; "
                   "reorder the points, or make two shapes")
        capsule = {"shape": "capsule", "points": TRIANGLE[:2]}
        mesh = {"shape": "mesh", "points": TRIANGLE}
        self.assert_keys_refused("collider", [
            *(({"shape": shape, key: value}, f'a "{shape}" has no "{key}"; remove it, or change the "shape"')
              for shape, key, value in [("rect", "points", 1), ("sphere", "size", 1),
                                        ("polygon", "radius", 1), ("hull", "triangles", [])]),
            ({"shape": "hull"}, 'a "hull" needs "points"'),
            (capsule, 'a "capsule" needs "radius"'),
            (mesh, 'a "mesh" needs "triangles"'),
            ({"shape": "circle", "radius": 0}, '"radius" must be above 0; leave it out for the default'),
            ({"shape": "box", "size": [1, 1, 0]}, '"size" must be above 0; leave it out for the default'),
            ({"shape": "polygon", "points": {}}, '"points" must be a list, not an object'),
            ({"shape": "polygon", "points": [[0, 0], 1]},
             '"points[1]" must be a list of 2 or 3 numbers, not 1'),
            ({"shape": "polygon", "points": []}, 'the polygon needs at least 3 points, and has 0'),
            (BOW_TIE, crossed),
            ({"shape": "hull", "points": TRIANGLE + [[4, 4]]},
             'the hull is degenerate: its points are all in one plane'),
            ({**mesh, "triangles": []}, 'the mesh needs at least one triangle'),
            ({**mesh, "triangles": [0, 1, 2]}, '"triangles[0]" must be a list of 3 numbers, not 0'),
            ({**mesh, "triangles": [[0, 1, -1]]},
             '"triangles[0]" must be a whole number from 0 to 4294967295, not -1'),
            ({**mesh, "triangles": [[1, 2, 3]]}, 'triangle 0 of the mesh uses point 3, and there are only 3'),
            ({"shapes": []}, '"shapes" is empty; add a shape, or remove the "collider"'),
            ({"shapes": [{}, "circle"]}, '"shapes[1]" must be an object, such as {}, not the text "circle"'),
            ({"shapes": [{}] * 1025},
             'there are over 1024 shapes in a list, or 2^20 in all; use several colliders'),
            ({"shapes": [{}, BOW_TIE]}, f"shapes[1]: {crossed}"),
            (grid(kinds=[{}, [{}, BOW_TIE]]), f"grid: kinds[1][1]: {crossed}"),
            ({"shapes": [{}, {"shape": "box", "size": [1, 1, 1]}]},
             '2D and 3D shapes are mixed, and tiles count as 2D; give each kind its own entity'),
            ({"shapes": [{"solid": False}], "solid": True},
             'shapes[0]: "solid": false cannot undo the collider\'s true; '
             'set it on the other shapes instead'),
            ({"shapes": [{}], "shape": "rect"},
             'a collider with "shapes" has no "shape" of its own; move it into "shapes"'),
        ])

    def test_a_bad_grid(self):
        self.assert_keys_refused("collider", [
            ({"grid": []}, '"grid" must be an object, such as {}, not a list of 0'),
            ({**grid(), "shapes": [{}]}, 'a collider has "shapes" or a "grid"; give each its own entity'),
            ({**grid(), "size": [1, 1]},
             'a collider with "grid" has no "size" of its own; move it into "kinds"'),
            *((grid(**{key: None}), f'grid: "{key}" is missing') for key in ("tile_size", "kinds", "tiles")),
            (grid(tile_size=[8, 0]), 'the tile size must be finite and above 0'),
            (grid(kinds=[]), 'grid: "kinds" is empty; [{}] gives one that fills its tile'),
            (grid(kinds=[{"shape": "box"}]),
             'grid: kinds[0]: a "box" is 3D, and the shapes of a grid must be 2D'),
            (grid(kinds=[{"size": [0, 1]}]),
             'grid: kinds[0]: "size" must be above 0; leave it out for the default'),
            (grid(tiles=[]), 'grid: "tiles" is empty; give it at least one row'),
            (grid(tiles=[1, 0]), 'grid: "tiles[0]" must be a row, which is a list, not 1'),
            (grid(tiles=[[]]), 'grid: "tiles[0]" must be a row, which is a list, not a list of 0'),
            (grid(tiles=[[1, 1], [1, 1], [1]]),
             'grid: the row "tiles[2]" is 1 long, and the first is 2; fill the gaps'),
            (grid(tiles=[[1, 0x80000002]]), 'the tile in column 1, row 0 is 2, and the kinds go from 1 to 1'),
            *((grid(tiles=[[tile]]),
               f'grid: "tiles[0][0]" must be a whole number from 0 to 4294967295, {rest}')
              for tile, rest in [(-1, "not -1"), (2**32, f"not {2**32}"), (1.5, "not 1.5"),
                                 (2.0**31, "in plain digits, not 2147483648.0")]),
        ])

    def test_a_bad_mover(self):
        self.assert_keys_refused("mover", [
            ({"up": [0, 0]}, '"up" must not be zero; leave it out for the default'),
            *(({"max_slope_degrees": degrees},
               f'"max_slope_degrees" must be above 0 and below 90, not {degrees}') for degrees in (-1, 90)),
            *(({key: 0}, f'"{key}" must be above 0; leave it out for the default')
              for key in ("max_slope_degrees", "skin")),
            ({"snap_distance": -1}, '"snap_distance" must be from 0 to 1e15, not -1'),
            ({"step_height": 1e16}, '"step_height" must be from 0 to 1e15, not 1e16'),
        ])
        self.assert_all_refused([(scene({"mover": True}),
                                  'entities[0]: "mover" must be an object, such as {}, not true')])

    def test_an_entity_with_no_name_is_found_by_its_place(self):
        self.assert_all_refused([
            (scene({}, {"name": 7}), 'entities[1]: "name" must be text in quotes, not 7'),
            (scene({}, {}, None), 'entities[2]: "entities" must be made of objects, not null'),
            (chain(50, '{}, "a"'),
             f'entities[0]..{".children[0]" * 5}.children[1]: '
             '"children" must be made of objects, not the text "a"'),
        ])


class Limits(CommandTest):
    def test_depth(self):
        self.assertEqual(self.dump(chain(1000, '{"collider": {"size": [1, 1]}}'))[999]["parent"], 998)
        self.write(chain(100_000))
        self.assertRegex(self.kaname("dump", FILE, status=1).stderr,
                         r"^kaname: level.json: line 1, column \d+: entities are nested over 1,000 deep\n$")

    def test_size(self):
        for size in (256 * 2**20 + 1, 2**32):
            with open(self.folder / FILE, "wb") as sparse:
                sparse.truncate(size)
            self.assert_refused("the file is over the limit of 256 MiB")

    @unittest.skipIf("ASAN_OPTIONS" in os.environ, "the sanitizers need unlimited address space")
    def test_memory_may_run_out_anywhere_in_the_parser(self):
        def dump(mebibytes):
            return subprocess.run(
                [KANAME, "dump", FILE], cwd=self.folder, capture_output=True, text=True, timeout=60,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2))

        self.write(scene())
        least = next(size for size in range(8, 1024, 4) if dump(size).returncode == 0)
        for unknown in ["x" * 6_000_000, [{"key": [0.5, "text"]}] * 60_000]:
            self.write(json.dumps({"kaname": 1, "$schema": unknown}))
            outcomes = {(done.returncode, done.stderr) for done in map(dump, range(least, least + 88, 4))}
            self.assertEqual(outcomes, {(0, ""), (1, f"kaname: {FILE}: out of memory\n")})

    def test_number_of_entities(self):
        self.write(b'{"kaname": 1, "entities": [' + b"{}," * 16777215 + b"{}]}")
        self.assert_refused("the file is over the limit of 16777215 entities; split the scene")

    def test_length_of_a_name(self):
        self.write(scene({"name": "x" * 4096}))
        self.assertIn('(entities[0]): "name": the name is over 4095 bytes; shorten it',
                      self.kaname("dump", FILE, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
