"""The links, names, limits and C snippets of the README and the manual; and the writer of the reference."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = {path: path.read_text(encoding="utf-8") for path in [README, *sorted(DOCS.rglob("*.md"))]}
NAME = r"(?<!#)\b(?:kn|KN)_\w+"  # Not in the anchor of a link.


def read_all(*patterns):
    return "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))


HEADERS = read_all("include/kaname/*.h")


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", PAGES[page])


def links(page):
    """The file and the anchor of each relative link and picture."""
    for target in re.findall(r"(?<!\\)\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    titles = re.findall(r"(?m)^#+ (.*)", re.sub(r"\]\(.*?\)", "", prose(page)))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def shown(path):
    return os.path.relpath(path, ROOT)


class Links(unittest.TestCase):
    maxDiff = None

    def test_each_leads_somewhere(self):
        known = {page: anchors(page) for page in PAGES}

        def is_there(path, anchor):
            return anchor in known.get(path, ()) if anchor else path.exists() and ROOT in path.parents
        self.assertEqual([f"{shown(page)}: {shown(path)}#{anchor}" for page in PAGES
                          for path, anchor in links(page) if not is_there(path, anchor)], [])

    def test_each_page_and_picture_is_reached_from_the_readme(self):
        reached, waiting = set(), [README]
        while waiting:
            path = waiting.pop()
            if path in PAGES and path not in reached:
                waiting += [target for target, _ in links(path)]
            reached.add(path)
        self.assertEqual(sorted(map(shown, {*PAGES, *DOCS.glob("pictures/*.*")} - reached)), [])


class Names(unittest.TestCase):
    maxDiff = None

    def test_each_is_declared(self):
        public = set(re.findall(NAME, re.sub(r"//.*", "", HEADERS)))
        internal = public | set(re.findall(NAME, read_all("src/**/*.h")))
        unknown = []
        for page, text in PAGES.items():
            names = internal if page.name == "internals.md" else public
            made_up = set(re.findall(r"\w*glow\w*", text, re.I))  # The component in the recipe.
            for name in sorted(set(re.findall(NAME, text)) - names - made_up):
                if not (name.endswith("_") and any(each.startswith(name) for each in names)):
                    unknown.append(f"{shown(page)}: {name}")
        self.assertEqual(unknown, [])


class Limits(unittest.TestCase):
    def test_each_has_the_value_in_its_header(self):
        declared = {}
        macros = re.findall(r"#define (KN_M(?:AX|IN)_\w+) +\(?([\d.e]*)(?: << (\d+))?", HEADERS)
        for name, number, shift in macros:
            declared[name] = float(number) * 2 ** int(shift or 0)
        listed = {}
        rows = re.findall(r"\| `(KN_\w+)` \| ([\d,.]+)(?:\^(\d+))?( MiB)?", PAGES[DOCS / "limits.md"])
        for name, number, power, mebibytes in rows:
            listed[name] = float(number.replace(",", "")) ** int(power or 1) * (2 ** 20 if mebibytes else 1)
        self.assertGreater(len(declared), 40)
        self.assertEqual(listed, declared)


class Snippets(unittest.TestCase):
    """The tutorial's are parts of one program, and have a test of their own."""

    DEFINITION = r"(?ms)^#include[^\n]*|^(?:static|int) [^\n=]*\) \{$.*?^\}$"

    def check_syntax(self, *arguments, source=None):
        flags = ["-std=c11", "-Wall", "-Wpedantic", "-Wno-unused", "-Werror", "-fsyntax-only"]
        done = subprocess.run([os.environ["CC"], *flags, "-Iinclude", "-Itests/support", *arguments],
                              cwd=ROOT, input=source, capture_output=True, encoding="utf-8", timeout=60)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_each_compiles(self):
        pages = [page for page in PAGES if page.parent.name != "reference" and page.name != "tutorial.md"]
        snippets = [(page, code) for page in pages for code in re.findall(r"(?s)```c\n(.*?)```", PAGES[page])]
        self.assertGreater(len(snippets), 30)
        for page, code in snippets:
            with self.subTest(page=shown(page), code=code.partition("\n")[0]):
                lines = ['#include "snippet_names.h"', *re.findall(self.DEFINITION, code),
                         "void snippet(void) {", re.sub(self.DEFINITION, "", code), "}\n"]
                self.check_syntax("-xc", "-", source="\n".join(lines))

    def test_the_program_that_draws_the_pictures_compiles(self):
        self.check_syntax(*DOCS.glob("pictures/sources/*.c"))


class Reference(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.headers, self.output = Path(folder.name, "headers"), Path(folder.name, "pages")
        shutil.copytree(ROOT / "include/kaname", self.headers)

    def run_tool(self, *words):
        return subprocess.run([sys.executable, "-B", ROOT / "tools/write_reference.py", *words,
                               "--headers", self.headers, "--output", self.output],
                              capture_output=True, encoding="utf-8", timeout=60)

    def add_header(self, opening):
        (self.headers / "fan.h").write_text(
            f"// {opening}\n#ifndef KN_FAN_H\n#define KN_FAN_H\n\n"
            "/// Gives `a * b`, or a * b, to Fan_<id>; see kn_fan_shut.\n"
            "KN_API void kn_fan_open(void);\nKN_API void kn_fan_shut(void);\n\n#endif\n")

    def test_a_comment_reads_as_it_was_written(self):
        self.add_header("Fans, in the library kaname-io.")
        self.assertEqual(self.run_tool().stderr, "")
        self.assertIn(r"Gives `a * b`, or a \* b, to Fan\_\<id\>; see [`kn_fan_shut`](fan.md#kn_fan_open).",
                      (self.output / "fan.md").read_text(encoding="utf-8"))
        self.assertIn("| [fan.h](fan.md) | `kaname-io` | Fans |",
                      (self.output / "README.md").read_text(encoding="utf-8"))

    def test_a_page_that_is_stale_or_left_over_fails_the_check_until_it_is_written(self):
        self.run_tool()
        for change in [lambda: self.add_header("In the library kaname-io."), (self.headers / "fan.h").unlink]:
            change()
            done = self.run_tool("--check")
            self.assertEqual((done.returncode, done.stderr.split()[-2:]), (1, ["README.md", "fan.md"]))
            self.run_tool()
            self.assertEqual(self.run_tool("--check").returncode, 0)

    def test_a_header_of_no_library_is_refused(self):
        self.add_header("Fans.")
        self.assertIn("fan.h is not in kaname.h", self.run_tool().stderr)


if __name__ == "__main__":
    unittest.main()
