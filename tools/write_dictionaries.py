#!/usr/bin/env python3
"""Writes libFuzzer's dictionaries for the two forms of a scene, from the keys and words of the schema."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from schema_fragments import OTHER_WORDS
from write_schema import SCHEMA

JSON_TOKENS = ["null", "true", "1e38"]


def words_in(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        yield from (word for word in schema.get("enum", []) if isinstance(word, str))
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else []:
        yield from words_in(part)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where scene.dict and knb.dict go")
    folder = parser.parse_args().folder
    words = sorted({*words_in(json.loads(SCHEMA.read_text(encoding="utf-8"))), *OTHER_WORDS})
    for name, tokens in [("scene", [f'\\"{word}\\"' for word in words] + JSON_TOKENS),
                         ("knb", [f"\\x00{word}\\x00" for word in words])]:
        (folder / f"{name}.dict").write_text("".join(f'"{token}"\n' for token in tokens), encoding="utf-8")


if __name__ == "__main__":
    main()
