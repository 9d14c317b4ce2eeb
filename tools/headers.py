"""Reads the public headers, for the record of the API and for its reference.

It knows only the forms that those headers use, and refuses any other, so nothing public can go unseen.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = ROOT / "include/kaname"


@dataclass
class Declaration:
    kind: str  # function, callback, struct, enum, typedef, constant, macro; or note, for a lone comment.
    name: str  # Empty for a note, and for an enum with no name.
    code: str  # As it is written, with the comments inside it.
    comment: str  # The lines just above it.
    follows_previous: bool  # No blank line lies between, so it shares the comment of the one before.

    @property
    def bare(self) -> str:
        """On one line, with no comments."""
        return " ".join(re.sub(r"//.*|\\\n", " ", self.code).split())

    @property
    def members(self) -> list[str]:
        """A struct's fields, one name each, or an enum's constants with their values."""
        body = self.bare.partition("{")[2].rpartition("}")[0]
        if self.kind == "enum":
            return [constant.strip() for constant in body.split(",")]
        fields = []
        for line in filter(None, map(str.strip, body.split(";"))):
            first, *others = [line] if "(" in line else line.split(", ")
            fields += [first, *(f"{first.rpartition(' ')[0]} {other}" for other in others)]
        return fields

    @property
    def result(self) -> str:
        """The type that a function or a callback returns."""
        return re.sub(r"^(KN_API|typedef) ", "", self.bare.partition(f"{self.name}(")[0]).strip()

    @property
    def parameters(self) -> list[tuple[str, str]]:
        """The type and the name of each."""
        listed = self.bare.partition("(")[2].rpartition(")")[0]
        matches = (re.fullmatch(r"(.*[ *])(\w+)(\[\w+\])?", each) for each in listed.split(", "))
        return [(match[1].strip() + (match[3] or ""), match[2]) for match in matches if match]


@dataclass
class Header:
    name: str
    summary: str
    includes: list[str] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)


FORMS = [
    ("function", r"KN_API [^(]*?(\w+)\("),
    ("macro", r"#define (\w+)"),
    ("struct", r"typedef struct (\w+) \{"),
    ("enum", r"(?:typedef )?enum ?(\w*) \{"),
    ("callback", r"typedef [^(]*?(\w+)\("),
    ("typedef", r"typedef .* (\w+);"),
    ("constant", r"static const \w+ (\w+) ="),
]


def classify(code: str, path: Path) -> tuple[str, str]:
    for kind, pattern in FORMS:
        if match := re.match(pattern, code):
            return kind, match[1]
    raise ValueError(f"{path.name} has a declaration of a form that tools/headers.py lacks: {code}")


def is_whole(code: str) -> bool:
    bare = re.sub(r"//.*", "", code).rstrip()
    if code.startswith("#"):
        return not bare.endswith("\\")
    return bare.endswith(";") and bare.count("{") == bare.count("}")


def split_statements(text: str) -> Iterator[str]:
    """Each run of comment lines, each declaration, and each blank line. Conditional text is left out."""
    text = re.sub(r"^#if(?!ndef KN_\w+_H$).*?^#endif\n", "", text, flags=re.MULTILINE | re.DOTALL)
    lines = iter(re.split(r"(?<!\\)\n(?! +///<)", text))
    for line in lines:
        while line and not line.startswith("//") and not is_whole(line):
            line += "\n" + next(lines)
        yield line


def uncomment(lines: list[str]) -> str:
    return "\n".join(re.sub(r"^//+ ?", "", line) for line in lines)


def read_header(path: Path) -> Header:
    opening, _, body = path.read_text(encoding="utf-8").partition("#ifndef ")
    header = Header(path.name, uncomment(opening.splitlines()))
    comment: list[str] = []
    follows = False
    for statement in split_statements(body.split("\n", 2)[2].rpartition("#endif")[0]):
        if statement.startswith("//"):
            comment.append(statement)
            continue
        own = [line for line in comment if line.startswith("///")] or (comment if statement else [])
        if notes := [line for line in comment if line not in own]:
            header.declarations.append(Declaration("note", "", "", uncomment(notes), False))
        if statement.startswith("#include"):
            header.includes.append(statement.split()[1][1:-1])
        elif statement:
            kind, name = classify(statement, path)
            shares_comment = follows and not comment
            header.declarations.append(Declaration(kind, name, statement, uncomment(own), shares_comment))
        comment, follows = [], bool(statement)
    return header


def read_headers(folder: Path = INCLUDE) -> list[Header]:
    return [read_header(path) for path in sorted(folder.glob("*.h"))]
