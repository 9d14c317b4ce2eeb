#!/usr/bin/env python3
"""Makes the level, the fox, the icons and the sounds in assets/.

The extras of a level's node say what it is to the game: `role` is "solid", "gem", "hazard" or "flag";
gems and flags are taken within `reach`; `shadow` is the width of its blob; `spin` is in radians a second;
and with `lap` it goes round its children in that many seconds.
"""
import math
import random
import sys
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw

import glb
from glb import X, Y, Z, Mesh, Node, Track, Vector
from glb import ball, bent, box, cone, lathe, mix, moved, post, rotation, scaled, turned

sys.path.append(str(Path(__file__).parent.parent))
import synth  # noqa: E402

ASSETS = Path(__file__).parent / "assets"
GRASS, MOSS, PINE, BLOSSOM = 0x8FD16A, 0x66B35E, 0x3C9A78, 0xFFB3C7
SOIL, CLIFF, STONE, WOOD, BARK = 0xC08A5E, 0x9A86AC, 0xE6DCCB, 0xDDA766, 0x8A5A44
INK, RED, GOLD, CREAM, FUR, TEAL = 0x3A2E52, 0xF0435A, 0xFFD23F, 0xFFF6E6, 0xFF8F3C, 0x2FB9D0
SOLID = {"role": "solid"}
ISLANDS: dict[str, tuple[Vector, float]] = {
    "home": ((0, 0, 0), 7), "mill": ((18, 0, 0), 5.5), "low stone": ((17.5, 0.6, -9.3), 1.6),
    "high stone": ((14.3, 1.3, -12.8), 1.6), "terrace": ((5, 2, -19), 7.5), "summit": ((-10.3, 6, -20), 4.3)}


def swing(count: int = 16) -> list[float]:
    return [math.sin(math.tau * i / count) for i in range(count + 1)]


def island(radius: float) -> Mesh:
    depth = 1 + radius
    inner = [(radius * fraction, 0, GRASS) for fraction in ((0, 0.35, 0.7) if radius > 2 else (0,))]
    rim = [(radius, 0, MOSS), (radius * 1.03, -0.35, SOIL), (radius * 0.95, -1.1, CLIFF)]
    keel = [(radius * 0.7, -0.55 * depth, CLIFF), (radius * 0.3, -0.9 * depth, CLIFF), (0, -1.2 * depth, 0)]
    return lathe([*inner, *rim, *keel], round(6 + radius * 1.4), 0.04, 0.5)


def sky() -> Node:
    bands = {300: 0xFFD0B0, 0: 0xFFD9B8, -60: 0xF8C8D8, -120: 0xA9C6F8, -200: 0x62AEF2, -300: 0x4A90E2}
    dome = lathe([(math.sqrt(300 ** 2 - height ** 2), height, 0) for height in bands], 12)
    dome = [(point, bands[round(point[1])]) for point, _ in dome]
    cloud = ball(1.5, 0, 0.08, 7) + moved(ball(1.1, 0, 0.08, 6), 1.7, -0.3, 0.2)
    cloud += moved(ball(1, 0, 0.08, 6), -1.6, -0.4, 0)
    cloud = [((x, y * 0.6, z), mix(0xC9CDF2, 0xFFFFFF, min(1, (y + 1.5) / 2.4))) for (x, y, z), _ in cloud]
    places = [(x + random.uniform(-7, 7), random.uniform(-24, -11), z + random.uniform(-7, 7))
              for x in range(-63, 80, 18) for z in range(-80, 10, 17)]
    clouds = [Node("cloud", cloud, at, random.uniform(-30, 30), random.uniform(1.2, 2.8), glb.UNLIT)
              for at in places]
    drift = Track("wind", "translation", 80, [(6 * wave, 0, 0) for wave in swing()])
    return Node("sky", dome, material=glb.UNLIT, children=[Node("clouds", children=clouds, tracks=[drift])])


