import { fileURLToPath } from 'node:url';
import { BitmapSource, ImageBrush } from 'viewport3d';
import { load, render } from 'viewport3d/node';
import { expect, test } from 'vitest';

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const sceneNamed = (name) => load(fileURLToPath(new URL(`scenes/${name}`, import.meta.url)));

async function colorsAt(scene, ...xs) {
  const { data } = await render(scene, { size: '100x100' });
  return xs.map((x) => [...data.subarray(4 * (2500 + x), 4 * (2500 + x + 1))]);
}

test.each(['nearest-2d.xaml', 'nearest-visual.xaml'])(
  '%s has the sharp pixels that it has in WPF',
  async (name) => {
    expect(await colorsAt(await sceneNamed(name), 45, 55)).toEqual([RED, BLUE]);
  },
);

test.each(['None', 'Tile'])(
  'a bitmap with the nearest filter is sharp on a mesh, with TileMode %s',
  async (tileMode) => {
    const scene = await sceneNamed('nearest-visual.xaml');
    const data = Uint8Array.of(...RED, ...BLUE, ...RED);
    const imageSource = BitmapSource.create({ width: 3, height: 1, data, filter: 'nearest' });
    scene.root.children.get(0).content.children.get(1).material.brush = new ImageBrush({
      imageSource,
      tileMode,
    });
    expect(await colorsAt(scene, 31, 35, 64, 68)).toEqual([RED, BLUE, BLUE, RED]);
  },
);
