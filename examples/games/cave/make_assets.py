"""Makes the cave's map, tileset, backgrounds, atlas and sounds in assets/. It needs Pillow."""
import json
import math
import random
import re
import sys
import xml.etree.ElementTree as xml
from functools import partial
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from synth import (beat, echo, join, mix, muffle, noise, pulse, saw, tone, triangle, tune,  # noqa: E402
                   write_ogg, write_wav)

ASSETS = Path(__file__).resolve().parent / "assets"
TILE = 16
FRAME, FEET = (64, 64), (32, 48)  # Of every sprite, before it is trimmed.

# Dots after a thing, or colons over it, are the way that it goes to and fro.
LEVEL = r"""
################################################################################################
########################                      ###################################             ##
#####################                             #####      ##################               ##
#################                                                   ########          b...    ##
#############                                                           ####                  ##
########               oos..       oo   s...                                         s...  D  ##
####                   #######    ====#######\                                   :o ############
##                      #####   oo    ########\        o o o                     :  ############
##           o     o           ====   #########\ T      b....    s....       oo  :o ############
##             s...      oo        oo ##############L.........  #######\         :  ############
##          /#######\   o  o      ====##############            ########\ T      :  ############
##  H T oo /#########\   ^^   T       ##############~~~~~~~~~~~~#############  ##L  ############
#############################################################################  ##   ############
#############################################################################~~##~~~############
################################################################################################
""".strip().splitlines()
COLUMNS, ROWS = len(LEVEL[0]), len(LEVEL)

# The class of each letter, the size of its hitbox, and its properties.
THINGS: dict[str, tuple[str, int, int, dict[str, object]]] = {
    "H": ("hero", 8, 14, {"groups": 1}), "o": ("coin", 10, 12, {"groups": 2}),
    "s": ("slime", 12, 9, {"groups": 4, "speed": 24}), "b": ("bat", 10, 8, {"groups": 4, "speed": 36}),
    "T": ("torch", 8, 64, {"groups": 5}), "D": ("gate", 8, 24, {"groups": 6}),
    "L": ("lift", 48, 16, {"one_way": True, "speed": 48}),
}
HAZARD_GROUP = 3

PALETTE = {
    "k": "#120e1f", "1": "#1c1630", "2": "#2f2549", "3": "#483a68", "4": "#6b5a92", "5": "#a79fcb",
    "m": "#22665f", "M": "#3fae86", "L": "#a4eeaa", "b": "#5a3330", "B": "#96573a", "t": "#d39559",
    "r": "#8f2440", "R": "#e5424d", "o": "#ff8a33", "y": "#ffcf4a", "w": "#fff7dc", "s": "#f5bd94",
    "u": "#2c5aa8", "U": "#4aa0e8", "c": "#9cecff", "p": "#8a3fb0", "P": "#d873e0",
}

BODY = """
...oyyyy....
..oyywyyyy..
..oyyyyycwc.
.ooooooooccy
..bbsssss...
..bsskssks..
..bsskssks..
...sssssss..
..RRRRRRR...
..uUUrRUU...
..usUUUUUs..
..ubbbybb..."""
LEGS = {"stand": "...uu.uu\n...uu.uu\n...BBB.BBB", "stride": "..uuu.uuu\n.Buu...uuB\n.BB.....BB",
        "pass": "....uuuu\n...BBuu\n.....BBB", "tuck": "...uu..uuB\n..uu....BB\n..BB"}
BAT = ("P...........P\nPP..p...p..PP\npPP.ppppp.PPp\n.pPPpypypPPp.\n..p.ppppp.p..\n.....w.w.....",
       "\n....p...p....\n....ppppp....\nPPPPpypypPPPP\npp.pppppppp.p\np....w.w....p",
       "\n....p...p....\n....ppppp....\n..PPpypypPP..\n.PPpppppppPP.\n.Pp..w.w..pP.\n.P.........P.")
HEART = ".RR...RR.\nRwRR.RRRR\nRRRRRRRRr\nRRRRRRRRr\n.RRRRRRr.\n..RRRRr..\n...RRr...\n....r...."
PLANTS = ("....L.....\n.L..M...L.\n.M.LM..M..\n..MM.M.M..", "..PPP.....\n.PwPPP....\nppppppp.P.\n...5...ppp\n"
          "...5....5.", "....w.....\n...cU.....\n...cU...c.\n.c.cUu.cU.\n.cUcUu.cu.\n..UcUucUu.")
