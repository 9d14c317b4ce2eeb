"""Making and reading pictures, for the tests of shot and view."""
import io
import os
import struct
import subprocess
import unittest

from PIL import Image

from .command import KANAME

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE, CLEAR, DARK = (255, 255, 255, 255), (0, 0, 0, 0), (24, 27, 34, 255)

# No display but a test's own.
HEADLESS = {key: value for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")}


def needs(is_there, what):
    """Skips visibly, except in CI."""
    return unittest.skipUnless(is_there or os.environ.get("CI"), f"needs {what}")


def needs_outside(folder):
    """Skips in CI too: other people's files are in no package, so nothing can install them."""
    return unittest.skipUnless(folder.is_dir(), f"needs {folder}")


def can_draw():
    answer = subprocess.run([KANAME, "view", os.devnull], env=HEADLESS, capture_output=True, timeout=60)
    return b"this build has no view" not in answer.stderr


needs_app = needs(can_draw(), "a build with KANAME_APP")


def patch(name, position, size, fill, **more):
    return {"name": name, "position": position, "size": size, "graphic": {"fill": fill}, **more}


class Picture:
    def __init__(self, rows):
        self.rows = rows
        self.size = len(rows[0]), len(rows)

    def __getitem__(self, place):
        return self.rows[place[1]][place[0]]

    def colors(self):
        return {pixel for row in self.rows for pixel in row}

    def bounds(self, wanted):
        """Left, top, right and bottom of the pixels of a colour, or that pass a test; or None."""
        passes = wanted if callable(wanted) else wanted.__eq__
        found = [(x, y) for y, row in enumerate(self.rows) for x, pixel in enumerate(row) if passes(pixel)]
        if not found:
            return None
        xs, ys = zip(*found)
        return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def make_png(rows):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([pixel for row in rows for pixel in row])
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def read_png(data):
    """Reads what kaname writes, which must be RGBA, whole, and right in every checksum."""
    Image.open(io.BytesIO(data)).verify()
    image = Image.open(io.BytesIO(data), formats=["PNG"])
    assert image.mode == "RGBA" and data[-8:-4] == b"IEND"
    pixels = list(struct.iter_unpack("4B", image.tobytes()))
    return Picture([pixels[start:start + image.width] for start in range(0, len(pixels), image.width)])
