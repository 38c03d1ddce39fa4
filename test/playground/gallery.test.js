import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { check, load, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { readGallery } from '../../tools/gallery.js';

const gallery = await readGallery();
const SIZE = { width: 300, height: 188 };

test.each(gallery)('$name draws with no warning and no error', async ({ file, data, time, transparency }) => {
  const scene = await load(`examples/${file}`, { data });
  const options = { ...SIZE, time, transparency };
  const picture = await render(scene, options);
  const pixels = new Uint32Array(picture.data.buffer, picture.data.byteOffset, picture.data.length / 4);
  expect(scene.warnings).toEqual([]);
  expect(pixels.filter((pixel) => pixel !== pixels[0]).length / pixels.length).toBeGreaterThan(0.1);
  expect((await check(scene, options)).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('every example is in the gallery, with its picture and its lesson', () => {
  const files = readdirSync('examples').filter((name) => name.endsWith('.xaml'));
  expect(new Set(gallery.map(({ file }) => file))).toEqual(new Set(files));
  const page = readFileSync('docs/reference/gallery.md', 'utf8');
  for (const { name, lesson } of gallery) {
    expect(existsSync(`docs/images/gallery/${name}.webp`)).toBe(true);
    expect(page).toContain(lesson);
  }
});
