import { KEEP_CLOCKWISE, PASS_FLAGS, PASS_MATRIX, PASS_MESH, PASS_SIZE } from './layout.js';

/** Whether two passes are layers of one material, and so cover the same samples at the same depths. */
export function onSameSurface(passes: Int32Array, first: number, second: number): boolean {
  const differences = (field: number) =>
    passes[first * PASS_SIZE + field] ^ passes[second * PASS_SIZE + field];
  return !(differences(PASS_MESH) | differences(PASS_MATRIX) | (differences(PASS_FLAGS) & KEEP_CLOCKWISE));
}

/**
 * Orders passes for correct transparency: the solid ones, then the others. A material's layers beneath a
 * solid one are left out, since they would now be drawn over it. Those on top of one need no sorting, since
 * nothing shows from behind them, so they count as solid too.
 */
export function solidsFirst(
  passes: Int32Array,
  isSolid: (pass: number) => boolean,
): { passes: Int32Array; solidCount: number } {
  const solid: number[] = [];
  const coats: number[] = [];
  const others: number[] = [];
  for (let pass = 0; pass < passes.length / PASS_SIZE; pass++) {
    if (isSolid(pass)) {
      for (const list of [coats, others]) {
        for (let layer = pass - 1; list.at(-1) === layer && onSameSurface(passes, layer, pass); layer--)
          list.pop();
      }
      solid.push(pass);
    } else {
      const isOnSolid = pass > 0 && others.at(-1) !== pass - 1 && onSameSurface(passes, pass - 1, pass);
      (isOnSolid ? coats : others).push(pass);
    }
  }
  const order = solid.concat(coats, others);
  return {
    passes: new Int32Array(order.length * PASS_SIZE).map(
      (_, word) => passes[order[Math.floor(word / PASS_SIZE)] * PASS_SIZE + (word % PASS_SIZE)],
    ),
    solidCount: solid.length + coats.length,
  };
}
