import { BitmapImage, BitmapSource, Brushes, Colors } from 'viewport3d';
import { load } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { flatImage, NAMESPACES, workspace } from '../support/workspace.js';

const greys = (width, height, ...levels) => ({
  width,
  height,
  data: Uint8Array.from(levels.flatMap((level) => [level, level, level, 255])),
});
const levelsOf = ({ bitmap }) => [...bitmap.data].filter((_, i) => i % 4 === 0);

test('an image measures 96 units to the inch', () => {
  const image = BitmapSource.create({ ...greys(2, 1, 0, 0), dpiX: 192, dpiY: 48 });
  expect(image).toMatchObject({ pixelWidth: 2, width: 1, height: 2 });
});

test('pixels that do not fit their size are refused', () => {
  expect(() => BitmapSource.create(greys(2, 2, 0))).toThrow('2x2 pixels cannot be made of 4 values');
});

test('a BitmapImage is shrunk by averaging, keeps its proportions, and is turned clockwise', () => {
  const image = new BitmapImage({ decodePixelWidth: 2, rotation: 'Rotate90' });
  image.setBitmap(greys(4, 2, 0, 20, 100, 100, 20, 40, 200, 200));
  expect(image).toMatchObject({ pixelWidth: 1, pixelHeight: 2 });
  expect(levelsOf(image)).toEqual([20, 150]);
  expect(levelsOf(image.clone())).toEqual([20, 150]);
});

test('images of one file share its pixels, until one of them is given others', async () => {
  const { path } = workspace({
    'a.png': await flatImage('red').png().toBuffer(),
    'a.xaml': `<Grid ${NAMESPACES}><Image Source="a.png" /><Image Source="./a.png" /></Grid>`,
  });
  const [first, second] = (await load(path('a.xaml'))).root.children.items.map(({ source }) => source);
  expect(first.bitmap).toBe(second.bitmap);
  first.setBitmap(first.bitmap);
  expect(first.bitmap).not.toBe(second.bitmap);
});

test('a decoded size past the limit is refused', () => {
  expect(() => new BitmapImage({ decodePixelHeight: 1e6 }).setBitmap(greys(1, 1, 0))).toThrow('16,384');
});

test("Colors and Brushes have WPF's 141 names, in any letter case", () => {
  expect(Object.keys(Colors)).toHaveLength(141);
  expect(String(Colors.steelBlue)).toBe('#FF4682B4');
  expect(Colors.grey).toBeUndefined();
  expect(Brushes.SteelBlue).toBe(Brushes.steelBlue);
  expect(() => (Brushes.red.opacity = 0)).toThrow('frozen');
});
