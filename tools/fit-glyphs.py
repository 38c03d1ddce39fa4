#!/usr/bin/python3
"""Writes fonts/fitted/: the bundled fonts' letters as FreeType fits them to the pixel grid.

    apt-get install python3-freetype fonts-liberation2
    tools/fit-glyphs.py /usr/share/fonts/truetype/liberation2

src/ui/text/fitted-outlines.ts reads the files, and describes them.
"""
import gzip
import struct
import sys
import unicodedata
from pathlib import Path

import freetype

FONTS = Path(__file__).parent.parent / "fonts"
SIZES = [*range(8, 17), 18, 20, 22, 24]  # FITTED_SIZES in the reader
UNITS_PER_EM = 2048
ON_CURVE, ENDS_CONTOUR = 1, 2

# The fonts' licence keeps their names from altered copies.
NEW_NAMES = {"selawik": "ui", "arimo": "sans", "tinos": "serif", "cousine": "mono"}
LIBERATION_STYLES = {"400-normal": "Regular", "400-italic": "Italic", "700-normal": "Bold", "700-italic": "BoldItalic"}


def hinted_source(bundled, liberation):
    """Liberation has the letters of Arimo, Tinos and Cousine, with the hints that their web editions have lost."""
    family, *_, weight, style = bundled.stem.split("-")
    if family == "selawik":
        return bundled
    return liberation / f"Liberation{NEW_NAMES[family].title()}-{LIBERATION_STYLES[f'{weight}-{style}']}.ttf"


def coordinates_of(outline):
    return [point[axis] for axis in (0, 1) for point in outline.points]


def fitted_coordinates(face, letter, size):
    face.set_pixel_sizes(0, size)
    face.load_char(letter, freetype.FT_LOAD_NO_BITMAP)
    return coordinates_of(face.glyph.outline)


def shift_of(unfitted, fitted, size):
    shift = fitted - (unfitted * size * 64 + UNITS_PER_EM // 2) // UNITS_PER_EM
    return max(-128, min(shift, 127))


def bytes_of(face, letter):
    face.load_char(letter, freetype.FT_LOAD_NO_SCALE)
    outline = face.glyph.outline
    flags = [tag & ON_CURVE | ENDS_CONTOUR * (i in outline.contours) for i, tag in enumerate(outline.tags)]
    unfitted = coordinates_of(outline)
    fitted = [fitted_coordinates(face, letter, size) for size in SIZES]
    shifts = [shift_of(at, moved[i], size) for i, at in enumerate(unfitted) for size, moved in zip(SIZES, fitted)]
    layout = f"<HH{len(flags)}B{len(unfitted)}h{len(shifts)}b"
    return struct.pack(layout, ord(letter), len(flags), *flags, *unfitted, *shifts)


def stands_alone(letter):
    """Marks and control codes need shaping, which is left to the canvas."""
    return unicodedata.category(letter)[0] not in "MC" and ord(letter) < 0x10000


def write_fitted(bundled, liberation):
    face = freetype.Face(str(hinted_source(bundled, liberation)))
    assert face.units_per_EM == UNITS_PER_EM
    letters = [chr(code) for code, _ in freetype.Face(str(bundled)).get_chars() if face.get_char_index(code)]
    glyphs = b"".join(bytes_of(face, letter) for letter in filter(stands_alone, letters))
    family, rest = bundled.stem.split("-", 1)
    packed = gzip.compress(glyphs, mtime=0)
    (FONTS / "fitted" / f"{NEW_NAMES[family]}-{rest}.bin").write_bytes(packed)


if len(sys.argv) != 2:
    sys.exit(__doc__)
for font in [*FONTS.glob("*.ttf"), *FONTS.glob("*.woff2")]:
    write_fitted(font, Path(sys.argv[1]))
