"""Checks what the cave's winning recording does on its way: cave_feats.py CAVE_BOT."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BOT = sys.argv[1]
FEATS = {"climbs a slope", "descends a slope", "stands on a one-way plank", "rides a lift",
         "slays to the left", "slays to the right"}


class Feats(unittest.TestCase):
    def test_the_recording_is_the_bots_and_uses_everything(self):
        with tempfile.TemporaryDirectory() as folder:
            recording = Path(folder, "won.txt")
            settings = {"PLAN": "won", "KANAME_RECORD": str(recording), "KANAME_SHOT": f"{folder}/last.png"}
            output = subprocess.check_output([BOT], env={**os.environ, **settings}, text=True)
            self.assertEqual(recording.read_text(), Path(__file__).with_name("cave.won.txt").read_text())
        self.assertEqual(FEATS - set(output.splitlines()), set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
