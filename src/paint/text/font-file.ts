import type { Font, FontCollection } from 'fontkit';
import { type FontDescription, GLYPH_UNITS } from '../painter/canvas-platform.js';

/** Describes a font that fontkit has read, or the first font of a collection. */
export function describeFontFile(file: Font | FontCollection): FontDescription {
  const font = 'fonts' in file ? file.fonts[0] : file;
  const { familyName, ascent, descent, lineGap, unitsPerEm } = font;
  return {
    family: font.getName('preferredFamily', 'en') ?? familyName ?? '',
    weight: font['OS/2'].usWeightClass,
    style: font.italicAngle ? 'italic' : 'normal',
    ascent: ascent / unitsPerEm,
    descent: -descent / unitsPerEm,
    lineGap: lineGap / unitsPerEm,
    hasLetter: (codePoint) => font.hasGlyphForCodePoint(codePoint),
    glyphsOf(line) {
      const { glyphs, positions } = font.layout(line);
      let pen = 0;
      const paths = glyphs.map(({ path }, i) => {
        const { xOffset, yOffset, xAdvance } = positions[i];
        const placed = path.translate(pen + xOffset, yOffset).scale(GLYPH_UNITS / unitsPerEm);
        pen += xAdvance;
        return placed.toSVG();
      });
      return { paths, width: (pen * GLYPH_UNITS) / unitsPerEm };
    },
  };
}
