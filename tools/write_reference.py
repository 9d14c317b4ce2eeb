#!/usr/bin/env python3
"""Writes docs/reference from the public headers: a page for each, and an index."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from headers import INCLUDE, ROOT, Declaration, Header, read_headers

NOTICE = "<!-- Written by tools/write_reference.py. Change the header, and run that. -->"
CORE = "kaname"
LONGEST_TITLE = 4  # In words.

INTRODUCTION = """\
# API reference

A page for each header. `<kaname/kaname.h>` includes all those of the core, and `<kaname/app.h>` those and the
app's. [base.h](base.md) says how any call fails, and [Limits](../limits.md) gathers the limits."""


def page_name(header: Header) -> str:
    return header.name.removesuffix(".h") + ".md"


def library_of(header: Header, headers: list[Header]) -> str:
    umbrella = next(each for each in headers if each.name == "kaname.h")
    if header is umbrella or header.name in umbrella.includes:
        return CORE
    if match := re.search(r"library\s+(kaname-\w+)", header.summary):
        return match[1]
    raise ValueError(f"{header.name} is not in kaname.h, so its opening comment must name its library")


def entries(header: Header) -> list[list[Declaration]]:
    """The declarations, in runs that share a comment."""
    runs: list[list[Declaration]] = []
    for it in header.declarations:
        if it.follows_previous and runs:
            runs[-1].append(it)
        else:
            runs.append([it])
    return runs


def names_in(it: Declaration) -> list[str]:
    constants = [member.split()[0] for member in it.members] if it.kind == "enum" else []
    return [name for name in [it.name, *constants] if name]


def find_places(headers: list[Header]) -> dict[str, str]:
    """The link to each name."""
    places = {header.name: page_name(header) for header in headers}
    for header in headers:
        for run in entries(header):
            names = [name for it in run for name in names_in(it)]
            places |= {name: f"{page_name(header)}#{names[0].lower()}" for name in names}
    return places


def mark_up(text: str, places: dict[str, str]) -> str:
    """One paragraph of a comment, with its names linked, and nothing but its backticks taken for Markdown."""
    def replace(match: re.Match[str]) -> str:
        word = match[0]
        if match["name"]:
            return f"[`{word}`]({places[word]})" if word in places else f"`{word}`"
        return f"\\{word}" if match["sign"] else word

    pattern = r"`[^`]*`|(?P<name>\b(?:kn|KN|KANAME)_\w*|\b\w+\.h\b)|(?P<sign>[\\*_<>\[\]|&~$]|^[-+#])"
    return re.sub(pattern, replace, " ".join(text.split()))


def fenced(code: str) -> str:
    return f"```c\n{code}\n```"


def paragraphs(comment: str, places: dict[str, str]) -> Iterator[str]:
    for text in filter(None, comment.split("\n\n")):
        is_example = text.startswith("    ")
        yield fenced(re.sub(r"(?m)^    ", "", text)) if is_example else mark_up(text, places)


def write_note(comment: str, places: dict[str, str]) -> Iterator[str]:
    """A note begins a section, which its first sentence names if that is short, or all that there is."""
    first, _, rest = " ".join(comment.split()).partition(". ")
    if len(first.split()) <= LONGEST_TITLE or not comment.endswith("."):
        yield f"## {mark_up(first.removesuffix('.'), places)}"
        yield from paragraphs(rest, places)
    else:
        yield "---"
        yield from paragraphs(comment, places)


def without_linkage(it: Declaration) -> str:
    if it.kind != "function":
        return it.code
    return it.code.removeprefix("KN_API ").replace("\n" + " " * len("KN_API "), "\n")


def write_entry(run: list[Declaration], places: dict[str, str]) -> Iterator[str]:
    name = names_in(run[0])[0]
    yield f"### {name}{'…' if len(run) > 1 or not run[0].name else ''}"
    yield from paragraphs(run[0].comment, places)
    yield fenced("\n".join(map(without_linkage, run)))


def write_page(header: Header, library: str, places: dict[str, str]) -> Iterator[str]:
    yield f"# {header.name}"
    yield (f"[Reference](README.md) · library `{library}` · "
           f"[`#include <kaname/{header.name}>`](../../include/kaname/{header.name})")
    yield from paragraphs(header.summary, places)
    if header.includes:
        yield mark_up(f"It includes {', '.join(header.includes)}.", places)
    for run in entries(header):
        yield from write_note(run[0].comment, places) if run[0].kind == "note" else write_entry(run, places)


def write_index(headers: list[Header]) -> Iterator[str]:
    yield INTRODUCTION
    rows = ["| Header | Library | Holds |", "|---|---|---|"]
    for library, _, header in sorted((library_of(each, headers), each.name, each) for each in headers):
        sentence = re.split(r"(?<=\.)\s|,\s+in\s+the\s+library", header.summary)[0].removesuffix(".")
        rows.append(f"| [{header.name}]({page_name(header)}) | `{library}` | {mark_up(sentence, {})} |")
    yield "\n".join(rows)


def write_pages(headers: list[Header]) -> dict[str, str]:
    places = find_places(headers)
    blocks = {page_name(each): write_page(each, library_of(each, headers), places) for each in headers}
    blocks["README.md"] = write_index(headers)
    return {name: "\n\n".join([NOTICE, *each]) + "\n" for name, each in blocks.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a page is stale")
    parser.add_argument("--headers", type=Path, default=INCLUDE, metavar="FOLDER")
    parser.add_argument("--output", type=Path, default=ROOT / "docs/reference", metavar="FOLDER")
    arguments = parser.parse_args()
    try:
        pages = write_pages(read_headers(arguments.headers))
        found = {path.name: path.read_text(encoding="utf-8") for path in arguments.output.glob("*.md")}
        ours = {name for name, text in found.items() if text.startswith(NOTICE)}
        stale = sorted(name for name in {*pages, *ours} if pages.get(name) != found.get(name))
        if arguments.check and stale:
            sys.exit("\n  ".join(["These pages are stale. Run tools/write_reference.py:", *stale]))
        for name in stale:
            arguments.output.mkdir(parents=True, exist_ok=True)
            if name in pages:
                (arguments.output / name).write_text(pages[name], encoding="utf-8")
            else:
                (arguments.output / name).unlink()
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
