#!/usr/bin/env python3
"""Checks that includes go one way: a module of the core includes only itself and those before it, and the
other libraries and the command include only the loader interface of those below them, directly or not."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from headers import ROOT

CORE = ["base", "math", "world", "file", "value", "serial", "transform", "collision", "draw", "motion",
        "scene", "document"]

# The headers that may declare KN_LOADER_API functions.
LOADER_HEADERS = [
    "base/utf8.h",
    "file/file.h", "file/load.h", "file/path.h",
    "value/format.h", "value/get.h", "value/lookup.h", "value/output.h", "value/value.h",
    "document/asset_sharing.h", "document/document.h", "document/font_source.h", "document/knb/knb.h",
    "media/decode.h",
]
# Macros, inline functions and plain types that come with them. None knows the layout of kn_world.
PLAIN_HEADERS = ["base/compiler.h", "base/map.h", "base/memory.h", "collision/shape/def.h",
                 "draw/assets/font_options.h", "draw/lattice.h", "world/errors.h", "world/transaction.h"]
INTERFACE = [*LOADER_HEADERS, *PLAIN_HEADERS]

# The modules whose every header a folder may include.
ALLOWED: dict[str, list[str]] = {
    **{f"src/{module}": CORE[:place + 1] for place, module in enumerate(CORE)},
    "src/media": ["media"],
    "src/io": ["io"],
    "src/app": ["app"],
    "cli": [],
    "include/kaname": [],
    "examples": [],
    "bench": [],
}
LOADERS = ["src/media", "src/io", "src/app", "cli"]
MODULES = [*CORE, "media", "io", "app"]
NOT_IN_CORE = re.compile(r"kaname/(app|input|io|media|renderer|sound)\.h|SDL"
                         r"|stb|freetype|harfbuzz|png|jpeg|jansson|expat|zlib|zstd|pcre2")


def includes(path: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)


def loader_functions(header: Path) -> list[str]:
    return re.findall(r"^KN_LOADER_API [^;]*?(kn_\w+)\(", header.read_text(encoding="utf-8"), re.MULTILINE)


def may_include(folder: str, included: str) -> bool:
    module = included.split("/")[0]
    if module in MODULES:
        return module in ALLOWED[folder] or (folder in LOADERS and included in INTERFACE)
    if module == "..":
        return folder == "examples"
    return folder.removeprefix("src/") not in CORE or not NOT_IN_CORE.match(included)


def find_interface_faults(source: Path) -> Iterator[str]:
    """The interface includes only itself, so nothing else reaches a loader through a nested include."""
    for path in sorted(source.rglob("*.h")):
        name = path.relative_to(source).as_posix()
        if name not in LOADER_HEADERS and loader_functions(path):
            yield f"src/{name} has KN_LOADER_API, but is not among the LOADER_HEADERS"
        for included in includes(path) if name in INTERFACE else []:
            is_private = included.split("/")[0] in MODULES or (path.parent / included).exists()
            if is_private and included not in INTERFACE:
                yield f"src/{name} is in the loader interface, so it may not include {included}"


def find_faults(root: Path) -> Iterator[str]:
    for module in sorted(path.name for path in (root / "src").iterdir() if path.is_dir()):
        if module not in MODULES:
            yield f"src/{module} has no place in the order; give it one in tools/check_includes.py"
    for folder in ALLOWED:
        for path in sorted((root / folder).rglob("*.[ch]")):
            for included in includes(path):
                if not may_include(folder, included):
                    yield f"{path.relative_to(root)} may not include {included}"
    yield from find_interface_faults(root / "src")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=ROOT)
    if faults := list(find_faults(parser.parse_args().root)):
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