SPIKE = ".w..\n.w..\n.w4.\n.54.\nw54.\n5543\n5443\n5433"
PLANK = ("tttttttttttttttB\nB5BBBBBBbBBBB5Bb\nBBBBbBBBBBBBBBBb\n"
         "bbbbbbbbbbbbbbbb\n..bB........bB..\n...b.........b..")


def blank(size: tuple[int, int]) -> Image.Image:
    return Image.new("RGBA", size)


def stamp(image: Image.Image, art: str, left: int, top: int) -> Image.Image:
    draw = ImageDraw.Draw(image)
    for y, line in enumerate(art.split("\n")):
        for x, letter in enumerate(line):
            if letter != ".":
                draw.point((left + x, top + y), PALETTE[letter])
    return image


def outlined(image: Image.Image) -> Image.Image:
    result = blank(image.size)
    for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        result.paste(PALETTE["k"], step, image.getchannel("A"))
    return Image.alpha_composite(result, image)


def glowing(image: Image.Image, y: int, radius: int, color: str) -> Image.Image:
    halo = blank(FRAME)
    draw = ImageDraw.Draw(halo)
    for ring, alpha in enumerate(("10", "20", "38")):
        r = radius - ring * radius // 4
        draw.ellipse((32 - r, y - r, 31 + r, y + r), PALETTE[color] + alpha)
    return Image.alpha_composite(halo, image)


# Sprites. All face right, and stand at FEET.

def hero(legs: str, bob: int = 0, scarf: str = "...R\n..Rr\n..r", blade: int = -115) -> Image.Image:
    image = blank(FRAME)
    cos, sin = math.cos(math.radians(blade)), math.sin(math.radians(blade))
    hand, length = ((28, 41 + bob), 9) if cos < 0 else ((36, 42), 15)
    ImageDraw.Draw(image).line((hand, (hand[0] + length * cos, hand[1] + length * sin)), PALETTE["5"], 2)
    stamp(image, LEGS[legs], 26, 45)
    stamp(image, scarf, 24, 41 + bob)
    return outlined(stamp(image, BODY, 26, 32 + bob))


def slash(start: int, end: int, width: int) -> Image.Image:
    image = hero("stride", 1, "RRRR\n.rr", end)
    arc = blank(FRAME)
    draw = ImageDraw.Draw(arc)
    draw.pieslice(((18, 26), (57, 53)), start, end, PALETTE["c"])
    draw.pieslice(((18, 27), (55, 52)), start + 10, end, PALETTE["w"])
    draw.ellipse((12, 26, 56 - width, 53), (0, 0, 0, 0))
    return Image.alpha_composite(arc, image)


def slime(squash: int) -> Image.Image:
    image = blank(FRAME)
    draw = ImageDraw.Draw(image)
    left, top, right = 25 - squash, 37 + squash, 38 + squash
    draw.rounded_rectangle((left, top, right, 54), 6, PALETTE["r"])
    draw.rounded_rectangle((left + 1, top, right, 45), 5, PALETTE["R"])
    draw.rectangle((0, 48, 63, 63), (0, 0, 0, 0))
    return outlined(stamp(image, ".s\ns..k...k\n...wk.kw\n...wk.kw", 29, top + 1))


def coin(half: int) -> Image.Image:
    image = blank(FRAME)
    draw = ImageDraw.Draw(image)
    draw.ellipse((31 - half, 37, 32 + half, 46), PALETTE["y"], PALETTE["o"])
    draw.line((31, 39, 31, 43), PALETTE["w"])
    return outlined(image)


def torch(flicker: int | None) -> Image.Image:
    image = outlined(stamp(blank(FRAME), "554443\n.4433\n" + "..Bb\n" * 13 + ".4433", 29, 32))
    if flicker is None:
        return image
    tip = ("..o\n..oo", "...o\n..oo", "\n.o.o")[flicker]
    stamp(image, tip + "\n.oyoo\n.oyyo\noyywyo\noywwyo\n.oywo", 29, 25)
    return glowing(image, 28, 26 + flicker % 2, "o")


