"""The core as kaname.h and kaname.c."""
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from check_shared import functions_of
from support.users import CC, CMAKE, CXX, PROGRAMS, ROOT, STRICT, UserTest, defined_symbols, output, run

STRICTEST = ["-std=c11", *STRICT, "-Wconversion", "-Wshadow"]
MINGW, ARM = "x86_64-w64-mingw32", "aarch64-linux-gnu"

CPP_PROGRAM = """
    #include "kaname.h"
    #include <cstdio>
    int main() {
        kn_world *world = kn_world_create(nullptr);
        kn_entity_def def{};
        def.name = "moth";
        std::printf("%s", kn_entity_name(world, kn_entity_create(world, &def)));
        return kn_world_destroy(world) != KN_OK;
    }
"""


def simulation_sources():
    lists = (ROOT / "tests/determinism/CMakeLists.txt").read_text(encoding="utf-8")
    names = re.search(r"add_executable\(test_determinism (.*?)\)", lists, re.DOTALL)[1].split()
    return [ROOT / "tests/determinism" / name for name in names]


class Pair(UserTest):
    @classmethod
    def setUpClass(cls):
        build = cls.make_class_folder()
        output(CMAKE, "-S", ROOT, "-B", build, "-DKANAME_IO=OFF", "-DKANAME_APP=OFF")
        output(CMAKE, "--build", build, "--target", "pair")
        cls.pair = build / "pair"
        cls.source, cls.object = cls.pair / "kaname.c", cls.pair / "kaname.o"

        # This one is optimised, so it goes on beside the other tests.
        pool = ThreadPoolExecutor()
        cls.addClassCleanup(pool.shutdown)
        cls.arm_build = pool.submit(output, f"{ARM}-gcc", "-O2", *STRICT, "-Wconversion", "-c", "kaname.c",
                                    "-o", "arm.o", cwd=cls.pair, timeout=900)
        output(CC, "-c", "kaname.c", cwd=cls.pair, timeout=600)

        # For programs that say <kaname/kaname.h>.
        (build / "include").mkdir()
        (build / "include/kaname").symlink_to(cls.pair)
        cls.include = f"-I{build}/include"

    def simulate(self, compiler, core, *runner):
        """The SIMD paths on which it gave the recorded hash. The program fails if any gave another."""
        program = self.folder / "simulation"
        output(compiler, "-ffp-contract=off", f"-I{ROOT}/include", *simulation_sources(), core,
               "-lm", "-static", "-o", program)
        return re.findall(r"^(\w+) +[0-9A-F]{16}$", output(*runner, program, timeout=900), re.MULTILINE)

    def test_a_c_program_runs(self):
        self.check_with_flags("kaname", self.include, self.object, "-lm")

    def test_a_cpp_program_runs(self):
        program = self.folder / "program"
        output(CXX, "-std=c++11", *STRICT, f"-I{self.pair}", "-x", "c++", "-", "-x", "none", self.object,
               "-o", program, input=CPP_PROGRAM)
        self.assertEqual(output(program), "moth")

    def test_only_the_api_links(self):
        self.assertEqual(defined_symbols(self.object, "--extern-only"), functions_of("kaname"))

    def test_gcc_has_no_warning(self):
        output("gcc", *STRICTEST, "-fsyntax-only", self.source)

    def test_clang_has_no_warning_and_fuses_nothing(self):
        code = output("clang", *STRICTEST, "-S", "-emit-llvm", "-o", "-", self.source, timeout=600)
        self.assertTrue(" fmul " in code)
        self.assertEqual(re.findall(r"@llvm\.fmuladd.*", code), [])

    def test_fast_math_is_refused(self):
        done = run(CC, "-ffast-math", "-E", self.source)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("without fast-math", done.stderr)

    def test_it_gives_the_recorded_hash(self):
        self.assertGreater(len(self.simulate(CC, self.object)), 1)

    def test_it_gives_the_recorded_hash_on_arm_where_gcc_likes_to_fuse(self):
        self.arm_build.result()
        self.assertEqual(self.simulate(f"{ARM}-gcc", self.pair / "arm.o", "qemu-aarch64"), ["scalar", "NEON"])

    def test_a_dll_exports_the_api_and_a_program_imports_it(self):
        dll, caller = self.folder / "kaname.dll", self.folder / "caller.o"
        output(f"{MINGW}-gcc", "-shared", "-DKN_EXPORTING", self.source, "-o", dll, timeout=600)
        table = output(f"{MINGW}-objdump", "-p", dll).partition("[Ordinal/Name Pointer] Table")[2]
        exports = re.findall(r"\] (\w+)$", table.partition("\n\n")[0], re.MULTILINE)
        self.assertEqual(exports, functions_of("kaname"))
        output(f"{MINGW}-gcc", *STRICT, "-DKN_SHARED", self.include, "-c", "-x", "c", "-", "-o", caller,
               input=PROGRAMS["kaname"][0])
        self.assertIn("__imp_kn_world_create", output(f"{MINGW}-nm", caller).split())
        output(f"{MINGW}-gcc", caller, dll, "-o", self.folder / "program.exe")


if __name__ == "__main__":
    unittest.main()
