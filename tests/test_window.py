"""A real window, on an X server of the test's own, driven by xdotool; and what happens with no display."""
import os
import queue
import select
import statistics
import struct
import subprocess
import tempfile
import threading
import time
import unittest
import wave
from pathlib import Path

from support.xserver import IS_INSTALLED, start_x_server

PROBE = os.environ["KANAME_PROBE"]
SDL = os.environ.get("KANAME_TEST_SDL", os.environ["KANAME_SDL_VERSION"])
PATIENCE = 60
RED, BLUE = 0xFF0000, 0x0000FF


def environment(**extra):
    kept = {name: value for name, value in os.environ.items()
            if name != "DISPLAY" and not name.startswith(("WAYLAND_", "XDG_", "GDK_", "SDL_", "KANAME_"))}
    return kept | extra


class NoDisplay(unittest.TestCase):
    def run_probe(self, **extra):
        return subprocess.run([PROBE], env=environment(**extra), capture_output=True, encoding="utf-8",
                              timeout=PATIENCE)

    def test_a_window_is_refused_with_one_line_that_says_what_to_do(self):
        for extra in [{}, {"SDL_VIDEODRIVER": "offscreen"}, {"SDL_VIDEODRIVER": "dummy"}]:
            with self.subTest(extra):
                done = self.run_probe(**extra)
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertRegex(done.stderr, r"\Akaname: .*no display.*KANAME_SHOT=.*\n\Z")

    def test_a_shot_needs_no_other_setting_and_prints_nothing(self):
        for extra in [{}, {"SDL_VIDEODRIVER": "dummy"}]:
            with self.subTest(extra), tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "a 扇.png")
                done = self.run_probe(KANAME_SHOT=str(path), KANAME_TIME="0.1", **extra)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assertRegex(done.stdout, rf"\ASDL {SDL}, (.*\n)*6 frames\n\Z")
                self.assertEqual(struct.unpack(">II", path.read_bytes()[16:24]), (320, 200))

    def test_a_driver_that_is_too_old_is_a_clear_error(self):
        with tempfile.TemporaryDirectory() as folder:
            done = self.run_probe(KANAME_SHOT=f"{folder}/shot.png", MESA_GLES_VERSION_OVERRIDE="2.0",
                                  MESA_GL_VERSION_OVERRIDE="2.1")
        if done.returncode == 0 and "Mesa" not in done.stdout:
            self.skipTest("only Mesa can be made to seem old")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"\Akaname: .*OpenGL ES 3 or OpenGL 3.3 is needed.*\n\Z")


