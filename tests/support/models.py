"""glTF models for encoders to compress, and the wrapping of a bare Draco file."""
import base64
import json
import math
import random
import struct

TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENT_TYPES = {"B": 5121, "H": 5123, "I": 5125, "f": 5126}


class Model:
    def __init__(self, *nodes, roots=(0,)):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": roots}], "nodes": nodes,
                     "meshes": [], "accessors": [], "bufferViews": []}

    def add(self, key, item):
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def view(self, data):
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return index

    def accessor(self, rows, code="f", **more):
        view = self.view(b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows))
        return self.add("accessors", {
            "bufferView": view, "componentType": COMPONENT_TYPES[code], "count": len(rows),
            "type": TYPES[len(rows[0])],
            "min": [*map(min, zip(*rows))], "max": [*map(max, zip(*rows))], **more})

    def text(self):
        uri = f"data:application/octet-stream;base64,{base64.b64encode(self.data).decode()}"
        return json.dumps({**self.json, "buffers": [{"uri": uri, "byteLength": len(self.data)}]})


def unit(*vector):
    return [each / math.hypot(*vector) for each in vector]


def hills(side, seed):
    """The attributes of side by side vertices, one unit apart, and the triangles between them."""
    noise = random.Random(seed)
    cells = [(x, y) for y in range(side) for x in range(side)]
    attributes = {
        "POSITION": [(x, y, noise.uniform(0, 0.5)) for x, y in cells],
        "NORMAL": [unit(noise.uniform(-1, 1), noise.uniform(-1, 1), 1) for _ in cells],
        "TEXCOORD_0": [(x / side, (y / side) ** 2) for x, y in cells],
        "COLOR_0": [(*(noise.randrange(64, 256) for _ in range(3)), 255) for _ in cells]}
    corners = [y * side + x for x, y in cells if max(x, y) < side - 1]
    return attributes, [each for at in corners
                        for each in [(at, at + 1, at + side), (at + 1, at + side + 1, at + side)]]


def add_hills(model, side, seed, weights=None, **more):
    """With `weights`, every vertex is bound to the joints 0 and 1."""
    attributes, triangles = hills(side, seed)
    colors = attributes.pop("COLOR_0")
    accessors = {name: model.accessor(rows) for name, rows in attributes.items()}
    accessors["COLOR_0"] = model.accessor(colors, "B", normalized=True)
    if weights:
        accessors["JOINTS_0"] = model.accessor([(0, 1, 0, 0)] * side ** 2, "B")
        accessors["WEIGHTS_0"] = model.accessor([(*weights, 0, 0)] * side ** 2)
    indices = model.accessor([(each,) for triangle in triangles for each in triangle], "H")
    return model.add("meshes", {"primitives": [{"attributes": accessors, "indices": indices, **more}]})


def landscape(side, png=None):
    """Hills that move, turn and grow, and three copies of a small patch that stand still."""
    copies = [{"mesh": 1, "translation": [-5, 5 * i, 0], "rotation": unit(0, 0, i / 8, 1)} for i in range(3)]
    model = Model({"name": "hills", "mesh": 0}, *copies, roots=[0, 1, 2, 3])
    surface = {}
    if png:
        image = model.add("images", {"bufferView": model.view(png), "mimeType": "image/png"})
        surface["baseColorTexture"] = {"index": model.add("textures", {"source": image})}
    add_hills(model, side, 1, material=model.add("materials", {"pbrMetallicRoughness": surface}))
    add_hills(model, 3, 2)
    keys = {"translation": [(0, 0, 0), (1, 2, 3)], "rotation": [(0, 0, 0, 1), unit(0.1, 0.2, -0.3, 1)],
            "scale": [(1, 1, 1), (1.5, 1.25, 1)]}
    times = model.accessor([(0,), (1,)])
    model.add("animations", {
        "samplers": [{"input": times, "output": model.accessor(rows)} for rows in keys.values()],
        "channels": [{"sampler": i, "target": {"node": 0, "path": path}} for i, path in enumerate(keys)]})
    return model


def hills_obj(side, seed):
    """As a Wavefront file, in which every third triangle is across a seam of the texture."""
    attributes, triangles = hills(side, seed)
    uvs = [*attributes["TEXCOORD_0"], *((v, u) for u, v in attributes["TEXCOORD_0"])]
    lines = [" ".join([word, *map(str, row)])
             for word, rows in [("v", attributes["POSITION"]), ("vt", uvs), ("vn", attributes["NORMAL"])]
             for row in rows]
    for i, triangle in enumerate(triangles):
        shift = 0 if i % 3 else side ** 2
        lines.append("f " + " ".join(f"{at + 1}/{at + 1 + shift}/{at + 1}" for at in triangle))
    return "\n".join(lines) + "\n"


def wrap_draco(data, side):
    """What draco_encoder made of hills_obj. The count of vertices is from before the seams split them."""
    model = Model({"mesh": 0})
    ids = {"POSITION": 0, "TEXCOORD_0": 1, "NORMAL": 2}
    accessors = {name: model.add("accessors", {"componentType": 5126, "count": side ** 2, "type": kind})
                 for name, kind in zip(ids, ["VEC3", "VEC2", "VEC3"])}
    indices = model.add("accessors", {"componentType": 5123, "count": 6 * (side - 1) ** 2, "type": "SCALAR"})
    extensions = {"KHR_draco_mesh_compression": {"bufferView": model.view(data), "attributes": ids}}
    primitive = {"attributes": accessors, "indices": indices, "extensions": extensions}
    model.add("meshes", {"primitives": [primitive]})
    model.json.update(extensionsUsed=[*extensions], extensionsRequired=[*extensions])
    return model
