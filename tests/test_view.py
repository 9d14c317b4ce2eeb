"""kaname view in a real window, on an X server of the test's own, worked by xdotool."""
import os
import struct
import subprocess
import time
import unittest

from support.command import FILE, KANAME, FolderTest, scene
from support.pictures import BLUE, GREEN, HEADLESS, RED, Picture, make_png, needs, needs_app, patch
from support.xserver import IS_INSTALLED, start_x_server

WIDTH, HEIGHT = 400, 300
OUTLINE, ERROR_PANEL = (0, 224, 255, 255), (160, 24, 24, 255)
# Framed, they span 352 by 88 pixels about the middle: red from x = 24 to 112, and blue from 288 to 376.
PAIR = (patch("red", [0, 0], [10, 10], "#f00"), patch("blue", [30, 0], [10, 10], "#00f"))
FRAMED_RED = (24, 106, 112, 194)


@needs_app
class NoWindow(FolderTest):
    def test_with_no_display_it_points_to_shot(self):
        self.write(scene())
        self.assertIn("kaname shot FILE -o OUT.png", self.kaname("view", FILE, status=1, env=HEADLESS).stderr)

    def test_a_bad_file_is_refused_first(self):
        self.assertEqual(self.kaname("view", FILE, status=1, env=HEADLESS).stderr,
                         f"kaname: {FILE}: No such file or directory\n")


