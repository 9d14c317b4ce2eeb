"""Replays a game's recordings with no display: play.py GAME_PROGRAM. bot.h says how they are made."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
SCREENS = ("title", "playing", "paused", "lost", "won")

# What else a game must print on its way to a win: a pattern, and the least that its number may be.
FEATS = {"storm": (r"peak bullets: (\d+)", 20000)}


class Play(unittest.TestCase):
    def replay(self, plan):
        recording = Path(__file__).with_name(f"{PROGRAM.stem}.{plan}.txt")
        last_step = int(re.findall(r"^\d+", recording.read_text(), re.MULTILINE)[-1])
        environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
        with tempfile.TemporaryDirectory() as folder:
            environment.update(KANAME_REPLAY=str(recording), KANAME_SHOT=f"{folder}/last.png",
                               KANAME_TIME=str(last_step / 60 + 0.5))
            done = subprocess.run([PROGRAM], env=environment, cwd=folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("kaname:", done.stderr)
        return [line for line in done.stdout.splitlines() if line in SCREENS], done.stdout

    def test_it_is_won(self):
        screens, output = self.replay("won")
        self.assertEqual(screens, ["title", "playing", "won"])
        if PROGRAM.stem in FEATS:
            pattern, least = FEATS[PROGRAM.stem]
            self.assertGreaterEqual(int(re.search(pattern, output)[1]), least)

    def test_it_is_paused_lost_and_begun_again(self):
        screens, _ = self.replay("lost")
        self.assertEqual(screens, ["title", "playing", "paused", "playing", "lost", "playing"])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
