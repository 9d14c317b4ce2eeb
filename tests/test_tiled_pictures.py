"""Tiled's maps against Tiled itself: its pictures of them, and the JSON that it turns them into."""
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support.command import ROOT, FolderTest
from support.pictures import HEADLESS, make_png, needs, needs_outside, needs_app

CORPUS = ROOT.parent / "shared/corpus/tiled"
COMPARE = Path(os.environ["KANAME_BUILD_DIR"]) / "tests/compare_pictures"
LEAST_MATCH = 0.99

needs_tiled = needs(shutil.which("tmxrasterizer"), "Tiled")
needs_corpus = needs_outside(CORPUS)


class TiledTest(FolderTest):
    def tiled(self, *words):
        home = str(self.folder)
        environment = {**HEADLESS, "QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": home, "HOME": home}
        subprocess.run(words, cwd=self.folder, env=environment, check=True, capture_output=True, timeout=60)

    def match(self, path, milliseconds=0):
        """The share of the pixels that either draws, on which kaname and Tiled agree."""
        self.tiled("tmxrasterizer", "--no-smoothing", f"--advance-animations={milliseconds}", path,
                   "tiled.png")
        self.kaname("shot", path, "-o", "kaname.png", "--debug", "none", "--time", str(milliseconds / 1000),
                    env=HEADLESS)
        *sizes, different, drawn = map(int, subprocess.check_output(
            [COMPARE, "kaname.png", "tiled.png"], cwd=self.folder, timeout=60).split())
        self.assertEqual(sizes[:2], sizes[2:])
        return 1 - different / max(drawn, 1)

    def entities_and_picture(self, path):
        self.kaname("shot", path, "-o", "small.png", "--size", "400x300", "--debug", "colliders",
                    env=HEADLESS)
        return self.kaname("dump", path).stdout, (self.folder / "small.png").read_bytes()


@needs_corpus
class Corpus(TiledTest):
    def maps(self):
        """Each TMX map, in a folder of links to the corpus, where files can be written beside it."""
        shutil.copytree(CORPUS, self.folder / "corpus", copy_function=os.symlink)
        for folder, _, _ in os.walk(self.folder / "corpus"):
            os.chmod(folder, 0o700)
        paths = sorted((self.folder / "corpus").rglob("*.tmx"))
        self.assertGreater(len(paths), 20)
        return paths

    def test_every_map_loads_and_the_other_files_say_what_they_are(self):
        for path in sorted(CORPUS.rglob("*")):
            if path.suffix not in (".tmx", ".tsx", ".tx", ".json"):
                continue
            with self.subTest(str(path)):
                kinds = {".tsx": "tileset", ".tx": "template"}
                kind = "tileset" if path.stem == "tileset" else kinds.get(path.suffix)
                said = self.kaname("dump", path, status=1 if kind else 0).stderr
                if kind:
                    self.assertIn(f"it is a Tiled {kind}, not a map", said)
                else:
                    self.assertRegex(said, r"\A(.*(crosses itself|lacks a #).*\n)*\Z")

    @needs_tiled
    @needs_app
    def test_tile_and_image_layers_are_drawn_as_tiled_draws_them(self):
        matches = {}
        for path in self.maps():
            tree = ElementTree.parse(path)
            for group in tree.iter("objectgroup"):
                group[:] = []
            bare = path.with_name("bare-" + path.name)
            tree.write(bare)
            with self.subTest(path.name):
                matches[path.name] = self.match(bare)
                self.assertGreaterEqual(matches[path.name], LEAST_MATCH)
        worst = min(matches, key=matches.get)
        print(f"The worst of {len(matches)} is {worst}, at {matches[worst]:.3%}")

    @needs_tiled
    @needs_app
    def test_a_map_loads_as_its_json_twin_does(self):
        for path in self.maps():
            with self.subTest(path.name):
                # Tiled 1.8 cannot write a reference within a class as JSON, so such members are left out.
                tree = ElementTree.parse(path)
                for members in tree.iterfind(".//property/properties"):
                    members[:] = [member for member in members if member.get("type") != "object"]
                original = path.with_suffix(".xml.tmx")
                twin = original.with_suffix(".tmj")
                tree.write(original)
                self.tiled("tiled", "--export-map", "json", original, twin)
                self.assertEqual(self.entities_and_picture(twin), self.entities_and_picture(original))


