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

export async function renderCase({ xaml, width, height, time, aliased }, backend) {
  const scene = await load(rulePath(xaml), { root: RULES_FOLDER });
  return render(scene, { width, height, time, aliased, backend });
}

export function mismatchOf(wpf, ours, { needs, minified }, backend) {
  const hasText = needs.includes('text') || needs.includes('control');
  const isExact = backend === 'cpu' && !needs.some((need) => INEXACT_NEEDS.includes(need));
  return (
    comparePictures(wpf, ours, { hasText, minified }) ??
    (isExact ? compareExactly(wpf, ours, EXACT_LEVELS) : undefined)
  );
}

export async function expectPictureOfWpf(rule, backend) {
  const evidence = fileURLToPath(new URL(`../output/rules/${backend}/${rule.png}`, import.meta.url));
  await rm(evidence, { force: true });
  const [wpf, ours] = await Promise.all([readPicture(rulePath(rule.png)), renderCase(rule, backend)]);
  const mismatch = mismatchOf(wpf, ours, rule, backend);
  if (mismatch?.wrong) await writePicture(evidence, sideBySide(wpf, ours, mismatch.wrong));
  expect(mismatch?.reason, `${mismatch?.reason}. See ${evidence}`).toBeUndefined();
}
