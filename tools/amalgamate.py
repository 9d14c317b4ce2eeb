#!/usr/bin/env python3
"""Writes the core as one pair of files, kaname.h and kaname.c.

The private headers come first, and then the sources. What is not public becomes static, and a name that
several files have gains a suffix. Headers that use lanes are written once for each SIMD backend.
"""

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from c_names import Declaration, Macro, find_declarations, find_macros, rename
from headers import INCLUDE, ROOT, read_headers

SOURCE = ROOT / "src"
DECLARES_COMPONENTS = "KN_COMPONENT_LIST(KN_COMPONENT_EXTERN)"
OWN_INCLUDE = re.compile(r'^#include "(.*)".*\n', re.MULTILINE)

# What the system's headers declare that a file might well have taken for itself.
SYSTEM_NAMES = set("""
    abs access alarm close div dup erf exit far gamma index j0 j1 link log max min near nice open pause pipe
    random read remove rename rewind round select signal sleep stat sync system tell time truncate write y0 y1
""".split())

PROLOGUE = """\
#if !defined(_XOPEN_SOURCE) && !defined(KN_NO_POSIX)
#define _XOPEN_SOURCE 700
#endif

// Some of it serves only another platform, or kaname's other libraries; and one file's variable may have the
// name of another's function.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif

#include "kaname.h"
"""


@cache
def read(path: Path) -> str:
    """Without its include guard, and with the declarations that a macro would hide."""
    text = path.read_text(encoding="utf-8")
    if DECLARES_COMPONENTS in text:
        names = re.findall(r"\bX\((\w+),", read(SOURCE / "world/component_list.h"))
        text = text.replace(DECLARES_COMPONENTS,
                            "\n".join(f"extern const kn_component_type kn_{name}_type;" for name in names))
    return re.sub(r"^#ifndef (KN_\w+_H)\n#define \1\n(.*)#endif\n", r"\2", text, flags=re.M | re.DOTALL)


def includes(path: Path) -> list[Path]:
    folder = INCLUDE if path.parent == INCLUDE else SOURCE
    return [folder / name for name in OWN_INCLUDE.findall(read(path))]


@cache
def closure(path: Path) -> tuple[Path, ...]:
    """All that a file includes, each after what it needs, and then the file."""
    return (*dict.fromkeys(each for header in includes(path) for each in closure(header)), path)


@cache
def uses_lanes(path: Path) -> bool:
    code = re.sub(r"//.*", "", read(path))
    return (path.name.startswith("simd_") or re.search(r"\bKN_(LANES|KERNEL)\b", code) is not None
            or any(map(uses_lanes, includes(path))))


def backend_of(source: Path) -> str:
    names = [header.stem for header in includes(source) if header.name.startswith("simd_")]
    return names[0].removeprefix("simd_") if names else ""


@cache
def own_macros(path: Path) -> dict[str, Macro]:
    return find_macros(read(path))


def macros_for(path: Path) -> dict[str, Macro]:
    return {name: macro for each in closure(path) for name, macro in own_macros(each).items()}


def is_linked(declaration: Declaration) -> bool:
    local = {"static", "typedef", "KN_ALWAYS_INLINE", "KN_NEVER_INLINE", "KN_LANES", "KN_KERNEL"}
    return not local & set(declaration.words)


def own_names(declaration: Declaration) -> list[str]:
    """Those that another file could give to something else."""
    is_forward = declaration.words[:2] == ["typedef", "struct"] and "{" not in declaration.words
    return declaration.constants + ([] if is_forward or is_linked(declaration) else declaration.names)


def core_sources() -> list[Path]:
    lists = (SOURCE / "CMakeLists.txt").read_text(encoding="utf-8")
    [modules] = re.findall(r"kaname_library\(kaname (.*?)\)", lists, re.DOTALL)
    return [path for module in modules.split() for path in sorted((SOURCE / module).rglob("*.c"))]


def banner(path: Path, backend: str = "") -> str:
    title = f"{path.relative_to(ROOT).as_posix()}{f', for {backend}' if backend else ''} "
    return f"\n// ==== {title:=<102}\n\n"


def preface() -> str:
    version = ".".join(re.findall(r"#define KN_VERSION_\w+ (\d+)", read(INCLUDE / "base.h")))
    text = f"kaname {version}: the core as one pair of files, written by tools/amalgamate.py.\n\n"
    return textwrap.indent(text + read(ROOT / "LICENSE"), "// ", lambda line: True).replace("// \n", "//\n")


def tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"


