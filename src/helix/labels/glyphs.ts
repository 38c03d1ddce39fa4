// Paints lines of text from cached glyph masks. A canvas takes several times as long to shape and draw each line.
import { getOrInsert } from '../../math/groups.js';
import { canvasPlatform } from '../../paint/painter/canvas-platform.js';
import type { PixelBox } from '../../paint/pixels.js';
import { CANVAS_SIZE, canvasText, type Typeface, useTypeface } from '../../paint/text/fonts.js';
import { inkOf, plainAdvancesOf } from '../../paint/text/measure.js';

/** A glyph's mask is drawn at this many offsets within a texel, so that letters keep their spacing. */
const PHASES = 4;
/** The masks of larger letters, in texels to the em, are not kept. */
const LARGEST_CACHED_EM = 64;

/** Premultiplied RGBA, as one number for each texel with alpha in the top byte. */
export interface Texels {
  readonly words: Int32Array;
  readonly width: number;
}

/** The coverage of some text, for each phase. `left` and `top` are measured from the start of its baseline. */
interface Mask {
  readonly left: number;
  readonly top: number;
  /** For each phase, the x, y and coverage, from 0 to 256, of every texel that has ink. */
  readonly inked: readonly Uint16Array[];
}

/** A typeface at one size, which font engines call a strike, with the masks of the letters that it has painted. */
class Strike {
  private readonly masks = new Map<number, Mask>();

  /** `emX` and `emY` are the width and height of an em in texels. */
  constructor(
    private readonly typeface: Typeface,
    private readonly emX: number,
    private readonly emY: number,
  ) {}

  /** Blends a line in a colour, packed like a texel, into the part of `target` that is within `clip`. */
  paintLine(target: Texels, clip: PixelBox, line: string, x: number, baseline: number, color: number): void {
    const advances =
      Math.max(this.emX, this.emY) <= LARGEST_CACHED_EM && plainAdvancesOf(this.typeface, line);
    if (!advances) {
      blendMask(target, clip, this.drawMask(line, 1), x, baseline, color);
      return;
    }
    for (let i = 0; i < line.length; x += advances[i++] * this.emX) {
      let mask = this.masks.get(line.charCodeAt(i));
      if (!mask) this.masks.set(line.charCodeAt(i), (mask = this.drawMask(line[i], PHASES)));
      blendMask(target, clip, mask, x, baseline, color);
    }
  }

  private drawMask(text: string, phases: number): Mask {
    const { typeface, emX, emY } = this;
    const [before, above, after, below] = inkOf(typeface, text);
    const [left, top] = [-Math.ceil(before * emX) - 1, -Math.ceil(above * emY) - 1];
    const [width, height] = [Math.ceil(after * emX) + 2 - left, Math.ceil(below * emY) + 1 - top];
    const surface = canvasPlatform().createSurface(width, height * phases);
    const { context } = surface;
    useTypeface(context, typeface.css);
    for (let phase = 0; phase < phases; phase++) {
      context.setTransform(
        emX / CANVAS_SIZE,
        0,
        0,
        emY / CANVAS_SIZE,
        phase / phases - left,
        phase * height - top,
      );
      context.fillText(canvasText(typeface, text), 0, 0);
    }
    const data = surface.read();
    const inked = Array.from({ length: phases }, (_, phase) => {
      const texels: number[] = [];
      for (let y = 0, at = 4 * phase * width * height + 3; y < height; y++)
        for (let x = 0; x < width; x++, at += 4) if (data[at]) texels.push(x, y, data[at] + (data[at] >> 7));
      return Uint16Array.from(texels);
    });
    return { left, top, inked };
  }
}

function blendMask(
  { words, width }: Texels,
  clip: PixelBox,
  { left, top, inked }: Mask,
  x: number,
  baseline: number,
  color: number,
): void {
  const steps = Math.round(x * inked.length);
  const texels = inked[steps & (inked.length - 1)];
  const start = Math.floor(steps / inked.length) + left;
  for (let i = 0; i < texels.length; i += 3) {
    const column = start + texels[i];
    const row = baseline + top + texels[i + 1];
    if (column < clip.left || column >= clip.right || row < clip.top || row >= clip.bottom) continue;
    const at = row * width + column;
    const ink = scaled(color, texels[i + 2]);
    words[at] = ink + scaled(words[at], 256 - (ink >>> 24));
  }
}

/** Multiplies the four bytes of a texel by a weight from 0 to 256, two at a time. */
function scaled(texel: number, weight: number): number {
  return (
    ((Math.imul(texel & 0xff00ff, weight) >>> 8) & 0xff00ff) |
    (Math.imul((texel >>> 8) & 0xff00ff, weight) & 0xff00ff00)
  );
}

const strikes = new WeakMap<
  Typeface,
  { readonly fontArrivals: number; readonly bySize: Map<number, Strike> }
>();
const MAX_STRIKES = 256;

/** The typeface at a size, which is rounded to a 64th of a texel. In a page, the arrival of a font outdates the masks. */
export function strikeOf(typeface: Typeface, emX: number, emY: number): Strike {
  const fontArrivals = canvasPlatform().requestFont?.(typeface.css, '') ?? 0;
  let known = strikes.get(typeface);
  if (known?.fontArrivals !== fontArrivals || known.bySize.size > MAX_STRIKES)
    strikes.set(typeface, (known = { fontArrivals, bySize: new Map() }));
  const [x, y] = [Math.round(64 * emX), Math.round(64 * emY)];
  return getOrInsert(known.bySize, x * 2 ** 24 + y, () => new Strike(typeface, x / 64, y / 64));
}
