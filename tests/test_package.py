"""What a newcomer meets: the installed files, the README's program, the examples and scripts/need.

The other forms that kaname ships in are slow to build, so scripts/check-packages has them.
"""
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from support.users import (CC, CFLAGS, CMAKE, PROGRAMS, ROOT, STRICT, UserTest, defined_symbols,
                           hidden_system, library_folder, output, pkg_config, run)

BUILD = Path(os.environ["KANAME_BUILD_DIR"]).resolve()


def needs_command(name):
    return unittest.skipUnless(shutil.which(name) or os.environ.get("CI"), f"needs {name}")


class Installed(UserTest):
    @classmethod
    def setUpClass(cls):
        folder = cls.make_class_folder()
        output(CMAKE, "--install", BUILD, "--prefix", folder / "first")
        cls.prefix = (folder / "first").rename(folder / "a prefix")
        cls.finding = f"-DCMAKE_PREFIX_PATH={cls.prefix}"
        cls.libraries = ["kaname", "io", *(["app"] if any(cls.prefix.rglob("libkaname-app*")) else [])]
        cls.flags = [f"-I{cls.prefix}/include", f"-L{library_folder(cls.prefix)}"]

    def refusal(self, getting, *options):
        done = self.configure(getting, [], *options)
        self.assertNotEqual(done.returncode, 0)
        return " ".join(done.stderr.split())

    def test_the_command_works(self):
        dump = output(self.prefix / "bin/kaname", "dump", ROOT / "examples/turning_wall.json")
        self.assertEqual(re.findall(r'"name": "(\w+)"', dump), ["level", "player", "wall"])

    def test_the_readmes_program_prints_what_the_readme_says(self):
        self.check_with_flags("kaname", *self.flags, "-lkaname", "-lm")

    def test_cmake_finds_every_library(self):
        twice = "find_package(kaname 0.1 REQUIRED)\nfind_package(kaname REQUIRED COMPONENTS io)"
        self.check_with_cmake(twice, self.libraries, self.finding)

    def test_the_core_needs_nothing_that_the_others_do(self):
        self.check_with_cmake("find_package(kaname REQUIRED)", ["kaname"], self.finding,
                              *hidden_system(self.prefix))

    def test_cmake_says_why_a_component_is_missing(self):
        self.assertIn("The component sound does not exist: there are media, io and app.",
                      self.refusal("find_package(kaname REQUIRED COMPONENTS sound)", self.finding))
        message = self.refusal("find_package(kaname REQUIRED COMPONENTS io)", *hidden_system(self.prefix))
        self.assertRegex(message, r"The component io needs lib\w+, which was not found\.")

    def test_cmake_says_how_to_get_a_component_that_was_not_built(self):
        prefix = shutil.copytree(self.prefix, self.folder / "prefix", symlinks=True,
                                 ignore=shutil.ignore_patterns("*-app*", "bin"))
        self.assertIn("The component app is not installed: build kaname with -DKANAME_APP=ON.",
                      self.refusal("find_package(kaname REQUIRED COMPONENTS io app)",
                                   f"-DCMAKE_PREFIX_PATH={prefix}"))

    @needs_command("pkg-config")
    def test_pkg_config_gives_all_that_each_library_needs(self):
        for name in self.libraries:
            with self.subTest(name):
                module = name if name == "kaname" else f"kaname-{name}"
                self.check_with_flags(name, *pkg_config(self.prefix, module))
        alone = pkg_config(self.prefix, "--static", "kaname", PKG_CONFIG_LIBDIR=self.folder)
        self.assertEqual([flag for flag in alone if flag.startswith("-l")], ["-lkaname", "-lm"])

    def test_a_users_shared_library_does_not_export_ours(self):
        plugin = self.folder / "plugin.so"
        output(CC, *CFLAGS, "-shared", "-fPIC", "-Dmain=play", "-x", "c", "-", "-o", plugin, *self.flags,
               "-lkaname-io", "-lkaname-media", "-lkaname", input=PROGRAMS["io"][0])
        self.assertIn("kn_world_create", defined_symbols(plugin))
        self.assertEqual([name for name in defined_symbols(plugin, "-D") if name[0] != "_"], ["play"])

    def read_man_page(self):
        done = run("man", "--warnings=w", "--local-file", self.prefix / "share/man/man1/kaname.1",
                   env={"PATH": os.environ["PATH"], "LC_ALL": "C", "MANWIDTH": "80"})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return {title: " ".join(text.split())
                for title, text in re.findall(r"^([A-Z ]+)\n((?: .*\n|\n)+)", done.stdout, re.MULTILINE)}

    @needs_command("man")
    def test_the_man_page_agrees_with_the_help(self):
        page, text = self.read_man_page(), output(self.prefix / "bin/kaname", "--help")
        self.assertEqual(page["SYNOPSIS"], " ".join(re.findall(r"^  (kaname .*)", text, re.MULTILINE)))
        commands = re.findall(r"^  kaname (\w+) .*\n +(.*)", text, re.MULTILINE)
        self.assertGreater(len(commands), 5)
        for name, summary in commands:
            self.assertIn(f"{name} {summary}", page["COMMANDS"])
        option = r"(?<![\w-])--?[a-z]+"
        self.assertEqual(set(re.findall(option, page["OPTIONS"])), set(re.findall(option, text)))
        for sentence in re.findall(r"^(?:FILE|LIST|Results) .*", text, re.MULTILINE):
            self.assertIn(sentence, page["DESCRIPTION"] + page["OPTIONS"])

    def test_each_header_compiles_alone_as_c99_and_as_cpp(self):
        headers = sorted(path.name for path in (ROOT / "include/kaname").iterdir())
        self.assertEqual(sorted(path.name for path in (self.prefix / "include/kaname").iterdir()), headers)
        for header in headers:
            for compiler, language, standard in [("CC", "c", "c99"), ("CXX", "c++", "c++11")]:
                with self.subTest(header=header, standard=standard):
                    output(os.environ[compiler], *STRICT, f"-std={standard}", f"-I{self.prefix}/include",
                           "-fsyntax-only", "-x", language, "-", input=f"#include <kaname/{header}>\n")


