"""Runs every case in conformance/ through the command. The README there gives their format."""
import json
import os
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FILES = sorted((Path(__file__).parent / "conformance").glob("*.jsonl"))

# The answers are rounded, and the engine works in floats. The error allowed is this share of a case's
# largest coordinate, or of SMALLEST_EXTENT if that is more.
RELATIVE_ERROR = 5e-5
SMALLEST_EXTENT = 20


def ask(case):
    call = ["dump"] if "points" in case else ["trace", "--dt=1", f"--steps={len(case['pairs'])}"]
    return subprocess.run([os.environ["KANAME"], *call, "/dev/stdin"], input=json.dumps(case["scene"]),
                          capture_output=True, encoding="utf-8", timeout=30)


def transformed(matrix, point):
    *axes, result = (matrix[start:start + 3] for start in range(0, 16, 4))
    for axis, distance in zip(axes, point):
        result = [so_far + distance * direction for so_far, direction in zip(result, axis)]
    return result


def names_by_id(entities):
    for entity in entities:
        yield entity.get("name")
        yield from names_by_id(entity.get("children", []))


def events_of(case):
    """The whole trace that the overlaps imply, in the order of delivery."""
    names = list(names_by_id(case["scene"]["entities"]))
    overlaps = [{tuple(sorted(map(names.index, pair))) for pair in pairs} for pairs in case["pairs"]]
    for step, (old, new) in enumerate(zip([set()] + overlaps, overlaps), 1):
        for event, pairs in {"exit": old - new, "enter": new - old, "hit": new}.items():
            for lower, higher in sorted(pairs):
                yield step, event, names[lower], names[higher]
                yield step, event, names[higher], names[lower]


class Conformance(unittest.TestCase):
    def check_points(self, points, dump):
        [matrix] = [e["world"] for e in json.loads(dump)["entities"] if e["name"] == points["entity"]]
        extent = max([SMALLEST_EXTENT] + [abs(number) for point in points["world"] for number in point])
        self.assertEqual(len(points["local"]), len(points["world"]))
        for local, world in zip(points["local"], points["world"]):
            for got, wanted in zip(transformed(matrix, local), world):
                self.assertAlmostEqual(got, wanted, delta=RELATIVE_ERROR * extent, msg=f"the point {local}")

    def check_pairs(self, case, trace):
        heard = [(e["step"], e["event"], e["self"], e["other"]) for e in map(json.loads, trace.splitlines())]
        self.assertEqual(heard, list(events_of(case)))

    def test_every_case(self):
        cases = [(file.name, json.loads(line)) for file in FILES for line in file.read_bytes().splitlines()]
        self.assertTrue(cases)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            answers = list(pool.map(ask, (case for _, case in cases)))
        for (file, case), answer in zip(cases, answers):
            with self.subTest(file=file, case=case["name"]):
                self.assertEqual((answer.returncode, answer.stderr), (0, ""))
                if "points" in case:
                    self.check_points(case["points"], answer.stdout)
                else:
                    self.check_pairs(case, answer.stdout)


if __name__ == "__main__":
    unittest.main()
