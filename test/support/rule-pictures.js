import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { load, render } from 'viewport3d/node';
import { expect } from 'vitest';
import { compareExactly, comparePictures } from './compare.js';
import { readPicture, sideBySide, writePicture } from './pictures.js';
import { rulePath, RULES_FOLDER } from './rule-cases.js';

/** Texture filters and 2D rasterisers are free to differ from WPF's, as is a GPU's rounding of edges. Nothing else is. */
const INEXACT_NEEDS = ['brush', 'drawing', 'text', 'control', 'interactive2d'];
const EXACT_LEVELS = 2;

/**
 * Where we are known to fall short, and by exactly how much. A scene that gets better or worse fails its test.
 * Each stray pixel has a sample within 0.001 pixels of an edge, which the oracle's 32-bit rounding decides.
 */
const STRAY_PIXELS = {
  'camera/behind-camera': 1,
  'viewport/clipped': 1,
  'viewport/no-size': 1,
  'animation/dodecahedron-translucent@1.5': 2,
  'animation/dodecahedron-translucent@13': 1,
};

export async function renderCase({ xaml, width, height, time, aliased }, backend) {
  const scene = await load(rulePath(xaml), { root: RULES_FOLDER });
  return render(scene, { width, height, time, aliased, backend });
}

function plainMismatchOf(wpf, ours, { needs, minified, enlargedText }, backend) {
  const hasText = needs.includes('text') || needs.includes('control');
  const isExact = backend === 'cpu' && !needs.some((need) => INEXACT_NEEDS.includes(need));
  return (
    comparePictures(wpf, ours, { hasText, enlargedText, minified }) ??
    (isExact ? compareExactly(wpf, ours, EXACT_LEVELS) : undefined)
  );
}

export function mismatchOf(wpf, ours, rule, backend) {
  const mismatch = plainMismatchOf(wpf, ours, rule, backend);
  const strays = backend === 'cpu' && STRAY_PIXELS[rule.name];
  if (!strays) return mismatch;
  if (!mismatch) return { reason: 'it matches now, so take it off the list of known differences' };
  return mismatch.reason.startsWith(`${strays} pixels are over`) ? undefined : mismatch;
}

export async function expectPictureOfWpf(rule, backend) {
  const evidence = fileURLToPath(new URL(`../output/rules/${backend}/${rule.png}`, import.meta.url));
  await rm(evidence, { force: true });
  const [wpf, ours] = await Promise.all([readPicture(rulePath(rule.png)), renderCase(rule, backend)]);
  const mismatch = mismatchOf(wpf, ours, rule, backend);
  if (mismatch?.wrong) await writePicture(evidence, sideBySide(wpf, ours, mismatch.wrong));
  expect(mismatch?.reason, `${mismatch?.reason}. See ${evidence}`).toBeUndefined();
}
