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
import {
  CLEAR,
  faded,
  LARGEST_SIDE,
  type BrushPaint,
  type BrushTarget,
  type PlacedMesh,
} from '../../paint/textures/mapping.js';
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
/** Labels that are narrowed by the same number of these steps share their glyph masks. */
const FIT_STEPS = 64;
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
    this.lines = ASCII.test(text) ? [text] : text.split(LINE_BREAK);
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
  override paintOn({ placed, uvBounds }: BrushTarget): BrushPaint {
    const sprite = this.spriteFor(placed, uvBounds);
    return sprite ? { tint: faded(this.opacity), sprite } : CLEAR;
  }

  paint(page: Pixels & Texels, box: PixelBox, scaleX: number): void {
    const { foreground, background, borderBrush, typeface, fontSize, padding, border } = this.style;
    const scaleY = (box.bottom - box.top) / this.size.height;
    if (background ?? borderBrush) this.paintBackground(page, box, scaleX, scaleY);
    const color = tintOf(foreground).reduceRight((word, part) => (word << 8) | Math.round(255 * part), 0);
    const [left, top] = [border.left + padding.left, border.top + padding.top];
    const baseline = top + toLayoutSteps(typeface.baseline * fontSize);
    // Letters that would reach outside the label, such as a j at its start, are moved and narrowed until they fit.
    const { left: x, top: y, right, bottom } = this.boxWithInk(left, baseline);
    const fitX = Math.floor((FIT_STEPS * this.size.width) / (right - x)) / FIT_STEPS;
    const fitY = Math.floor((FIT_STEPS * this.size.height) / (bottom - y)) / FIT_STEPS;
    const strike = strikeOf(typeface, fontSize * scaleX * fitX, fontSize * scaleY * fitY);
    for (let row = 0; row < this.lines.length; row++) {
      // As in WPF, a baseline lies between two rows of texels, which keeps the letters sharp.
      const down = Math.round((baseline + row * this.lineHeight - y) * scaleY * fitY);
      strike.paintLine(
        page,
        box,
        this.lines[row],
        box.left + (left - x) * scaleX * fitX,
        box.top + down,
        color,
      );
    }
  }

  /** The edges of the label's box, widened to the ink that lies more than half a unit outside it. */
  private boxWithInk(start: number, firstBaseline: number): PixelBox {
    const { typeface, fontSize } = this.style;
    const box = { left: 0, top: 0, right: this.size.width, bottom: this.size.height };
    this.lines.forEach((line, row) => {
      // Measuring a whole line's ink is slow, and ASCII can overhang only at the line's ends.
      const isAscii = ASCII.test(line);
      const last = isAscii ? line.slice(-1) : line;
      const ink = inkOf(typeface, isAscii ? line.charAt(0) : line);
      const after = inkOf(typeface, last)[2] - widthOf(typeface, last);
      const baseline = firstBaseline + row * this.lineHeight;
      box.left = Math.min(box.left, start - ink[0] * fontSize + 0.5);
      box.top = Math.min(box.top, baseline - ink[1] * fontSize + 0.5);
      box.right = Math.max(box.right, start + this.widths[row] + after * fontSize - 0.5);
      box.bottom = Math.max(box.bottom, baseline + ink[3] * fontSize - 0.5);
    });
    return box;
  }

  /** Paints the background and the border, and repeats their edges over the gutter. */
  private paintBackground(page: Pixels & Texels, box: PixelBox, scaleX: number, scaleY: number): void {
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
    if (!sides || !(size.width * size.height > 0 && uvBox.width > 0 && uvBox.height > 0)) return undefined;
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
  // A bit stays set if every corner is beyond that side of the clip.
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
