import type { Finding, Probe } from '../inspect/results.js';
import type { PointLike } from '../math/index.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import type { Renderable } from '../pipeline/renderable.js';
import { checkOptions, DRAW_OPTIONS } from '../pipeline/options.js';
import { withEnvironment } from './environment.js';
import { backendFor } from './render.js';
import { inLayoutUnits } from '../pipeline/print-size.js';

/**
 * The colour at a point of `render`'s picture, what is hit there, and why it has that colour.
 * @example console.log(describeProbe(await probe(scene, [400, 300])))
 */
export async function probe(source: Renderable, at: PointLike, options: DrawOptions = {}): Promise<Probe> {
  const [result] = await probeAll(source, [at], options);
  return result;
}

/** Like `probe` for several points, with the picture drawn once. */
export async function probeAll(
  source: Renderable,
  points: readonly PointLike[],
  options: DrawOptions = {},
): Promise<Probe[]> {
  const { probe } = await import('../inspect/index.js');
  return probe(
    source,
    points,
    await backendFor(checkOptions(options, DRAW_OPTIONS)),
    withEnvironment(inLayoutUnits(options)),
  );
}

/**
 * Finds the reasons why `render`'s picture may not be what was meant, most severe first. Each finding has a location, a
 * cause and a fix.
 * @example for (const finding of await check(scene)) console.log(describeFinding(finding))
 */
export async function check(source: Renderable, options: DrawOptions = {}): Promise<Finding[]> {
  const inspect = await import('../inspect/index.js');
  return inspect.check(
    source,
    await backendFor(checkOptions(options, DRAW_OPTIONS)),
    withEnvironment(inLayoutUnits(options)),
  );
}
