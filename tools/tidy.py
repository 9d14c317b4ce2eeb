#!/usr/bin/env python3
"""Runs clang-tidy on those of the files that have not already passed as they are.

For each file that passes, build/tidy keeps a digest of its commands, of clang-tidy's version and settings,
and of all that it included.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

INCLUDED = re.compile(r"^\.+ (.*)\n", re.MULTILINE)  # As -H prints a header.
STARTED = time.time()


@cache
def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else "missing"


@cache
def read_commands(build: Path) -> dict[Path, list[str]]:
    commands = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        commands[Path(entry["file"]).resolve()].append(entry["command"])
    return commands


@cache
def version() -> str:
    return subprocess.check_output(["clang-tidy", "--version"], text=True).partition("Host CPU")[0]


def has_passed(record: Path) -> bool:
    if not record.exists():
        return False
    return all(digest_of(Path(path)) == digest for path, digest in json.loads(record.read_bytes()).items())


def remember(record: Path, inputs: list[Path]) -> None:
    if any(path.exists() and path.stat().st_mtime >= STARTED for path in inputs):
        return  # clang-tidy may have read it as it was before.
    unfinished = record.with_suffix(".new")
    unfinished.write_text(json.dumps({str(path): digest_of(path) for path in inputs}))
    unfinished.replace(record)


def tidy(build: Path, records: Path, source: Path) -> bool:
    commands = read_commands(build).get(source)
    record = records / hashlib.sha256(repr((version(), source, commands)).encode()).hexdigest()
    if has_passed(record):
        return True
    # One file a run: given several, the analyser carries state over and reports faults that are not there.
    done = subprocess.run(["clang-tidy", "-p", str(build), "--quiet", "--extra-arg=-fno-caret-diagnostics",
                           "--extra-arg=-H", str(source)], capture_output=True, text=True)
    if done.returncode != 0:
        print(f"{source} has faults:\n{done.stdout}{INCLUDED.sub('', done.stderr)}", end="", flush=True)
    elif commands:  # For a file that the build leaves out, clang-tidy guesses the command.
        settings = [folder / ".clang-tidy" for folder in source.parents]
        remember(record, [source, Path(__file__), *settings, *map(Path, INCLUDED.findall(done.stderr))])
    return done.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("build", type=Path, help="the folder that has compile_commands.json")
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()
    records = options.build.parent / "tidy"
    records.mkdir(exist_ok=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        passes = list(pool.map(partial(tidy, options.build, records), map(Path.resolve, options.sources)))
    sys.exit(not all(passes))


if __name__ == "__main__":
    main()
