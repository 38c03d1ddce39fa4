import type { Frame } from './frame.js';
import * as layout from './layout.js';
import { derivedFlags } from './opacity.js';

/** A Frame's passes as a back end draws them. */
export interface DrawOrder {
  /** Pass records in the order of drawing, with the flags that `derivedFlags` adds. */
  readonly passes: Int32Array;
  /** The passes from this index on are blended far to near at each sample. Earlier passes are drawn in order. */
  readonly firstSorted: number;
}

/** The parts of a Frame that its order depends on. A Frame in which things have only moved shares them all. */
const INPUTS = ['paints', 'maps', 'meshes', 'textures', 'transparency', 'shading'] as const;
const orders = new WeakMap<Int32Array, { inputs: unknown[]; order: DrawOrder }>();

/** Decides which passes are opaque and in what order they are drawn. */
export function drawOrderOf(frame: Frame): DrawOrder {
  const inputs = INPUTS.map((name) => frame[name]);
  const known = orders.get(frame.passes);
  if (known?.inputs.every((input, index) => input === inputs[index])) return known.order;
  const passes = withDerivedFlags(frame);
  const order =
    frame.transparency === 'correct'
      ? solidsFirst(passes)
      : { passes, firstSorted: passes.length / layout.PASS_SIZE };
  orders.set(frame.passes, { inputs, order });
  return order;
}

/** Whether two passes are layers of one material, and so cover the same samples at the same depths. */
export function onSameSurface(passes: Int32Array, first: number, second: number): boolean {
  const differences = (field: number) =>
    passes[first * layout.PASS_SIZE + field] ^ passes[second * layout.PASS_SIZE + field];
  const sides = differences(layout.PASS_FLAGS) & layout.KEEP_CLOCKWISE;
  return !(differences(layout.PASS_MESH) | differences(layout.PASS_MATRIX) | sides);
}

function withDerivedFlags(frame: Frame): Int32Array {
  const { passes, meshes } = frame;
  const flagged = passes.slice();
  for (let at = 0; at < passes.length; at += layout.PASS_SIZE) {
    const paint = passes[at + layout.PASS_PAINT] * layout.PAINT_SIZE;
    const mesh = meshes[passes[at + layout.PASS_MESH]];
    flagged[at + layout.PASS_FLAGS] |= derivedFlags(passes[at + layout.PASS_FLAGS], mesh, frame, paint);
    if (frame.shading && takesPixelLight(frame.paints, paint) && mesh.primitive === 'triangles')
      flagged[at + layout.PASS_FLAGS] |=
        layout.LIT_PER_PIXEL | (frame.shading === 'pixel' ? 0 : layout.KEEPS_VERTEX_LIGHT);
  }
  return flagged;
}

/** A vertex has room for its position and normal beside one map's coordinates, and a brush needs no more. */
function takesPixelLight(paints: Float32Array, at: number): boolean {
  return (
    paints[at + layout.PAINT_SHADING] <= layout.SHADE_SPECULAR && paints[at + layout.PAINT_MAP_COUNT] <= 1
  );
}

/**
 * Orders passes for correct transparency. Solid passes come first. A material's layers on top of a solid layer
 * come next, and need no sorting because nothing shows from behind them. The translucent passes come last.
 * Layers beneath a solid layer are left out, since they would otherwise be drawn over it.
 */
function solidsFirst(passes: Int32Array): DrawOrder {
  const solid: number[] = [];
  const onSolid: number[] = [];
  const translucent: number[] = [];
  for (let pass = 0; pass < passes.length / layout.PASS_SIZE; pass++) {
    if ((passes[pass * layout.PASS_SIZE + layout.PASS_FLAGS] & layout.SOLID) === layout.SOLID) {
      for (const list of [onSolid, translucent]) {
        for (let layer = pass - 1; list.at(-1) === layer && onSameSurface(passes, layer, pass); layer--)
          list.pop();
      }
      solid.push(pass);
    } else {
      const isOnSolid = pass > 0 && translucent.at(-1) !== pass - 1 && onSameSurface(passes, pass - 1, pass);
      (isOnSolid ? onSolid : translucent).push(pass);
    }
  }
  const order = solid.concat(onSolid, translucent);
  return {
    passes: new Int32Array(order.length * layout.PASS_SIZE).map(
      (_, word) =>
        passes[order[Math.floor(word / layout.PASS_SIZE)] * layout.PASS_SIZE + (word % layout.PASS_SIZE)],
    ),
    firstSorted: solid.length + onSolid.length,
  };
}
