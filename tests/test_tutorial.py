"""Each step of the tutorial compiles, and the last is the example, which plays."""
import os
import re
import subprocess
import unittest
from pathlib import Path

from support.command import FolderTest
from support.pictures import HEADLESS, needs_app, read_png

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = Path(os.environ["KANAME_BUILD_DIR"]).resolve() / "examples" / "first_game"
BASKET, SPARK = (79, 214, 232, 255), (255, 201, 60, 255)


def programs():
    """The reader's file after each step."""
    first, *later = re.findall(r"```c\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    yield first
    for step in later:
        added = re.findall(r"static void (\w+)", step)[-1]
        first = first.replace("int main", f"{step}\nint main")
        first = first.replace("    kn_status status", f"    {added}(world, &it);\n    kn_status status")
        yield first


class Steps(unittest.TestCase):
    def test_each_compiles(self):
        for program in programs():
            done = subprocess.run([os.environ["CC"], "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-xc",
                                   "-", f"-I{ROOT}/include"], input=program, capture_output=True, text=True)
            self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_last_is_the_example(self):
        self.assertEqual(list(programs())[-1], (ROOT / "examples/first_game.c").read_text().split("\n", 1)[1])


@needs_app
class Game(FolderTest):
    def shoot(self, seconds, keys):
        (self.folder / "keys.txt").write_text(keys)
        subprocess.run([EXAMPLE], check=True, cwd=self.folder, timeout=120,
                       env={**HEADLESS, "KANAME_SHOT": "shot.png", "KANAME_TIME": str(seconds),
                            "KANAME_REPLAY": "keys.txt"})
        return read_png((self.folder / "shot.png").read_bytes())

    def test_the_basket_is_steered_except_between_rounds(self):
        def left_edge(seconds, keys):
            picture = self.shoot(seconds, keys)
            self.assertIn(SPARK, picture.colors())
            return picture.bounds(lambda pixel: pixel == BASKET)[0]
        self.assertLess(left_edge(3, "1 key left down\n"), 20)
        self.assertGreater(left_edge(33, "1830 key left down\n"), 300)
        self.assertLess(left_edge(33, "1830 key left down\n1840 key space down\n"), 20)


if __name__ == "__main__":
    unittest.main()
