"""Making and reading pictures, for the tests of shot and view."""
import os
import struct
import subprocess
import unittest
import zlib

from .command import KANAME

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE, CLEAR, DARK = (255, 255, 255, 255), (0, 0, 0, 0), (24, 27, 34, 255)

# No display but a test's own. Mesa leaks a little at exit.
HEADLESS = {key: value for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")}
HEADLESS["ASAN_OPTIONS"] = "detect_leaks=0"


def needs(is_there, what):
    """Skips visibly, except in CI."""
    return unittest.skipUnless(is_there or os.environ.get("CI"), f"needs {what}")


def needs_outside(folder):
    """The same for other people's files, which only some machines that run CI have."""
    if os.environ.get("KANAME_NO_CORPUS"):
        return unittest.skip(f"needs {folder}")
    return needs(folder.is_dir(), folder)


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
    def chunk(tag, body):
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    lines = b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines)) +
            chunk(b"IEND", b""))


def paeth(left, up, corner):
    return min((left, up, corner), key=lambda value: abs(left + up - corner - value))


PREDICTORS = [lambda left, up, corner: 0, lambda left, up, corner: left, lambda left, up, corner: up,
              lambda left, up, corner: (left + up) // 2, paeth]


def read_png(data):
    """Reads what kaname writes: 8-bit RGBA in one chunk."""
    width, height, depth, kind = struct.unpack(">IIBB", data[16:26])
    assert (data[:4], depth, kind, data[37:41], data[-8:-4]) == (b"\x89PNG", 8, 6, b"IDAT", b"IEND")
    lines, stride = zlib.decompress(data[41:-16]), 4 * width + 1
    rows, above = [], bytes(stride + 3)
    for y in range(height):
        predict = PREDICTORS[lines[y * stride]]
        line = bytearray(4) + lines[y * stride + 1:(y + 1) * stride]
        for i in range(4, len(line)):
            line[i] = (line[i] + predict(line[i - 4], above[i], above[i - 4])) & 255
        rows.append(list(struct.iter_unpack("4B", line[4:])))
        above = line
    return Picture(rows)
