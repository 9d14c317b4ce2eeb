#!/usr/bin/env python3
"""Makes the pictures, sounds and level of storm, in assets/. It needs Pillow and oggenc."""
import json
import math
import random
import sys
from functools import partial
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageOps

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from synth import beat, echo, mix, muffle, noise, pulse, saw, sine, tone, triangle, tune  # noqa: E402
from synth import write_ogg, write_wav  # noqa: E402

ASSETS = Path(__file__).resolve().parent / "assets"
FINE = 6  # Pictures are drawn this much larger and then shrunk, which smooths their edges.

INK, STEEL, SLATE = "#120d26", "#3b3470", "#5c55a3"
GOLD, BRONZE, ROSE, ICE, CYAN, VIOLET = "#ffd37a", "#b9803c", "#ff4f8b", "#eefaff", "#4fdcff", "#a078ff"

WIDTH, HEIGHT = 1280, 720
SHIP, SHOT, BOSS, BULLET, EDGE = range(5)  # Collision groups, as in storm.c.

Point = tuple[float, float]
Entity = dict[str, object]


class Picture:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width * FINE, height * FINE))
        self.pen = ImageDraw.Draw(self.image)

    def polygon(self, points: list[Point], fill: str, edge: str | None = None) -> None:
        fine = [(x * FINE, y * FINE) for x, y in points]
        self.pen.polygon(fine, fill)
        if edge:
            self.pen.line(fine + fine[:2], edge, 2 * FINE, "curve")

    def symmetric(self, half: list[Point], fill: str, edge: str | None = None) -> None:
        """A polygon from its upper half, whose y counts from the middle of the picture."""
        middle = self.image.height / FINE / 2
        upper, lower = [(x, middle - y) for x, y in half], [(x, middle + y) for x, y in reversed(half)]
        self.polygon(upper + lower, fill, edge)

    def disc(self, x: float, y: float, radius: float, fill: str, edge: str | None = None) -> None:
        box = [(x - radius) * FINE, (y - radius) * FINE, (x + radius) * FINE, (y + radius) * FINE]
        self.pen.ellipse(box, fill, edge, 2 * FINE)

    def save(self, name: str) -> None:
        self.image.reduce(FINE).save(ASSETS / f"{name}.png", optimize=True)


def polar(middle: float, radius: float, turns: float) -> Point:
    return middle + radius * math.cos(turns * math.tau), middle + radius * math.sin(turns * math.tau)


def draw_ship() -> None:
    ship = Picture(44, 44)
    ship.symmetric([(10, 0), (2, 20), (12, 18), (27, 4)], CYAN, INK)
    ship.symmetric([(6, 0), (8, 6), (24, 7), (42, 0)], ICE, INK)
    ship.disc(22, 22, 5.5, ROSE, INK)  # The only part that can be hit.
    ship.image = ship.image.rotate(90)
    ship.save("ship")


def draw_bullets() -> None:
    bullet = Picture(8, 8)
    bullet.disc(4, 4, 3.4, "#ffffff")
    bullet.save("bullet")
    shot = Picture(8, 40)
    shot.polygon([(4, 0), (8, 8), (4, 40), (0, 8)], CYAN)
    shot.polygon([(4, 2), (6, 8), (4, 26), (2, 8)], ICE)
    shot.save("shot")


def draw_limbs() -> None:
    blade = Picture(112, 44)
    blade.symmetric([(2, 4), (78, 20), (110, 0)], STEEL, GOLD)
    blade.symmetric([(30, 0), (77, 12), (97, 0)], SLATE)
    blade.symmetric([(62, 0), (78, 5), (90, 0)], ROSE)
    blade.save("blade")
    arm = Picture(150, 30)
    arm.symmetric([(14, 6), (42, 13), (120, 8), (148, 3)], STEEL, BRONZE)
    arm.polygon([(44, 15), (80, 9), (78, 14), (122, 14), (74, 21), (76, 16)], GOLD)
    arm.disc(15, 15, 14, SLATE, GOLD)
    arm.disc(15, 15, 5, INK)
    arm.save("arm")


def draw_drum() -> None:
    drum = Picture(76, 76)
    drum.disc(38, 38, 37, STEEL, GOLD)
    drum.disc(38, 38, 27, INK, BRONZE)
    for stud in range(12):
        drum.disc(*polar(38, 31, stud / 12), 1.8, GOLD)
    for comma in range(3):  # The three commas of a thunder drum.
        for along in range(40):
            drum.disc(*polar(38, 12 + along / 4, comma / 3 - along / 110), 8.5 - along / 5, ROSE)
    drum.save("drum")


