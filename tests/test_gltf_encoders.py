"""What gltfpack and Draco's encoders write loads as the model that they were given, and as in three.js."""
import json
import math
import shutil
import subprocess
import unittest
from functools import cache, partial

from support.command import ROOT, FolderTest
from support.models import Model, add_hills, hills, hills_obj, landscape, wrap_draco
from support.pictures import HEADLESS, make_png, needs, needs_app, read_png

THREE = ROOT / "build/three/node_modules/three"
TIME = "0.4"
SIDE = 24  # With over 1,000 triangles, Draco changes its coding of them.
PNG = make_png([[(255 * (x % 2), 32 * y, 32 * x, 255) for x in range(8)] for y in range(8)])

# The command, and the words that show that the file has what it is meant to test.
PACKINGS = {
    "quantized.glb": (["gltfpack"], ["KHR_mesh_quantization"]),
    "normalized.glb": (["gltfpack", "-vpn", "-vp", "16", "-vn", "12", "-vc", "16"], ["mesh_quantization"]),
    "meshopt.gltf": (["gltfpack", "-c"], ["EXT_meshopt_compression", "TRIANGLES"]),
    "filtered.glb": (["gltfpack", "-cc"], ["OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"]),
    "floats.glb": (["gltfpack", "-c", "-noq"], ["EXT_meshopt_compression"]),
    "instanced.glb": (["gltfpack", "-cc", "-mi", "-vn", "12"], ["EXT_mesh_gpu_instancing"]),
    "draco.glb": (["draco_transcoder", "-qp", "14"], ["KHR_draco_mesh_compression"]),
}


def threes(items):
    return zip(*[iter(items)] * 3)


def transform(matrix, vector, weight):
    return [sum(matrix[4 * column + row] * each for column, each in enumerate([*vector, weight]))
            for row in range(3)]


