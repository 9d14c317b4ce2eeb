#!/usr/bin/env python3
"""Checks that includes go one way: a module includes only itself and those before it."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from headers import ROOT

CORE = ["base", "math", "world", "file", "value", "transform", "collision", "draw", "motion", "scene",
        "document"]

# The other libraries reach the world through the public API, and share only what reads and writes files.
SHARED = ["base", "math", "file", "value", "document", "media"]
ALLOWED: dict[str, list[str]] = {
    **{f"src/{module}": CORE[:place + 1] for place, module in enumerate(CORE)},
    "src/media": SHARED,
    "src/io": [*SHARED, "io"],
    "src/app": [*SHARED, "app"],
    "cli": SHARED,
    "include/kaname": [],
    "examples": [],
    "bench": [],
}
# These are inline, and know only public types.
FOR_ALL = ["collision/shape/def.h", "draw/lattice.h"]
MODULES = [*CORE, "media", "io", "app"]
NOT_IN_CORE = re.compile(r"kaname/(app|input|io|media|renderer|sound)\.h|SDL|stb|jansson|expat|zlib|zstd")


def may_include(folder: str, included: str) -> bool:
    module, allowed = included.split("/")[0], ALLOWED[folder]
    if module in MODULES:
        return module in allowed or ("document" in allowed and included in FOR_ALL)
    if module == "..":
        return folder == "examples"
    return folder.removeprefix("src/") not in CORE or not NOT_IN_CORE.match(included)


def find_faults(root: Path) -> Iterator[str]:
    for module in sorted(path.name for path in (root / "src").iterdir() if path.is_dir()):
        if module not in MODULES:
            yield f"src/{module} has no place in the order; give it one in tools/check_includes.py"
    for folder in ALLOWED:
        for path in sorted((root / folder).rglob("*.[ch]")):
            text = path.read_text(encoding="utf-8")
            for included in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', text, re.MULTILINE):
                if not may_include(folder, included):
                    yield f"{path.relative_to(root)} may not include {included}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=ROOT)
    if faults := list(find_faults(parser.parse_args().root)):
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
