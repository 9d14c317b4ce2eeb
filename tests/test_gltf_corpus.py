"""Other programs' models and atlases: they load, and the models are where three.js puts them."""
import json
import shutil
import subprocess
import unittest

from support.command import ROOT, FolderTest
from support.pictures import needs, needs_outside

CORPUS = ROOT.parent / "shared/corpus"
THREE = ROOT / "build/three/node_modules/three"
TIMES = ["0", "0.13", "0.71", "1.37", "2.9", "9.05"]
REFUSED = "Compatibility_05.gltf"
TOLERANCE = 1e-5  # Of the matrix's largest number, or of 1.


@needs_outside(CORPUS)
class CorpusTest(FolderTest):
    @needs(THREE.is_dir() and shutil.which("node"), "three.js, from scripts/get-three")
    def test_world_matrices_are_those_of_three_js(self):
        models = sorted(path for path in CORPUS.glob("gltf/*/*.gl[tb]*") if path.name != REFUSED)
        differences = []
        for model in models:
            answer = subprocess.run(["node", ROOT / "tests/support/three_matrices.mjs", THREE, model, *TIMES],
                                    stdout=subprocess.PIPE, check=True, timeout=60)
            for time, matrices in zip(TIMES, json.loads(answer.stdout), strict=True):
                root, *nodes = json.loads(self.kaname("dump", model, "--time", time).stdout)["entities"]
                self.assertEqual(root["name"], model.stem)
                for node, wanted in zip(nodes, matrices, strict=True):
                    difference = max(abs(a - b) for a, b in zip(node["world"], wanted, strict=True))
                    differences.append((difference / max(map(abs, wanted)), model.name, node["name"], time))
        worst = max(differences)
        print(f"The worst of {len(differences)} matrices in {len(models)} models: {worst}")
        self.assertLess(worst[0], TOLERANCE, worst)

    def test_an_unknown_required_extension_is_refused_by_name(self):
        done = self.kaname("dump", CORPUS / "gltf/Compatibility" / REFUSED, status=1)
        self.assertIn('requires the extension "FAKE_materials_quantumRendering"', done.stderr)

    def test_every_atlas_loads_with_no_warning(self):
        atlases = sorted(CORPUS.glob("atlas/*/*.json"))
        self.assertTrue(atlases)
        for atlas in atlases:
            done = self.kaname("dump", atlas, "--time", "3")
            self.assertEqual([each["name"] for each in json.loads(done.stdout)["entities"]], [atlas.stem])
            self.assertEqual(done.stderr, "")


if __name__ == "__main__":
    unittest.main()
