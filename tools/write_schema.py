#!/usr/bin/env python3
"""Writes docs/scene.schema.json from the core's field tables, and from schema_fragments.py for the rest."""

import argparse
import json
import math
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import schema_fragments as fragments
from headers import ROOT
from schema_forms import (ASSET, BOOLEAN, COLOR, COUNT, ID, NUMBER, REFERENCE, TEXT, UINT32, UINT64, Form,
                          array, by_name, exactly, exclusive, integer, one_of_forms, or_null, record,
                          reference_to, tagged)

SCHEMA = ROOT / "docs/scene.schema.json"
AXES = {"VEC2": 2, "VEC3": 3, "VEC4": 4, "QUAT": 4}
INTEGERS = {"INT32": integer(-2**31, 2**31 - 1), "UINT32": UINT32, "INT64": integer(), "UINT64": UINT64}
PLAIN = {"BOOL": BOOLEAN, "STRING": TEXT, "TEXT": TEXT, "COLOR": COLOR, "ASSET": ASSET, "TWEEN": COUNT}
UNBOUNDED = 3e38  # A table says FLT_MAX or DBL_MAX for no bound.


@dataclass
class Field:
    """A kn_field. Its default has a list of numbers for each element."""
    key: str
    type: str
    length: int
    flags: list[str]
    min: float
    max: float
    fallback: float
    choices: list[str]
    element: int | None = None
    default: list[list[float]] | None = None

    def in_file(self, number: float) -> float:
        """In a file's units, and without the error of having been a float."""
        if self.type not in INTEGERS:
            number = float(f"{math.degrees(number) if 'IN_DEGREES' in self.flags else number:.7g}")
        return int(number) if number == int(number) and abs(number) < 1e12 else number


@dataclass
class Struct:
    """A kn_struct_type."""
    is_verbatim: bool
    is_lenient: bool
    fields: list[Field]
    also: int | None


def number_form(field: Field, owner: Struct) -> Form:
    form = dict(INTEGERS.get(field.type, NUMBER))
    if owner.is_lenient:
        return form if field.type in INTEGERS else one_of_forms(form, fragments.NOT_FINITE)
    if field.min or field.max:
        form = {"type": form["type"]}
        is_positive = "NONZERO" in field.flags and not field.min and field.type not in AXES
        if field.min > -UNBOUNDED:
            form["exclusiveMinimum" if is_positive else "minimum"] = field.in_file(field.min)
        if field.max < UNBOUNDED:
            form["exclusiveMaximum" if "BELOW_MAX" in field.flags else "maximum"] = field.in_file(field.max)
    return form


def vector_form(field: Field, owner: Struct) -> Form:
    number, axes = number_form(field, owner), AXES[field.type]
    is_loose = axes < 4 and not owner.is_verbatim and "IN_DEGREES" not in field.flags
    form = array(number, 2, 3) if is_loose else exactly(axes, number)
    return one_of_forms(number, form) if "UNIFORM" in field.flags else form


def default_element(field: Field, numbers: list[float]) -> Any:
    if field.type == "BOOL":
        return bool(numbers[0])
    if field.type == "ENUM":
        return field.choices[int(numbers[0])]
    if field.type == "COLOR":
        return "#" + bytes(map(int, numbers)).hex()
    if "AS_BITS" in field.flags:
        return [bit for bit in range(64) if int(numbers[0]) >> bit & 1]
    values = [field.in_file(number or field.fallback) for number in numbers]
    return values if field.type in AXES else values[0]


def default_of(field: Field) -> Form:
    """Nothing for a key whose absence no value stands for."""
    if not field.default or not field.default[0] or "REQUIRED" in field.flags:
        return {}
    if "NONZERO" in field.flags and not field.fallback and not any(field.default[0]):
        return {}
    values = [default_element(field, numbers) for numbers in field.default]
    return {"default": values if field.length else values[0]}


