"""What the core's field tables cannot say about a scene file.

A path such as "collider.grid.kinds" names a key, by the keys that first lead to it from an entity or from
the top of the file. A key with no entry here has the form that its table suggests.
"""

from schema_forms import (ASSET, BOOLEAN, COLOR, COUNT, ID, NUMBER, REFERENCE, TEXT, Form, array, by_name,
                          exactly, integer, one_of_forms, or_null, record, reference_to, tagged)

HEADING = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "$comment": "Written by tools/write_schema.py. Change the field tables, and run `make schema`.",
    "title": "A kaname scene",
    "description": "scene-format.md says what each key means. "
                   "The reader only warns of an unknown key, and checks more than is here.",
}

NOT_FINITE = {**TEXT, "pattern": "^(-?inf|nan)$"}
POSITIVE = {**NUMBER, "exclusiveMinimum": 0}
VECTOR = array(NUMBER, 2, 3)
SHAPE = reference_to("collider.shapes")

ATTRIBUTE = one_of_forms(BOOLEAN, NUMBER, TEXT, record({"file": TEXT, "color": COLOR, "entity": REFERENCE}))

# The forms of custom keys.
FORMS: dict[str, Form] = {
    "assets.paths": {"type": ["object"], "additionalProperties": ASSET},
    "assets.tile_sets.data.attributes": by_name({
        **one_of_forms(BOOLEAN, NUMBER, TEXT, record({"file": TEXT, "color": COLOR})),
        "minProperties": 1, "maxProperties": 1}),
    "assets.clips.tracks.values": array(array(NUMBER, 2, 4)),
    "state.component_order": by_name(array(ID)),
    "entity.id": ID,
    "entity.attributes": one_of_forms(REFERENCE,
                                      by_name({**ATTRIBUTE, "minProperties": 1, "maxProperties": 1})),
    "entity.components": by_name({"type": ["object"]}),
    "entity.flip": array(BOOLEAN, 2, 3),
    **{f"entity.{stage}pivot{unit}": array(or_null(NUMBER), 2, 3)
       for stage in ["", "scale_", "skew_", "rotation_", "flip_"] for unit in ["", "_fraction"]},
    **{f"{shape}.size": array(or_null(POSITIVE), 2, 3) for shape in ["collider", "collider.shapes"]},
    "collider.owner": one_of_forms(REFERENCE, tagged("gone", COUNT)),
    "collider.grid.kinds": array(one_of_forms(SHAPE, array(SHAPE)), 1),
    "tweens.repeats": {**one_of_forms(COUNT, TEXT), "pattern": "^forever$", "examples": ["forever"]},
    **{f"tweens.moves.{key}": {**one_of_forms(NUMBER, COLOR, {"type": ["array"]}),
                               "anyOf": [{"items": NUMBER, "minItems": 2, "maxItems": 4}, {"items": VECTOR}]}
       for key in ["to", "by", "from"]},
}

# Limits that are checked by code, and so are in no table.
RULES: dict[str, Form] = {
    "state.overlaps.ids": exactly(2, ID),
    "state.exits.ids": exactly(2, ID),
    "state.exits.reason": integer(1, 4),
    "state.sweeps.phase": integer(0, 4),
    "entity.include": {"minLength": 1},
    "entity.tags": {"items": {**TEXT, "minLength": 1}},
    "collider.shapes": {"minItems": 1, "maxItems": 1024},
    "collider.tile_rules": {"minItems": 1},
    "tweens.every": {"exclusiveMinimum": 0},
    "tweens.moves": {"minItems": 1, "maxItems": 1024},
}

REQUIRED = {
    "state.overlaps": ["ids"],
    "state.exits": ["ids", "reason"],
    "state.bumps": ["mover", "solid"],
    "state.sweeps": ["entity"],
    "state.unsettled": ["entity"],
    "assets.tile_sets.animations": ["frames"],
}

# An object may have only one key of each group.
EXCLUSIVE = {
    "entity": [["scale", "display_size", "matrix"], ["degrees", "euler_degrees", "quaternion", "matrix"]],
    "collider": [["shape", "shapes", "grid"]],
    "tweens": [["moves", "after", "every", "shares", "what"], ["to", "by", "from"]],
    "tweens.moves": [["to", "by", "from"]],
}

# Texts that mean something to the reader, and are neither a key nor a choice. The fuzzers try them.
OTHER_WORDS = ["Asset_0", "kaname:box", "inf", "-inf", "nan", "forever", "timer", "tween_end", "tween"]
