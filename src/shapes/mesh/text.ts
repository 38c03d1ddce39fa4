import { filledPolygons, outlineContains, polylineOutline } from '../../brushes/drawing/outline.js';
import { outlineOfCommands, parsePath } from '../../brushes/drawing/path-syntax.js';
import { Point } from '../../math/index.js';
import { fontWeight } from '../../ui/core/font-properties.js';
import { GLYPH_UNITS } from '../../ui/painter/canvas-platform.js';
import { fontFor } from '../../ui/text/fonts.js';
import { addExtrusion, type ExtrusionOptions } from './extrusions.js';
import type { MeshData } from './mesh-data.js';
import { hasSize } from './parameters.js';
import type { Outline } from './polygon.js';
import { signedArea } from './profile.js';

export interface TextOptions extends Omit<ExtrusionOptions, keyof Outline | 'depth'> {
  /** It reads along X from the origin, which is on the first line's baseline. */
  readonly text: string;
  /** In the scene's units. Default 1. */
  readonly fontSize?: number;
  /** Default a fifth of the font size; 0 gives flat letters. */
  readonly depth?: number;
  /** A bundled family or one given to `addFont`. Default Segoe UI. */
  readonly fontFamily?: string;
  readonly fontWeight?: number | string;
}

/** How far a flattened curve may stray, as a share of the font size. */
const TOLERANCE = 0.001;

/** A glyph's shells wind as its largest ring does, and each hole belongs to the smallest shell around it. */
function piecesOf(rings: readonly Point[][]): Outline[] {
  const bySize = rings.toSorted((a, b) => Math.abs(signedArea(a)) - Math.abs(signedArea(b)));
  const isShell = (ring: Point[]): boolean => signedArea(ring) * signedArea(bySize[bySize.length - 1]) > 0;
  const pieces = bySize.filter(isShell).map((outline) => ({ outline, holes: [] as Point[][] }));
  const encloses = (shell: Point[], hole: Point[]): boolean =>
    Math.abs(signedArea(shell)) > Math.abs(signedArea(hole)) &&
    outlineContains(
      polylineOutline(
        shell.flatMap((point) => point.toArray()),
        true,
      ),
      hole[0],
    );
  for (const hole of bySize.filter((ring) => !isShell(ring)))
    pieces.find(({ outline }) => encloses(outline, hole))?.holes.push(hole);
  return pieces;
}

export function addText(data: MeshData, options: TextOptions): void {
  const { text, fontSize = 1, depth = fontSize / 5, fontFamily = 'Segoe UI' } = options;
  if (!hasSize({ fontSize })) return;
  const font = fontFor(fontFamily, fontWeight.from(options.fontWeight ?? 'Normal'), text);
  const scale = fontSize / GLYPH_UNITS;
  for (const [row, line] of text.split(/\r\n?|\n/).entries()) {
    const drop = row * fontSize * (font.ascent + font.descent + font.lineGap);
    for (const glyph of font.glyphsOf(line)) {
      const rings = filledPolygons(
        outlineOfCommands(parsePath(glyph).commands, 'Nonzero'),
        TOLERANCE * GLYPH_UNITS,
      ).map((flat) =>
        Array.from(
          { length: flat.length / 2 },
          (_, i) => new Point(flat[2 * i] * scale, flat[2 * i + 1] * scale - drop),
        ),
      );
      for (const piece of piecesOf(rings)) addExtrusion(data, { ...options, ...piece, depth });
    }
  }
}
