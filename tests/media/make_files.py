"""Writes the images and fonts in tests/fuzz/seeds, which the media tests read too.

It needs Pillow and fontTools.
"""
import struct
import zlib
from itertools import groupby
from pathlib import Path

from fontTools.cffLib import SubrsIndex
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables import otTables
from PIL import Image

SEEDS = Path(__file__).resolve().parent.parent / "fuzz/seeds"

# Images. test_image_formats.c has the same picture.

WIDTH, HEIGHT = 47, 40
PALETTE = [(17 * i, 255 - 17 * i, 85 * (i % 4)) for i in range(16)]
ROWS = [[(x // 8 + y // 8 * 5 + (x * y if y >= 32 else 0)) % 16 for x in range(WIDTH)] for y in range(HEIGHT)]


def interlaced_png():
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4),
              (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    data = b"".join(b"\0" + b"".join(bytes([level, 9]) for i in row[x::across] for level in PALETTE[i])
                    for x, y, across, down in passes for row in ROWS[y::down])
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 16, 2, 0, 0, 1))
            + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))


def pack(indices, bits, unit):
    data = bytes(indices if bits == 8 else (16 * a + b for a, b in zip(indices[::2], indices[1::2] + [0])))
    return data + bytes(-len(data) % unit)


def run_lengths(bits):
    data = b""
    for row in reversed(ROWS):
        runs = [(len(list(run)), index) for index, run in groupby(row)]
        if len(runs) > 8:
            data += bytes([0, WIDTH]) + pack(row, bits, 2)
        else:
            data += b"".join(bytes([count]) + pack([index] * (8 // bits), bits, 1) for count, index in runs)
        data += b"\0\0"
    return data + b"\0\1"


def bmp(header, entry_size, data):
    header += b"".join(bytes([b, g, r, 0][:entry_size]) for r, g, b in PALETTE)
    return b"BM" + struct.pack("<III", 14 + len(header) + len(data), 0, 14 + len(header)) + header + data


def write_images(folder):
    indexed = Image.frombytes("P", (WIDTH, HEIGHT), bytes(sum(ROWS, [])))
    indexed.putpalette(sum(map(list, PALETTE), []))
    rgb, keyed = indexed.convert("RGB"), indexed.copy()
    keyed.info["transparency"] = 0
    rgba = keyed.convert("RGBA")
    grey = rgb.getchannel("R")
    best = {"quality": 98, "subsampling": 0}
    for name, image, options in [
            ("rgba.png", rgba, {}), ("palette.png", keyed, {"bits": 4}), ("grey.png", grey, {}),
            ("baseline.jpg", rgb, best), ("progressive.jpg", rgb, {**best, "progressive": True}),
            ("grey.jpg", grey, best), ("cmyk.jpg", rgb.convert("CMYK"), best),
            ("rgb.bmp", rgb, {}), ("palette.bmp", indexed, {}),
            ("rgba.tga", rgba, {}), ("runs.tga", rgb, {"rle": True}), ("palette.tga", indexed, {}),
            ("frames.gif", indexed, {"save_all": True, "append_images": [indexed.rotate(180)]})]:
        image.save(folder / name, **options)
    (folder / "interlaced.png").write_bytes(interlaced_png())
    for bits, compression in [(8, 1), (4, 2)]:
        header = struct.pack("<IiiHHIIIIII", 40, WIDTH, HEIGHT, 1, bits, compression, 0, 0, 0, 16, 0)
        (folder / f"runs{bits}.bmp").write_bytes(bmp(header, 4, run_lengths(bits)))
    (folder / "os2.bmp").write_bytes(bmp(struct.pack("<IHHHH", 12, WIDTH, HEIGHT, 1, 4), 3,
                                         b"".join(pack(row, 4, 4) for row in reversed(ROWS))))


# Fonts, of 1,000 units to the em. test_kerning.c has their kerning.

CHARACTERS = {**{each: each for each in "ABCDEFGHIJKLMNOP"}, "Ж": "Zhe", "\u0301": "acute", "😀": "smile"}
NAMES = [".notdef", *CHARACTERS.values()]

FEATURES = """
languagesystem DFLT dflt; languagesystem latn dflt; languagesystem cyrl dflt;
table GDEF { GlyphClassDef [A B C], [P], [acute], ; } GDEF;
lookup pairs { pos A B -10; pos A acute -99; pos A <3 0 -20 0> C <-4 0 0 0>; pos [B C] [D E] -30; } pairs;
lookup wrapped useExtension { pos A B -1; pos D A -40; } wrapped;
lookup singles { pos F <5 0 7 0>; pos G <0 0 9 0>; } singles;
lookup unligated { lookupflag IgnoreLigatures; pos P A -99; pos O A -50; } unligated;
lookup wide { pos [H I J K L M N] 60; } wide;
lookup tight { pos [H I J K L M N] <-70 0 0 0>; } tight;
lookup ahead { pos H' lookup wide A; pos H' lookup wide B C; } ahead;
lookup behind { pos A [I J]' lookup tight; } behind;
lookup within { pos K' lookup wide L' lookup tight; } within;
lookup classes { pos M' lookup wide A; } classes;
feature kern { lookup pairs; lookup wrapped; lookup singles; lookup unligated;
               lookup ahead; lookup behind; lookup within; lookup classes;
               script cyrl; pos Zhe A -80; } kern;
feature dist { pos A A -99; } dist;
feature liga { sub A B by C; } liga;
"""


def use_classes(font):
    """feaLib picks the smallest format of a context, which is never that by classes for so few rules."""
    lookup = font["GPOS"].table.LookupList.Lookup[9]
    table, rule, rules = otTables.ChainContextPos(), otTables.ChainPosClassRule(), otTables.ChainPosClassSet()
    table.Format, table.Coverage, record = 2, otTables.Coverage(), otTables.PosLookupRecord()
    table.Coverage.glyphs = ["M", "N"]
    for name, classes in [("Backtrack", {}), ("Input", {"M": 1, "N": 1}), ("LookAhead", {"A": 1, "B": 2})]:
        setattr(table, f"{name}ClassDef", otTables.ClassDef())
        getattr(table, f"{name}ClassDef").classDefs = classes
    record.SequenceIndex, record.LookupListIndex = 0, 4
    rule.Backtrack, rule.Input, rule.LookAhead, rule.PosLookupRecord = [], [], [1], [record]
    rules.ChainPosClassRule = [rule]
    table.ChainPosClassSet = [None, rules]
    lookup.SubTable = [table]


def truetype_glyphs():
    glyphs = {}
    for i, name in enumerate(NAMES):
        pen = TTGlyphPen(glyphs)
        if name == "B":  # With no point on the curve.
            pen.qCurveTo((0, 0), (0, 600), (500, 600), (500, 0), None)
            pen.closePath()
        elif name in "CDE":
            pen.addComponent("A", (1, 0, 0, 1, 0, -200))
            pen.addComponent("B", {"C": (0.5, 0, 0, 0.5, 20, 500), "D": (0.5, 0, 0, 0.25, 0, 500),
                                   "E": (0.25, 0.25, -0.25, 0.25, 300, 500)}[name])
        else:
            pen.moveTo((0, 0))
            pen.lineTo((0, 400 + 10 * i))
            pen.qCurveTo((300, 600), (500, 300), (400, 0))
            pen.closePath()
        glyphs[name] = pen.glyph()
    return glyphs


PROGRAMS = {
    "A": "0 20 hstemhm 0 20 hintmask @ 50 hmoveto -107 callsubr -107 callgsubr",
    "B": "100 vmoveto 90 60 40 80 20 60 -50 90 -30 70 50 40 50 flex 300 vlineto",
    "C": "0 hmoveto 90 60 80 70 70 60 90 hflex 400 vlineto -90 30 -60 80 -70 -70 -60 -40 -90 hflex1",
    "D": "0 hmoveto 90 10 60 80 70 0 70 0 60 -40 90 flex1 10 90 80 60 0 70 0 70 -40 60 90 flex1",
    "E": "0 hmoveto 30 100 50 50 100 hhcurveto 20 100 50 50 100 vvcurveto "
         "-200 50 -50 -20 -50 -50 -20 -90 rlinecurve",
    "F": "0.5 0 rmoveto 200 100 100 200 100 -50 50 -100 30 hvcurveto -50 0 -50 -50 0 -50 -30 -200 rcurveline",
}


def charstring(text):
    return T2CharString(program=[b"\xC0" if word == "@" else word if word.isalpha() or word[-2:] == "x1"
                                 else float(word) if "." in word else int(word) for word in text.split()])


def make_font(is_truetype=True, features=None, kern=None, characters=CHARACTERS):
    builder = FontBuilder(1000, isTTF=is_truetype)
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap({ord(character): name for character, name in characters.items()})
    if is_truetype:
        builder.setupGlyf(truetype_glyphs())
    else:
        programs = {name: charstring(PROGRAMS.get(name, "0 hmoveto 300 400 -200 hlineto") + " endchar")
                    for name in NAMES}
        builder.setupCFF("Test", {}, programs, {"BlueScale": 0.04})
        cff = builder.font["CFF "].cff
        cff.GlobalSubrs.append(charstring("100 -100 100 -200 vhcurveto return"))
        cff[0].Private.Subrs = SubrsIndex()
        cff[0].Private.Subrs.append(charstring("400 0 0 300 rlineto return"))
    builder.setupHorizontalMetrics({name: (600, 0) for name in NAMES})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    if features:
        builder.addOpenTypeFeatures(features)
    if features == FEATURES:
        use_classes(builder.font)
    if kern:
        builder.font["kern"] = DefaultTable("kern")
        builder.font["kern"].data = kern
    return builder.font


def words(*values):
    return struct.pack(f">{len(values)}H", *(value & 0xFFFF for value in values))


def write_fonts(folder):
    pairs = words(2, 12, 1, 0, 1, 2, -10, 2, 1, 25)
    classes = words(4, 14, 22, 30, 3, 2, 30, 34, 1, 2, 0, 2, 1, 2, 3, -4)
    kern = words(0, 3, 0, 26, 1) + pairs + words(0, 26, 0) + pairs + words(0, 38, 0x201) + classes
    first_plane = {character: name for character, name in CHARACTERS.items() if name != "smile"}
    make_font(features=FEATURES, kern=kern).save(folder / "gpos.ttf")
    make_font(features="feature dist { pos A A -99; } dist;", kern=kern, characters=first_plane).save(
        folder / "kern.ttf")
    make_font(is_truetype=False, features=FEATURES).save(folder / "cff.otf")
    collection = TTCollection()
    collection.fonts = [make_font(kern=words(1, 0, 0, 1, 0, 28, 0, 0) + pairs),
                        make_font(characters=first_plane)]
    collection.save(folder / "apple.ttc")


if __name__ == "__main__":
    write_images(SEEDS / "image")
    write_fonts(SEEDS / "font")
