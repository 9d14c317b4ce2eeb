"""The examples that draw: their pictures with no display, and their windows."""
import os
import struct
import subprocess
import time
import unittest
from pathlib import Path

from support.command import FolderTest
from support.pictures import HEADLESS, needs, needs_app, read_png
from support.xserver import IS_INSTALLED, start_x_server

EXAMPLES = Path(os.environ["KANAME_BUILD_DIR"]).resolve() / "examples"
FACE, PIN, STAR = (255, 201, 60, 255), (229, 72, 77, 255), (79, 214, 232, 255)
APART, OVERLAPPING = (64, 224, 128, 255), (255, 72, 88, 255)


@needs_app
class Pictures(FolderTest):
    def shoot(self, name, seconds):
        path = self.folder / "shot.png"
        done = subprocess.run([EXAMPLES / name], capture_output=True, encoding="utf-8", timeout=60,
                              env={**HEADLESS, "KANAME_SHOT": str(path), "KANAME_TIME": str(seconds)})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return read_png(path.read_bytes()), done.stdout

    def test_hit_shows_colliders_and_names_the_wall(self):
        picture, printed = self.shoot("hit", 1)
        self.assertEqual(printed, "hit the turning wall\n")
        self.assertLessEqual({FACE, APART, OVERLAPPING}, picture.colors())

    def test_pivots_turns_each_face_about_its_pin(self):
        picture, _ = self.shoot("pivots", 2.6167)  # A quarter turn.
        for column, (left, top) in enumerate([(-64, -64), (-128, 0), (-80, -48), (-128, 0)]):
            x, y = 175 + 310 * column, 195
            self.assertEqual(picture[x, y], PIN)
            self.assertEqual(picture[x + left + 110, y + top + 64], FACE)
            self.assertNotEqual(picture[x + left + 134, y + top + 64], FACE)
        self.assertIn(STAR, picture.colors())

    def test_the_orrery_turns(self):
        def earth(seconds):
            return self.shoot("orrery", seconds)[0].bounds(lambda pixel: pixel[2] > pixel[0] + 100)
        self.assertGreater(earth(1)[0], earth(0)[2])


@needs_app
@needs(IS_INSTALLED, "Xvfb, xdotool and xprop")
class Windows(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        display, cls.screen = start_x_server(cls, 960, 540)
        cls.environment = {**HEADLESS, "DISPLAY": display}

    def open(self, name):
        """Returns once the face is on the screen."""
        program = subprocess.Popen([EXAMPLES / name], env=self.environment, stdout=subprocess.PIPE,
                                   encoding="utf-8")
        self.addCleanup(program.communicate)
        self.addCleanup(program.kill)
        deadline = time.monotonic() + 60
        while struct.pack("3B", *FACE[2::-1]) not in self.screen.read_bytes():
            self.assertTrue(time.monotonic() < deadline and program.poll() is None)
            time.sleep(0.02)
        return program

    def test_the_player_is_steered_into_a_wall(self):
        program = self.open("hit")
        subprocess.run(["xdotool", "search", "--sync", "--name", "kaname: hit", "windowfocus", "--sync",
                        "keydown", "Right"], env=self.environment, check=True, timeout=60)
        printed = subprocess.run(["grep", "-m1", "leaning"], stdin=program.stdout, capture_output=True,
                                 encoding="utf-8", timeout=60).stdout
        self.assertEqual(printed, "hit the leaning wall\n")

    def test_own_renderer_draws_and_ends_when_asked(self):
        program = self.open("own_renderer")
        program.terminate()
        self.assertEqual(program.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
