"""The shared libraries, as the Debian package has them."""
import os
import re
import unittest

from check_includes import LOADER_HEADERS, loader_functions
from headers import read_headers
from support.users import (CC, CMAKE, JOBS, ROOT, UserTest, defined_symbols, library_folder, output,
                           pkg_config, run)
from write_reference import library_of

BUILD = ROOT / "build/packages"
LIBRARIES = ["kaname", "io", "app"]
ABOVE_THE_CORE = ["kaname-media", "kaname-io", "kaname-app"]

# Those in which a world goes back and forth between the libraries.
C_TESTS = ["test_app_replay", "test_app_sound_files", "test_atlas", "test_gltf", "test_gltf_meshes",
           "test_json", "test_json_drawing", "test_knb", "test_media", "test_round_trip", "test_saved_games",
           "test_saved_motion", "test_scene_files", "test_scene_motion", "test_tiled_collision",
           "test_tiled_maps", "test_tiled_objects"]


def functions_of(library):
    headers = read_headers()
    return sorted(each.name for header in headers if library_of(header, headers) == library
                  for each in header.declarations if each.kind == "function")


def loader_interface_of(library):
    return [name for header in LOADER_HEADERS for name in loader_functions(ROOT / "src" / header)
            if library == ("kaname-media" if header.startswith("media/") else "kaname")]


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

    def test_each_exports_its_public_functions_and_its_loader_interface_and_nothing_else(self):
        public, loader = f"KANAME_{self.abi}", f"KANAME_LOADER_{self.version}"
        for library in ["kaname", *ABOVE_THE_CORE]:
            with self.subTest(library):
                wanted = [public, loader, *(f"{name}@@{public}" for name in functions_of(library)),
                          *(f"{name}@@{loader}" for name in loader_interface_of(library))]
                self.assertEqual(defined_symbols(self.lib / f"lib{library}.so", "-D"), sorted(wanted))

    def test_none_has_a_copy_of_the_core(self):
        def ours(library):
            [file] = BUILD.glob(f"src/**/lib{library}.so")
            return {name for name in defined_symbols(file) if name.startswith("kn_")}

        core = set(defined_symbols(BUILD / "src/libkaname.a", "--extern-only")) & ours("kaname")
        self.assertIn("kn_allocate", core)
        for library in ABOVE_THE_CORE:
            self.assertEqual(ours(library) & core, set(), library)

    def test_the_tests_of_files_pass(self):
        for name in C_TESTS:
            with self.subTest(name):
                [program] = BUILD.glob(f"tests/**/{name}")
                self.assertIn(f"libkaname.so.{self.abi}", loaded_by(program))
                output(program, cwd=program.parent, timeout=600)

    def test_the_dynamic_linker_refuses_a_core_of_another_release(self):
        node, other = f"KANAME_LOADER_{self.version}", self.folder / f"libkaname.so.{self.abi}"
        script = self.folder / "other.map"
        script.write_text((BUILD / "src/kaname.map").read_text().replace(node, f"{node}9"))
        output(CC, "-shared", "-o", other, f"-Wl,-soname,{other.name}", f"-Wl,--version-script={script}",
               *BUILD.glob("src/**/kaname.dir/**/*.o"), "-lm")
        (self.folder / "lib").symlink_to(self.lib)  # LD_PRELOAD cannot hold a space.
        for library in ABOVE_THE_CORE:
            with self.subTest(library):
                path = f"{self.folder}/lib/lib{library}.so"
                self.assertEqual(run("true", env={**os.environ, "LD_PRELOAD": path}).returncode, 0)
                done = run("true", env={**os.environ, "LD_PRELOAD": f"{other} {path}"})
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(f"version `{node}' not found (required by {path})", done.stderr)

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
        # Debian has no archive of HarfBuzz or meshoptimizer, so only our own libraries are linked statically.
        flags = [re.sub(r"^-l(kaname.*)", r"-l:lib\1.a", flag)
                 for flag in pkg_config(self.prefix, "--static", "kaname-io")]
        self.assertEqual(loaded_by(self.check_with_flags("io", *flags)), [])

    def test_the_package_has_the_command_its_page_and_the_licence(self):
        self.assertEqual(output(self.prefix / "bin/kaname", "--version"), f"kaname {self.version}\n")
        self.assertIn(f"kaname {self.version}", output("man", "-M", self.prefix / "share/man", "kaname"))
        self.assertEqual((self.prefix / "share/doc/kaname/copyright").read_bytes(),
                         (ROOT / "LICENSE").read_bytes())

    def test_the_package_depends_on_what_it_loads_and_links(self):
        depends = {each.split()[0] for each in output("dpkg-deb", "--field", self.deb, "Depends").split(",")}
        sdl = {"libsdl3-0", "libsdl3-dev"} if "libsdl3-dev" in depends else {"libsdl2-2.0-0", "libsdl2-dev"}
        media = {"libfreetype6", "libfreetype-dev", "libharfbuzz0b", "libharfbuzz-dev", "libpng16-16",
                 "libpng-dev", "libjpeg62-turbo", "libjpeg-dev"}
        compression = {"libmeshoptimizer2d", "libmeshoptimizer-dev", "libdraco7", "libdraco-dev",
                       "libstdc++6", "libstdc++-dev", "libgcc-s1"}
        vorbis = {"libvorbis0a", "libvorbis-dev", "libogg0", "libogg-dev"}
        self.assertEqual(depends, media | compression | vorbis | {
            "libc6", "libc6-dev", "libjansson4", "libjansson-dev", "libexpat1",
            "libexpat1-dev", "zlib1g", "zlib1g-dev", "libzstd1", "libzstd-dev",
            "libpcre2-8-0", "libpcre2-dev", *sdl})


if __name__ == "__main__":
    unittest.main()
