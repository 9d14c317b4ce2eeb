"""kaname shot, judged by the pixels that it writes."""
import json
import os
import struct
import subprocess
import unittest

from support.command import FILE, KANAME, ROOT, FolderTest, scene
from support.pictures import (BLUE, CLEAR, DARK, GREEN, HEADLESS, RED, WHITE, make_png, needs, needs_app,
                              patch, read_png)

JAPANESE_FONT = "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"
SMALL = ("--size", "100x100")
TILES = {"tile_sets": {"set": {"image": "art\\tiles.png", "tile_size": [2, 2]}}}
TILE_MAP = {"tile_map": {"tile_set": "set", "tiles": [[1, 0, 2], [0x80000001, 0, 0], [0, 0, 0]]}}


def is_ink(pixel):
    return pixel != DARK


def is_green(pixel):
    return pixel[1] > pixel[0] + 40 and pixel[1] > pixel[2] + 40


@needs_app
class ShotTest(FolderTest):
    def run_shot(self, content, *options, status=0):
        self.write(content)
        return self.kaname("shot", *options, FILE, "-o", "out.png", status=status, env=HEADLESS)

    def written(self):
        return (self.folder / "out.png").read_bytes()

    def shot(self, content, *options):
        done = self.run_shot(content, *options)
        self.assertEqual((done.stdout, done.stderr), ("", ""))
        return read_png(self.written())

    def size_of_shot(self, content):
        self.run_shot(content)
        return struct.unpack(">II", self.written()[16:24])


