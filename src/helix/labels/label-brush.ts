// A label in solid colours, as a brush. It looks like a TextBlock in a Border, but has no elements to lay out, and is
// painted into an atlas at the size that it has on screen.
import { Rect, Size, type Thickness } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { Brush } from '../../paint/brushes/brush.js';
import { fillRectangle } from '../../paint/painter/layer.js';
import { rectOfBox } from '../../paint/painter/pixel-box.js';
import type { PixelBox, Pixels, Rgba } from '../../paint/pixels.js';
import type { Typeface } from '../../paint/text/fonts.js';
import { inkOf, widthOf } from '../../paint/text/measure.js';
import { CLEAR, faded, LARGEST_SIDE, type Mapper, type PlacedMesh } from '../../paint/textures/mapping.js';
import type { Changeable } from '../../properties/changeable.js';
import { declareClass } from '../../properties/index.js';
import { LINE_BREAK, toLayoutSteps } from '../../ui/text/words.js';
import { AtlasSprite, GUTTER, type SpriteSource } from './atlas.js';
import { strikeOf, type Texels } from './glyphs.js';

/** How a label looks. Its brushes are solid, and its lengths are in the units of its font's size. */
export interface SolidStyle {
  readonly foreground: Brush | null;
  readonly background: Brush | null;
  readonly borderBrush: Brush | null;
  /** Whole numbers. */
  readonly border: Thickness;
  readonly padding: Thickness;
  readonly typeface: Typeface;
  readonly fontSize: number;
}

const TRANSPARENT: Rgba = [0, 0, 0, 0];
const tintOf = (brush: Brush | null): Rgba => brush?.solidTint?.() ?? TRANSPARENT;
const ASCII = /^[ -~]*$/;

/** Fills the texture coordinates from 0,0 to 1,1 with a text, its background and its border. */
export class LabelBrush extends declareClass('LabelBrush', Brush, {}) implements SpriteSource {
  /** Rounded, as a layout would round it. */
  readonly size: Size;
  private readonly lines: readonly string[];
  private readonly widths: readonly number[];
  private readonly lineHeight: number;

  constructor(
    private readonly text: string,
    private readonly style: SolidStyle,
  ) {
    super();
    const { typeface, fontSize, padding, border } = style;
    this.lines = text.split(LINE_BREAK);
    this.widths = this.lines.map((line) => widthOf(typeface, line) * fontSize);
    this.lineHeight = toLayoutSteps(typeface.lineSpacing * fontSize);
    this.size = new Size(
      Math.round(this.widths.reduce((a, b) => Math.max(a, b)) + padding.horizontal) + border.horizontal,
      Math.round(this.lines.length * this.lineHeight + padding.vertical) + border.vertical,
    );
    for (const brush of this.held()) this.hold(brush, 'owns');
  }

  override held(): Changeable[] {
    const { foreground, background, borderBrush } = this.style;
    return [foreground, background, borderBrush].filter((brush) => brush !== null);
  }

  override clone(): this {
    return new LabelBrush(this.text, this.style) as this;
  }

  /** @internal */
  override createMapper(box: Rect): Mapper {
    return ({ placed }) => {
      const sprite = this.spriteFor(placed, box);
      return sprite ? { tint: faded(this.opacity), sprite } : CLEAR;
    };
  }

  paint(page: Pixels & Texels, box: PixelBox, scaleX: number): void {
    const { foreground, background, borderBrush, typeface, fontSize, padding, border } = this.style;
    const scaleY = (box.bottom - box.top) / this.size.height;
    if (background ?? borderBrush) this.paintPlate(page, box, scaleX, scaleY);
    const color = tintOf(foreground).reduceRight((word, part) => (word << 8) | Math.round(255 * part), 0);
    const [left, top] = [border.left + padding.left, border.top + padding.top];
    const baseline = top + toLayoutSteps(typeface.baseline * fontSize);
    // Letters that would reach outside the label, such as a j at its start, are moved and narrowed until they fit.
    const [x, y, right, bottom] = this.boxWithInk(left, baseline);
    const [fitX, fitY] = [this.size.width / (right - x), this.size.height / (bottom - y)].map(
      (fit) => Math.floor(64 * fit) / 64,
    );
    const strike = strikeOf(typeface, fontSize * scaleX * fitX, fontSize * scaleY * fitY);
    for (const [row, line] of this.lines.entries()) {
      // As in WPF, a baseline lies between two rows of texels, which keeps the letters sharp.
      const down = Math.round((baseline + row * this.lineHeight - y) * scaleY * fitY);
      strike.paintLine(page, box, line, box.left + (left - x) * scaleX * fitX, box.top + down, color);
    }
  }

  /** The edges of the label's box, widened to the ink that lies more than half a unit outside it. */
  private boxWithInk(left: number, firstBaseline: number): number[] {
    const { typeface, fontSize } = this.style;
    const edges = [0, 0, this.size.width, this.size.height];
    for (const [row, line] of this.lines.entries()) {
      if (!line) continue;
      // Measuring a whole line's ink is slow, and ASCII can overhang only at the line's ends.
      const [start, end] = ASCII.test(line) ? [line[0], line[line.length - 1]] : [line, line];
      const [before, above, , below] = inkOf(typeface, start);
      const after = inkOf(typeface, end)[2] - widthOf(typeface, end);
      const baseline = firstBaseline + row * this.lineHeight;
      edges[0] = Math.min(edges[0], left - before * fontSize + 0.5);
      edges[1] = Math.min(edges[1], baseline - above * fontSize + 0.5);
      edges[2] = Math.max(edges[2], left + this.widths[row] + after * fontSize - 0.5);
      edges[3] = Math.max(edges[3], baseline + below * fontSize - 0.5);
    }
    return edges;
  }