class Generator:
    """A struct's definition is named by the path of keys that first reaches it, such as "collider.grid"."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.structs = [Struct(each["is_verbatim"], each["is_lenient"],
                               [Field(**it) for it in each["fields"]], each.get("also"))
                        for each in tables["structs"]]
        self.components: list[dict[str, Any]] = tables["components"]
        self.entity: int = tables["entity"]
        self.names = {0: "", self.entity: "entity"}
        self.unused = {*fragments.FORMS, *fragments.RULES, *fragments.REQUIRED, *fragments.EXCLUSIVE}

    def fragment(self, table: dict[str, Any], path: str, otherwise: Any) -> Any:
        if path in table:
            self.unused.discard(path)
        return table.get(path, otherwise)

    def refer_to(self, index: int, path: str) -> Form:
        return reference_to(self.names.setdefault(index, path.removeprefix("entity.")))

    def element_form(self, field: Field, owner: Struct, path: str) -> Form:
        if field.type == "STRUCT":
            return {"type": ["object"]} if field.element is None else self.refer_to(field.element, path)
        if field.type == "ENUM":
            return {"enum": list(dict.fromkeys(field.choices))}  # Two constants may share a word.
        if field.type == "ENTITY":
            return one_of_forms(REFERENCE, tagged("entity", REFERENCE)) if owner.is_verbatim else REFERENCE
        if "AS_BITS" in field.flags:
            return array(integer(0, 63))
        if field.type in AXES:
            return vector_form(field, owner)
        return PLAIN.get(field.type) or number_form(field, owner)

    def table_form(self, field: Field, owner: Struct, path: str) -> Form:
        form = self.element_form(field, owner, path)
        if field.type == "ENTITY" and (field.length or "LIST" in field.flags):
            form = or_null(form)
        if field.length and field.type != "TEXT":
            may_be_short = owner.is_verbatim or "TRIMMED" in field.flags
            whole = array(form, 0 if may_be_short else field.length, field.length)
            form = one_of_forms(form, whole) if "UNIFORM" in field.flags else whole
        if "GRID" in field.flags:
            return array(array(form, 1), 1)
        return array(form) if "LIST" in field.flags else form

    def key_form(self, field: Field, owner: Struct, name: str) -> Form:
        path = f"{name}.{field.key}".lstrip(".")
        if path == "state.order":
            return record({each["key"]: array(ID) for each in self.components if each["is_ordered"]})
        form = self.fragment(fragments.FORMS, path, None) or self.table_form(field, owner, path)
        if name == "assets" and field.element is not None:
            return by_name(one_of_forms(ASSET, form) if field.key in {"images", "fonts"} else form)
        default = {} if owner.is_verbatim else default_of(field)
        return {**form, **self.fragment(fragments.RULES, path, {}), **default}

    def fields_of(self, index: int) -> list[Field]:
        """As in the reader, a custom field yields to another of its key."""
        fields: dict[str, Field] = {}
        for field in self.structs[index].fields:
            if "TRANSIENT" not in field.flags and (field.key not in fields or "CUSTOM" not in field.flags):
                fields[field.key] = field
        return list(fields.values())

    def keys_of(self, index: int, name: str) -> Iterator[tuple[str, Form]]:
        struct = self.structs[index]
        for field in self.fields_of(index):
            yield field.key, self.key_form(field, struct, name)
        if struct.also is not None:
            yield from self.keys_of(struct.also, self.names.get(struct.also, name))
        for each in self.components if index == self.entity else []:
            if each["is_inline"]:
                yield from self.keys_of(each["struct"], name)
            else:
                yield each["key"], self.refer_to(each["struct"], each["key"])

    def define(self, index: int) -> Form:
        name, fields = self.names[index], self.fields_of(index)
        required = [field for field in fields if "REQUIRED" in field.flags]
        can_share = any(field.key == "shares" for field in fields)
        shared = [field.key for field in required if can_share and {"LIST", "GRID"} & set(field.flags)]
        always = [field.key for field in required if field.key not in shared]
        form = record(dict(self.keys_of(index, name)), *always, *self.fragment(fragments.REQUIRED, name, []))
        if shared:
            form["anyOf"] = [{"required": shared}, {"required": ["shares"]}]
        return {**form, **exclusive(self.fragment(fragments.EXCLUSIVE, name, []))}

    def schema(self) -> Form:
        definitions: dict[str, Form] = {}
        while waiting := [index for index, name in self.names.items() if name not in definitions]:
            definitions.update({self.names[index]: self.define(index) for index in waiting})
        if self.unused:
            sys.exit(f"No table has {', '.join(sorted(self.unused))}; correct tools/schema_fragments.py")
        scene = definitions.pop("")
        for form in definitions.values():
            del form["type"]  # Each reference has it, since only some may be null.
        return {**fragments.HEADING, **scene, "$defs": dict(sorted(definitions.items()))}


def lay_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each key of a scene."""
    def has_keys(item: Any) -> bool:
        parts = item if isinstance(item, dict) else {}
        return len(parts.get("properties", {})) > 1 or any(map(has_keys, parts.values()))

    def member(key: str, item: Any) -> str:
        text = lay_out(item, indent + "  ") if key == "properties" or has_keys(item) else json.dumps(item)
        return f'{indent}  "{key}": {text}'

    return "{\n" + ",\n".join(member(key, item) for key, item in value.items()) + f"\n{indent}}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("print_types", type=Path, help="the program that the tests build from tests/schema")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if it is stale")
    given = parser.parse_args()
    tables = json.loads(subprocess.run([given.print_types], stdout=subprocess.PIPE, check=True).stdout)
    text = lay_out(Generator(tables).schema()).replace(repr(1e15), "1e15") + "\n"
    if not given.check:
        SCHEMA.write_text(text, encoding="utf-8")
    elif SCHEMA.read_text(encoding="utf-8") != text:
        sys.exit("docs/scene.schema.json is not what the tables and tools/schema_fragments.py give; "
                 "run `make schema`")


if __name__ == "__main__":
    main()
