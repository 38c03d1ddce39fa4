// The pictures in test/rules/helix are those that HelixToolkit.Wpf 2.27.0 drew in real WPF.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { comparePictures } from '../support/compare.js';
import { readPicture } from '../support/pictures.js';
import { rulePath } from '../support/rule-cases.js';
import { renderCase } from '../support/rule-pictures.js';

const cases = JSON.parse(readFileSync(rulePath('helix/cases.json'), 'utf8'));

test.each(cases)('$xaml looks as it does in Helix', async ({ xaml, png, width, height }) => {
  const ours = await renderCase({ xaml: `helix/${xaml}`, width, height });
  expect(comparePictures(await readPicture(rulePath(`helix/${png}`)), ours, {})?.reason).toBeUndefined();
});
