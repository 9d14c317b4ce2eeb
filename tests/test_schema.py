"""docs/scene.schema.json, against the field tables, the manual, scenes, and what the writer gives."""
import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from support.command import FILE, ROOT, FolderTest
from support.pictures import needs

try:
    import jsonschema
except ImportError:
    jsonschema = None

SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text(encoding="utf-8"))
TESTS = Path(os.environ["KANAME_BUILD_DIR"], "tests")


def parse(text):
    return json.loads(re.sub(r"(?m)^\s*//.*", "", text))


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from objects_in(item)


WORDS = {word for each in objects_in(SCHEMA) for word in [*each.get("properties", []), *each.get("enum", [])]
         if isinstance(word, str)}


class Tables(FolderTest):
    def run_tool(self, name, *words):
        done = subprocess.run([sys.executable, "-B", ROOT / "tools" / name, *words], stderr=subprocess.PIPE,
                              text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_schema_is_what_they_give(self):
        self.run_tool("write_schema.py", TESTS / "schema/print_types", "--check")

    def test_the_manual_has_each_key_and_word(self):
        manual = (ROOT / "docs/scene-format.md").read_text(encoding="utf-8")
        code = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", manual, flags=re.S))
        named = {word for text in code for word in re.findall(r"[\w$]+", text)}
        # The easings are given as prefixes and curves.
        named |= {prefix + curve for prefix in named & {"in_", "out_", "in_out_"} for curve in named}
        self.assertGreater(len(WORDS), 300)
        self.assertEqual(sorted(WORDS - named), [])

    def test_the_fuzzers_dictionaries_have_each_key_and_word(self):
        self.run_tool("write_dictionaries.py", self.folder)
        for name, token in [("scene", r'"\"{}\""'), ("knb", r'"\x00{}\x00"')]:
            tokens = (self.folder / f"{name}.dict").read_text(encoding="utf-8").splitlines()
            self.assertEqual({token.format(word) for word in WORDS | {"forever"}} - set(tokens), set())


@needs(jsonschema, "the Python module jsonschema")
class Scenes(FolderTest):
    def setUp(self):
        super().setUp()
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        self.validator = jsonschema.Draft202012Validator(SCHEMA)

    def check(self, scenes, least):
        self.assertGreaterEqual(len(scenes), least)
        for each in scenes:
            self.validator.validate(each)

    def test_the_examples_and_the_manuals_scenes(self):
        manual = (ROOT / "docs/scene-format.md").read_text(encoding="utf-8")
        texts = [path.read_text(encoding="utf-8") for path in (ROOT / "examples").glob("*.json")]
        texts += re.findall(r'```json\n(\{ "kaname".*?)```', manual, re.S)
        self.check([parse(text) for text in texts], 5)

    def test_the_conformance_scenes(self):
        cases = [json.loads(line) for path in (ROOT / "tests/conformance").glob("*.jsonl")
                 for line in path.read_text(encoding="utf-8").splitlines()]
        self.check([case["scene"] for case in cases], 900)

    def test_what_the_writer_gives(self):
        for name in ["test_round_trip", "test_saved_motion"]:
            printed = subprocess.run([TESTS / name, "print"], stdout=subprocess.PIPE, check=True).stdout
            self.check([json.loads(text) for text in printed.split(b"\0")[:-1]], 12)

    def test_the_samples_as_they_are_and_saved_again(self):
        paths = sorted((ROOT / "tests/samples").rglob("*.json"))
        self.check([parse(path.read_text(encoding="utf-8")) for path in paths], 5)
        for path in paths:
            self.kaname("convert", path, "-o", "again.json")
            self.check([json.loads((self.folder / "again.json").read_text(encoding="utf-8"))], 1)

    def test_components_that_share_their_data(self):
        tiles = [[1] * 100] * 10
        given = {"kaname": 2, "assets": {"images": {"i": {"size": [8, 8]}},
                                         "tile_sets": {"t": {"image": "i", "tile_size": [8, 8]}}},
                 "entities": [{"id": 0, "tile_map": {"tile_set": "t", "tiles": tiles}},
                              {"tile_map": {"tile_set": "t", "shares": 0}}]}
        self.write(json.dumps(given))
        self.kaname("convert", FILE, "-o", "again.json")
        again = json.loads((self.folder / "again.json").read_text(encoding="utf-8"))
        self.assertIn("shares", again["entities"][1]["tile_map"])
        self.check([given, again], 2)

    def test_defaults_are_in_the_units_of_a_file(self):
        for name, key, wanted in [("entity", "scale", [1, 1, 1]), ("entity", "tint", "#ffffffff"),
                                  ("mover", "max_slope_degrees", 46), ("mover", "skin", 0.01),
                                  ("collider", "shape", "rect"), ("collider", "groups", [])]:
            self.assertEqual(SCHEMA["$defs"][name]["properties"][key]["default"], wanted)
        for each in objects_in(SCHEMA):
            if "default" in each:
                jsonschema.Draft202012Validator(each).validate(each["default"])

    def test_it_refuses_slips(self):
        for entity in [{"postion": [1, 2]}, {"position": [1]}, {"tint": "red"}, {"text": {"align": "top"}},
                       {"children": [{"collider": {"groups": [64]}}]}, {"attributes": {"a": [1]}},
                       {"children": [None]}, {"tags": "one"}, {"opacity": 2}, {"collider": {"radius": 0}},
                       {"mover": {"max_slope_degrees": 90}}, {"tile_map": {"tile_set": "t"}},
                       {"degrees": 1, "quaternion": [0, 0, 0, 1]}, {"emitter": {"life": [1, 2, 3]}},
                       {"tweens": [{"repeats": "always"}]}, {"tweens": [{"what": "x", "to": 1, "by": 1}]}]:
            self.assertFalse(self.validator.is_valid({"kaname": 1, "entities": [entity]}), entity)
        for scene in [{}, {"kaname": 3}, {"kaname": None}, {"kaname": 1, "state": {}}]:
            self.assertFalse(self.validator.is_valid(scene), scene)


if __name__ == "__main__":
    unittest.main()
