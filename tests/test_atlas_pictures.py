"""The pixels of atlases' frames, as `kaname shot` draws them."""
import json
import unittest

from support.command import FILE, FolderTest
from support.pictures import CLEAR, DARK, HEADLESS, WHITE, make_png, needs_app, read_png

WIDTH, HEIGHT = 5, 3
ART = [[(50 * x + 5, 100 * y + 5, 200, 255) for x in range(WIDTH)] for y in range(HEIGHT)]
FULL = {"w": 10, "h": 8}
LEFT, TOP = 1, 3


def pack(rows):
    """Puts a picture at (2, 1), with white all round it."""
    blank = [WHITE] * (len(rows[0]) + 3)
    return [blank, *([WHITE, WHITE, *row, WHITE] for row in rows), blank]


@needs_app
class FramesTest(FolderTest):
    def draw(self, sheet, **more):
        """The frame, a pixel to each of its own."""
        frame = {"frame": {"x": 2, "y": 1, "w": WIDTH, "h": HEIGHT}, **more}
        self.write(make_png(sheet), "sheet.png")
        self.write(json.dumps({"frames": {"a": frame}, "meta": {"image": "sheet.png"}}))
        self.kaname("shot", FILE, "-o", "out.png", "--size", "200x160", "--debug", "boxes", env=HEADLESS)
        picture = read_png((self.folder / "out.png").read_bytes())
        left, top, right, bottom = picture.bounds(lambda pixel: pixel != DARK)
        size = more.get("sourceSize", frame["frame"])

        def at(x, y):
            pixel = picture[int(left + (right - left) * (x + 0.5) / size["w"]),
                            int(top + (bottom - top) * (y + 0.5) / size["h"])]
            return CLEAR if pixel == DARK else pixel
        return [[at(x, y) for x in range(size["w"])] for y in range(size["h"])]

    def test_rotated_and_trimmed_frames_look_as_they_did_before_packing(self):
        clockwise = [list(column) for column in zip(*reversed(ART))]
        trim = {"trimmed": True, "sourceSize": FULL,
                "spriteSourceSize": {"x": LEFT, "y": TOP, "w": WIDTH, "h": HEIGHT}}
        untrimmed = [[CLEAR] * FULL["w"] for _ in range(FULL["h"])]
        for y, row in enumerate(ART):
            untrimmed[TOP + y][LEFT:LEFT + WIDTH] = row

        self.assertEqual(self.draw(pack(ART)), ART)
        self.assertEqual(self.draw(pack(clockwise), rotated=True), ART)
        self.assertEqual(self.draw(pack(ART), **trim), untrimmed)
        self.assertEqual(self.draw(pack(clockwise), rotated=True, **trim), untrimmed)


if __name__ == "__main__":
    unittest.main()
