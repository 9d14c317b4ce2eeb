"""docs/scene.schema.json, against the reader's keys, the project's scenes, and what the writer gives."""
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from support.command import ROOT, FolderTest
from support.pictures import needs

try:
    import jsonschema
except ImportError:
    jsonschema = None

SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text(encoding="utf-8"))


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from objects_in(item)


def words_in(text):
    return frozenset(re.findall(r'"([\w$]+)"', text))


class Keys(unittest.TestCase):
    maxDiff = None
    SOURCE = "".join(path.read_text() for path in sorted((ROOT / "src/document").rglob("*.[ch]")))

    def test_its_objects_have_just_the_keys_that_the_reader_knows(self):
        source = self.SOURCE.replace("\\\n", "")
        for macro, words in re.findall(r"#define (KN_DOC_\w+_KEYS)(.*)", source):
            source = source.replace(macro + ",", words + ",")
        known = {words_in(keys) for keys in re.findall(r"keys\[\] = \{([^}]*NULL[^}]*)\}", source)}
        saved = "".join(path.read_text() for path in (ROOT / "src/collision").rglob("saved.c"))
        tables = re.findall(r"fields\[\] = \{(.*?)\};", saved, re.S)
        known |= set(map(words_in, tables))
        without_a_list = [{"ids", "entered_groups"}, {"gone"}, {"entity"}, {"file", "color", "entity"}]
        listed = {frozenset(each["properties"]) for each in objects_in(SCHEMA) if "properties" in each}
        self.assertEqual(listed, known | set(map(frozenset, without_a_list)))

    def test_it_has_each_list_of_words(self):
        listed = [frozenset(each["enum"]) - {None} for each in objects_in(SCHEMA) if "enum" in each]
        lists = re.findall(r"_words\[\] = \{([^}]*)\}", self.SOURCE)
        self.assertGreater(len(lists), 5)
        for words in lists:
            self.assertIn(words_in(words), listed)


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
        self.check([json.loads(re.sub(r"(?m)^\s*//.*", "", text)) for text in texts], 5)

    def test_the_conformance_scenes(self):
        cases = [json.loads(line) for path in (ROOT / "tests/conformance").glob("*.jsonl")
                 for line in path.read_text(encoding="utf-8").splitlines()]
        self.check([case["scene"] for case in cases], 900)

    def test_what_the_writer_gives(self):
        for name in ["test_round_trip", "test_saved_motion"]:
            program = Path(os.environ["KANAME_BUILD_DIR"], "tests", name)
            printed = subprocess.run([program, "print"], stdout=subprocess.PIPE, check=True).stdout
            self.check([json.loads(text) for text in printed.split(b"\0")[:-1]], 12)

    def test_it_refuses_slips(self):
        for entity in [{"postion": [1, 2]}, {"position": [1]}, {"tint": "red"}, {"text": {"align": "top"}},
                       {"children": [{"collider": {"groups": [64]}}]}, {"attributes": {"a": [1]}}]:
            self.assertFalse(self.validator.is_valid({"kaname": 1, "entities": [entity]}), entity)


if __name__ == "__main__":
    unittest.main()
