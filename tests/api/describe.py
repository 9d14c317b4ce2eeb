"""Writes the tables of api.h from the public headers: describe.py core|all OUTPUT.c"""

import re
import sys
from pathlib import Path

from headers import read_headers

KINDS = {"void": "OPAQUE", "bool": "BOOL", "float": "REAL", "double": "REAL", "const char *": "TEXT",
         "int32_t": "SIGNED", "int64_t": "SIGNED", "kn_event_type": "HANDLE", "char": "UNSIGNED",
         "uint8_t": "UNSIGNED", "uint32_t": "UNSIGNED", "uint64_t": "UNSIGNED", "size_t": "UNSIGNED",
         "api_callback *": "CALLBACK", "char *const": "OPAQUE", "struct kn_component_def": "OPAQUE"}


def split_member(text):
    """The type and the name."""
    if pointed := re.search(r"\(\*(\w+)\)", text):
        return "api_callback *", pointed[1]
    kind, name, length = re.fullmatch(r"(.*[ *])(\w+)(\[\w+\])?", text).groups("")
    return kind.strip() + length, name


class Description:
    def __init__(self, headers):
        self.declared = {it.name: it for header in headers for it in header.declarations}
        self.symbols = {}
        self.lines = [f"#include <kaname/{header.name}>" for header in headers] + ['#include "api.h"']

    def define(self, name, fields):
        self.symbols[name] = symbol = f"type_{len(self.symbols)}"
        self.lines.append(f'static const api_type {symbol} = {{ "{name}", {fields} }};')
        return symbol

    def describe_struct(self, name, members):
        rows = [f'{{ "{member}", &{self.symbol_of(kind)}, offsetof({name}, {member}) }}'
                for kind, member in members]
        self.lines.append(f"static const api_member {name}_members[] = {{ {', '.join(rows)} }};")
        return f"API_STRUCT, .size = sizeof({name}), .members = {name}_members, .count = {len(rows)}"

    def describe(self, name):
        size = f".size = {'0' if name == 'void' else f'sizeof({name})'}"
        if name in KINDS:
            return f"API_{KINDS[name]}, {size}"
        if array := re.fullmatch(r"(.*)\[(\w+)\]", name):
            return f"API_ARRAY, {size}, .target = &{self.symbol_of(array[1])}, .count = {array[2]}"
        if pointer := re.fullmatch(r"(const )?(.*?) ?\*", name):
            if pointer[2] in self.declared and self.declared[pointer[2]].kind == "callback":
                return f"API_CALLBACK, {size}"
            kind = "INPUT" if pointer[1] else "OUTPUT"
            return f"API_{kind}, {size}, .target = &{self.symbol_of(pointer[2])}"
        it = self.declared[name]
        if it.kind == "typedef":
            return "API_OPAQUE, .size = 0"
        if it.kind == "enum":
            first, last = it.members[0].split()[0], it.members[-1].split()[0]
            return f"API_ENUM, {size}, .first = {first}, .last = {last}"
        members = [split_member(member) for member in it.members]
        if [member for _, member in members] == ["bits"]:
            return f"API_HANDLE, {size}"
        private = it.code.partition("// The rest is private.")[2]
        return self.describe_struct(name, [it for it in members if not re.search(rf"\b{it[1]}\b", private)])

    def symbol_of(self, name):
        return self.symbols.get(name) or self.define(name, self.describe(name))

    def add_function(self, it, header):
        """Returns its row. Its arguments are the members of a struct."""
        parameters = [(re.sub(r"\[\w+\]", " *", kind), name) for kind, name in it.parameters]
        members = parameters or [("bool", "nothing")]
        struct = f"{it.name}_arguments"
        fields = " ".join(f"{kind} {name};" for kind, name in members)
        self.lines.append(f"typedef struct {{ {fields} }} {struct};")
        arguments = self.define(struct, self.describe_struct(struct, members))
        call = f"{it.name}({', '.join(f'(({struct} *)in)->{name}' for _, name in parameters)})"
        if it.result != "void":
            self.lines.append(f'_Static_assert(sizeof({it.result}) <= API_RESULT_BYTES, "too large");')
            call = f"*({it.result} *)out = {call}"
        self.lines.append(f"static void call_{it.name}(void *in, void *out) {{")
        self.lines.append(f"    (void)in, (void)out, {call}; }}")
        result = self.symbol_of(it.result)
        return f'{{ "{it.name}", "{header.name}", &{arguments}, &{result}, call_{it.name} }},'


def main(part, output):
    headers = read_headers()
    if part == "core":
        core = next(header.includes for header in headers if header.name == "kaname.h")
        headers = [header for header in headers if header.name in core]
    description = Description(headers)
    rows = [description.add_function(it, header)
            for header in headers for it in header.declarations if it.kind == "function"]
    table = ["const api_function api_functions[] = {", *rows, "};",
             f"const int api_function_count = {len(rows)};"]
    Path(output).write_text("\n".join(description.lines + table) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
