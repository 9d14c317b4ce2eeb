"""The shared libraries, as the Debian package has them."""
import os
import re
import unittest

from headers import read_headers
from support.users import (CC, CMAKE, JOBS, ROOT, UserTest, defined_symbols, library_folder, output,
                           pkg_config, run)
from write_reference import library_of

BUILD = ROOT / "build/packages"
LIBRARIES = ["kaname", "io", "app"]
ABOVE_THE_CORE = ["kaname-media", "kaname-io", "kaname-app"]

# Those in which a world goes back and forth between the core and the other libraries' copies of it.
C_TESTS = ["test_app_replay", "test_app_sound_files", "test_atlas", "test_gltf", "test_gltf_meshes",
           "test_json", "test_json_drawing", "test_knb", "test_media", "test_round_trip", "test_saved_games",
           "test_saved_motion", "test_scene_files", "test_scene_motion", "test_tiled_collision",
           "test_tiled_maps", "test_tiled_objects"]


def functions_of(library):
    headers = read_headers()
    return sorted(each.name for header in headers if library_of(header, headers) == library
                  for each in header.declarations if each.kind == "function")


def loaded_by(program):
    return re.findall(r"\(NEEDED\).*\[(libkaname.*)\]", output("readelf", "--dynamic", program))


class Shared(UserTest):
    @classmethod
    def setUpClass(cls):
        output(CMAKE, "--preset", "deb", "-B", BUILD, "-DCMAKE_BUILD_TYPE=None", "-DKANAME_TESTS=ON",
               "-DKANAME_WERROR=ON", cwd=ROOT)
        output(CMAKE, "--build", BUILD, "--parallel", JOBS, "--target", "kaname-cli", *C_TESTS,
               timeout=1800)

        # CPack's way with Makefiles is to build everything first, the other tests too.
        output(CMAKE, BUILD, "-DKANAME_TESTS=OFF")
        folder = cls.make_class_folder()
        output("cpack", "-B", folder, cwd=BUILD, timeout=300)
        [cls.deb] = folder.glob("*.deb")
        output("dpkg-deb", "--extract", cls.deb, folder / "un packed")
        cls.prefix = folder / "un packed/usr"
        cls.lib = library_folder(cls.prefix)
        cls.version = output("dpkg-deb", "--field", cls.deb, "Version").strip()
        cls.abi = cls.version.rpartition(".")[0]

    def test_each_exports_its_headers_functions_and_nothing_else(self):
        for library in ["kaname", *ABOVE_THE_CORE]:
            with self.subTest(library):
                self.assertEqual(defined_symbols(self.lib / f"lib{library}.so", "-D"), functions_of(library))

    def test_the_tests_of_files_pass(self):
        for name in C_TESTS:
            with self.subTest(name):
                [program] = BUILD.glob(f"tests/**/{name}")
                self.assertIn(f"libkaname.so.{self.abi}", loaded_by(program))
                output(program, cwd=program.parent, timeout=600)

    def test_each_refuses_a_core_of_another_version(self):
        other = self.folder / "other.so"
        output(CC, "-shared", "-fPIC", "-x", "c", "-", "-o", other,
               input='const char *kn_version(void) { return "0.0.9"; }')
        (self.folder / "lib").symlink_to(self.lib)  # LD_PRELOAD cannot hold a space.
        for library in ABOVE_THE_CORE:
            with self.subTest(library):
                loaded = f"{other} {self.folder}/lib/lib{library}.so"
                done = run("true", env={**os.environ, "LD_PRELOAD": loaded})
                self.assertEqual((done.returncode, done.stderr), (127, (
                    f"kaname: a library of version {self.version} has met a core of version 0.0.9; "
                    "install them together\n")))

    def test_cmake_takes_the_shared_libraries(self):
        programs = self.check_with_cmake("find_package(kaname REQUIRED COMPONENTS io app)", LIBRARIES,
                                         f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertIn(f"libkaname-io.so.{self.abi}", loaded_by(programs[1]))

    def test_cmake_takes_the_static_libraries_if_it_is_asked(self):
        programs = self.check_with_cmake("find_package(kaname REQUIRED COMPONENTS io app)", LIBRARIES,
                                         f"-DCMAKE_PREFIX_PATH={self.prefix}", "-Dkaname_USE_STATIC_LIBS=ON")
        self.assertEqual([loaded_by(program) for program in programs], [[], [], []])

    def test_pkg_config_serves_both(self):
        for name in ("io", "app"):
            with self.subTest(name):
                flags = pkg_config(self.prefix, f"kaname-{name}")
                self.assertEqual([flag for flag in flags if flag.startswith("-l")],
                                 [f"-lkaname-{name}", "-lkaname-media", "-lkaname", "-lm"])
                self.assertTrue(loaded_by(self.check_with_flags(name, *flags, f"-Wl,-rpath,{self.lib}")))
        self.check_with_flags("io", "-static", *pkg_config(self.prefix, "--static", "kaname-io"))

    def test_the_package_has_the_command_its_page_and_the_licence(self):
        self.assertEqual(output(self.prefix / "bin/kaname", "--version"), f"kaname {self.version}\n")
        self.assertIn(f"kaname {self.version}", output("man", "-M", self.prefix / "share/man", "kaname"))
        self.assertEqual((self.prefix / "share/doc/kaname/copyright").read_bytes(),
                         (ROOT / "LICENSE").read_bytes())

    def test_the_package_depends_on_what_it_loads_and_links(self):
        depends = {each.split()[0] for each in output("dpkg-deb", "--field", self.deb, "Depends").split(",")}
        sdl = {"libsdl3-0", "libsdl3-dev"} if "libsdl3-dev" in depends else {"libsdl2-2.0-0", "libsdl2-dev"}
        self.assertEqual(depends, {"libc6", "libc6-dev", "libjansson4", "libjansson-dev", "libexpat1",
                                   "libexpat1-dev", "zlib1g", "zlib1g-dev", "libzstd1", "libzstd-dev", *sdl})


if __name__ == "__main__":
    unittest.main()