def draw_eye() -> None:
    crown = Picture(160, 160)
    crown.polygon([polar(80, 60 if i % 2 else 78, i / 32) for i in range(32)], BRONZE, GOLD)
    crown.save("crown")
    eye = Picture(112, 112)
    eye.disc(56, 56, 55, STEEL, GOLD)
    eye.disc(56, 56, 47, INK, SLATE)
    eye.symmetric([(12 + 88 * i / 24, 29 * math.sin(math.pi * i / 24)) for i in range(25)], ICE, GOLD)
    eye.disc(56, 58, 22, ROSE, INK)
    eye.polygon([(56, 40), (63, 58), (56, 76), (49, 58)], INK)
    eye.disc(47, 50, 3.5, ICE)
    eye.save("eye")


def draw_clouds() -> None:
    """Octaves of noise. They repeat every `side` pixels, so that the sky can scroll for ever."""
    side, dice = 256, random.Random(7)
    noise = Image.new("L", (side * 3, side * 3), 128)
    for cells, weight in (64, 0.5), (32, 0.5), (16, 0.5), (8, 0.5), (4, 0.45):
        tile = Image.frombytes("L", (cells, cells), dice.randbytes(cells * cells))
        octave = Image.new("L", (cells * 3, cells * 3))
        for place in range(9):
            octave.paste(tile, (place % 3 * cells, place // 3 * cells))
        noise = Image.blend(noise, octave.resize(noise.size, Image.Resampling.BICUBIC), weight)
    noise = ImageOps.autocontrast(noise.crop((side, side, side * 2, side * 3)))
    lit = ImageChops.subtract(noise, ImageChops.offset(noise, 0, 3), 0.4)
    sky = ImageOps.colorize(ImageChops.add(noise, lit, 1.2), "#06040f", "#33286a", "#110c2b")
    sky.save(ASSETS / "clouds.png", optimize=True)


def make_effects() -> None:
    write_wav(ASSETS / "shot.wav", tone(1400, 0.06, shape=pulse, to=500, decay=30))
    write_wav(ASSETS / "bloom.wav", mix(*(tone(note, 0.3, shape=sine, decay=12) for note in ("D5", "A5"))))
    thump = tone(150, 0.45, shape=sine, to=35, volume=0.6, decay=6)
    write_wav(ASSETS / "blast.wav", mix(thump, noise(0.45, pitch=5000, to=300, volume=0.5, decay=7)))
    rumble = muffle(noise(2.4, pitch=900, to=90, volume=1, decay=1.2, release=0.6), 500)
    write_ogg(ASSETS / "thunder.ogg", mix(rumble, noise(0.4, volume=0.6, decay=11)))


def make_music() -> None:
    """Eight bars on the in scale, over drums."""
    step = 0.1
    melody = tune("""D5 - - A4 D5 - Eb5 -   | D5 - Bb4 - A4 - - -   | G4 - - A4 Bb4 - D5 -
                     Eb5 - D5 Bb4 A4 - - -  | D5 - - Eb5 G5 - A5 -  | Bb5 - A5 - G5 - Eb5 -
                     D5 - Eb5 G5 Eb5 - Bb4 - | A4 - Bb4 A4 D5 - - -""",
                  2 * step, partial(tone, shape=pulse, vibrato=0.15, volume=0.17, decay=2.5))
    roots = "D D G Eb D G Eb D".split()
    bass = tune(" ".join(f"{root}2 . {root}2 {root}3 " * 4 for root in roots), step,
                partial(tone, shape=saw, volume=0.3, decay=8))
    taiko = beat("x . . x . . x . x . . . x . x x " * 8, step,
                 tone(130, 0.2, shape=triangle, to=45, volume=0.45, decay=14))
    rim = beat(". . x . " * 32, step, noise(0.05, volume=0.1, decay=60))
    write_ogg(ASSETS / "music.ogg", mix(echo(melody, 3 * step), muffle(bass, 900), taiko, rim))


def sprite(picture: str, **keys: object) -> Entity:
    return {"name": picture, "sprite": {"image": f"{picture}.png"}, "anchor": [0.5, 0.5], **keys}


def limb(name: str, distance: float, degrees: float, **keys: object) -> Entity:
    """It turns and stretches about its joint, and points along its +X from there."""
    return sprite(name, position=[distance, 0], degrees=degrees, anchor=[0.1, 0.5], pivot=[0, 0], **keys)


def box(x: float, y: float, width: float, height: float, fill: str, **keys: object) -> Entity:
    return {"position": [x, y], "size": [width, height], "graphic": {"fill": fill}, **keys}


def swing(what: str, to: object, seconds: float) -> Entity:
    """A tween to the value and back, for ever."""
    return {"what": what, "to": to, "duration": seconds, "easing": "in_out_sine", "yoyo": True,
            "repeats": "forever"}


def make_boss() -> Entity:
    """The user value of a part is its health."""
    disc: Entity = {"shape": "circle", "groups": [BOSS], "only": [SHIP, SHOT]}
    kite: Entity = {**disc, "shape": "polygon", "points": [[-9, 0], [67, -20], [99, 0], [67, 20]]}
    drum = sprite("drum", position=[140, 0], spin_degrees=75, tags=["part"], user=22, collider=disc,
                  tweens=[swing("scale", [1.2, 1.2], 0.2), {"every": 0.4, "event": "beat"}])
    forearm = limb("arm", 130, 70, tweens=[swing("degrees", 34.4, 1.4)], children=[drum])
    arm = limb("arm", 70, -32, tweens=[swing("degrees", -8.6, 2.1)], children=[forearm])
    blade = limb("blade", 50, -17, tags=["part"], user=7, collider=kite,
                 tweens=[swing("degrees", 17.2, 1.6), swing("scale", [1.35, 0.85], 0.8)])
    return {"name": "boss", "position": [WIDTH / 2, 190], "children": [
        {"children": [arm], "flip": [True, False]},
        {"children": [arm]},
        {"spin_degrees": 45, "children": [{"degrees": 45 * i, "children": [blade]} for i in range(8)]},
        sprite("crown", spin_degrees=-23, tweens=[{"every": 1.4, "event": "bloom"}]),
        sprite("eye", tags=["part"], user=200, collider=disc),
        {"name": "gun", "degrees": -8}]}


def make_ship() -> Entity:
    jet = {"blend": "add", "rate": 90, "life": [0.1, 0.2], "speed": [120, 220], "direction": [0, 1],
           "spread_degrees": 7, "size": [10, 1], "color": [CYAN, VIOLET]}
    return sprite("ship", position=[WIDTH / 2, 640], tweens=[{"every": 1 / 12, "event": "reload"}],
                  collider={"shape": "circle", "radius": 3, "groups": [SHIP]},
                  children=[{"position": [0, 14], "emitter": jet}])


def make_hud() -> Entity:
    lives = [sprite("ship", name="life", position=[32 + 36 * i, 20], scale=0.7) for i in range(3)]
    return box(0, 0, WIDTH, 40, "#06040fe0", hud={}, children=[
        {"name": "lives", "children": lives},
        box(340, 14, 600, 12, STEEL),
        box(340, 14, 600, 12, ROSE, name="health", pivot=[0, 0]),
        {"name": "counter", "position": [1030, 7], "tint": GOLD, "text": {"size": 80 / 3}}])


def make_level() -> None:
    edge = {"groups": [EDGE], "only": [BULLET], "static": True}
    walls = [(-100, y, WIDTH + 200, 94) for y in (-100, HEIGHT + 6)]
    walls += [(x, 0, 94, HEIGHT) for x in (-100, WIDTH + 6)]
    entities = [
        {"size": [WIDTH, HEIGHT], "camera2": {"size": [WIDTH, HEIGHT]}},
        sprite("clouds", position=[WIDTH / 2, 0], size=[WIDTH, 2 * WIDTH],
               tweens=[{"what": "y", "to": WIDTH, "duration": 14, "repeats": "forever"}]),
        *(box(*wall, INK, collider=edge) for wall in walls),  # Just out of sight, they end the bullets.
        {"name": "bullets"},
        make_boss(),
        make_ship(),
        make_hud(),
        # Bullets are never compared with each other, since their filter rules out their own kind.
        sprite("bullet", disabled=True, tags=["bullet"],
               collider={"shape": "circle", "groups": [BULLET], "only": [SHIP, EDGE]}),
        # A shot flies 50 units a step, so it would jump a blade if it were not swept.
        sprite("shot", disabled=True, size=[8, 90], velocity=[0, -3000],
               tweens=[{"after": 0.25, "destroys": True}],
               collider={"size": [6, 6], "groups": [SHOT], "only": [BOSS], "swept": True})]
    images = {path.name: {"smooth": True} for path in sorted(ASSETS.glob("*.png"))}
    scene = {"kaname": 1, "assets": {"images": images}, "entities": entities}
    (ASSETS / "level.json").write_text(json.dumps(scene) + "\n")


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    for make in draw_ship, draw_bullets, draw_limbs, draw_drum, draw_eye, draw_clouds:
        make()
    make_effects()
    make_music()
    make_level()


if __name__ == "__main__":
    main()
