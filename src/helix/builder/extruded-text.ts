import { filledPolygons, outlineContains, polylineOutline } from '../../paint/drawing/outline.js';
import { outlineOfCommands, parsePath } from '../../paint/drawing/path-syntax.js';
import { Point } from '../../math/index.js';
import { fontWeight } from '../../paint/text/font-weight.js';
import { GLYPH_UNITS } from '../../paint/painter/canvas-platform.js';
import { fontFor, fontRunsOf } from '../../paint/text/fonts.js';
import { addExtrusion, type ExtrusionOptions } from '../../mesh/extrusions.js';
import type { MeshData } from '../../mesh/mesh-data.js';
import { hasSize } from '../../mesh/parameters.js';
import type { Outline } from '../../mesh/polygon.js';
import { signedArea } from '../../mesh/profile.js';

/** Text that is extruded into solid letters. */
export interface TextMeshOptions extends Omit<ExtrusionOptions, keyof Outline | 'depth'> {
  /** The text runs along X from the origin, which is on the first line's baseline. */
  readonly text: string;
  /** In the scene's units. Default 1. */
  readonly fontSize?: number;
  /** The thickness of the letters. The default is a fifth of the font size, and 0 gives flat letters. */
  readonly depth?: number;
  /** A bundled family or one given to `addFont`. Default Segoe UI. */
  readonly fontFamily?: string;
  readonly fontWeight?: number | string;
}

/** The greatest distance between a curve and its line segments, as a fraction of the font size. */
const TOLERANCE = 0.001;

/**
 * Groups a glyph's rings into polygons. A ring that winds like the largest ring is an outer boundary. Any other ring
 * is a hole in the smallest outer boundary around it.
 */
function polygonsOf(rings: readonly Point[][]): Outline[] {
  const bySize = rings.toSorted((a, b) => Math.abs(signedArea(a)) - Math.abs(signedArea(b)));
  const isShell = (ring: Point[]): boolean => signedArea(ring) * signedArea(bySize[bySize.length - 1]) > 0;
  const polygons = bySize.filter(isShell).map((outline) => ({ outline, holes: [] as Point[][] }));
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
    polygons.find(({ outline }) => encloses(outline, hole))?.holes.push(hole);
  return polygons;
}

function ringsOf(path: string, place: (x: number, y: number) => Point): Point[][] {
  const outline = outlineOfCommands(parsePath(path).commands, 'Nonzero');
  return filledPolygons(outline, TOLERANCE * GLYPH_UNITS).map((flat) =>
    Array.from({ length: flat.length / 2 }, (_, i) => place(flat[2 * i], flat[2 * i + 1])),
  );
}

/** Adds extruded text. */
export function addText(data: MeshData, options: TextMeshOptions): void {
  const { text, fontSize = 1, depth = fontSize / 5, fontFamily = 'Segoe UI' } = options;
  if (!hasSize({ fontSize })) return;
  const weight = fontWeight.from(options.fontWeight ?? 'Normal');
  const { ascent, descent, lineGap } = fontFor(fontFamily, weight, ' ');
  const scale = fontSize / GLYPH_UNITS;
  for (const [row, line] of text.split(/\r\n?|\n/).entries()) {
    const baseline = row * fontSize * (ascent + descent + lineGap);
    let pen = 0;
    for (const run of fontRunsOf(line, fontFamily, weight)) {
      const { paths, width } = run.font.glyphsOf(run.text);
      const glyphs = paths.map((path) =>
        ringsOf(path, (x, y) => new Point((pen + x) * scale, y * scale - baseline)),
      );
      for (const polygon of glyphs.flatMap(polygonsOf)) addExtrusion(data, { ...options, ...polygon, depth });
      pen += width;
    }
  }
}
