#!/usr/bin/python3
"""Derives data/fonts/*.ttf from Noto. Needs Debian's fonts-noto-core, fonts-noto-cjk and python3-fonttools.

Each weight is one TrueType file, because PDFKit has no font fallback.
"""

import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.merge import Merger
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

NOTO = Path("/usr/share/fonts")
OUT = Path(__file__).parent.parent / "data" / "fonts"
SIMPLIFIED_FACE = 2
ASCENT, DESCENT = 960, 240
COPYRIGHT = "Derived from Noto Sans (Copyright Google) and Noto Sans CJK (Copyright Adobe). SIL Open Font License 1.1."


def spans(*pairs):
    return {code for first, last in pairs for code in range(first, last + 1)}


def encodable(codes, *encodings):
    """The characters that a national standard gives a code of their own."""
    return {code for code in codes if any(len(chr(code).encode(name, "ignore")) == 2 for name in encodings)}


ALPHABETS = spans((0x20, 0x24F), (0x259, 0x259), (0x2B0, 0x2DD), (0x370, 0x52F), (0x1E00, 0x1EFF), (0x2010, 0x203A),
                  (0x20A0, 0x20BF), (0x2116, 0x2122), (0x2212, 0x2212))
THAI = spans((0xE01, 0xE5B))
SIGNS_AND_KANA = spans((0x2103, 0x2103), (0x2160, 0x216B), (0x2190, 0x2194), (0x2248, 0x2248), (0x2460, 0x2473),
                       (0x25A0, 0x25CF), (0x2605, 0x2606), (0x2713, 0x2713), (0x3000, 0x30FF), (0xFF01, 0xFFE6))
HAN = spans((0x3400, 0x9FFF), (0xF900, 0xFAFF))
HANGUL = spans((0xAC00, 0xD7A3))
IDEOGRAPHS = {
    "Regular": encodable(HAN, "gb2312", "big5hkscs", "cp932") | HANGUL,
    # Bold is for headings. One that holds a rarer character is set in the regular weight.
    "Bold": encodable(HAN, "gb2312"),
}


def cut(path, codes):
    font = TTFont(path, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=["kern", "mark", "mkmk", "ccmp"]))
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    return font


def as_truetype(path, codes):
    source = TTFont(path, fontNumber=SIMPLIFIED_FACE)
    outlines = source.getGlyphSet()
    cmap = {code: name for code, name in source.getBestCmap().items() if code in codes}
    glyphs = {}
    for name in [".notdef", *sorted(set(cmap.values()))]:
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, max_err=3, reverse_direction=True))
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(cmap)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: source["hmtx"][name] for name in glyphs})
    builder.setupHorizontalHeader()
    builder.setupNameTable({})
    builder.setupOS2(version=4)
    builder.setupPost(keepGlyphNames=False)
    return builder.font


for weight, ideographs in IDEOGRAPHS.items():
    parts = [
        cut(NOTO / f"truetype/noto/NotoSans-{weight}.ttf", ALPHABETS),
        cut(NOTO / f"truetype/noto/NotoSansThai-{weight}.ttf", THAI),
        as_truetype(NOTO / f"opentype/noto/NotoSansCJK-{weight}.ttc", SIGNS_AND_KANA | ideographs),
    ]
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{index}.ttf" for index in range(len(parts))]
        for part, path in zip(parts, paths):
            part.save(path)
        font = Merger().merge(paths)
    builder = FontBuilder(font=font)
    builder.setupNameTable({"copyright": COPYRIGHT, "familyName": "Caravan Sans", "styleName": weight,
                            "fullName": f"Caravan Sans {weight}", "psName": f"CaravanSans-{weight}"})
    builder.setupPost(keepGlyphNames=False)
    font["hhea"].ascent, font["hhea"].descent, font["hhea"].lineGap = ASCENT, -DESCENT, 0
    font["OS/2"].sTypoAscender, font["OS/2"].sTypoDescender, font["OS/2"].sTypoLineGap = ASCENT, -DESCENT, 0
    OUT.mkdir(exist_ok=True)
    font.save(OUT / f"caravan-sans-{weight.lower()}.ttf")
    print(weight, len(font.getBestCmap()), "characters")