class Examples(unittest.TestCase):
    PRINTED = {
        "components": r"rat died of poison\nknight has 17 left\n",
        "platformer": re.escape("                     #*#        \n"
                                "      .....           ..       #\n"
                                "     ./###\\.         ....      #\n"
                                "...../#####\\..........  .......#\n"
                                "################################\n"),
        "polling": r"44 of 360 bullets landed\n",
        "saving": r"the hero is at 10\n(the hero is at 20\nthe hero is at 30\n){2}",
        "turning_wall": r"A player .*\n"
                        r"step  66  enter  player at x = 232, wall at  49 degrees\n"
                        r"(step +\d+  hit .*\n){6}"
                        r"step 143  exit   player at x = 386, wall at 107 degrees  "
                        r"\(parted, after 77 hits\)\n",
    }

    def test_each_prints_what_it_should(self):
        self.assertCountEqual([source.stem for source in (ROOT / "examples").glob("*.c")],
                              [*self.PRINTED, "hit", "pivots", "orrery", "own_renderer", "first_game"])
        for name, pattern in self.PRINTED.items():
            with self.subTest(name):
                self.assertRegex(output(BUILD / "examples" / name), rf"\A{pattern}\Z")

    def test_the_scene_file_tells_the_same_story_as_the_program(self):
        trace = output(os.environ["KANAME"], "trace", ROOT / "examples/turning_wall.json", "--steps=180")
        self.assertEqual(re.findall(r'"step": (\d+), "event": "(enter|exit)", "self": "player"', trace),
                         [("66", "enter"), ("143", "exit")])


class Need(unittest.TestCase):
    def need(self, *names):
        """Runs the script where there is no compiler and no apt-get, so that it can install nothing."""
        with tempfile.TemporaryDirectory() as path:
            for tool in ("bash", "mktemp", "rm"):
                Path(path, tool).symlink_to(shutil.which(tool))
            done = run(ROOT / "scripts/need", *names, env={"PATH": path})
        return done.returncode, done.stdout, done.stderr

    def test_it_is_silent_when_nothing_is_missing(self):
        self.assertEqual(self.need("bash", "rm"), (0, "", ""))

    def test_it_names_what_is_missing_and_fails(self):
        self.assertEqual(self.need("cc", "bash", "cmake", "jansson", "flake8"), (
            1, "", "Missing: a C compiler, cmake, jansson, flake8.\n"
                   "Install these with your system's package manager, and run the command again.\n"))


if __name__ == "__main__":
    unittest.main()