class Namer:
    """Gives each name that does not link one spelling in the whole of kaname.c."""

    def __init__(self, files: list[Path]) -> None:
        self.public = {each.name for header in read_headers() for each in header.declarations}
        self.internal = {name for path in files if path.suffix == ".h" and not uses_lanes(path)
                         for each in find_declarations(read(path), {}) if is_linked(each)
                         for name in each.names}
        # No owner keeps a name that is shared, so a use that was missed cannot pass for another's.
        owners = Counter(name for path in files for name in set(self.names_of(path, macros_for(path))))
        clashing = {name for name, count in owners.items() if count > 1}
        self.taken = self.public | self.internal | clashing | SYSTEM_NAMES
        self.words = {word for path in files for word in re.findall(r"\w+", read(path))}
        self.spellings: dict[tuple[Path, str], dict[str, str]] = {}  # By file and backend.

    def names_of(self, path: Path, macros: dict[str, Macro]) -> list[str]:
        names = [name for each in find_declarations(read(path), macros) for name in own_names(each)]
        names += own_macros(path) if path.suffix == ".h" else []  # A source's are undefined at its end.
        return [name for name in names if name not in self.public]

    def choose(self, name: str, owner: Path, backend: str) -> str:
        if backend or name in self.taken:
            own, folder = backend or owner.stem, owner.parent.name
            suffixes = [own, f"{folder}_{own}" if backend else folder,
                        "_".join(owner.relative_to(SOURCE).with_suffix("").parts)]
            choices = (f"{name}_{suffix.upper() if name.isupper() else suffix}" for suffix in suffixes
                       if suffix not in name.split("_"))
            name = next(each for each in choices if each not in self.taken and each not in self.words)
        self.taken.add(name)
        return name

    def respeller(self, root: Path) -> Callable[[str], str]:
        """For the text of `root`, and of what it is the first to include."""
        backend, macros = backend_of(root), macros_for(root)
        keys = [(path, backend if uses_lanes(path) else "") for path in closure(root)]
        visible = {name: new for key in keys for name, new in self.spellings.get(key, {}).items()}
        for path, suffix in (key for key in keys if key not in self.spellings):
            names = self.names_of(path, macros)
            for name in names:
                visible[name] = visible.get(name) or self.choose(name, root, suffix)
            self.spellings[path, suffix] = {name: visible[name] for name in names}
        changes = {name: new for name, new in visible.items() if new != name}
        return lambda text: rename(text, changes, macros)


class Joiner:
    """Writes kaname.c."""

    def __init__(self, sources: list[Path]) -> None:
        roots = [SOURCE / "base/compiler.h", *sources]  # It sets the rules of arithmetic for what follows.
        files = list(dict.fromkeys(path for root in roots for path in closure(root)))
        self.parts = [path for path in files if path.suffix == ".h" and not uses_lanes(path)] + sources
        self.namer = Namer(files)
        self.written: set[tuple[Path, str]] = set()
        self.system_headers: set[str] = set()

    def make_static(self, text: str) -> str:
        for each in reversed(list(find_declarations(text, {}))):
            if is_linked(each) and self.namer.internal.intersection(each.names):
                rest = text[each.start:].removeprefix("extern ").removeprefix("KN_LOADER_API ")
                text = f"{text[:each.start]}static {rest}"
        return text

    def lift_system_headers(self, text: str) -> Iterator[str]:
        """Gives the other lines. Those that are included under a condition stay too."""
        depth = 0
        for line in text.splitlines(keepends=True):
            depth += line.startswith("#if") - line.startswith("#endif")
            if not depth and (match := re.match(r"#include <(.*)>", line)):
                self.system_headers.add(match[1])
            else:
                yield line

    def write_file(self, path: Path, backend: str, respell: Callable[[str], str]) -> str:
        """With those of its headers that the backend has not had yet."""
        def include(match: re.Match[str]) -> str:
            header = SOURCE / match[1]
            if not uses_lanes(header) or (header, backend) in self.written:
                return ""
            self.written.add((header, backend))
            return self.write_file(header, backend, respell)

        text = re.sub(r"^#include <kaname/.*\n", "", read(path), flags=re.MULTILINE)
        if path in self.parts:
            text = self.make_static("".join(self.lift_system_headers(text)))
        if path.suffix == ".c":
            text += "\n" + "".join(f"#undef {name}\n" for name in own_macros(path))
        return banner(path, backend) + OWN_INCLUDE.sub(include, respell(text))

    def join(self) -> str:
        body = "".join(self.write_file(path, backend_of(path), self.namer.respeller(path))
                       for path in self.parts)
        system = "".join(f"#include <{name}>\n" for name in sorted(self.system_headers))
        return tidy(f"{preface()}\n{PROLOGUE}\n{system}{body}")


def join_public_headers() -> str:
    headers = closure(INCLUDE / "kaname.h")[:-1]
    body = "".join(banner(header) + OWN_INCLUDE.sub("", read(header)) for header in headers)
    return tidy(f"{preface()}#ifndef KN_KANAME_H\n#define KN_KANAME_H\n{body}\n#endif")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write them")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kaname.h").write_text(join_public_headers(), encoding="utf-8")
    (folder / "kaname.c").write_text(Joiner(core_sources()).join(), encoding="utf-8")


if __name__ == "__main__":
    main()