def speckled(width, height, seed):
    """With holes, so that the order of tiles shows."""
    chance = random.Random(seed)
    blocks = [[(*chance.randbytes(3), chance.choice([0, 255, 255])) for _ in range(width // 6 + 1)]
              for _ in range(height // 6 + 1)]
    return make_png([[blocks[y // 6][x // 6] for x in range(width)] for y in range(height)])


TILESETS = """
<tileset firstgid="1" name="tall" tilewidth="24" tileheight="36" margin="1" spacing="2">
 <tileoffset x="-3" y="4"/><image source="sheet.png"/>
 <tile id="0"><animation>
  <frame tileid="1" duration="100"/><frame tileid="3" duration="250"/>
 </animation></tile>
</tileset>
<tileset firstgid="5" name="gaps" tilewidth="30" tileheight="18">
 <tile id="0"><image source="wide.png"/></tile><tile id="7"><image source="wide.png"/></tile>
</tileset>"""


@needs_tiled
@needs_app
class Layouts(TiledTest):
    def setUp(self):
        super().setUp()
        self.write(speckled(52, 76, 1), "sheet.png")
        self.write(speckled(30, 18, 2), "wide.png")
        self.chance = random.Random(5)

    def cells(self, count, flags):
        gids = self.chance.choices([0, 1, 2, 3, 4, 5, 12], k=count)
        return ",".join(str(gid | self.chance.randrange(16) << 28 & flags) for gid in gids)

    def check(self, attributes, layers, least=1, milliseconds=0, rows=6):
        size = f'width="9" height="{rows}" tilewidth="16" tileheight="12"'
        self.write(f"<map {attributes} {size}>{TILESETS}{layers}</map>", "map.tmx")
        with self.subTest(re.sub(r"\s+", " ", attributes)):
            self.assertGreaterEqual(self.match("map.tmx", milliseconds), least)

    def layer(self, flags=0xE0000000, more=""):
        data = f'<data encoding="csv">{self.cells(54, flags)}</data>'
        return f'<layer width="9" height="6" {more}>{data}</layer>'

    def each_layout(self):
        for order in ("right-down", "right-up", "left-down", "left-up"):
            yield f'orientation="orthogonal" renderorder="{order}"', 0xE0000000
        yield 'orientation="isometric"', 0xE0000000
        for axis, index in itertools.product("xy", ("odd", "even")):
            stagger = f'staggeraxis="{axis}" staggerindex="{index}"'
            yield f'orientation="staggered" {stagger}', 0xC0000000
            yield f'orientation="hexagonal" hexsidelength="6" {stagger}', 0xC0000000

    def test_overlapping_and_flipped_tiles_in_every_layout(self):
        for attributes, flags in self.each_layout():
            self.check(attributes, self.layer(flags))

    def test_chunks_of_an_infinite_map_in_every_layout(self):
        for attributes, flags in self.each_layout():
            chunks = "".join(f'<chunk x="{x}" y="{y}" width="16" height="16">{self.cells(256, flags)}</chunk>'
                             for x, y in ((0, 0), (-16, -16), (0, -16), (16, 16)))
            # With other heights, Tiled 1.8 frames an isometric one off its middle.
            self.check(attributes + ' infinite="1"', f'<layer><data encoding="csv">{chunks}</data></layer>',
                       rows=16)

    def test_turned_hexagons(self):
        # The two round a slanted edge differently, and here a pixel in three is at one.
        self.check('orientation="hexagonal" hexsidelength="6"', self.layer(0xF0000000), least=0.9)

    def test_an_animated_tile_keeps_tileds_time(self):
        for milliseconds in (0, 150, 400):
            self.check('orientation="orthogonal"', self.layer(), milliseconds=milliseconds)

    def test_frames_of_other_sizes_are_stretched_to_the_animated_tile(self):
        self.write(speckled(60, 54, 3), "large.png")
        tileset = """<tileset firstgid="20"><tile id="0"><image source="large.png"/><animation>
          <frame tileid="1" duration="100"/><frame tileid="0" duration="100"/>
         </animation></tile><tile id="1"><image source="wide.png"/></tile></tileset>"""
        layer = '<layer width="9" height="6"><data encoding="csv">' + "0," * 45 + "20" + ",0" * 8
        objects = '<objectgroup><object gid="20" x="70" y="60" width="60" height="54"/></objectgroup>'
        for milliseconds in (0, 150):
            self.check('orientation="orthogonal"', f"{tileset}{layer}</data></layer>{objects}",
                       milliseconds=milliseconds)

    def test_hexagons_with_a_side_longer_than_the_cell(self):
        for axis in "xy":
            self.check(f'orientation="hexagonal" hexsidelength="20" staggeraxis="{axis}"', self.layer(0))

    def test_a_world(self):
        for name in ("listed", "m0_0", "m1_-1"):
            self.write(f'<map orientation="orthogonal" width="9" height="6" tilewidth="16" tileheight="12">'
                       f"{TILESETS}{self.layer()}</map>", f"{name}.tmx")
        pattern = {"regexp": r"m(\d+)_(-?\d+)\.tmx", "multiplierX": 150, "multiplierY": 60, "offsetY": 9}
        maps = [{"fileName": "listed.tmx", "x": -100, "y": 40}]
        self.write(json.dumps({"type": "world", "maps": maps, "patterns": [pattern]}), "land.world")
        self.assertEqual(self.match("land.world"), 1)

    def test_groups_offsets_opacity_tint_and_images(self):
        inner = self.layer(more='offsetx="5" offsety="-9" opacity="0.8" tintcolor="#80ffff"')
        image = '<imagelayer offsetx="20" offsety="8"><image source="sheet.png"/></imagelayer>'
        group = f'<group offsetx="-12" opacity="0.5" tintcolor="#ffc080" parallaxx="0.5">{inner}</group>'
        self.check('orientation="orthogonal" parallaxoriginx="50"',
                   self.layer() + group + image + self.layer(more='visible="0"'))

    def test_tile_objects_in_their_order(self):
        places = (2, 30, 70, 0), (0x80000003, 40, 50, 0), (0x40000004, 20, 20, 90), (0xA0000002, 70, 80, 0)
        objects = "".join(f'<object gid="{gid}" x="{x}" y="{y}" width="48" height="72" rotation="{turn}"/>'
                          for gid, x, y, turn in places)
        for orientation, order in itertools.product(("orthogonal", "isometric"), ("topdown", "index")):
            layer = f'<objectgroup draworder="{order}">{objects}</objectgroup>'
            self.check(f'orientation="{orientation}"', layer)


if __name__ == "__main__":
    unittest.main()