def gate(phase: int) -> Image.Image:
    image = blank(FRAME)
    draw = ImageDraw.Draw(image)
    for inset, color in enumerate("54433" + "".join(c * 2 for c in ("uUcw" * 2)[phase:phase + 4])):
        draw.rounded_rectangle((17 + inset, 12 + inset, 46 - inset, 70), 14 - inset, PALETTE[color])
    draw.rectangle((0, 48, 63, 63), (0, 0, 0, 0))
    return glowing(outlined(stamp(image, ".yy\nywyo\nyyoo\n.oo", 30, 11)), 31, 30, "c")


def lift(phase: int) -> Image.Image:
    image = blank(FRAME)
    draw = ImageDraw.Draw(image)
    draw.polygon(((8, 32), (55, 32), (55, 35), (50, 39), (13, 39), (8, 35)), PALETTE["3"])
    stamp(image, "5" * 48 + "\n" + "4" * 48 + "\n" + "y44" + "4444443" * 6 + "44y", 8, 32)
    for x in (15, 29, 43):
        stamp(image, ("UccccU\n.UwwU\n..cc\n..U", "UcwwcU\n.cwwc\n.UccU\n..cU\n...U")[phase], x, 38)
    return outlined(image)


def make_atlas() -> None:
    """Writes what Aseprite's export does, with trimmed frames, tags, and a slice for the pivot."""
    waves = ("RRRR\n.rr", ".RrR\nRr.")
    tags = {
        "hero": (400, [hero("stand"), hero("stand", 1)]),
        "run": (110, [hero("stride", 0, waves[0]), hero("pass", 1, waves[1])]),
        "jump": (100, [hero("tuck")]),
        "fall": (80, [hero("stride", 0, wave) for wave in waves]),
        "slash": (55, [slash(-90, -30, 5), slash(-80, 25, 9), slash(-30, 35, 5), slash(15, 35, 2)]),
        "slime": (140, [slime(squash) for squash in (0, 1, 2, 1)]),
        "bat": (90, [outlined(stamp(blank(FRAME), BAT[i], 26, 40)) for i in (0, 1, 2, 1)]),
        "coin": (120, [coin(half) for half in (1, 3, 4, 3)]),
        "torch": (100, [torch(None)]),
        "flame": (110, [torch(flicker) for flicker in range(3)]),
        "gate": (130, [gate(phase) for phase in range(4)]),
        "lift": (90, [lift(phase) for phase in range(2)]),
        "heart": (100, [outlined(stamp(blank(FRAME), HEART, 28, 38))]),
    }
    sheet, x = blank((2048, FRAME[1])), 0
    frames: list[object] = []
    frame_tags = []
    for name, (duration, images) in tags.items():
        frame_tags.append({"name": name, "from": len(frames), "to": len(frames) + len(images) - 1,
                           "direction": "forward"})
        for image in images:
            left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
            size = {"w": right - left, "h": bottom - top}
            sheet.paste(image.crop((left, top, right, bottom)), (x, 0))
            frames.append({"filename": f"sprites {len(frames)}", "frame": {"x": x, "y": 0, **size},
                           "rotated": False, "trimmed": True, "duration": duration,
                           "spriteSourceSize": {"x": left, "y": top, **size},
                           "sourceSize": {"w": FRAME[0], "h": FRAME[1]}})
            x += size["w"]
    sheet.crop((0, 0, x, FRAME[1])).save(ASSETS / "sprites.png", optimize=True)
    key = {"frame": 0, "bounds": {"x": 0, "y": 0, "w": FRAME[0], "h": FRAME[1]},
           "pivot": {"x": FEET[0], "y": FEET[1]}}
    meta = {"image": "sprites.png", "format": "RGBA8888", "size": {"w": x, "h": FRAME[1]}, "scale": "1",
            "frameTags": frame_tags, "slices": [{"name": "feet", "keys": [key]}]}
    (ASSETS / "sprites.json").write_text(json.dumps({"frames": frames, "meta": meta}, indent=1) + "\n")


# The map

OUTLINES = {"#": ((0, 0), (16, 0), (16, 16), (0, 16)), "/": ((0, 16), (16, 0), (16, 16)),
            "\\": ((0, 0), (16, 16), (0, 16)), "=": ((0, 0), (16, 0), (16, 4), (0, 4)),
            "^": ((2, 10), (14, 10), (14, 16), (2, 16)), "~": ((0, 6), (16, 6), (16, 16), (0, 16))}


