// The pictures in glyphs/ are real WPF's.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { addFont } from 'viewport3d';
import { load, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { comparePictures, differences } from '../support/compare.js';
import { readPicture } from '../support/pictures.js';
import { pictureOf } from './support.js';

async function picturesOf(name) {
  const path = fileURLToPath(new URL(`glyphs/${name}`, import.meta.url));
  return [await readPicture(`${path}.png`), await render(await load(`${path}.xaml`), { size: '200x150' })];
}

const textPicture = async (attributes, options, text = 'Hog') =>
  (await pictureOf(`<TextBlock ${attributes} Text="${text}" />`, options)).data;
const TRUE_SHAPES = 'TextOptions.TextHintingMode="Animated"';

describe('small text is as in WPF, pixel for pixel', () => {
  test.each(['places', 'sizes', 'faces', 'colours', 'transforms'])('%s', async (name) => {
    const [wpf, ours] = await picturesOf(name);
    const inked = wpf.data.filter((level, i) => i % 4 === 1 && level !== wpf.data[i - 4]).length;
    expect(differences(wpf, ours).filter((error) => error > 16).length).toBeLessThan(inked / 100);
  });
});

test('enlarged text is as in WPF, with no allowance for being text', async () => {
  expect(comparePictures(...(await picturesOf('outlines')))?.reason).toBeUndefined();
});

test('at a scale, letters are fitted to the pixels of the picture', async () => {
  expect(await textPicture('FontSize="12"', { scale: 2 })).toEqual(
    await textPicture('FontSize="24"', { size: '80x80' }),
  );
});

test('TextHintingMode Animated turns fitting off for all the text in an element', async () => {
  const inherited = await pictureOf(`<Border ${TRUE_SHAPES}><TextBlock Text="Hog" /></Border>`);
  expect(inherited.data).toEqual(await textPicture(TRUE_SHAPES));
  expect(inherited.data).not.toEqual(await textPicture(''));
});

describe('letters keep their true shapes', () => {
  addFont(readFileSync(new URL('../../fonts/tinos-latin-400-normal.woff2', import.meta.url)), 'Own');

  test.each([
    ['at a large size', 'FontSize="30"'],
    ['at a tiny size, enlarged', 'FontSize="2" RenderTransform="10,0,0,10,0,0"'],
    ['when they are enlarged very much', 'RenderTransform="20,0,0,20,-10,-100"'],
    ['in an added font', 'FontFamily="Own"'],
    ['beside a mark that joins no letter', '', 'Hq\u0301'],
  ])('%s', async (_, attributes, text) => {
    const picture = await textPicture(attributes, {}, text);
    expect(picture).toEqual(await textPicture(`${attributes} ${TRUE_SHAPES}`, {}, text));
    expect(picture.some((level) => level < 128)).toBe(true);
  });
});
