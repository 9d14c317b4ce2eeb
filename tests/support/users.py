"""Building and running a user's programs against kaname, outside the checkout."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ.get("CMAKE", "cmake")
CC, CXX = os.environ.get("CC", "cc"), os.environ.get("CXX", "c++")
CFLAGS = shlex.split(os.environ.get("CFLAGS", ""))
JOBS = os.environ.get("JOBS", str(os.cpu_count()))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]

# For each library, a program that needs it, and what that prints.
PROGRAMS = {
    "kaname": re.search(r"^```c\n(.*?)^```$.*?^```text\n(.*?)^```$",
                        (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL).groups(),
    "io": (r"""
        #include <kaname/io.h>
        #include <kaname/kaname.h>
        #include <stdio.h>
        int main(void) {
            kn_world *world = kn_world_create(NULL);
            const char scene[] = "{\"kaname\": 1, \"entities\": [{}, {}, {}]}";
            kn_scene_instantiate(world, scene, sizeof scene - 1, NULL, NULL);
            printf("%d entities", (int)kn_world_entity_count(world));
            return kn_world_destroy(world) != KN_OK;
        }
    """, "3 entities"),
    "app": ("""
        #include <kaname/app.h>
        #include <stdio.h>
        static void print(kn_status status, const char *message, void *context) {
            (void)message, (void)context;
            printf("%s", kn_status_name(status));
        }
        int main(void) {
            return kn_app_create(&(kn_app_def){ .width = -1, .world.on_error = print }) != NULL;
        }
    """, "KN_ERROR_ARGUMENT"),
}


def run(*command, timeout=120, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=timeout, **options)


def output(*command, **options):
    done = run(*command, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def defined_symbols(path, *options):
    return sorted(output("nm", "--defined-only", "--format=just-symbols", *options, path).split())


def hidden_system(folder):
    """CMake's options for a machine that has no library but those in `folder`."""
    return ["--no-warn-unused-cli", f"-DCMAKE_FIND_ROOT_PATH={folder}",
            *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE"))]


class UserTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def make_class_folder(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        return Path(folder.name)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def configure(self, getting, libraries, *options):
        """A project that has kaname by the lines `getting`, and a program for each library."""
        lines = ["cmake_minimum_required(VERSION 3.21)", "project(game C)", getting]
        for name in libraries:
            (self.folder / f"{name}.c").write_text(PROGRAMS[name][0], encoding="utf-8")
            lines += [f"add_executable(use-{name} {name}.c)",
                      f"target_link_libraries(use-{name} PRIVATE kaname::{name})"]
        (self.folder / "CMakeLists.txt").write_text("\n".join(lines), encoding="utf-8")
        return run(CMAKE, "-S", self.folder, "-B", self.folder / "build", *options)

    def check_with_cmake(self, getting, libraries, *options):
        """Returns the programs."""
        done = self.configure(getting, libraries, *options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        output(CMAKE, "--build", self.folder / "build", "--parallel", JOBS, timeout=900)
        programs = [self.folder / f"build/use-{name}" for name in libraries]
        self.assertEqual([output(each) for each in programs], [PROGRAMS[name][1] for name in libraries])
        return programs

    def check_with_flags(self, library, *flags):
        program = self.folder / "program"
        output(CC, *STRICT, *CFLAGS, "-x", "c", "-", "-x", "none", "-o", program, *flags,
               input=PROGRAMS[library][0] + "\n")
        self.assertEqual(output(program), PROGRAMS[library][1])
        return program


def library_folder(prefix):
    [folder] = {library.parent for library in prefix.rglob("libkaname*")}
    return folder


def pkg_config(prefix, *words, **variables):
    path = os.pathsep.join([f"{library_folder(prefix)}/pkgconfig", os.environ.get("PKG_CONFIG_PATH", "")])
    variables = {**os.environ, "PKG_CONFIG_PATH": path, **variables}
    return shlex.split(output("pkg-config", "--cflags", "--libs", *words, env=variables))
