// Measures the shadows at a pixel by having the back end light a white surface there, with and without them.
import * as layout from '../../render/frame/layout.js';
import { type Pass, recordAt } from '../../render/frame/passes.js';
import type { Light } from '../../scene/index.js';
import { placeOf } from '../format.js';
import { NO_AMBIENT, plainPaint, repainted, unlimited, WHITE, withFields } from '../passes.js';
import type { PixelRenderer } from './pixel-renderer.js';
import type { Shading } from './types.js';

/** Each colour channel gets the light at another strength, so that some channel is bright but not saturated. */
const GAINS = [36, 6, 0.95];

/** The lights that shadows dim on a pass, whose mesh is a single triangle. `sources` are the Frame's lights. */
export async function traceShadows(
  renderer: PixelRenderer,
  pass: Pass,
  sources: readonly Light[],
): Promise<Shading['shadows']> {
  const white = [repainted(pass, plainPaint(WHITE, layout.SHADE_DIFFUSE))];
  const dimmed = [];
  for (const [index, source] of sources.entries()) {
    const record = recordAt(renderer.frame.lights, layout.LIGHT_SIZE, index);
    if (record[layout.LIGHT_SHADOW_COUNT] === 0) continue;
    const lights = withFields(unlimited(record), { [layout.LIGHT_COLOR]: GAINS });
    const alone = { lights, ambient: NO_AMBIENT, shading: 'pixel' } as const;
    const whole = await renderer.draw(white, { ...alone, shadows: undefined });
    const left = await renderer.draw(white, alone);
    // Alpha is the most that a channel can have in the samples that the triangle covers.
    const channel = whole.findIndex((level) => level < whole[3]);
    const share = Math.round((100 * left[channel]) / whole[channel]) / 100;
    if (share < 1) dimmed.push({ light: placeOf(source), share });
  }
  return dimmed;
}
