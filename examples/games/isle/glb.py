"""Low-poly shapes in vertex colours, and a writer of the little of glTF that they need."""
import json
import math
import random
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Sequence

Vector = tuple[float, float, float]
Vertex = tuple[Vector, int]  # A place, and a colour 0xRRGGBB.
Mesh = list[Vertex]  # Three to a triangle. There are no normals, so faces are flat.
Ring = tuple[float, float, int]  # A radius, a height, and the colour from there to the next ring.

X, Y, Z = range(3)
LIT, UNLIT, SHADE = range(3)
UNLIT_EXTENSION = "KHR_materials_unlit"
MATERIALS = [
    {"name": "lit", "pbrMetallicRoughness": {"metallicFactor": 0}},
    {"name": "unlit", "doubleSided": True, "extensions": {UNLIT_EXTENSION: {}}},
    {"name": "shade", "doubleSided": True, "extensions": {UNLIT_EXTENSION: {}}, "alphaMode": "BLEND",
     "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.35]}},
]


def mix(first: int, second: int, fraction: float) -> int:
    return sum(round((first >> shift & 255) * (1 - fraction) + (second >> shift & 255) * fraction) << shift
               for shift in (0, 8, 16))


def lathe(rings: Sequence[Ring], sides: int, rough: float = 0, twist: float = 0) -> Mesh:
    """Turns an outline, given from the top down, about y. Each ring is `twist` of a side past the last."""
    def corner(index: int, side: int) -> Vector:
        radius, height, _ = rings[index]
        radius *= 1 + random.uniform(-rough, rough)
        angle = math.tau * (side + twist * index) / sides
        return radius * math.sin(angle), height, radius * math.cos(angle)

    corners = [[corner(index, side) for side in range(sides)] for index in range(len(rings))]
    mesh: Mesh = []
    for upper, lower, (_, _, color) in zip(corners, corners[1:], rings):
        for i in range(sides):
            for triangle in (upper[i - 1], lower[i - 1], upper[i]), (upper[i], lower[i - 1], lower[i]):
                if len(set(triangle)) == 3:
                    mottled = mix(color, 0x203050, random.uniform(0, 0.08)) if rough else color
                    mesh += [(point, mottled) for point in triangle]
    return mesh


def ball(radius: float, color: int, rough: float = 0, sides: int = 8) -> Mesh:
    angles = [math.pi * i / 5 for i in range(6)]
    rings = [(round(radius * math.sin(angle), 5), radius * math.cos(angle), color) for angle in angles]
    return lathe(rings, sides, rough, 0.5)


def cone(radius: float, height: float, color: int, sides: int = 6, rough: float = 0) -> Mesh:
    return lathe([(0, height, color), (radius, 0, color), (0, 0, color)], sides, rough)


def post(radius: float, height: float, color: int, sides: int = 6) -> Mesh:
    return lathe([(0, height, color), (radius, height, color), (radius, 0, color), (0, 0, color)], sides)


def box(width: float, height: float, depth: float, color: int) -> Mesh:
    """Stands on the origin."""
    return scaled(turned(post(math.sqrt(0.5), 1, color, 4), Y, 45), width, height, depth)


def bent(mesh: Mesh, bend: Callable[[float, float, float], Vector]) -> Mesh:
    return [(bend(*point), color) for point, color in mesh]


def moved(mesh: Mesh, right: float, up: float, near: float) -> Mesh:
    return bent(mesh, lambda x, y, z: (x + right, y + up, z + near))


def scaled(mesh: Mesh, width: float, height: float, depth: float) -> Mesh:
    return bent(mesh, lambda x, y, z: (x * width, y * height, z * depth))


def turned(mesh: Mesh, axis: int, degrees: float) -> Mesh:
    s, c = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return bent(mesh, lambda x, y, z: ((x, c * y - s * z, s * y + c * z), (c * x + s * z, y, c * z - s * x),
                                       (c * x - s * y, s * x + c * y, z))[axis])


def rotation(axis: int, degrees: float) -> list[float]:
    half = math.radians(degrees) / 2
    return [round(math.sin(half), 6) * (i == axis) for i in range(3)] + [round(math.cos(half), 6)]


@dataclass
class Track:
    """Evenly spaced keys for a node's "translation", "rotation" or "scale"."""
    clip: str
    path: str
    seconds: float
    keys: Sequence[Sequence[float]]


@dataclass
class Node:
    name: str
    mesh: Mesh = field(default_factory=list)  # Nodes that are given the same list share it in the file.
    at: Vector = (0, 0, 0)
    heading: float = 0
    size: float = 1
    material: int = LIT
    extras: dict[str, Any] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)


class Writer:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self.lists: dict[str, list[Any]] = {"nodes": [], "meshes": [], "accessors": [], "bufferViews": []}
        self.meshes: dict[int, int] = {}
        self.clips: dict[str, dict[str, Any]] = {}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f", **view: int) -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        view.update(buffer=0, byteOffset=len(self.buffer), byteLength=len(data))
        self.buffer += data
        columns = list(zip(*layout.iter_unpack(data)))
        return self.add("accessors", {
            "bufferView": self.add("bufferViews", view), "count": len(rows),
            "type": f"VEC{len(columns)}" if len(columns) > 1 else "SCALAR",
            "componentType": 5126 if code == "f" else 5121, "normalized": code != "f",
            "min": [min(column) for column in columns], "max": [max(column) for column in columns]})

    def mesh(self, node: Node) -> int:
        if id(node.mesh) not in self.meshes:
            linear = [[round(((color >> shift & 255) / 255) ** 2.2 * 255) for shift in (16, 8, 0)] + [255]
                      for _, color in node.mesh]
            attributes = {"POSITION": self.accessor([point for point, _ in node.mesh], target=34962),
                          "COLOR_0": self.accessor(linear, "B", target=34962)}
            primitive = {"attributes": attributes, "material": node.material}
            self.meshes[id(node.mesh)] = self.add("meshes", {"primitives": [primitive]})
        return self.meshes[id(node.mesh)]

    def track(self, node: int, track: Track) -> None:
        clip = self.clips.setdefault(track.clip, {"name": track.clip, "channels": [], "samplers": []})
        times = [[track.seconds * i / (len(track.keys) - 1)] for i in range(len(track.keys))]
        target = {"node": node, "path": track.path}
        clip["channels"].append({"sampler": len(clip["samplers"]), "target": target})
        clip["samplers"].append({"input": self.accessor(times), "output": self.accessor(track.keys)})

    def node(self, node: Node) -> int:
        fields = {"name": node.name, "translation": any(node.at) and [round(x, 3) for x in node.at],
                  "rotation": node.heading and rotation(Y, node.heading),
                  "scale": node.size != 1 and [round(node.size, 3)] * 3, "extras": node.extras,
                  "children": [self.node(child) for child in node.children]}
        index = self.add("nodes", {key: value for key, value in fields.items() if value})
        if node.mesh:
            self.lists["nodes"][index]["mesh"] = self.mesh(node)
        for track in node.tracks:
            self.track(index, track)
        return index


def write(path: Path, nodes: Sequence[Node]) -> None:
    writer = Writer()
    roots = [writer.node(node) for node in nodes]
    document = {"asset": {"version": "2.0"}, "extensionsUsed": [UNLIT_EXTENSION], "scene": 0,
                "scenes": [{"nodes": roots}], "materials": MATERIALS, **writer.lists,
                "animations": list(writer.clips.values()), "buffers": [{"byteLength": len(writer.buffer)}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.buffer), b"BIN") + writer.buffer
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
