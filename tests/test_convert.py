"""`kaname convert`, --confine, and what needs a real folder or a locale."""
import json
import os
import resource
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from support.command import FILE, ROOT, FolderTest, scene
from support.pictures import can_draw, needs, needs_outside

CORPUS = ROOT.parent / "shared/corpus"
PICTURE = bytes([0, 0, 3] + [0] * 9 + [2, 0, 1, 0, 8, 0, 10, 200])  # A grey TGA of 2 by 1.


class Convert(FolderTest):
    def read(self, name):
        return (self.folder / name).read_bytes()

    def convert(self, source, target, *words):
        self.kaname("convert", source, "-o", target, *words)
        return self.read(target)

    def check_round_trips(self, source):
        linked = self.convert(source, "a.json")
        self.convert("a.json", "b.knb", "--link")
        self.assertEqual(self.convert("b.knb", "c.JSON"), linked)
        embedded = self.convert(source, "d.knb")
        self.convert("d.knb", "e.json", "--embed")
        self.assertEqual(self.convert("e.json", "f.KNB"), embedded)
        dumps = [self.kaname("dump", name, "--time=0.4").stdout for name in (source, "c.JSON", "f.KNB")]
        self.assertEqual(dumps[1:], dumps[:2])

    def test_the_examples_come_back_the_same(self):
        for source in (ROOT / "examples").glob("*.json"):
            self.check_round_trips(source)
        self.convert(ROOT / "examples/turning_wall.json", "wall.knb")
        self.assertIn('"step": 66, "event": "enter"', self.kaname("trace", "wall.knb", "--steps=66").stdout)
        self.assertIn("apart by 171", self.kaname("explain", "wall.knb", "player", "wall").stdout)

    @needs_outside(CORPUS)
    def test_so_do_other_programs_files(self):
        sources = sorted(path for path in CORPUS.rglob("*") if path.suffix in (".tmx", ".glb"))
        self.assertGreater(len(sources), 10)
        for source in sources:
            with self.subTest(source.name):
                self.check_round_trips(source)

    def test_json_is_written_for_people(self):
        self.write(scene({"name": "a\x1b", "position": [0.1, -2, 0], "degrees": 22.5, "scale": 1,
                          "size": [8, 1e-7], "collider": {"groups": [3], "static": False},
                          "children": [{"spin_degrees": 90.0}]}))
        self.assertEqual(self.kaname("convert", FILE, "-o", "-").stdout, """\
{
  "kaname": 1,
  "entities": [
    {
      "name": "a\\u001b",
      "position": [0.1, -2],
      "size": [8, 1e-7],
      "degrees": 22.5,
      "collider": {"groups": [3]},
      "children": [
        {"spin_degrees": 90}
      ]
    }
  ]
}
""")

    def test_an_unknown_component_is_carried_over_with_a_warning(self):
        gun = {"rate": 0.1, "whole": 7.0, "big": -2**63, "deep": [[{"a": None}], "é"], "aim": {"entity": "b"},
               "skins": [None, {"image": "skin"}]}
        self.write(scene({"components": {"gun": gun, "mark": {}}}, {"name": "b"},
                         assets={"images": {"skin": {"size": [1, 1]}}}))
        self.assertIn('component "gun": the program has', self.kaname("convert", FILE, "-o", "a.knb").stderr)
        self.assertEqual(json.dumps(json.loads(self.convert("a.knb", "b.json")), sort_keys=True),
                         json.dumps(json.loads(self.read(FILE)), sort_keys=True))

    def test_a_knb_embeds_and_json_links_unless_told(self):
        for name in ("art", "out"):
            (self.folder / name).mkdir()
        self.write(PICTURE, "art/点 1.tga")
        self.write(scene({"sprite": {"image": "art\\点%201.tga"}}))
        cases = {"out/a.json": [], "out/b.knb": ["--link"], "out/c.json": ["--embed"], "out/d.knb": []}
        for target, words in cases.items():
            self.convert(self.folder / FILE, target, *words)
            self.assertEqual(self.kaname("dump", target).stderr, "")
        self.assertIn('"file": "../art/点 1.tga"', self.read("out/a.json").decode())
        shutil.rmtree(self.folder / "art")
        self.assertEqual([target for target in cases if self.kaname("dump", target).stderr],
                         ["out/a.json", "out/b.knb"])

        self.assertIn("nothing was written", self.kaname("convert", FILE, "-o", "e.knb", status=1).stderr)
        self.assertFalse((self.folder / "e.knb").exists())
        self.assertIn("warning", self.kaname("convert", FILE, "-o", "e.json").stderr)

    def test_converted_files_of_two_folders_keep_their_own_art(self):
        for folder, grey in (("a", 10), ("b", 99)):
            (self.folder / folder).mkdir()
            (self.folder / folder / "t.tga").write_bytes(PICTURE[:-1] + bytes([grey]))
            self.write(scene({"sprite": {"image": "t.tga"}}), f"{folder}/l.json")
            whole = self.convert(self.folder / folder / "l.json", f"{folder}/l.knb")
            subprocess.run([os.environ["KANAME"], "convert", "l.json", "-o", "l.knb"], check=True,
                           cwd=self.folder / folder)
            self.assertEqual(self.read(f"{folder}/l.knb"), whole)
        self.write(scene({"include": "a/l.knb"}, {"include": "b/l.knb"}))
        images = json.loads(self.convert(FILE, "both.json"))["assets"]["images"]
        self.assertEqual(list(images), ["./a/t.tga", "./b/t.tga"])
        self.assertNotEqual(*images.values())

    def test_a_saved_game_stays_one(self):
        (self.folder / "saves").mkdir()
        self.write(PICTURE, "t.tga")
        assets = {"images": {"../t.tga": {"overrides": True, "file": "../t.tga", "size": [2, 1]}},
                  "paths": {"../t.tga": "t.tga"}}
        self.write(scene({"sprite": {"image": "../t.tga"}}, assets=assets), "saves/1.json")
        self.convert("saves/1.json", "saves/1.knb", "--link")
        self.assertEqual(json.loads(self.convert("saves/1.knb", "saves/2.json"))["assets"], assets)

    def test_a_bad_call(self):
        self.write(scene())
        for words, message in [([], "needs -o"), (["-o", "a.png"], "ends in .json or .knb"),
                               (["-o", "a.knb", "--link", "--embed"], "opposites"),
                               (["-o", "a.knb", "--link=yes"], "needs no value")]:
            self.assertIn(message, self.kaname("convert", FILE, *words, status=2).stderr)

    def test_a_failed_save_leaves_the_old_file_whole(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for name in ("old.json", "old.knb"):
            self.write("old", name)
            done = self.kaname("convert", ROOT / "examples/gallery.json", "-o", name, status=1,
                               preexec_fn=limit_files)
            self.assertEqual(done.stderr, f"kaname: {name}: cannot be written: File too large\n")
            self.assertEqual(self.read(name), b"old")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_names_of_any_kind_come_out_as_json(self):
        name = "".join(map(chr, range(1, 0xA1))) + "\u2028要\U0001F3AE"
        self.write(scene(*[{"name": name, "size": [1, 1], "collider": {}}] * 2))
        self.convert(FILE, "a.knb")
        self.convert("a.knb", "b.json")
        self.assertEqual(json.loads(self.kaname("dump", "b.json").stdout)["entities"][0]["name"], name)
        trace = self.kaname("trace", "a.knb", "--steps=1").stdout
        self.assertEqual(json.loads(trace.split("\n")[0])["self"], name)


class Confinement(FolderTest):
    def test_nothing_outside_the_folder_is_read(self):
        (self.folder / "mod").mkdir()
        for name in ("outside.json", "mod/inside.json"):
            self.write(scene(), name)
        (self.folder / "mod/link.json").symlink_to("../outside.json")
        (self.folder / "mod/up").symlink_to("..")
        (self.folder / "mod/fair.json").symlink_to("inside.json")
        inside = ["inside.json", "../mod/fair.json"]
        for path in [*inside, "../outside.json", str(self.folder / "outside.json"), "%2e%2e/outside.json",
                     "..\\outside.json", "link.json", "up/outside.json"]:
            self.write(scene({"name": "a", "include": path}), "mod/a.json")
            self.kaname("dump", "mod/a.json")
            for command, *words in (["dump"], ["trace", "--steps=1"], ["explain", "a", "a"],
                                    ["convert", "-o", "b.knb"]):
                with self.subTest(path, command=command):
                    done = self.kaname(command, "mod/a.json", *words, "--confine", "mod",
                                       status=path not in inside)
                    self.assertEqual('is outside the folder "mod"' in done.stderr, path not in inside)

    @needs(can_draw(), "a build that can draw")
    def test_a_picture_is_confined_too(self):
        self.write(scene({"sprite": {"image": "../a.png"}}))
        self.assertIn("is outside", self.kaname("shot", FILE, "-o", "b.png", "--confine=.", status=1).stderr)


class Locale(FolderTest):
    @needs(Path("/usr/share/i18n/locales/de_DE").exists(), "the source of the locale de_DE")
    def test_a_decimal_comma_changes_nothing(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "comma"], check=True)
        done = subprocess.run([Path(os.environ["KANAME_BUILD_DIR"], "tests/test_round_trip"), "locale"],
                              env={**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "comma"},
                              stdout=subprocess.PIPE, check=True)
        self.assertEqual(done.stdout, b"1,5\n")


if __name__ == "__main__":
    unittest.main()
