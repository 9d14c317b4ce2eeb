"""Finds and changes the names that C files declare, by their tokens alone, for any platform's branch at once.

It knows the forms that the core uses. Where it is mistaken, what it writes does not compile.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

TOKEN = re.compile(r"""
    (?P<comment> //[^\n]* | /\*.*?\*/ )
  | (?P<directive> ^[ ]*\#(?:\\\n|[^\n])* )
  | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \.?\d(?:[eEpP][-+]|[\w.])* | \w+ | -> | \#\# | [^\s\\]
""", re.VERBOSE | re.MULTILINE | re.DOTALL)
DEFINITION = re.compile(r" *# *define (\w+)(?:\((.*?)\))?(.*)", re.DOTALL)
OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")
TAGGED = ("struct", "union", "enum")


@dataclass(frozen=True)
class Token:
    text: str
    start: int


@dataclass(frozen=True)
class Macro:
    parameters: list[str]
    body: list[str]

    def expand(self, arguments: list[list[Token]]) -> str:
        given = {name: " ".join(texts(argument)) for name, argument in zip(self.parameters, arguments)}
        return " ".join(given.get(word, word) for word in self.body).replace(" ## ", "")

    def takes_literally(self, index: int) -> bool:
        """Whether that argument is pasted, quoted or used as a member, and so names nothing of the file."""
        if index >= len(self.parameters):
            return False
        name = self.parameters[index]
        pattern = rf"(#|\.|->|offsetof \( [\w ]+ ,) {re.escape(name)}\b|\b{re.escape(name)} ##"
        return re.search(pattern, " ".join(self.body)) is not None


OFFSETOF = Macro(["type", "member"], ["type", ".", "member"])


@dataclass(frozen=True)
class Declaration:
    start: int
    words: list[str]  # Without the body of a function.
    names: list[str]  # Of functions, objects and types.
    constants: list[str]  # Of an enum, and the tags that are defined.


def texts(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def tokenize(text: str, start: int = 0) -> list[Token]:
    """The code, with no comments or directives."""
    return [Token(match[0], start + match.start()) for match in TOKEN.finditer(text) if not match.lastgroup]


def directives(text: str) -> Iterator[Token]:
    return (Token(match[0], match.start()) for match in TOKEN.finditer(text) if match["directive"])


def find_macros(text: str) -> dict[str, Macro]:
    matches = (DEFINITION.match(directive.text) for directive in directives(text))
    return {match[1]: Macro(re.findall(r"\w+", match[2] or ""), texts(tokenize(match[3].replace("\n", " "))))
            for match in matches if match}


def group_end(tokens: list[Token], opener: int) -> int:
    """The index past the bracket that closes the one at `opener`."""
    depth = 0
    for index in range(opener, len(tokens)):
        depth += (tokens[index].text in OPENERS) - (tokens[index].text in CLOSERS)
        if depth == 0:
            return index + 1
    return len(tokens)


def split(tokens: list[Token], separators: tuple[str, ...]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text in OPENERS) - (token.text in CLOSERS)
        if depth == 0 and token.text in separators:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def inside(tokens: list[Token], opener: int) -> list[Token]:
    return tokens[opener + 1:group_end(tokens, opener) - 1]


def declared_name(tokens: list[Token]) -> Token | None:
    """Of one declarator, such as `const char *names[3] = ...` or `void (*hook)(int)`."""
    name, index = None, 0
    while index < len(tokens) and tokens[index].text not in ("=", "[", ":"):
        word = tokens[index].text
        if word == "{" or (word == "(" and name and (name.text.isupper() or name.text[0] == "_")):
            name, index = None, group_end(tokens, index)  # A type's body, or an attribute.
        elif word == "(":
            return declared_name(inside(tokens, index)) if tokens[index + 1].text == "*" else name
        else:
            is_tag = index > 0 and tokens[index - 1].text in TAGGED
            name = tokens[index] if word.isidentifier() and not is_tag else None
            index += 1
    return name


def defined_constants(tokens: list[Token]) -> Iterator[str]:
    words = texts(tokens)
    for index, word in enumerate(words):
        if word in TAGGED and "{" in words[index + 1:index + 3]:
            opener = words.index("{", index)
            yield from words[index + 1:opener]
            if word == "enum":
                yield from (part[0].text for part in split(inside(tokens, opener), (",",)) if part)


def find_declarations(text: str, macros: Mapping[str, Macro]) -> Iterator[Declaration]:
    """Those at file scope, including what a macro makes there."""
    tokens = tokenize(text)
    first = index = 0
    while index < len(tokens):
        word = tokens[index].text
        following = group_end(tokens, index) if word in OPENERS else index + 1
        if word == "(" and index == first + 1 and (macro := macros.get(tokens[first].text)):
            if macro.body[-1:] in (["}"], [";"]) or macro.body[:1] and macro.body[0] in macros:
                yield from find_declarations(macro.expand(split(inside(tokens, index), (",",))), macros)
                first = following
        elif word == ";" or (word == "{" and tokens[index - 1].text == ")"):
            whole = tokens[first:index]
            names = [name.text for name in map(declared_name, split(whole, (",",))) if name]
            yield Declaration(tokens[first].start, texts(whole), names, list(defined_constants(whole)))
            first = following
        index = following


def find_members(tokens: list[Token], macros: Mapping[str, Macro]) -> set[Token]:
    """The tokens that do not stand for a name at file scope, however they are spelt."""
    members: set[Token] = set()
    words = texts(tokens)
    for index, word in enumerate(words[:-1]):
        if word in (".", "->"):
            members.add(tokens[index + 1])
        elif word in ("struct", "union") and "{" in words[index + 1:index + 3]:
            fields = split(inside(tokens, words.index("{", index)), (";", ","))
            members.update(filter(None, map(declared_name, fields)))
        elif words[index + 1] == "(" and (macro := OFFSETOF if word == "offsetof" else macros.get(word)):
            for place, argument in enumerate(split(inside(tokens, index + 1), (",",))):
                members.update(argument if macro.takes_literally(place) else [])
    return members


def rename(text: str, spellings: Mapping[str, str], macros: Mapping[str, Macro]) -> str:
    runs = [tokenize(text)]
    for directive in directives(text):
        if not directive.text.startswith("#include"):
            runs.append(tokenize(directive.text.replace("#", " ", 1).replace("\n", " "), directive.start))
    members = set().union(*(find_members(run, macros) for run in runs))
    changed = [token for run in runs for token in run if token.text in spellings and token not in members]
    for token in sorted(changed, key=lambda each: -each.start):
        text = text[:token.start] + spellings[token.text] + text[token.start + len(token.text):]
    return text
