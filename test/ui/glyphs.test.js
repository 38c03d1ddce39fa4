import { expect, test } from 'vitest';
import { comparePictures } from '../support/compare.js';
import { pictureOf } from './support.js';

const textPicture = (attributes, options) =>
  pictureOf(`<Canvas><TextBlock ${attributes} Text="Hamburge" /></Canvas>`, { size: '300x90', ...options });

test.each([
  ['a transform', 'FontSize="12" RenderTransform="5,0,0,5,0,0"', {}],
  ['the scale of the picture', 'FontSize="12"', { size: '60x18', scale: 5 }],
])('small text enlarged by %s has the shapes and spacing of large text', async (_, attributes, options) => {
  const large = await textPicture('FontSize="60"');
  expect(large.data.filter((level) => level === 0).length).toBeGreaterThan(3000);
  expect(comparePictures(large, await textPicture(attributes, options))?.reason).toBeUndefined();
});

test('TextHintingMode is read, and changes nothing', async () => {
  const animated = await textPicture('TextOptions.TextHintingMode="Animated"');
  expect(animated.data).toEqual((await textPicture('')).data);
});
