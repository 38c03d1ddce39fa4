import { createRequire } from 'node:module';
import type sharp from 'sharp';

/** Loaded on first use, and by `require`, which takes half the time that `import` does. */
export function loadSharp(): typeof sharp {
  return createRequire(import.meta.url)('sharp') as typeof sharp;
}
