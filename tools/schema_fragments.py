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
FOUR = exactly(4, NUMBER)
PIXEL_SIZE = exactly(2, COUNT)
SHAPE = reference_to("collider.shapes")

ATTRIBUTE = one_of_forms(BOOLEAN, NUMBER, TEXT, record({"file": TEXT, "color": COLOR, "entity": REFERENCE}))

ANY_ASSET = {"name": TEXT, "overrides": BOOLEAN, "lenient": BOOLEAN}
IMAGE = record({**ANY_ASSET, "file": ASSET, "pixels": array(array(COLOR, 1), 1), "data": TEXT,
                "size": PIXEL_SIZE, "missing": BOOLEAN, "smooth": BOOLEAN})
GLYPH = record({"code_point": COUNT, "advance": NUMBER, "place": FOUR, "width": COUNT, "coverage": TEXT,
                "image": ASSET, "region": FOUR}, "code_point")
FONT = record({**ANY_ASSET, "file": ASSET, "data": TEXT, "data_of": TEXT, "incomplete": BOOLEAN,
               "size": POSITIVE, "density": POSITIVE, "pixelated": BOOLEAN, "missing": BOOLEAN,
               "ascent": {**NUMBER, "minimum": 0}, "line_height": POSITIVE, "glyphs": array(GLYPH),
               "kerning": array(exactly(3, NUMBER))})
TILE_SET = record({
    **ANY_ASSET,
    "image": ASSET, "tile_size": PIXEL_SIZE, "margin": COUNT, "spacing": COUNT,
    "tiles": array(record({"image": ASSET, "region": FOUR, "offset": VECTOR, "size": VECTOR})),
    "animations": array(record({"tile": COUNT, "frames": array(
        record({"tile": COUNT, "duration": POSITIVE}, "duration"))}, "frames"))})
WRAP = {"enum": ["repeat", "clamp", "mirror"]}
MATERIAL = record({**ANY_ASSET, "color": COLOR, "image": ASSET, "wrap_u": WRAP, "wrap_v": WRAP,
                   "alpha_mode": {"enum": ["opaque", "mask", "blend"]}, "cutoff": NUMBER,
                   "double_sided": BOOLEAN, "unlit": BOOLEAN})
MESH = record({
    **ANY_ASSET,
    "positions": array(VECTOR), "normals": array(VECTOR), "uvs": array(VECTOR), "colors": array(COLOR),
    "triangles": array(exactly(3, COUNT)),
    "parts": array(record({"first_triangle": COUNT, "triangle_count": COUNT, "material": ASSET},
                          "triangle_count"))}, "positions")
CLIP = record({
    **ANY_ASSET,
    "label": TEXT, "once": BOOLEAN,
    "frames": array(record({"image": ASSET, "region": FOUR, "rotated": BOOLEAN, "full_size": VECTOR,
                            "trim": VECTOR, "border": FOUR, "name": TEXT, "duration": POSITIVE,
                            "anchor": VECTOR}, "duration")),
    "tracks": array(record({"target": COUNT, "kind": {"enum": ["position", "rotation", "scale"]},
                            "interpolation": {"enum": ["linear", "step", "cubic"]}, "times": array(NUMBER),
                            "values": array(array(NUMBER, 2, 4))}, "times", "values"))})

# The forms of custom keys.
FORMS: dict[str, Form] = {
    "assets": record({"images": by_name(one_of_forms(ASSET, IMAGE)),
                      "fonts": by_name(one_of_forms(ASSET, FONT)), "tile_sets": by_name(TILE_SET),
                      "materials": by_name(MATERIAL), "meshes": by_name(MESH), "clips": by_name(CLIP),
                      "paths": {"type": ["object"], "additionalProperties": ASSET}}),
    "state.component_order": by_name(array(ID)),
    "entity.id": ID,
    "entity.attributes": by_name({**ATTRIBUTE, "minProperties": 1, "maxProperties": 1}),
    "entity.components": by_name({"type": ["object"]}),
    "entity.flip": array(BOOLEAN, 2, 3),
    **{f"entity.{stage}pivot{unit}": array(or_null(NUMBER), 2, 3)
       for stage in ["", "scale_", "skew_", "rotation_"] for unit in ["", "_fraction"]},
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
    "tweens.state.moves.lost_axes": {"maximum": 15},
    **{f"tweens.state.space.{key}": {"minItems": count}
       for key, count in [("matrix", 16), ("scale", 3), ("skew", 2), ("euler", 3)]},
}

REQUIRED = {
    "state.overlaps": ["ids"],
    "state.exits": ["ids", "reason"],
    "state.bumps": ["mover", "solid"],
    "state.sweeps": ["entity"],
    "state.unsettled": ["entity"],
    "tile_map": ["tile_set"],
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
