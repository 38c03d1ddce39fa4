import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit, checkMemory } from '../../diagnostics/limits.js';
import { type Panorama, prefilter } from '../../render/environment/prefilter.js';
import type { PrefilteredEnvironment } from '../../render/frame/frame.js';
import { readRadiance } from './radiance.js';

const WAY_OUT = 'An environment is an equirectangular .hdr or .exr image, about twice as wide as it is high.';

/** Reads an .hdr or .exr file, whatever its name, and prefilters it. */
export async function readEnvironment(
  bytes: Uint8Array,
  name: string,
  limits: Limits,
): Promise<PrefilteredEnvironment> {
  try {
    const panorama = await openPanorama(bytes);
    const { width, height } = panorama;
    if (!(width > 0 && height > 0)) throw new InputError('it has no pixels');
    checkFileLimit(limits, 'pictureSide', Math.max(width, height), 'it');
    // A pixel of floats takes the memory of four ordinary pixels.
    checkFileLimit(limits, 'pixels', 4 * width * height, 'it');
    checkMemory(limits, 2 * bytes.length + 16 * width * height, 'it');
    return prefilter(panorama);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`cannot use ${name} as an environment: ${error.reason}`, {
      wayOut: error.wayOut ?? WAY_OUT,
    });
  }
}

async function openPanorama(bytes: Uint8Array): Promise<Panorama> {
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature.startsWith('#?')) return readRadiance(bytes);
  if (signature === 'v/1\x01') return (await import('./exr.js')).readExr(bytes);
  throw new InputError(bytes.length ? 'it is neither a Radiance nor an OpenEXR image' : 'it is empty');
}