def land() -> list[Node]:
    nodes = [Node(name, island(radius), at, extras=SOLID) for name, (at, radius) in ISLANDS.items()]
    planks: Mesh = []
    for i in range(12):
        planks += moved(box(0.6, 0.15, 2, mix(WOOD, BARK, i % 2 * 0.2)), i * 0.6 - 3.3, -0.1, 0)
    nodes.append(Node("bridge", planks, (9.7, 0, 0), extras=SOLID))
    steps: Mesh = []
    for i in range(7):
        step = box(2.4, 1.75 - i * 0.25, 0.45, mix(STONE, CLIFF, 0.15 + i % 2 * 0.12))
        steps += moved(step, 0, 0, i * 0.45)
    nodes.append(Node("steps", steps, (6, 2, -18.8), extras=SOLID))
    keep = box(3.8, 1.7, 3.8, mix(STONE, CLIFF, 0.4)) + moved(box(4, 0.3, 4, STONE), 0, 1.7, 0)
    nodes.append(Node("keep", keep, (6, 2, -21), extras=SOLID))
    ramp = bent(box(4.4, 1, 2.2, WOOD), lambda x, y, z: (x, y * (x + 2.2) / 2.2 + (y - 1) * 0.1, z))
    nodes.append(Node("ramp", ramp, (1.8, 2, -20.5), extras=SOLID))
    lift = lathe([(0, 0, GOLD), (0.6, 0, STONE), (1.6, 0, TEAL), (1.6, -0.3, CLIFF), (0, -1.3, 0)], 8)
    heights = [2 + 4 * min(1, max(0, 0.5 + 0.65 * wave)) for wave in swing(32)]
    rise = Track("lift", "translation", 6, [(-4.25, height, -20) for height in heights])
    return nodes + [Node("lift", lift, (-4.25, 4, -20), extras=SOLID, tracks=[rise])]


def scenery(blob: Mesh) -> list[Node]:
    pine: Mesh = []
    for i in range(3):
        pine += moved(cone(1.25 - i * 0.3, 1.5, mix(PINE, GRASS, i * 0.15), 7, 0.06), 0, 0.9 + i * 0.8, 0)
    cherry = moved(ball(1.15, BLOSSOM, 0.1), 0, 2.2, 0) + moved(ball(0.75, BLOSSOM, 0.1, 6), 0.9, 1.7, 0.3)
    trunk, rock = post(0.22, 1.4, BARK), scaled(ball(0.7, mix(STONE, CLIFF, 0.6), 0.15, 6), 1, 0.8, 1)
    column = box(0.8, 0.25, 0.8, STONE) + post(0.28, 2.2, CREAM, 8)
    column += moved(box(0.7, 0.2, 0.7, STONE), 0, 2.2, 0)

    def prop(name: str, mesh: Mesh, at: Vector, crown: Mesh | None = None) -> Node:
        parts = [Node("shade", blob, (0, 0.02, 0), size=2.2 if crown else 1.6, material=glb.SHADE)]
        parts += [Node("crown", crown)] if crown else []
        return Node(name, mesh, at, random.uniform(0, 360), random.uniform(0.85, 1.15), extras=SOLID,
                    children=parts)

    pines: list[Vector] = [(-5, 0, -2.6), (-3.2, 0, -4.7), (3.4, 0, -4.7), (21.6, 0, -2.9), (10.3, 2, -21.8),
                           (8.6, 2, -24.2), (2.2, 2, -24.3)]
    cherries: list[Vector] = [(-0.4, 0, -5.4), (-5.5, 0, 1.2), (5.3, 2, -24.9), (-12.7, 6, -21.7)]
    rocks: list[Vector] = [(4.6, 0, 3.6), (-3.8, 0, 4.4), (5, 0, -2.9), (15, 0, -3.5), (1, 2, -14.4)]
    columns: list[Vector] = [(4.5, 4, -22.5), (7.5, 4, -22.5), (-11, 6, -23), (-8.6, 6, -22.6)]
    nodes = [prop("pine", trunk, at, pine) for at in pines] + [prop("rock", rock, at) for at in rocks]
    nodes += [prop("cherry", trunk, at, cherry) for at in cherries]
    nodes += [Node("column", column, at, extras=SOLID) for at in columns]

    tuft = [vertex for lean in (-25, 0, 25) for vertex in turned(cone(0.06, 0.35, MOSS, 3), Z, lean)]
    plants = [tuft, tuft] + [cone(0.03, 0.25, MOSS, 3) + moved(cone(0.12, 0.08, color, 5), 0, 0.2, 0)
                             for color in (CREAM, BLOSSOM)]
    for (x, y, z), radius in ISLANDS.values():
        for _ in range(round(radius * radius * 0.6)):
            angle, reach = random.uniform(0, math.tau), radius * 0.9 * math.sqrt(random.random())
            at = (x + reach * math.cos(angle), y, z + reach * math.sin(angle))
            nodes.append(Node("plant", random.choice(plants), at))

    islet = island(2.5)
    # Well below the rest, so that none is taken for a stepping stone.
    far: list[Vector] = [(-22, -11, -16), (36, -11, -24), (27, -10, -48), (-6, -10, -54), (-32, -9, -46)]
    return nodes + [Node("islet", islet, at, children=[
        Node("trunk", trunk, children=[Node("crown", random.choice((pine, cherry)))])]) for at in far]


