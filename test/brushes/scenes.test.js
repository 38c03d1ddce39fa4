import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { load, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { comparePictures } from '../support/compare.js';
import { readPicture } from '../support/pictures.js';

const pathOf = (name) => fileURLToPath(new URL(`scenes/${name}`, import.meta.url));
/** The oracle's jobs, which made the pictures. */
const cases = JSON.parse(readFileSync(pathOf('cases.json'), 'utf8'));

test.each(cases)('$xaml looks as it does in WPF', async ({ xaml, png, width, height }) => {
  const ours = await render(await load(pathOf(xaml), { root: pathOf('../..') }), { width, height });
  expect(comparePictures(await readPicture(pathOf(png)), ours, {})?.reason).toBeUndefined();
});
