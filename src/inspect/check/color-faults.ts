// Finds which factor of a surface's colour makes it black or transparent.
//
// A layer's colour is a product: brush, texture, vertex colours, light and the material's own colours. The layer is
// first drawn with every factor white, and then the factors are put back one at a time. A factor that makes the
// layer vanish is at fault. It stays out of the later drawings, so that a second fault is found too.
import { BLEND_ADD, WRITE_DEPTH } from '../../render/frame/layout.js';
import { hidesAll, type Factor, FACTORS, isHighlight, withoutFactors } from '../shading.js';
import type { LayerPass, Side, ViewportSnapshot } from '../snapshot.js';
import { withFaceNormals } from './light-reach.js';
import { countPixels, idPassOf, type TestRenderer } from './test-renderer.js';

/** A factor that, wherever its side is in view, leaves a layer black or transparent. */
export interface ColorFault {
  readonly side: Side;
  readonly pass: LayerPass;
  readonly factor: Factor;
  readonly result: 'black' | 'transparent';
  /** True for a fault of the light that goes away when the mesh is given the normals of its faces. */
  readonly isDueToNormals: boolean;
}

/** Each side takes several drawings, so only the largest are tested. */
const MAX_SIDES = 16;
/** A byte up to this cannot be told from 0. */
const DARKEST = 3;
/** A factor that divides the colour by this much is at fault, even if a later one takes away the rest. */
const MAX_DIMMING = 16;

/** The largest colour byte and the largest alpha that a pass draws on its own. */
async function peakOf(
  renderer: TestRenderer,
  pass: LayerPass,
  without: Iterable<Factor>,
): Promise<[number, number]> {
  const flags = (pass.flags & ~BLEND_ADD) | WRITE_DEPTH;
  const image = await renderer.draw([withoutFactors({ ...pass, flags }, without)], { multisampled: true });
  let [color, alpha] = [0, 0];
  for (const pixel of image) {
    if (pixel === 0) continue;
    color = Math.max(color, pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
    alpha = Math.max(alpha, pixel >>> 24);
  }
  return [color, alpha];
}

async function faultsOfLayer(renderer: TestRenderer, side: Side, pass: LayerPass): Promise<ColorFault[]> {
  const faults: ColorFault[] = [];
  const removed = new Set(FACTORS);
  let previous = await peakOf(renderer, pass, removed);
  if (previous[1] <= DARKEST) return faults;
  for (const factor of FACTORS) {
    removed.delete(factor);
    const peak = await peakOf(renderer, pass, removed);
    const [isBlack, isClear] = peak.map((level, i) => level <= Math.max(DARKEST, previous[i] / MAX_DIMMING));
    if (isBlack || isClear) {
      const isDueToNormals =
        factor === 'light' && (await peakOf(renderer, withFaceNormals(pass), removed))[0] > previous[0] / 4;
      faults.push({ side, pass, factor, result: isClear ? 'transparent' : 'black', isDueToNormals });
      removed.add(factor);
    } else previous = peak;
  }
  return faults;
}

/** The sides in view, nearest and largest first. Translucent sides are peeled off to find those behind them. */
export async function sidesInView(
  renderer: TestRenderer,
  { sides, painted }: ViewportSnapshot,
): Promise<Side[]> {
  const found = new Set<Side>();
  for (let left = painted; found.size < MAX_SIDES;) {
    const pixels = countPixels(await renderer.drawIds(left.map((side) => idPassOf(side))), sides);
    const nearest = left.filter(({ index }) => pixels[index] > 0);
    for (const side of nearest.sort((first, second) => pixels[second.index] - pixels[first.index]))
      found.add(side);
    const behind = left.filter(({ index, passes }) => pixels[index] === 0 || passes.some(hidesAll));
    if (behind.length === left.length) break;
    left = behind;
  }
  return [...found];
}

/** The faults of those sides that have no layer with any colour. */
export async function findColorFaults(renderer: TestRenderer, sides: readonly Side[]): Promise<ColorFault[]> {
  const faults: ColorFault[] = [];
  for (const side of sides.slice(0, MAX_SIDES)) {
    const uncovered = side.passes.slice(Math.max(0, side.passes.findLastIndex(hidesAll)));
    const layers: ColorFault[][] = [];
    for (const pass of uncovered)
      if (!isHighlight(pass)) layers.push(await faultsOfLayer(renderer, side, pass));
    if (layers.some(({ length }) => length === 0)) continue;
    // Black beneath an emissive layer is the usual way to give it depth, so the top layer is the one to blame.
    const isBlack = (layer: ColorFault[]) => layer.every(({ result }) => result === 'black');
    const glows = (layer: ColorFault[]) => layer[0].pass.flags & BLEND_ADD;
    const base = layers.find(isBlack);
    const isBacking = base?.length === 1 && base[0].factor === 'brush';
    faults.push(...((isBacking ? layers.findLast(glows) : undefined) ?? base ?? layers.at(0) ?? []));
  }
  return faults;
}