def hazards() -> list[Node]:
    urchin = ball(0.42, INK)
    spike = moved(cone(0.14, 0.3, RED, 4), 0, 0.36, 0)
    for tilt, count in (0, 1), (55, 5), (105, 6), (150, 3):
        for i in range(count):
            urchin += turned(turned(spike, X, tilt), Y, 360 * i / count + tilt)

    def patrol(name: str, lap: float, route: list[Vector]) -> Node:
        x, y, z = route[0]
        stops = [Node("stop", at=(a - x, b - y, c - z)) for a, b, c in route + route[:1]]
        extras = {"role": "hazard", "shadow": 1.2, "spin": 4, "lap": lap}
        return Node(name, urchin, (x, y + 0.65, z), extras=extras, children=stops)

    weight = Node("weight", urchin, (0, -3.3, 0), size=1.25, extras={"role": "hazard", "shadow": 1.1})
    sway = Track("pendulum", "rotation", 2.8, [rotation(X, 55 * wave) for wave in swing(24)])
    pendulum = Node("pendulum", moved(post(0.04, 3, INK, 4), 0, -3, 0), (0, 4.2, 0), children=[weight],
                    tracks=[sway])
    gate = moved(turned(post(0.12, 3, BARK), Z, 90), 1.5, 4.2, 0)
    for x in -1.3, 1.3:
        for side in -1, 1:
            gate += moved(turned(post(0.1, 4.7, BARK, 5), X, -side * 15), x, -0.2, side * 1.15)

    beam: Mesh = []
    for i in range(9):
        beam += moved(box(0.9, 0.3, 0.3, CREAM if i % 2 else RED), (i - 4) * 0.9, 0, 0)
    turn = Track("sweeper", "rotation", 5, [rotation(Y, 90 * i) for i in range(5)])
    sweeper = Node("sweeper", beam, (0, 0.25, 0), extras={"role": "hazard"}, tracks=[turn])
    hub = post(0.5, 0.9, INK, 8) + moved(cone(0.65, 0.5, RED, 8), 0, 0.9, 0)
    return [Node("gate", gate, (9.7, 0, 0), children=[pendulum]),
            Node("hub", hub, (18, 0, 0), extras=SOLID, children=[sweeper]),
            patrol("home urchin", 6, [(2.5, 0, -1), (0, 0, -3.5), (-2.5, 0, -1.5), (0, 0, 0.5)]),
            patrol("terrace urchin", 5, [(9, 2, -17.5), (7, 2, -14.6), (3, 2, -15.5), (6, 2, -13)]),
            patrol("summit urchin", 3.5, [(-8.3, 6, -20), (-10.3, 6, -22), (-12.3, 6, -20), (-10.3, 6, -18)])]