class OnDisplay(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if not IS_INSTALLED and os.environ.get("CI") != "true":
            raise unittest.SkipTest("needs Xvfb, xdotool and xprop")
        cls.display, cls.screen = start_x_server(cls, 800, 600)


class Window(OnDisplay):
    def run_client(self, *command):
        return subprocess.run(list(map(str, command)), env=environment(DISPLAY=self.display),
                              check=True, capture_output=True, encoding="utf-8", timeout=PATIENCE).stdout

    def xdotool(self, *arguments):
        return self.run_client("xdotool", *arguments)

    def xprop(self, *arguments):
        return self.run_client("xprop", *arguments)

    def open(self, title="probe", **extra):
        """Starts the probe, gives it the focus, and returns its first two lines."""
        probe = subprocess.Popen([PROBE, title], env=environment(DISPLAY=self.display, **extra),
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        lines = queue.Queue()
        reader = threading.Thread(target=lambda: [lines.put(line.rstrip()) for line in probe.stdout])
        reader.start()
        for cleanup in [probe.stdout.close, reader.join, probe.wait, probe.kill]:
            self.addCleanup(cleanup)
        self.line = lambda: lines.get(timeout=PATIENCE)
        device, shown = self.line(), self.line()
        self.assertRegex(device, f"^SDL {SDL}, ")
        self.probe = probe
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        return device, shown

    def expect(self, *lines):
        self.assertEqual([self.line() for _ in lines], list(lines))

    def pixel(self, x, y):
        """From the server's screen, which is a file in the XWD format."""
        dump = self.screen.read_bytes()
        header = struct.unpack(">25I", dump[:100])
        start, row_size = header[0] + 12 * header[19], header[12]
        [value] = struct.unpack_from(">I" if header[7] else "<I", dump, start + y * row_size + 4 * x)
        return value & 0xFFFFFF

    def expect_picture(self, width, height, ratio=1):
        wanted = {(0, 0): RED, (40 * ratio - 1, 20 * ratio - 1): RED, (40 * ratio, 20 * ratio): BLUE,
                  (width - 1, height - 1): BLUE, (width, height): 0}
        deadline = time.monotonic() + PATIENCE
        while (got := {at: self.pixel(*at) for at in wanted}) != wanted and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(got, wanted)

    def quit(self):
        """Returns how many frames there were."""
        self.xdotool("key", "Escape")
        frames = int(self.line().removesuffix(" frames"))
        self.assertEqual(self.probe.wait(PATIENCE), 0)
        return frames

    def test_it_shows_the_world_on_an_opaque_background(self):
        self.assertEqual(self.open()[1], "shown 320 200 at 1")
        self.expect_picture(320, 200)
        self.quit()

    def test_it_takes_a_core_context_where_there_is_no_opengl_es_3(self):
        self.assertIn("Core Profile", self.open(MESA_GLES_VERSION_OVERRIDE="2.0")[0])
        self.expect_picture(320, 200)

    def test_it_does_without_multisampling_where_the_driver_has_none(self):
        self.assertRegex(self.open(GALLIUM_DRIVER="softpipe")[0], "softpipe, samples 1$")
        self.expect_picture(320, 200)

    def test_it_takes_keys(self):
        self.open()
        for name, number in [("Right", 79), ("a", 4), ("space", 44), ("Shift_L", 225)]:
            self.xdotool("key", name)
            self.expect(f"pressed {number}", f"released {number}")
        self.quit()

    def test_a_held_key_is_released_when_the_focus_goes(self):
        self.open()
        self.xdotool("keydown", "Left")
        self.addCleanup(self.xdotool, "keyup", "Left")
        self.expect("pressed 80")
        self.xdotool("windowunmap", self.window)
        self.expect("released 80")

    def test_it_takes_clicks_and_the_wheel(self):
        self.open()
        for button, x, y in [(1, 30, 40), (2, 319, 0), (3, 7, 199)]:
            self.xdotool("mousemove", x, y, "click", button)
            self.expect(f"clicked {255 + button} at {x} {y}", f"released {255 + button}")
        for button, notches in [(4, "0 1"), (5, "0 -1"), (6, "-1 0"), (7, "1 0")]:
            self.xdotool("click", button)
            self.expect(f"wheel {notches}")

    def test_the_user_and_the_program_can_resize_it(self):
        self.open()
        self.xdotool("windowsize", self.window, 500, 333)
        self.expect("shown 500 333 at 1")
        self.expect_picture(500, 333)
        self.xdotool("key", "r")
        self.assertCountEqual([self.line() for _ in range(3)],
                              ["pressed 21", "released 21", "shown 200 100 at 1"])
        self.expect_picture(200, 100)

    def test_the_program_can_rename_it(self):
        self.open()
        self.xdotool("key", "t")
        self.assertEqual(self.xdotool("search", "--sync", "--name", "^renamed$").split(), [self.window])

    def set_dpi(self, dpi):
        """As a desktop does."""
        self.addCleanup(self.xprop, "-root", "-remove", "RESOURCE_MANAGER")
        self.xprop("-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi:\t{dpi}\n")

    def test_a_dense_display_has_more_pixels_to_a_point(self):
        self.set_dpi(192)
        self.assertEqual(self.open()[1], "shown 640 400 at 2")
        self.expect_picture(640, 400, ratio=2)
        self.xdotool("mousemove", 600, 300, "click", 1)
        self.expect("clicked 256 at 600 300", "released 256")
        self.xdotool("key", "r")
        self.assertIn("shown 400 200 at 2", [self.line() for _ in range(3)])

    def test_the_scale_may_be_a_fraction_or_come_from_the_environment(self):
        self.assertEqual(self.open(GDK_SCALE="2")[1], "shown 640 400 at 2")
        self.quit()
        self.set_dpi(144)
        self.assertEqual(self.open(GDK_SCALE="2")[1], "shown 480 300 at 1.5")
        self.quit()
        self.assertEqual(self.open(SDL_VIDEO_X11_SCALING_FACTOR="1")[1], "shown 320 200 at 1")
        self.quit()
        self.set_dpi("none")
        self.assertEqual(self.open()[1], "shown 320 200 at 1")

    def test_it_leaves_the_compositor_on_unless_the_player_says_otherwise(self):
        for extra, bypasses in [({}, False), ({"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "1"}, True)]:
            self.open(**extra)
            self.assertEqual("_NET_WM_BYPASS_COMPOSITOR" in self.xprop("-id", self.window), bypasses)
            self.quit()

    def screen_saver(self):
        self.xdotool("key", "s")
        return next(line for line in iter(self.line, None) if line.startswith("screen saver")).split()[-1]

    @unittest.skipIf(SDL == "3", "SDL 3 needs a window manager for fullscreen")
    def test_the_screen_saver_waits_only_in_fullscreen(self):
        self.open()
        self.assertEqual(self.screen_saver(), "on")
        self.xdotool("key", "f")
        self.assertTrue(any(line.startswith("shown 800 600") for line in iter(self.line, None)))
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "^probe$", "windowfocus", "--sync")
        self.assertEqual(self.screen_saver(), "off")

    def test_it_does_not_spin_without_vsync_or_out_of_sight(self):
        """A slow machine only makes for fewer frames."""
        start = time.monotonic()
        self.open()
        time.sleep(0.3)
        self.xdotool("windowunmap", "--sync", self.window)
        time.sleep(0.3)
        self.xdotool("windowmap", "--sync", self.window, "windowfocus", "--sync", self.window)
        self.expect_picture(320, 200)
        self.assertLess(self.quit(), 70 * (time.monotonic() - start))

    def test_a_signal_ends_the_run_cleanly(self):
        self.open()
        self.probe.terminate()
        self.assertRegex(self.line(), r"^\d+ frames$")
        self.assertEqual(self.probe.wait(PATIENCE), 0)


class Sound(OnDisplay):
    """SDL's disk driver stands in for a device."""
    SAMPLES = range(2, 24002)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.sound, self.heard = self.folder / "a 音.wav", self.folder / "heard.raw"
        with wave.open(str(self.sound), "wb") as file:
            file.setparams((1, 2, 48000, 0, "NONE", ""))
            file.writeframes(struct.pack(f"={len(self.SAMPLES)}h", *self.SAMPLES))

    def settings(self, driver, **extra):
        return environment(DISPLAY=self.display, SDL_AUDIODRIVER=driver, SDL_DISKAUDIOFILE=str(self.heard),
                           SDL_AUDIO_DISK_OUTPUT_FILE=str(self.heard), **extra)

    def play(self, driver, **extra):
        return subprocess.run([Path(PROBE).with_name("sound_probe"), self.sound], check=True,
                              env=self.settings(driver, **extra), capture_output=True, encoding="utf-8",
                              timeout=PATIENCE)

    def start_loop(self):
        probe = subprocess.Popen([Path(PROBE).with_name("sound_probe"), self.sound, "loop"],
                                 env=self.settings("disk"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(probe.communicate)
        self.addCleanup(probe.kill)
        self.assertEqual(probe.stdout.readline(), b"looping\n")

    def assert_loop_is_heard(self):
        deadline, size = time.monotonic() + PATIENCE, 8 * 4096
        while not (self.heard.is_file() and self.heard.stat().st_size >= 2 * size):
            self.assertLess(time.monotonic(), deadline, "the device was not opened")
            time.sleep(0.02)
        frames = struct.iter_unpack("=2f", self.heard.read_bytes()[size:2 * size])
        levels = [65536 * left for left, _ in frames]
        # The voice may have come to rest between two samples, which blurs the seam of its ramp.
        self.assertAlmostEqual(statistics.median(b - a for a, b in zip(levels, levels[1:])), 1, delta=0.1)

    def test_a_device_that_comes_late_is_opened(self):
        self.heard = self.folder / "late" / "heard.raw"
        self.start_loop()
        self.heard.parent.mkdir()
        self.assert_loop_is_heard()

    def test_a_device_that_is_lost_is_opened_again(self):
        os.mkfifo(self.heard)
        pipe = os.open(self.heard, os.O_RDONLY | os.O_NONBLOCK)
        self.start_loop()
        self.assertTrue(select.select([pipe], [], [], PATIENCE)[0])
        self.heard.unlink()
        os.close(pipe)  # The driver's next write fails.
        self.assert_loop_is_heard()

    def test_the_device_gets_every_sample_in_order(self):
        self.play("disk")
        frames = [frame for frame in struct.iter_unpack("=2f", self.heard.read_bytes()) if any(frame)]
        self.assertEqual(frames, [(sample / 65536, 0) for sample in self.SAMPLES])

    def test_with_no_device_the_sound_ends_and_nothing_is_printed(self):
        self.assertEqual(self.play("none").stderr, "")

    def test_with_no_sound_card_the_tries_do_not_repeat_the_drivers_complaints(self):
        config = self.folder / "alsa.conf"
        config.touch()
        lines = self.play("alsa", ALSA_CONFIG_PATH=str(config)).stderr.splitlines()
        self.assertEqual(sorted(lines), sorted(set(lines)))

    def test_a_shot_opens_no_device(self):
        self.play("disk", KANAME_SHOT=str(self.folder / "shot.png"), KANAME_TIME="1")
        self.assertFalse(self.heard.exists())

    @unittest.skipUnless(Path("/usr/share/i18n/locales/de_DE").exists() or os.environ.get("CI"),
                         "needs the source of the locale de_DE")
    def test_a_window_replays_and_records_under_a_decimal_comma(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "comma"], check=True)
        lines, path = "1 mouse 1.5 2.25\n1 key mouse_left down\n", self.folder / "input.txt"
        path.write_text(lines)
        done = self.play("none", KANAME_REPLAY=str(path), KANAME_RECORD=str(path), LOCPATH=str(self.folder),
                         LC_ALL="comma")
        self.assertEqual(done.stdout, "clicked at 1,5\n")
        self.assertEqual(path.read_text()[:len(lines)], lines)


if __name__ == "__main__":
    unittest.main(verbosity=2)
