"""What a newcomer meets: the installed files, the README's program, the examples and scripts/need."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ["KANAME_BUILD_DIR"]).resolve()
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, **options)


def output(*command, **options):
    done = run(*command, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = Path(folder.name, "a prefix")
        output(os.environ["CMAKE"], "--install", BUILD, "--prefix", cls.prefix)

    def compile_and_run(self, source, *libraries):
        [folder] = {library.parent for library in self.prefix.rglob("libkaname*")}
        program = self.prefix.parent / "program"
        output(os.environ["CC"], *STRICT, *shlex.split(os.environ["CFLAGS"]), f"-I{self.prefix}/include",
               "-x", "c", "-", "-o", program, f"-L{folder}", f"-Wl,-rpath,{folder}", *libraries, input=source)
        return output(program, cwd=ROOT)

    def test_the_command_works(self):
        dump = output(self.prefix / "bin/kaname", "dump", ROOT / "examples/turning_wall.json")
        self.assertEqual(re.findall(r'"name": "(\w+)"', dump), ["level", "player", "wall"])

    def test_the_readmes_program_prints_what_the_readme_says(self):
        blocks = re.search(r"^```c\n(.*?)^```$.*?^```text\n(.*?)^```$",
                           (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        program, printed = blocks.groups()
        self.assertEqual(self.compile_and_run(program, "-lkaname", "-lm"), printed)

    def test_the_reader_links(self):
        program = textwrap.dedent("""
            #include <kaname/io.h>
            #include <kaname/kaname.h>
            #include <stdio.h>
            int main(void) {
                kn_world *world = kn_world_create(NULL);
                kn_scene_instantiate_file(world, "examples/turning_wall.json", NULL);
                printf("%d entities", (int)kn_world_entity_count(world));
                return kn_world_destroy(world) != KN_OK;
            }
        """)
        libraries = ["-lkaname-io", "-lkaname-media", "-lkaname",
                     "-ljansson", "-lexpat", "-lz", "-lzstd", "-lm"]
        self.assertEqual(self.compile_and_run(program, *libraries), "3 entities")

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
