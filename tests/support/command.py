"""Running the kaname command in a folder of its own."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KANAME = os.path.abspath(os.environ["KANAME"])
FILE = "level.json"


def scene(*entities, **more):
    return json.dumps({"kaname": 1, **more, "entities": entities}, ensure_ascii=False)


class FolderTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, content, name=FILE):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def kaname(self, *words, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([KANAME, *words], cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8",
                              timeout=60, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done
