import { filledPolygons, outlineContains, polylineOutline } from '../paint/drawing/outline.js';
import { outlineOfCommands, parsePath } from '../paint/drawing/path-syntax.js';
import { Point } from '../math/index.js';
import { fontWeight } from '../paint/text/font-weight.js';
import { type FontDescription, GLYPH_UNITS } from '../paint/painter/canvas-platform.js';
import { fontFor } from '../paint/text/fonts.js';
import { addExtrusion, type ExtrusionOptions } from '../mesh/extrusions.js';
import type { MeshData } from '../mesh/mesh-data.js';
import { hasSize } from '../mesh/parameters.js';
import type { Outline } from '../mesh/polygon.js';
import { signedArea } from '../mesh/profile.js';

export interface TextMeshOptions extends Omit<ExtrusionOptions, keyof Outline | 'depth'> {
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

/** A line's stretches of letters that come from one font. */
function runsOf(line: string, family: string, weight: number): { font: FontDescription; text: string }[] {
  const runs: { font: FontDescription; text: string }[] = [];
  for (const letter of line) {
    const font = fontFor(family, weight, letter);
    if (runs.at(-1)?.font === font) runs[runs.length - 1].text += letter;
    else runs.push({ font, text: letter });
  }
  return runs;
}

function ringsOf(path: string, place: (x: number, y: number) => Point): Point[][] {
  const outline = outlineOfCommands(parsePath(path).commands, 'Nonzero');
  return filledPolygons(outline, TOLERANCE * GLYPH_UNITS).map((flat) =>
    Array.from({ length: flat.length / 2 }, (_, i) => place(flat[2 * i], flat[2 * i + 1])),
  );
}

export function addText(data: MeshData, options: TextMeshOptions): void {
  const { text, fontSize = 1, depth = fontSize / 5, fontFamily = 'Segoe UI' } = options;
  if (!hasSize({ fontSize })) return;
  const weight = fontWeight.from(options.fontWeight ?? 'Normal');
  const { ascent, descent, lineGap } = fontFor(fontFamily, weight, ' ');
  const scale = fontSize / GLYPH_UNITS;
  for (const [row, line] of text.split(/\r\n?|\n/).entries()) {
    const drop = row * fontSize * (ascent + descent + lineGap);
    let pen = 0;
    for (const run of runsOf(line, fontFamily, weight)) {
      const { paths, width } = run.font.glyphsOf(run.text);
      const glyphs = paths.map((path) =>
        ringsOf(path, (x, y) => new Point((pen + x) * scale, y * scale - drop)),
      );
      for (const piece of glyphs.flatMap(piecesOf)) addExtrusion(data, { ...options, ...piece, depth });
      pen += width;
    }
  }
}