def cells(letters: str) -> list[tuple[int, int]]:
    return [(x, y) for y in range(ROWS) for x in range(COLUMNS) if LEVEL[y][x] in letters]


def add(parent: xml.Element, tag: str, properties: dict[str, object] | None = None,
        **values: object) -> xml.Element:
    element = xml.SubElement(parent, tag, {key: str(value) for key, value in values.items()})
    if properties:
        holder = add(element, "properties")
        for name, value in properties.items():
            kind = "object" if name == "to" else type(value).__name__
            add(holder, "property", None, name=name, type=kind, value=str(value).lower())
    return element


def save_xml(root: xml.Element, name: str) -> None:
    xml.indent(root, " ")
    (ASSETS / name).write_bytes(xml.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def cobbles(rng: random.Random) -> list[list[int]]:
    """The light on a repeating square of stones: 0 in a crack, 1 on a face, 2 on an upper edge."""
    seeds = [(x * 11 + y % 2 * 5 + rng.randrange(5), y * 8 + rng.randrange(4)) for x in range(3)
             for y in range(4)]

    def stone(x: int, y: int) -> tuple[int, int]:
        return min(seeds, key=lambda s: ((x - s[0] + 16) % 32 - 16) ** 2 + ((y - s[1] + 16) % 32 - 16) ** 2)

    return [[0 if not stone(x, y) == stone(x + 1, y) == stone(x, y + 1) else
             1 if stone(x, y) == stone(x, y - 1) else 2 for x in range(32)] for y in range(32)]


def paint_rock(rng: random.Random) -> Image.Image:
    """All the rock as one picture: mossy on top, and darker the deeper it lies."""
    size = (COLUMNS * TILE, ROWS * TILE)
    mask = Image.new("L", size)
    for column, row in cells("#/\\"):
        for y in range(TILE):
            left, right = {"#": (0, TILE), "/": (TILE - 1 - y, TILE), "\\": (0, y + 1)}[LEVEL[row][column]]
            mask.paste(255, (column * TILE + left, row * TILE + y, column * TILE + right, row * TILE + y + 1))
    depths = Image.new("L", size)
    for _ in range(TILE):
        depths = ImageChops.add(depths, mask.point(lambda value: value // 255))
        mask = mask.filter(ImageFilter.MinFilter(3))
    depth, light, image = depths.tobytes(), cobbles(rng), blank(size)
    moss = [rng.choice((3, 4, 4, 5, 6)) for _ in range(TILE)]
    draw = ImageDraw.Draw(image)
    for x in range(size[0]):
        below_air = size[1]
        for y in range(size[1]):
            deep = depth[y * size[0] + x]
            below_air = below_air + 1 if deep else 0
            if LEVEL[y // TILE][x // TILE] == "~":
                below_air = size[1]
            elif deep:
                shades = "k23" if deep == 1 else "234" if deep < 7 else "123" if deep < 14 else "k11"
                tuft = "L" + "M" * (moss[x // 2 % TILE] - 2) + "mk"
                color = tuft[below_air - 1] if below_air <= len(tuft) else shades[light[y % 32][x % 32]]
                draw.point((x, y), PALETTE[color])
    return image


def lava(phase: int) -> Image.Image:
    image = blank((TILE, TILE))
    for x in range(TILE):
        top = round(2 + 1.4 * math.sin((x + 4 * phase) * math.tau / TILE))
        stamp(image, "\n".join("wyyooooRoRRRRrRrr"), x, top)
    return image


def stalactite(length: int) -> Image.Image:
    image = blank((TILE, TILE))
    draw = ImageDraw.Draw(image)
    for x, reach in ((4, length), (11, 18 - length)):
        draw.polygon(((x - 3, 0), (x + 3, 0), (x, reach)), PALETTE["2"])
        draw.line((x - 2, 0, x, reach), PALETTE["3"])
    return image


class Tileset:
    def __init__(self) -> None:
        self.root = xml.Element("tileset", version="1.8", name="cave", tilewidth="16", tileheight="16")
        self.pictures: list[Image.Image] = []
        self.gids: dict[tuple[str, bytes], int] = {}

    def gid(self, letter: str, *frames: Image.Image) -> int:
        """Adds the tile if it is new, with the shape that its letter has."""
        key, first = (letter, frames[0].tobytes()), len(self.pictures)
        if key not in self.gids:
            self.gids[key] = first + 1
            self.pictures += frames
            if letter in OUTLINES:
                tile = add(self.root, "tile", {"one_way": True} if letter == "=" else None, id=first)
                shape = add(add(tile, "objectgroup"), "object", id=1, x=0, y=0)
                add(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in OUTLINES[letter]))
                if len(frames) > 1:
                    animation = add(tile, "animation")
                    for i in range(len(frames)):
                        add(animation, "frame", tileid=first + i, duration=160)
        return self.gids[key]

    def save(self) -> None:
        sheet = blank((16 * TILE, math.ceil(len(self.pictures) / 16) * TILE))
        for i, picture in enumerate(self.pictures):
            sheet.paste(picture, (i % 16 * TILE, i // 16 * TILE))
        sheet.save(ASSETS / "tiles.png", optimize=True)
        self.root.attrib.update(columns="16", tilecount=str(sheet.height))
        self.root.insert(0, xml.Element("image", source="tiles.png", width="256", height=str(sheet.height)))
        save_xml(self.root, "tiles.tsx")


def make_backgrounds(rng: random.Random) -> None:
    far, near = blank((384, 240)), blank((448, 240))
    draw = ImageDraw.Draw(far)
    bands = ("#141a33", "#17233f", "#1a2f4c", "#1e3d58", "#235064", "#1e3d58", "#1a2f4c", "#17233f")
    for y in range(far.height):
        for x in range(far.width):
            draw.point((x, y), bands[min(7, (y + (x + y) % 2 * 6) // 30)])
    for image, color, count, reach in ((far, "#1a324e", 16, 130), (far, "#172542", 12, 100),
                                       (near, "#151a33", 9, 105)):
        draw = ImageDraw.Draw(image)
        for i in range(count * 2):
            middle, half = (i + rng.random()) * image.width / count / 2, rng.randint(16, 30)
            length = rng.randint(reach // 2, reach) * (2 if i % 7 == 0 else 1)
            for y in range(0, length, 3):
                width = half * (1 - y / length) ** 1.5 + rng.random() * 1.5
                top = y if i % 2 else image.height - 3 - y
                for lap in (-image.width, 0, image.width):
                    draw.rectangle((middle + lap - width, top, middle + lap + width, top + 2), color)
    for _ in range(36):
        stamp(far, rng.choice(("u", "u", "m", ".u\nuUu\n.u")), rng.randrange(380), rng.randrange(240))
    far.save(ASSETS / "far.png", optimize=True)
    near.save(ASSETS / "near.png", optimize=True)


def add_things(layer: xml.Element) -> None:
    for row, line in enumerate(LEVEL):
        for pool in re.finditer("~+", line):
            add(layer, "object", id=len(layer) + 1, name="embers", type="embers", x=pool.start() * TILE,
                y=row * TILE, width=len(pool[0]) * TILE, height=4)
    for column, row in sorted(cells("".join(THINGS)), key=lambda c: "DTLosbH".index(LEVEL[c[1]][c[0]])):
        name, width, height, properties = THINGS[LEVEL[row][column]]
        x, y = column * TILE + max(0, TILE - width) // 2, (row + 1) * TILE - height
        above = "".join(LEVEL[r][column] for r in reversed(range(row)))
        right, up = (len(re.split(r"[^.:]", way)[0]) * TILE for way in (LEVEL[row][column + 1:], above))
        if "speed" in properties:
            add(add(layer, "object", id=len(layer) + 1, x=x + right, y=y - up), "point")
            properties = {**properties, "to": len(layer)}
        add(layer, "object", properties, id=len(layer) + 1, name=name, type=name, x=x, y=y, width=width,
            height=height)


def make_map(rng: random.Random) -> None:
    tiles, rock, size = Tileset(), paint_rock(rng), (TILE, TILE)
    ground = {(x, y): tiles.gid(LEVEL[y][x], rock.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE)))
              for x, y in cells("#/\\")}
    ground |= {cell: tiles.gid("=", stamp(blank(size), PLANK, 0, 0)) for cell in cells("=")}
    spikes = "\n".join(line * 4 for line in SPIKE.split("\n"))
    hazards = {cell: tiles.gid("^", stamp(blank(size), spikes, 0, 8)) for cell in cells("^")}
    hazards |= {cell: tiles.gid("~", *map(lava, range(4))) for cell in cells("~")}
    decor, heat = {}, blank(size)
    heat.paste(PALETTE["o"], (0, 0), Image.linear_gradient("L").resize(size).point(lambda v: v // 64 * 28))
    for x, y in cells(" .o"):
        if LEVEL[y + 1][x] == "~":
            decor[x, y] = tiles.gid(" ", heat)
        elif LEVEL[y + 1][x] == "#" and rng.random() < 0.55:
            plant = rng.choices(PLANTS, (3, 1, 1))[0]
            decor[x, y] = tiles.gid(" ", stamp(blank(size), plant, 3, TILE - 1 - plant.count("\n")))
        elif LEVEL[y - 1][x] == "#" and rng.random() < 0.6:
            decor[x, y] = tiles.gid(" ", stalactite(rng.choice((5, 11, 15))))
    tiles.save()

    root = xml.Element("map", version="1.8", orientation="orthogonal", renderorder="right-down",
                       width=str(COLUMNS), height=str(ROWS), tilewidth="16", tileheight="16")
    add(root, "tileset", firstgid=1, source="tiles.tsx")
    for name, parallax in (("far", 0.2), ("near", 0.5)):
        layer = add(root, "imagelayer", id=len(root), name=name, parallaxx=parallax, repeatx=1)
        add(layer, "image", source=f"{name}.png")
    layers: tuple[tuple[str, dict[tuple[int, int], int], dict[str, object]], ...] = (
        ("decor", decor, {}), ("ground", ground, {}),
        ("hazards", hazards, {"solid": False, "groups": HAZARD_GROUP}))
    for name, gids, properties in layers:
        layer = add(root, "layer", properties, id=len(root), name=name, width=COLUMNS, height=ROWS)
        rows = (",".join(str(gids.get((x, y), 0)) for x in range(COLUMNS)) for y in range(ROWS))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    things = add(root, "objectgroup", id=len(root), name="things", draworder="index")
    add_things(things)
    root.attrib.update(nextlayerid=str(len(root)), nextobjectid=str(len(things) + 1))
    save_xml(root, "cave.tmx")


def make_sounds() -> None:
    bell = partial(tone, shape=triangle, decay=6)
    effects = {
        "jump": tone("A3", 0.13, shape=pulse, to="A4", volume=0.2, decay=8),
        "slash": noise(0.14, pitch=9000, to=1500, attack=0.03, decay=14),
        "coin": join(tone("A5", 0.05, volume=0.13), tone("E6", 0.2, volume=0.13, decay=14)),
        "slay": mix(noise(0.2, pitch=2500, to=300, decay=12), tone("E4", 0.2, to="E2", decay=12)),
        "hurt": tone("C4", 0.3, shape=saw, to="C2", vibrato=2, decay=5),
        "torch": mix(noise(0.4, pitch=700, to=3000, attack=0.1, decay=8), tune("A4 E5 A5 -", 0.08, bell)),
        "win": tune("A4 C#5 E5 A5 E5 A5+C#6+E6 - - - -", 0.09, bell),
    }
    for name, sound in effects.items():
        write_wav(ASSETS / f"{name}.wav", sound)
    melody = tune("A4 . C5 E5 - . D5 C5 | A4 - - . F4 A4 C5 . | G4 . B4 D5 - . C5 B4 | E4 - G#4 - B4 - . . |"
                  "A4 . C5 E5 - . A5 G5 | F5 - E5 C5 - . A4 . | D5 . F5 D5 - . C5 A4 | B4 - - G#4 E4 - . .",
                  0.22, partial(tone, shape=pulse, volume=0.14, decay=4))
    roots = "A2 F2 G2 E2 A2 F2 D2 E2".split()
    bass = tune(" ".join(f"{root} - . {root} . {root} {root} ." for root in roots), 0.22, bell)
    drips = beat(". . x . . . x x " * 8, 0.22, noise(0.04, volume=0.06, decay=70))
    write_ogg(ASSETS / "music.ogg", mix(echo(muffle(melody, 2200), 0.33), bass, drips))


if __name__ == "__main__":
    ASSETS.mkdir(exist_ok=True)
    make_atlas()
    make_backgrounds(random.Random(3))
    make_map(random.Random(5))
    make_sounds()