class Framing(ShotTest):
    def test_a_scene_anywhere_and_of_any_size_is_framed_in_the_middle(self):
        for position, size in [([0, 0], [2, 1]), ([-9000, 70000], [4000, 2000]), ([1, 1], [0.02, 0.01])]:
            with self.subTest(size):
                picture = self.shot(scene(patch("a", position, size, "#f00")), *SMALL)
                self.assertEqual((picture.bounds(RED), picture[0, 0]), ((6, 28, 94, 72), DARK))

    def test_parallax_does_not_slide_a_layer_out_of_the_frame(self):
        layer = {**patch("a", [5000, 3000], [2, 1], "#f00"), "parallax": 0.2}
        self.assertEqual(self.shot(scene(layer), *SMALL).bounds(RED), (6, 28, 94, 72))

    def test_an_empty_scene_is_the_background_at_the_default_size(self):
        self.assertEqual(self.size_of_shot(scene()), (960, 540))
        for color, wanted in [("#00f", BLUE), ("ff0000", RED), ("transparent", CLEAR)]:
            self.assertEqual(self.shot(scene(), "--size=3x2", "--background", color).rows, [[wanted] * 3] * 2)

    def test_a_2d_camera_gives_the_view_and_the_size_and_time_moves_things(self):
        content = scene(patch("a", [10, 5], [8, 4], "#f00", velocity=[20, 0]),
                        {"position": [32, 16], "camera2": {"size": [64, 32]}})
        picture = self.shot(content)
        self.assertEqual((picture.size, picture.bounds(RED)), ((64, 32), (10, 5, 18, 9)))
        later = self.shot(content, "--time", "0.5", "--size", "128x64")
        self.assertEqual(later.bounds(RED), (40, 10, 56, 18))

    def test_a_following_camera_starts_on_its_target(self):
        content = scene({"camera2": {"size": [20, 20], "target": "a"}},
                        patch("a", [500, 500], [4, 4], "#f00"))
        self.assertEqual(self.shot(content).bounds(RED), (8, 8, 12, 12))

    def test_3d_is_framed_whole_from_three_quarters(self):
        picture = self.shot(scene({"position": [50, 60, -70], "size": [9, 9, 9], "model": {}}), *SMALL)
        left, top, right, bottom = picture.bounds(is_ink)
        self.assertTrue(min(left, top) >= 5 and max(right, bottom) <= 95 and right - left > 65)
        self.assertEqual(len({picture[50, 16], picture[35, 55], picture[75, 50], DARK}), 4, "three faces")

    def test_faces_that_coincide_look_the_same_in_a_converted_model(self):
        self.write(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0), "a.bin")
        model = json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [1, 0]}], "nodes": [{"mesh": 0}, {"mesh": 1}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": i}]} for i in (0, 1)],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [i, 1 - i, 0, 1]}} for i in (0, 1)],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "a.bin", "byteLength": 36}]})
        picture = self.shot(model, *SMALL)
        self.assertNotEqual(picture.colors(), {DARK})
        converted = self.kaname("convert", FILE, "-o", "-").stdout
        self.assertEqual(self.shot(converted, *SMALL).colors(), picture.colors())

    def test_a_3d_camera_is_used_and_2d_is_drawn_over_it(self):
        picture = self.shot(scene({"model": {"material": "flat"}},
                                  {"position": [0, 0, 5], "camera3": {"height": 2}},
                                  patch("a", [45, 0], [10, 100], "#00f", hud={}),
                                  assets={"materials": {"flat": {"color": "#f00", "unlit": True}}}), *SMALL)
        self.assertEqual((picture.bounds(RED), picture.bounds(BLUE)), ((25, 25, 75, 75), (45, 0, 55, 100)))


class TileMaps(ShotTest):
    def setUp(self):
        super().setUp()
        (self.folder / "art").mkdir()
        self.write(make_png([[RED, GREEN, WHITE, WHITE], [BLUE, CLEAR, WHITE, WHITE]]), "art/tiles.png")

    def test_a_map_comes_whole_and_exactly_wherever_it_is(self):
        wanted = [[RED, GREEN, CLEAR, CLEAR, WHITE, WHITE], [BLUE, CLEAR, CLEAR, CLEAR, WHITE, WHITE],
                  [GREEN, RED] + [CLEAR] * 4, [CLEAR, BLUE] + [CLEAR] * 4, [CLEAR] * 6, [CLEAR] * 6]
        far_off = patch("object", [900, 900], [9, 9], "#fff")
        for more in ({}, {"position": [-70.3, 41.5]}, {"position": [100, 0], "parallax": 0.5}):
            with self.subTest(more):
                self.assertEqual(self.shot(scene({**TILE_MAP, **more}, far_off, assets=TILES)).rows, wanted)

    def test_edges_are_not_smoothed_over_a_whole_map(self):
        disc = {"size": [6, 6], "graphic": {"shape": "circle", "fill": "#00f"}}
        self.assertEqual(self.shot(scene(TILE_MAP, disc, assets=TILES)).colors() - {RED, GREEN, WHITE},
                         {BLUE, CLEAR})

    def test_with_a_size_it_is_framed_like_any_scene(self):
        picture = self.shot(scene(TILE_MAP, assets=TILES), *SMALL)
        self.assertEqual((picture.size, picture[0, 0], picture.bounds(RED)[0]), ((100, 100), DARK, 6))

    def test_what_lies_beside_an_included_map_is_framed_with_it(self):
        self.write('<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="2">'
                   '<imagelayer><image source="art/tiles.png"/></imagelayer></map>', "a.tmx")
        beside = patch("beside", [20, 0], [2, 2], "#ff0")
        picture = self.shot(scene({"include": "a.tmx"}, beside), *SMALL)
        self.assertEqual((picture.bounds(RED), picture.bounds((255, 255, 0, 255))),
                         ((6, 46, 10, 50), (86, 46, 94, 54)))

    def test_too_large_a_map_asks_for_a_size(self):
        done = self.run_shot(scene({**TILE_MAP, "scale": [3000, 1]}, assets=TILES), status=1)
        self.assertEqual(done.stderr, f"kaname: {FILE}: the picture would be 18000 by 6, over 16384 a side; "
                                      "give a --size\n")

    def test_paths_are_relative_to_the_scene_or_for_a_pipe_to_the_current_folder(self):
        content = scene(TILE_MAP, assets=TILES)
        wanted = self.shot(content).rows
        self.kaname("shot", self.folder / FILE, "-o", "out.png", env=HEADLESS)
        self.assertEqual(read_png(self.written()).rows, wanted)
        self.write(content.replace("art\\\\", ""), "art/inner.json")
        self.kaname("shot", "art/inner.json", "-o", "out.png", env=HEADLESS)
        self.assertEqual(read_png(self.written()).rows, wanted)
        piped = subprocess.run([KANAME, "shot", "/dev/stdin", "-o", "/dev/stdout"], input=content.encode(),
                               cwd=self.folder, env=HEADLESS, capture_output=True, timeout=60)
        self.assertEqual((piped.stderr, read_png(piped.stdout).rows), (b"", wanted))


class DebugShapes(ShotTest):
    def test_they_are_the_default_only_where_there_is_nothing_else(self):
        bare = {"size": [10, 10], "collider": {"shape": "circle"}}
        self.assertTrue(self.shot(scene(bare), *SMALL).bounds(is_green))
        self.assertTrue(self.shot(scene({"size": [10, 10]}), *SMALL).bounds(is_ink))
        self.assertTrue(self.shot(scene({"size": [1, 1, 1], "collider": {"shape": "sphere"}}),
                                  *SMALL).bounds(is_green))
        self.assertEqual(self.shot(scene(bare), "--debug", "none", *SMALL).colors(), {DARK})
        painted = scene({**bare, "graphic": {"fill": "#f00"}})
        for options, is_shown in [((), False), (("--debug",), True), (("--debug", "pivots,colliders"), True),
                                  (("--debug=boxes",), False)]:
            with self.subTest(options):
                self.assertEqual(bool(self.shot(painted, *SMALL, *options).bounds(is_green)), is_shown)


class Files(ShotTest):
    def test_a_missing_image_or_font_is_an_error_and_a_placeholder(self):
        sprite = {"size": [8, 8], "sprite": {"image": "no.png"}}
        label = {"position": [9, 0], "text": {"text": "H", "font": "no.ttf"}}
        done = self.run_shot(scene(sprite, sprite, label), *SMALL, status=1)
        self.assertEqual(done.stderr.splitlines(), [
            f"kaname: {FILE}: entities[0]: sprite: cannot load the image no.png: No such file or directory",
            f"kaname: {FILE}: entities[2]: text: cannot load the font no.ttf: No such file or directory"])
        self.assertLessEqual({(255, 0, 255, 255), WHITE}, read_png(self.written()).colors())

    def test_a_bad_scene_leaves_the_old_picture_and_a_warning_comes_once(self):
        self.write("old", "out.png")
        self.assertEqual(self.run_shot("{", status=1).stderr.count("\n"), 1)
        self.assertEqual(self.written(), b"old")
        self.assertEqual(self.run_shot(scene({"nmae": 1}), *SMALL).stderr.count("\n"), 1)

    def test_output_that_cannot_be_written_is_a_failure(self):
        self.write(scene())
        done = self.kaname("shot", FILE, "-o", "no/out.png", *SMALL, status=1, env=HEADLESS)
        self.assertEqual(done.stderr, "kaname: no/out.png: cannot be written: No such file or directory\n")

    def test_standard_output_may_be_an_open_file(self):
        self.write(scene())
        with open(self.folder / "held", "w+b") as held:
            self.kaname("shot", FILE, "-o", "-", "--size=1x1", stdout=held, env=HEADLESS)
            self.assertEqual(read_png(held.read()).rows, [[DARK]])

    @needs(os.path.exists(JAPANESE_FONT), "fonts-vlgothic")
    def test_japanese_wraps(self):
        text = {"text": "国国国国国国国", "font": JAPANESE_FONT, "size": 20, "wrap_width": 65}
        picture = self.shot(scene({"hud": {}, "text": text}), *SMALL)
        left, top, right, bottom = picture.bounds(is_ink)
        self.assertTrue(55 < right <= 60 and 60 < bottom < 80, (right, bottom))
        self.assertTrue(is_ink(picture[10, 13]) or is_ink(picture[10, 12]), "not an empty box")

    def test_the_gallery_needs_no_files(self):
        picture = self.shot((ROOT / "examples/gallery.json").read_bytes(), "--size", "160x90")
        self.assertGreater(len(picture.colors()), 50)


if __name__ == "__main__":
    unittest.main()
