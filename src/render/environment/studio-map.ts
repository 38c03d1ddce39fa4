import { compiled, ranges, sizes } from './studio/compiled.js';
import { createMap, levelsOf } from './levels.js';
import type { PrefilteredEnvironment } from '../frame/frame.js';

/** The build stores one byte for each texel: the logarithm of a grey, within its level's range. */
function unpack(): PrefilteredEnvironment {
  const map = createMap(sizes);
  const bytes = atob(compiled);
  let next = 0;
  levelsOf(map).forEach((texels, level) => {
    const [darkest, brightest] = ranges[level];
    const greys = new Float32Array(256).map((_, byte) => darkest * (brightest / darkest) ** (byte / 255));
    for (let at = 0; at < texels.length; at += 4)
      texels[at] = texels[at + 1] = texels[at + 2] = greys[bytes.charCodeAt(next++)];
  });
  return map;
}

/** The default environment. tools/build-studio-environment.js describes the studio, and prefilters it. */
export const studioMap = unpack();
