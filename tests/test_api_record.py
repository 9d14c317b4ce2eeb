"""The checks that keep the API from breaking and the includes from turning round."""
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run_tool(name, *arguments):
    done = subprocess.run([sys.executable, "-B", ROOT / "tools" / name, *arguments], capture_output=True,
                          encoding="utf-8", timeout=60)
    return done.returncode, done.stderr


class InAFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class Record(InAFolder):
    def check_with(self, header, old, new, *options):
        headers = shutil.copytree(ROOT / "include/kaname", self.folder / "kaname", dirs_exist_ok=True)
        record = shutil.copy(ROOT / "docs/api.txt", self.folder)
        text = (headers / header).read_text(encoding="utf-8")
        self.assertIn(old, text)
        (headers / header).write_text(text.replace(old, new), encoding="utf-8")
        return run_tool("check_api.py", "--headers", headers, "--record", record, *options)

    def test_the_headers_are_as_recorded(self):
        self.assertEqual(run_tool("check_api.py"), (0, ""))

    def test_what_would_break_a_program_fails_even_when_adding(self):
        for header, old, new, named in [
            ("base.h", "KN_API const char *kn_version(void);", "", "kn_version"),
            ("world.h", "kn_world *world, float dt", "kn_world *world, double dt", "kn_world_step"),
            ("world.h", "KN_API kn_status kn_world_reset", "KN_API void kn_world_reset", "kn_world_reset"),
            ("world.h", "    kn_simd simd;", "    bool early;\n    kn_simd simd;", "kn_world_def 3"),
            ("world.h", "message, void *context);", "message);", "kn_error_hook"),
            ("maths.h", "float x, y, z, w;\n} kn_quat", "float w, x, y, z;\n} kn_quat", "kn_quat 0"),
            ("base.h", "KN_ERROR_CYCLE = 6", "KN_ERROR_CYCLE = 60", "KN_ERROR_CYCLE"),
            ("tag.h", "KN_MAX_TAGS 1024", "KN_MAX_TAGS 512", "KN_MAX_TAGS"),
            ("kaname.h", '#include "tag.h"\n', "", "include tag.h"),
        ]:
            with self.subTest(named):
                status, message = self.check_with(header, old, new, "--add")
                self.assertEqual(status, 1)
                self.assertRegex(message, rf"(?s)gone or changed.*{named}")

    def test_the_name_of_a_parameter_is_free(self):
        self.assertEqual(self.check_with("world.h", "float dt)", "float seconds)"), (0, ""))

    def test_so_is_a_private_field(self):
        self.assertEqual(self.check_with("component.h", "uint32_t main_hint", "uint64_t main_hint"), (0, ""))

    def test_a_limit_may_rise(self):
        self.assertEqual(self.check_with("tag.h", "KN_MAX_TAGS 1024", "KN_MAX_TAGS 4096", "--add"), (0, ""))

    def test_an_addition_passes_once_it_is_recorded(self):
        change = ("world.h", "} kn_world_def;", "    bool late;\n} kn_world_def;")
        self.assertRegex(self.check_with(*change)[1], "(?s)These are new.*bool late")
        self.assertEqual(self.check_with(*change, "--add"), (0, ""))
        self.assertIn("bool late", (self.folder / "api.txt").read_text(encoding="utf-8"))


class Includes(InAFolder):
    def test_the_project_passes(self):
        self.assertEqual(run_tool("check_includes.py"), (0, ""))

    def test_an_include_the_wrong_way_is_named(self):
        for path, included in [("src/world/a.c", "collision/state.h"), ("src/draw/b/a.h", "../../scene/a.h"),
                               ("src/document/a.c", "jansson.h"), ("src/io/a.c", "world/world.h"),
                               ("src/file/a.c", "kaname/app.h"), ("examples/a.c", "base/memory.h"),
                               ("src/app/a.c", "document/read/reader.h"), ("cli/a.c", "media/stb.h")]:
            with self.subTest(path):
                file = self.folder / path
                file.parent.mkdir(parents=True)
                file.write_text(f'#include "{included}"\n', encoding="utf-8")
                self.assertEqual(run_tool("check_includes.py", self.folder),
                                 (1, f"{path} may not include {included}\n"))
                file.unlink()

    def check_header(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True)
        file.write_text(text, encoding="utf-8")
        return run_tool("check_includes.py", self.folder)

    def test_the_world_cannot_reach_a_loader_through_a_nested_include(self):
        self.assertEqual(self.check_header("src/file/load.h", '#include "world/world.h"\n'), (
            1, "src/file/load.h is in the loader interface, so it may not include world/world.h\n"))

    def test_only_the_listed_headers_export(self):
        self.assertEqual(self.check_header("src/world/tree.h", "KN_LOADER_API void kn_detach(void);\n"), (
            1, "src/world/tree.h has KN_LOADER_API, but is not among the LOADER_HEADERS\n"))


if __name__ == "__main__":
    unittest.main()
