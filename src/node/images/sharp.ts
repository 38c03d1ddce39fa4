import type sharp from 'sharp';
import { requireInstalled } from '../package-files.js';

/**
 * Loaded on first use, and by `require`, which takes half the time that `import` does. The command is built with
 * another version of this file; see tools/bundled-sharp.js.
 */
export function loadSharp(): typeof sharp {
  return requireInstalled('sharp') as typeof sharp;
}
