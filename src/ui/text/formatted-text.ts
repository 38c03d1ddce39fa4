import { Matrix, Point, type PointLike } from '../../math/index.js';
import { MatrixTransform } from '../../paint/brushes/transforms.js';
import { type Geometry, GeometryGroup, StreamGeometry } from '../../paint/drawing/geometry.js';
import { GLYPH_UNITS } from '../../paint/painter/canvas-platform.js';
import { fontWeight } from '../../paint/text/font-weight.js';
import { fontRunsOf, typefaceOf } from '../../paint/text/fonts.js';

/** A font family and weight, for FormattedText. The style and the stretch do not change the outlines. */
export class Typeface {
  constructor(
    readonly fontFamily: string | { toString(): string },
    readonly style = 'Normal',
    readonly weight: number | string = 'Normal',
    readonly stretch = 'Normal',
  ) {}
}

/** Text in one font, which can be measured and turned into outlines. Lines end only at line breaks. */
export class FormattedText {
  /** As in WPF, centred text is centred on the origin, and right-aligned text ends there. */
  textAlignment: 'Left' | 'Center' | 'Right' | 'Justify' = 'Left';
  /** The size of the text, and the distance from its top to the first baseline. */
  readonly width: number;
  readonly height: number;
  readonly baseline: number;
  private readonly scale: number;
  /** Each line's width, and each of its glyphs with the x of the glyph's run, in glyph units. */
  private readonly lines: { width: number; glyphs: { path: string; x: number }[] }[];

  /** Takes WPF's arguments. The culture, the direction, the brush and the pixel density have no effect. */
  constructor(
    text: string,
    culture: unknown,
    flowDirection: string,
    typeface: Typeface,
    emSize: number,
    ...rest: unknown[]
  );
  constructor(
    readonly text: string,
    _culture: unknown,
    _flowDirection: string,
    typeface: Typeface,
    emSize: number,
  ) {
    const weight = fontWeight.from(typeface.weight);
    const names = typeface.fontFamily.toString();
    const { baseline, lineSpacing } = typefaceOf(names, weight, false);
    const family =
      names.split(',').find((name) => !typefaceOf(name, weight, false).isSubstitute) ?? 'Segoe UI';
    this.lines = text.split(/\r\n?|\n/).map((line) => {
      const glyphs = [];
      let x = 0;
      for (const run of fontRunsOf(line, family, weight)) {
        const { paths, width } = run.font.glyphsOf(run.text);
        for (const path of paths) glyphs.push({ path, x });
        x += width;
      }
      return { width: x, glyphs };
    });
    this.scale = emSize / GLYPH_UNITS;
    this.width = this.lines.reduce((most, { width }) => Math.max(most, width), 0) * this.scale;
    this.height = this.lines.length * lineSpacing * emSize;
    this.baseline = baseline * emSize;
  }

  /** The outlines of the letters, with the top of the first line at `origin`. */
  buildGeometry(origin: PointLike): Geometry {
    const { x: left, y: top } = Point.from(origin);
    const { scale, lines } = this;
    const shift = { Left: 0, Justify: 0, Center: 0.5, Right: 1 }[this.textAlignment];
    const group = new GeometryGroup({ fillRule: 'Nonzero' });
    for (const [row, { width, glyphs }] of lines.entries()) {
      const y = top + this.baseline + (row * this.height) / lines.length;
      for (const { path, x } of glyphs) {
        const glyph = StreamGeometry.parse(path);
        glyph.transform = new MatrixTransform(
          new Matrix(scale, 0, 0, -scale, left + (x - shift * width) * scale, y),
        );
        group.children.add(glyph);
      }
    }
    return group;
  }
}
