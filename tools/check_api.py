#!/usr/bin/env python3
"""Compares the public headers with their record, docs/api.txt, from which nothing may be taken."""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from headers import INCLUDE, ROOT, Declaration, read_headers


def describe(it: Declaration) -> Iterator[str]:
    """All that a program can depend on, a fact to a line. The names of parameters are not among it."""
    if it.kind in ("function", "callback"):
        yield f"{it.kind} {it.name}({', '.join(kind for kind, _ in it.parameters)}) -> {it.result}"
    elif it.kind == "struct":
        # With its place, since programs initialise structs in order. So a new field can only go last.
        public = replace(it, code=re.sub(r"// The rest is private\..*(?=\})", "", it.code, flags=re.DOTALL))
        yield from (f"field {it.name} {place}: {member}" for place, member in enumerate(public.members))
    elif it.kind == "enum":
        yield from (f"enum {it.name or 'int'} {member}" for member in it.members)
    elif it.kind != "note" and not it.name.startswith("KN_VERSION_"):
        yield f"{it.kind} {re.sub(r'^(#define|typedef|static const) |;$', '', it.bare)}"


def list_facts(folder: Path) -> list[str]:
    facts = []
    for header in read_headers(folder):
        facts += [f"{header.name}: include {name}" for name in header.includes]
        facts += [f"{header.name}: {fact}" for it in header.declarations for fact in describe(it)]
    return facts


def has_risen(fact: str, facts: list[str]) -> bool:
    """Whether it is a limit that is now higher, which breaks nothing."""
    name, _, old = fact.rpartition(" ")
    new = next((each.removeprefix(f"{name} ") for each in facts if each.startswith(f"{name} ")), "")
    return " KN_MAX_" in name and old.isdigit() and new.isdigit() and int(new) > int(old)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="put what is new in the record")
    parser.add_argument("--headers", type=Path, default=INCLUDE, metavar="FOLDER")
    parser.add_argument("--record", type=Path, default=ROOT / "docs/api.txt", metavar="FILE")
    arguments = parser.parse_args()
    try:
        facts = list_facts(arguments.headers)
        recorded = arguments.record.read_text(encoding="utf-8").splitlines()
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")

    if lost := sorted(fact for fact in set(recorded) - set(facts) if not has_risen(fact, facts)):
        sys.exit("\n  ".join(["These are gone or changed, which breaks programs. Add a new name:", *lost]))
    if arguments.add:
        arguments.record.write_text("".join(f"{fact}\n" for fact in facts), encoding="utf-8")
    elif new := sorted(set(facts) - set(recorded)):
        sys.exit("\n  ".join(["These are new. If they are meant to stay for good, run with --add:", *new]))


if __name__ == "__main__":
    main()
