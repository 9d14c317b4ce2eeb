"""What each library and the command take from the libraries below them, and from libc."""
import os
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))

from check_includes import LOADER_HEADERS, loader_functions  # noqa: E402
from headers import read_headers  # noqa: E402
from support.users import ROOT, output  # noqa: E402

BUILD = Path(os.environ["KANAME_BUILD_DIR"])
ENDINGS = {"exit", "_exit", "_Exit", "quick_exit", "abort", "__assert_fail", "raise", "err", "errx"}


def imports_of(target):
    """By its objects, so it is the same for a static build and a shared one."""
    [folder] = BUILD.glob(f"[sc]*/**/{target}.dir")
    sources = ROOT / folder.parent.parent.relative_to(BUILD)
    # A build that is not clean keeps the objects of deleted files.
    objects = [each for each in folder.rglob("*.o")
               if (sources / each.relative_to(folder).with_suffix("")).exists()]
    defined, undefined = (set(output("nm", "--format=just-symbols", "--extern-only", which, *objects).split())
                          for which in ("--defined-only", "--undefined-only"))
    return undefined - defined


class Libraries(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.has_app = (BUILD / "src/app").exists()
        libraries = ["kaname", "kaname-media", "kaname-io", *(["kaname-app"] if cls.has_app else [])]
        cls.imports = {target: imports_of(target) for target in [*libraries, "kaname-cli"]}
        cls.public = {each.name for header in read_headers() for each in header.declarations}
        cls.interface = {name for each in LOADER_HEADERS for name in loader_functions(ROOT / "src" / each)}

    def test_each_imports_only_the_public_api_and_the_loader_interface(self):
        for target, names in self.imports.items():
            with self.subTest(target):
                ours = {name for name in names if name.startswith("kn_")}
                self.assertEqual(ours - self.public - self.interface, set())

    def test_all_of_the_loader_interface_is_needed(self):
        if not self.has_app:
            self.skipTest("needs kaname-app")
        self.assertEqual(self.interface.difference(*self.imports.values()), set())

    def test_each_imports_the_function_that_carries_the_version_on_windows_and_macos(self):
        self.assertEqual([target for target, names in self.imports.items()
                          if "kn_report_file_error" not in names], ["kaname"])

    def test_no_library_can_end_the_program(self):
        for target in self.imports.keys() - {"kaname-cli"}:
            with self.subTest(target):
                self.assertIn("free", self.imports[target])
                self.assertEqual(self.imports[target] & ENDINGS, set())


if __name__ == "__main__":
    unittest.main()