def prizes() -> list[Node]:
    gem = lathe([(0, 0.32, CREAM), (0.24, 0.32, 0xFFE680), (0.42, 0.1, GOLD), (0, -0.45, 0)], 6, twist=0.5)
    # The facets are painted, since a gem is unlit so as to glow.
    gem = [(point, mix(color, FUR, i // 3 % 3 * 0.25)) for i, (point, color) in enumerate(gem)]
    places: list[Vector] = [(-3, 0, 2), (0, 0, -1.5), (7.4, 0, 0), (18, 0, 3), (20.8, 0, -0.5),
                            (17.5, 0.6, -9.3), (14.3, 1.3, -12.8), (6, 4, -21),
                            (-4.25, 5, -20), (-10.3, 6, -20)]
    extras = {"role": "gem", "reach": 0.6, "shadow": 0.7, "spin": 2.5}
    nodes = [Node("gem", gem, (x, y + 0.8, z), material=glb.UNLIT, extras=extras) for x, y, z in places]
    pole = post(0.05, 1.8, CREAM, 5)
    cloth = moved(scaled(turned(cone(0.3, 0.9, 0xFFFFFF, 4), Z, -90), 1, 1, 0.15), 0, 1.45, 0)
    flags: list[Vector] = [(13.4, 0, -1.2), (10.8, 2, -16.4)]
    return nodes + [Node("flag", pole, at, extras={"role": "flag", "reach": 1.6},
                         children=[Node("cloth", cloth)]) for at in flags]


def fox() -> Node:
    """It faces +Z, with the clips "idle", "run" and "jump"."""
    def limb(name: str, mesh: Mesh, at: Vector, axis: int, run: float, jump: float, idle: float = 0) -> Node:
        return Node(name, mesh, at, tracks=[
            Track("idle", "rotation", 1.6, [rotation(axis, idle * wave) for wave in swing(8)]),
            Track("run", "rotation", 0.4, [rotation(axis, run * wave) for wave in swing(8)]),
            Track("jump", "rotation", 1, [rotation(axis, jump)] * 2)])

    head = scaled(ball(0.34, FUR), 1.1, 0.9, 1)
    head += moved(turned(cone(0.17, 0.28, CREAM), X, 90), 0, -0.08, 0.24)
    head += moved(box(0.08, 0.07, 0.08, INK), 0, -0.11, 0.5)
    for side in -1, 1:
        head += moved(turned(cone(0.15, 0.36, FUR, 4), Z, -side * 18), side * 0.19, 0.18, 0)
        head += moved(box(0.06, 0.11, 0.06, INK), side * 0.15, 0.01, 0.28)
    coat = lathe([(0, 0.8, CREAM), (0.24, 0.76, CREAM), (0.2, 0.66, TEAL), (0.32, 0.3, TEAL), (0, 0.3, 0)], 8)
    tail = turned(lathe([(0, 0.7, CREAM), (0.16, 0.48, FUR), (0.17, 0.28, FUR), (0, 0, 0)], 6), X, -60)
    leg, arm = moved(box(0.15, 0.34, 0.18, INK), 0, -0.34, 0), moved(box(0.11, 0.3, 0.12, FUR), 0, -0.3, 0)
    parts = [limb("head", head, (0, 1, 0), Z, 5, 0, 4), limb("tail", tail, (0, 0.35, -0.2), Y, 20, 0, 25)]
    for side in -1, 1:
        parts += [limb("leg", leg, (side * 0.13, 0.34, 0), X, side * 55, side * 40),
                  limb("arm", arm, (side * 0.3, 0.68, 0), X, -side * 55, -140)]
    return Node("body", coat, children=parts)


def icons() -> None:
    """Drawn large and shrunk, for smooth edges."""
    heart, gem = (Image.new("RGBA", (288, 288), f"#{color:06x}00") for color in (RED, GOLD))
    outline = [(144 + 136 * math.sin(t) ** 3, 128 - 110 * math.cos(t) + 42 * math.cos(2 * t)
                + 17 * math.cos(3 * t) + 8 * math.cos(4 * t)) for t in (math.tau * i / 60 for i in range(60))]
    ImageDraw.Draw(heart).polygon(outline, f"#{RED:06x}")
    ImageDraw.Draw(heart).ellipse((48, 60, 96, 100), f"#{BLOSSOM:06x}")
    for corners, color in (([(76, 32), (212, 32), (276, 112), (144, 276), (12, 112)], GOLD),
                           ([(76, 32), (212, 32), (192, 112), (96, 112)], CREAM),
                           ([(192, 112), (276, 112), (144, 276)], FUR)):
        ImageDraw.Draw(gem).polygon(corners, f"#{color:06x}")
    heart.reduce(8).save(ASSETS / "heart.png")
    gem.reduce(8).save(ASSETS / "gem.png")


def sounds() -> None:
    bell = partial(synth.tone, shape=synth.sine, decay=5, volume=0.3)
    flute = partial(synth.tone, shape=synth.triangle, decay=2, vibrato=0.12, attack=0.02, volume=0.22)
    melody = ("A4 - C5 F5 - E5 C5 - | D5 - F5 A5 - G5 F5 - | D5 - Bb4 D5 F5 - D5 - | E5 - G5 - C5 - - . |"
              "A4 - C5 F5 - G5 A5 - | A5 G5 F5 D5 - F5 - . | Bb4 D5 F5 - E5 - G5 - | F5 - - - . . C5 Bb4")
    one, six, four, five = "F3 C4 A4 C4 ", "D3 A3 F4 A3 ", "Bb2 F3 D4 F3 ", "C3 G3 E4 G3 "
    harp = one * 2 + six * 2 + four * 2 + five * 2 + one * 2 + six * 2 + four + five + one * 2
    shaker = synth.beat(". . x . " * 16, 0.21, synth.noise(0.06, decay=50, volume=0.05))
    for name, sound in {
        "music": synth.mix(synth.echo(synth.tune(melody, 0.21, flute), 0.315), synth.tune(harp, 0.21, bell),
                           shaker),
        "jump": synth.tone("D4", 0.16, shape=synth.triangle, to="A5", decay=8),
        "gem": synth.join(bell("C6", 0.06), bell("F6", 0.06), bell("A6", 0.35, decay=10)),
        "hurt": synth.mix(synth.tone("A4", 0.3, shape=synth.saw, to="A2", decay=6),
                          synth.noise(0.1, decay=30)),
        "win": synth.tune("F5 A5 C6 F6 - C6 F6+A6+C6 - - - -", 0.1, bell),
        "lose": synth.tune("A4 - G4 - F4 - D4+D3 - - - -", 0.1, flute),
    }.items():
        synth.write_ogg(ASSETS / f"{name}.ogg", sound, 0)


def main() -> None:
    random.seed(3)
    blob = lathe([(0, 0, 0x102040), (0.5, 0, 0)], 14)
    start = Node("hero", at=(0, 0.05, 3.5))
    # The game copies this for each blob shadow. It faces along z, so that it can be aimed.
    shadow = Node("blob", turned(blob, X, 90), (0, -1, 0), material=glb.SHADE)
    glb.write(ASSETS / "level.glb", [sky(), *land(), *scenery(blob), *hazards(), *prizes(), start, shadow])
    glb.write(ASSETS / "fox.glb", [fox()])
    icons()
    sounds()


if __name__ == "__main__":
    main()