  /** Paints the background and the border, and repeats their edges over the gutter. */
  private paintPlate(page: Pixels & Texels, box: PixelBox, scaleX: number, scaleY: number): void {
    const { background, borderBrush, border } = this.style;
    const { left, top, right, bottom } = box;
    const outer = rectOfBox(box);
    const inner = Rect.fromEdges(
      left + border.left * scaleX,
      top + border.top * scaleY,
      right - border.right * scaleX,
      bottom - border.bottom * scaleY,
    );
    const layer = { ...page, left: 0, top: 0 };
    const fill = (rect: Rect, hole: Rect, color: Rgba) => {
      if (color[3] > 0) fillRectangle(layer, { kind: 'fill', box, rect, hole, color });
    };
    // Two fills that meet inside a texel would leave a translucent seam, so the background runs under an opaque border.
    fill(tintOf(borderBrush)[3] === 1 ? outer : inner, Rect.empty, tintOf(background));
    fill(outer, inner, tintOf(borderBrush));
    const texels = page.words;
    for (let row = top - GUTTER; row < bottom + GUTTER; row++) {
      const [at, from] = [row * page.width, clamp(row, top, bottom - 1) * page.width];
      if (at !== from) texels.copyWithin(at + left, from + left, from + right);
      texels.fill(texels[at + left], at + left - GUTTER, at + left);
      texels.fill(texels[at + right - 1], at + right, at + right + GUTTER);
    }
  }

  /** The label at the resolution that a quad in the plane z = 0 needs. Undefined if the quad is off screen. */
  private spriteFor(placed: PlacedMesh, uvBox: Rect): AtlasSprite | undefined {
    const { size, version } = this;
    const sides = sidesOnScreen(placed);
    if (!sides || !(size.width * size.height * uvBox.width * uvBox.height > 0)) return undefined;
    const [across, down] = [sides.width / uvBox.width, sides.height / uvBox.height];
    if (sides.isOnPixels && across <= LONGEST_SHARP_SIDE && down <= LARGEST_SIDE) {
      const width = Math.round(across);
      return new AtlasSprite(this, version, width, Math.round(down), width / size.width);
    }
    const scaleX = Math.min(oversampled(across / size.width), LARGEST_SIDE / size.width);
    const height = Math.min(Math.ceil(oversampled(down / size.height) * size.height), LARGEST_SIDE);
    return new AtlasSprite(this, version, Math.round(scaleX * size.width) || 1, height || 1, scaleX);
  }
}

/** A billboard up to this many pixels wide has a texel for each pixel. Every GPU has textures this wide. */
const LONGEST_SHARP_SIDE = 8000;

/**
 * Between 1.4 and 2 texels for each pixel, which bilinear filtering neither blurs nor aliases. The few steps let labels
 * share their glyph masks, and keep their texels while the camera moves a little.
 */
function oversampled(pixelsPerUnit: number): number {
  return 2 ** (Math.ceil(2 * Math.log2(pixelsPerUnit) + 1) / 2);
}

const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 0.01;

/** A label behind the camera can only cast a shadow, and gets this many pixels along each side. */
const UNSEEN_SIDE = 128;

/** The longer of each pair of a quad's opposite sides in pixels, and whether its corners lie on pixels' corners. */
function sidesOnScreen({
  bounds,
  toDevice: { elements: m },
  clip,
}: PlacedMesh): { width: number; height: number; isOnPixels: boolean } | undefined {
  const [xs, ys]: number[][] = [[], []];
  let [behind, sidesMissed] = [0, 15];
  for (let corner = 0; corner < 4; corner++) {
    const u = bounds.x + (corner & 1) * bounds.sizeX;
    const v = bounds.y + (corner >> 1) * bounds.sizeY;
    const x = u * m[0] + v * m[4] + m[12];
    const y = u * m[1] + v * m[5] + m[13];
    const w = u * m[3] + v * m[7] + m[15];
    sidesMissed &= clip
      ? +(x < clip.left * w) |
        (+(x > clip.right * w) << 1) |
        (+(y < clip.top * w) << 2) |
        (+(y > clip.bottom * w) << 3)
      : 0;
    if (!(w > 0)) behind++;
    xs.push(x / w);
    ys.push(y / w);
  }
  if (sidesMissed || (clip && behind === 4)) return undefined;
  if (behind > 0) {
    const side = behind === 4 ? UNSEEN_SIDE : LARGEST_SIDE;
    return { width: side, height: side, isOnPixels: false };
  }
  const distance = (from: number, to: number) =>
    Math.sqrt((xs[to] - xs[from]) ** 2 + (ys[to] - ys[from]) ** 2);
  const width = Math.max(distance(0, 1), distance(2, 3));
  const height = Math.max(distance(0, 2), distance(1, 3));
  const isOnPixels = Math.min(width, height) > 0.5 && [width, height, ...xs, ...ys].every(isWhole);
  return width * height > 0 ? { width, height, isOnPixels } : undefined;
}