@needs_app
@needs(IS_INSTALLED, "Xvfb, xdotool and xprop")
class Window(FolderTest):
    @classmethod
    def setUpClass(cls):
        display, cls.screen_file = start_x_server(cls, WIDTH, HEIGHT)
        cls.environment = {**HEADLESS, "DISPLAY": display}

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=60,
                       stdout=subprocess.DEVNULL)

    def open(self, content, name=FILE):
        self.write(content, name)
        with open(self.folder / "out", "w") as out, open(self.folder / "errors", "w") as errors:
            self.viewer = subprocess.Popen([KANAME, "view", name, f"--size={WIDTH}x{HEIGHT}"],
                                           cwd=self.folder, env=self.environment, stdout=out, stderr=errors)
        self.addCleanup(self.viewer.wait)
        self.addCleanup(self.viewer.kill)
        self.until(lambda: self.screen().bounds(lambda pixel: pixel[0] > 100), "the first picture")
        self.xdotool("search", "--sync", "--onlyvisible", "--name", f"{FILE} - kaname view",
                     "windowfocus", "--sync")

    def close(self):
        self.xdotool("key", "Escape")
        self.assertEqual(self.viewer.wait(timeout=60), 0)
        return self.printed("errors")

    def printed(self, name="out"):
        return (self.folder / name).read_text(encoding="utf-8", errors="replace")

    def screen(self):
        pixels = self.screen_file.read_bytes()[-4 * WIDTH * HEIGHT:]
        colors = [(r, g, b, 255) for b, g, r, _ in struct.iter_unpack("4B", pixels)]
        return Picture([colors[y * WIDTH:(y + 1) * WIDTH] for y in range(HEIGHT)])

    def until(self, holds, what):
        deadline = time.monotonic() + 60
        while not holds():
            if time.monotonic() > deadline or self.viewer.poll() is not None:
                self.fail(f"{what} never came: {self.printed('errors')}{self.printed()}")
            time.sleep(0.02)

    def see(self, color, wanted, slack=1):
        """Waits until the colour has these bounds; or, for True and False, until it is or is not there."""
        def holds():
            found = self.screen().bounds(color)
            if isinstance(wanted, bool) or not found:
                return bool(found) is wanted
            return all(abs(a - b) <= slack for a, b in zip(found, wanted))
        self.until(holds, f"{color} at {wanted}")

    def click(self, x, y):
        before = self.printed()
        self.xdotool("mousemove", x, y, "click", 1)
        self.until(lambda: self.printed() != before and self.printed().endswith("\n\n"), "a selection")
        return self.printed()[len(before):].splitlines()[:-1]

    def drag(self, start, end, button=1):
        self.xdotool("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def save(self, content, name=FILE):
        self.write(content, "draft")
        os.replace(self.folder / "draft", self.folder / name)

    def test_panning_zooming_and_framing_in_2d(self):
        self.open(scene(*PAIR))
        self.see(RED, FRAMED_RED)
        self.drag((200, 150), (240, 120))
        self.see(RED, (64, 76, 152, 164))
        self.xdotool("mousemove", 64, 76, "click", 4)
        self.see(RED, (64, 76, 170, 182))
        self.xdotool("key", "f")
        self.see(RED, FRAMED_RED)
        self.xdotool("key", "Left")
        self.until(lambda: self.screen().bounds(RED)[0] > FRAMED_RED[0], "a move to the left")
        self.assertEqual((self.close(), self.printed()), ("", ""))

    def test_orbiting_panning_and_selecting_in_3d(self):
        materials = {name: {"color": color, "unlit": True} for name, color in [("r", "#f00"), ("b", "#00f")]}
        self.open(scene({"name": "front", "position": [0, 0, 1], "model": {"material": "r"}},
                        {"name": "back", "position": [0, 0, -1], "model": {"material": "b"}},
                        assets={"materials": materials}))
        self.see(BLUE, True)
        self.drag((100, 150), (176, 95))  # To straight in front.
        self.see(BLUE, False)
        self.assertEqual(self.click(200, 150)[:4:2], [
            'name   "front"  id 0', "local  position [0, 0, 1]  euler_degrees [0, 0, 0]  scale [1, 1, 1]"])
        self.see(OUTLINE, True)
        left = self.screen().bounds(RED)[0]
        self.drag((200, 150), (230, 150), button=3)
        self.until(lambda: self.screen().bounds(RED)[0] > left + 25, "a pan")
        self.assertEqual(self.close(), "")

    def test_a_click_selects_and_a_click_on_nothing_deselects(self):
        child = patch("要\x1b", [15, 2.5], [5, 2.5], "#00f")
        self.open(scene(PAIR[0], {"name": "twice", "scale": 2, "children": [child]}))
        self.assertEqual(self.click(330, 170), [
            'name   "要\\u001B"  id 2', "path   twice/要\\u001b",
            "local  position [15, 2.5]  degrees 0  scale [1, 1]",
            "world  position [30, 5]  degrees 0  scale [2, 2]",
            "transform  position [15, 2.5, 0]  size [5, 2.5, 0]",
            "graphic  fill #0000ff"])
        self.see(OUTLINE, (287, 149, 377, 195))
        self.xdotool("mousemove", 200, 290, "click", 1)  # The help is not the scene's.
        self.see(OUTLINE, False)
        self.assertEqual((self.close(), self.printed().count("name")), ("", 1))

    def test_a_selection_lists_its_components_without_their_defaults(self):
        grid = {"tile_size": [5, 5], "kinds": [{}], "tiles": [[1, 0, 1], [0, 1, 0]]}
        self.open(scene(
            patch("red", [0, 0], [10, 10], "#f00", opacity=0.99, flip=[True, False],
                  collider={"grid": grid, "groups": [0, 63], "owner": "blue", "static": True},
                  emitter={"image": "dot", "blend": "add", "spin_degrees": [-90, 45], "color": "#ff000080"}),
            patch("blue", [30, 0], [10, 10], "#00f", mover={"max_slope_degrees": 30},
                  collider={"shape": "polygon", "points": [[0, 0], [9, 0], [0, 9]]},
                  text={"text": "a" + "é" * 40, "size": 0.01}),
            assets={"images": {"dot": {"pixels": [["#fff"]]}}}))
        self.assertEqual(self.click(68, 150)[4:], [
            "transform  size [10, 10, 0]  flip [true, false, false]",
            'collider  groups [0, 63]  owner "blue"  static true  '
            "grid {tile_size [5, 5]  kinds (1)  tiles (3 by 2)}",
            "look  opacity 0.99",
            "graphic  fill #ff0000",
            'emitter  image "dot"  blend add  spin_degrees [-90, 45]  color [#ff000080, #ff000080]'])
        self.assertEqual(self.click(330, 180)[4:], [
            "transform  position [30, 0, 0]  size [10, 10, 0]",
            "collider  shape polygon  points (3)",
            "mover  max_slope_degrees 30",
            "graphic  fill #0000ff",
            f'text  text "a{"é" * 29}"...  size 0.01'])
        self.assertEqual(self.close(), "")

    def test_shown_colliders_and_boxes_can_be_selected_and_keys_toggle_them(self):
        ring = {"name": "ring", "size": [10, 10], "collider": {"shape": "circle"}}
        self.open(scene({"collision_layer": True, "children": [ring]},
                        {"name": "frame", "position": [30, 0], "size": [10, 10]}))
        self.assertIn('"ring"', self.click(68, 150)[0])
        self.assertIn('"frame"', self.click(330, 150)[0])

        def is_yellow(pixel):
            return min(pixel[:2]) > pixel[2] + 60
        self.xdotool("key", "2")
        self.see(is_yellow, True)
        self.xdotool("key", "1", "2", "3", "mousemove", 68, 150, "click", 1)
        self.see(OUTLINE, False)
        self.until(lambda: len(Picture(self.screen().rows[:200]).colors()) == 1, "a blank view")
        self.assertEqual(self.close(), "")

    def test_pausing_and_single_steps(self):
        self.open(scene(patch("mover", [0, 0, 1], [40, 10], "#f00", velocity=[0, 0, 60])))

        def depth():
            return float(self.click(200, 150)[2].split("[0, 0, ")[1].split("]")[0])
        self.xdotool("key", "space")
        paused = depth()
        self.assertEqual(depth(), paused)
        self.xdotool("key", "period")
        self.assertAlmostEqual(depth(), paused + 1, places=2)
        self.xdotool("key", "space")
        self.until(lambda: depth() > paused + 3, "more steps")
        self.assertEqual(self.close(), "")

    def test_c_switches_to_the_scenes_camera_and_back(self):
        self.open(scene(*PAIR, {"position": [0, 0], "camera2": {"zoom": 2}}))
        self.see(RED, FRAMED_RED)
        self.xdotool("key", "c")
        self.see(RED, (200, 150, 220, 170))
        self.assertIn('"blue"  id 1', self.click(270, 160)[0])
        self.xdotool("mousemove", 200, 290, "click", 1)  # The description would cover the red.
        self.xdotool("key", "c")
        self.see(RED, FRAMED_RED)
        self.assertEqual(self.close(), "")

    def test_reloading_keeps_the_view_and_a_broken_save_keeps_the_scene(self):
        self.open(scene(*PAIR))
        self.save(scene(patch("red", [10, 0], [10, 10], "#f00")))
        self.see(RED, (112, 106, 200, 194))
        self.save('{"kaname": 1, "entities": [')
        self.see(ERROR_PANEL, True)
        self.see(RED, (112, 106, 200, 194))
        self.write(scene(*PAIR))
        self.see(ERROR_PANEL, False)
        self.see(RED, FRAMED_RED)
        self.assertIn("the file ends too soon", self.close())

    def test_an_error_is_shown_even_if_the_files_name_is_not_utf8(self):
        name = os.fsdecode(b"\xe9" + FILE.encode())
        self.open(scene(*PAIR), name)
        self.save("{", name)
        self.see(ERROR_PANEL, True)
        self.assertEqual(self.close().count("\n"), 1)

    def test_an_image_is_watched_even_while_it_is_missing(self):
        self.open(scene({"size": [40, 10], "sprite": {"image": "art.png"}}))
        self.see(ERROR_PANEL, True)
        for color in (GREEN, BLUE):
            self.save(make_png([[color]]), "art.png")
            self.see(color, (24, 106, 376, 194))
            self.see(ERROR_PANEL, False)
        self.assertEqual(self.close().count("cannot load the image art.png"), 1)


if __name__ == "__main__":
    unittest.main()