@needs(all(map(shutil.which, ["gltfpack", "draco_transcoder", "draco_encoder"])), "gltfpack and Draco")
class EncodersTest(FolderTest):
    def encode(self, command, source, name):
        subprocess.run([*command, "-i", source, "-o", name], cwd=self.folder, check=True, capture_output=True,
                       timeout=60)

    def pack_all(self):
        self.write(landscape(SIDE, PNG).text(), "plain.gltf")
        for name, (command, words) in PACKINGS.items():
            self.encode(command, "plain.gltf", name)
            for word in words:
                self.assertIn(word.encode(), (self.folder / name).read_bytes(), name)

    def corners(self, name, warns=False):
        """Each corner of each triangle, with its position and normal in the world."""
        done = self.kaname("convert", name, "-o", "scene.json")
        self.assertEqual(bool(done.stderr), warns, done.stderr)
        scene = json.loads((self.folder / "scene.json").read_text())

        def walk(entities):
            return [each for entity in entities for each in [entity, *walk(entity.get("children", []))]]

        found = []
        poses = json.loads(self.kaname("dump", name, "--time", TIME).stdout)["entities"]
        for entity, pose in zip(walk(scene["entities"]), poses, strict=True):
            if "model" not in entity:
                continue
            mesh = scene["assets"]["meshes"][entity["model"]["mesh"]]
            vertices = []
            for i, position in enumerate(mesh["positions"]):
                normal = transform(pose["world"], mesh["normals"][i], 0)
                vertices.append({"position": transform(pose["world"], position, 1),
                                 "normal": [each / math.hypot(*normal) for each in normal],
                                 **{key: mesh[key][i] for key in ("uvs", "colors") if key in mesh}})
            found += [vertices[i] for triangle in mesh["triangles"] for i in triangle]
        return found

    def assert_same_triangles(self, got, wanted, **tolerances):
        """In any order, but with the same winding."""
        points = sorted({tuple(each["position"]) for each in wanted})

        @cache
        def nearest(*position):
            return min(points, key=partial(math.dist, position))

        def in_order(corners):
            def places(triangle):
                return [nearest(*each["position"]) for each in triangle]
            turned = [min((each[i:] + each[:i] for i in range(3)), key=places) for each in threes(corners)]
            return [corner for triangle in sorted(turned, key=places) for corner in triangle]

        def numbers(value):
            return [*bytes.fromhex(value[1:7])] if isinstance(value, str) else value

        self.assertTrue(wanted)
        pairs = [*zip(in_order(got), in_order(wanted), strict=True)]
        for key, tolerance in tolerances.items():
            worst = max(math.dist(numbers(a[key]), numbers(b[key])) for a, b in pairs)
            self.assertLessEqual(worst, tolerance, key)

    def test_each_packing_gives_the_model(self):
        self.pack_all()
        wanted = self.corners("plain.gltf")
        for name in PACKINGS:
            with self.subTest(name):
                self.assert_same_triangles(self.corners(name), wanted, position=0.03, normal=0.03, colors=2)

    @needs_app
    def test_each_packing_gives_the_picture(self):
        """Which shows the texture's coordinates, however they were quantized and transformed."""
        def shot(name):
            self.kaname("shot", name, "-o", "shot.png", "--size", "128x128", env=HEADLESS)
            return [pixel for row in read_png((self.folder / "shot.png").read_bytes()).rows for pixel in row]

        self.pack_all()
        wanted = shot("plain.gltf")
        self.assertGreater(len(set(wanted)), 1000)
        for name in ["quantized.glb", "filtered.glb", "draco.glb"]:
            self.assertLess(sum(math.dist(a, b) > 12 for a, b in zip(shot(name), wanted)), 50, name)

    @needs(THREE.is_dir() and shutil.which("node"), "three.js, from scripts/get-three")
    def test_each_packing_is_where_three_js_puts_it(self):
        self.pack_all()
        answer = subprocess.run(["node", ROOT / "tests/support/three_corners.mjs", THREE, TIME, *PACKINGS],
                                cwd=self.folder, stdout=subprocess.PIPE, check=True, timeout=60)
        for name, positions in zip(PACKINGS, json.loads(answer.stdout), strict=True):
            with self.subTest(name):
                wanted = [{"position": each} for each in positions]
                self.assert_same_triangles(self.corners(name), wanted, position=1e-3)

    def test_each_level_of_draco_keeps_the_seams(self):
        attributes, triangles = hills(SIDE, 3)
        wanted = [{"position": attributes["POSITION"][at], "normal": attributes["NORMAL"][at],
                   "uvs": attributes["TEXCOORD_0"][at][::1 if i % 3 else -1]}
                  for i, triangle in enumerate(triangles) for at in triangle]
        self.write(hills_obj(SIDE, 3), "hills.obj")
        for options in ["-cl 0", "-cl 3", "-cl 6", "-cl 10 --metadata", "-qp 0 -qt 0 -qn 0"]:
            with self.subTest(options):
                self.encode(["draco_encoder", *options.split()], "hills.obj", "hills.drc")
                self.write(wrap_draco((self.folder / "hills.drc").read_bytes(), SIDE).text(), "hills.gltf")
                got = self.corners("hills.gltf")
                self.assert_same_triangles(got, wanted, position=0.02, normal=0.03, uvs=2e-3)

    def test_a_compressed_skin_has_its_rest_pose(self):
        model = Model({"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 0, 8]}, roots=[0, 1])
        add_hills(model, 4, 1, weights=(0.8, 0.2))
        add_hills(model, 4, 2, weights=(0.2, 0.8), material=model.add("materials", {"doubleSided": True}))
        model.json["meshes"] = [{"primitives": [each["primitives"][0] for each in model.json["meshes"]]}]
        model.add("skins", {"joints": [1, 2], "inverseBindMatrices": model.accessor(
            [[float(i % 5 == 0) for i in range(16)]] * 2)})
        self.write(model.text(), "plain.gltf")
        wanted = self.corners("plain.gltf", warns=True)
        self.encode(["gltfpack", "-cc"], "plain.gltf", "meshopt.glb")
        self.encode(["draco_transcoder"], "plain.gltf", "draco.gltf")

        # Accessors that have no bytes of their own look alike, so a tool may merge them.
        merged = json.loads((self.folder / "draco.gltf").read_text())
        first, second = merged["meshes"][0]["primitives"]
        second.update(attributes=first["attributes"], indices=first["indices"])
        self.write(json.dumps(merged), "merged.gltf")
        for name in ["meshopt.glb", "draco.gltf", "merged.gltf"]:
            with self.subTest(name):
                self.assert_same_triangles(self.corners(name, warns=True), wanted, position=0.03)

    def test_the_khr_twin_is_read_and_its_newer_parts_need_a_fallback(self):
        self.write(landscape(4).text(), "plain.gltf")
        self.encode(["gltfpack", "-cf"], "plain.gltf", "old.gltf")
        wanted = self.corners("old.gltf")
        model = json.loads((self.folder / "old.gltf").read_text().replace("EXT_meshopt", "KHR_meshopt"))
        fallback = model["buffers"][1].pop("uri")
        self.write(json.dumps(model), "new.gltf")
        self.assertEqual(self.corners("new.gltf"), wanted)

        view = model["accessors"][model["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"]]["bufferView"]
        model["bufferViews"][view]["extensions"]["KHR_meshopt_compression"]["filter"] = "COLOR"
        self.write(json.dumps(model), "new.gltf")
        self.assertIn(f"buffer view {view}: its meshopt data has the COLOR filter, which is not supported",
                      self.kaname("dump", "new.gltf", status=1).stderr)
        model["buffers"][1]["uri"] = fallback
        self.write(json.dumps(model), "new.gltf")
        self.assertEqual(self.corners("new.gltf"), wanted)


if __name__ == "__main__":
    unittest.main()
