"""The pieces of JSON Schema that a scene's schema is made of."""

from typing import Any

Form = dict[str, Any]


def integer(least: int | None = None, most: int | None = None) -> Form:
    bounds = {"minimum": least, "maximum": most}
    return {"type": ["integer"], **{key: bound for key, bound in bounds.items() if bound is not None}}


def array(item: Form, least: int = 0, most: int = 0) -> Form:
    bounds = {"minItems": least, "maxItems": most}
    return {"type": ["array"], "items": item, **{key: bound for key, bound in bounds.items() if bound}}


def exactly(count: int, item: Form) -> Form:
    return array(item, count, count)


def one_of_forms(*forms: Form) -> Form:
    """For forms of different types. A keyword binds only its own type, so they merge, and an editor's
    complaint is then plainer than with anyOf."""
    merged = {key: value for form in forms for key, value in form.items()}
    return {**merged, "type": [name for form in forms for name in form["type"]]}


def or_null(form: Form) -> Form:
    if "enum" in form:
        return {**form, "enum": [*form["enum"], None]}
    return {**form, "type": [*form["type"], "null"]}


def record(keys: dict[str, Form], *required: str) -> Form:
    """An object of just these keys. A null counts as absent."""
    properties = {key: form if key in required else or_null(form) for key, form in keys.items()}
    return {"type": ["object"], "properties": properties, "additionalProperties": False,
            **({"required": list(required)} if required else {})}


def tagged(key: str, form: Form) -> Form:
    return record({key: form}, key)


def by_name(form: Form) -> Form:
    return {"type": ["object"], "additionalProperties": or_null(form)}


def reference_to(name: str) -> Form:
    return {"$ref": f"#/$defs/{name}", "type": ["object"]}


def exclusive(groups: list[list[str]]) -> Form:
    """An object may have only one key of each group."""
    def is_absent(keys: list[str]) -> Form:
        return {"properties": {key: {"type": "null"} for key in keys}}

    rules = [{"anyOf": [is_absent([other for other in group if other != key]) for key in group]}
             for group in groups]
    return {"allOf": rules} if rules else {}


BOOLEAN: Form = {"type": ["boolean"]}
NUMBER: Form = {"type": ["number"]}
TEXT: Form = {"type": ["string"]}
COUNT = integer(0)
UINT32 = integer(0, 2**32 - 1)
UINT64 = one_of_forms(COUNT, {**TEXT, "pattern": "^[0-9]+$"})
COLOR = {**TEXT, "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}
ASSET = {**TEXT, "minLength": 1}
ID = {**integer(), "not": {"const": -1}}
REFERENCE = {**one_of_forms(TEXT, ID), "description": "An entity's name, or its id."}
