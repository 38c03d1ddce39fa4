import sharp from 'sharp';
import { expect, test } from 'vitest';
import { parse, probe, render } from 'viewport3d/node';
import { NAMESPACES, squareScene, workspace } from '../support/workspace.js';

const inchSquare = () =>
  parse(
    `<Canvas ${NAMESPACES} Width="192" Height="96"><Rectangle Width="1in" Height="1in" Fill="Black" /></Canvas>`,
  );

/** The XResolution in the first directory of little-endian Exif data. */
function exifDensity(exif) {
  const tiff = exif.subarray(exif.indexOf('II'));
  const at = tiff.readUInt32LE(tiff.indexOf(Buffer.from([0x1a, 0x01, 5, 0])) + 8);
  return tiff.readUInt32LE(at) / tiff.readUInt32LE(at + 4);
}

test.each([
  [{ dpi: 300 }, 600, 300, 300],
  [{ size: '192x96', dpi: 150 }, 300, 150, 150],
  [{ size: '3x2in', dpi: 200 }, 600, 400, 200],
  [{ size: '5.08cm x 2.54cm', dpi: 200 }, 400, 200, 200],
  [{ size: '50x30MM', dpi: 254 }, 500, 300, 254],
  [{ size: '401x333px', dpi: 300 }, 401, 333, 300],
  [{ size: '3x2in', dpi: 200, scale: 1 }, 600, 400, 96],
  [{ size: '3x2in' }, 288, 192, 96],
])('%j gives %ix%i pixels, with %i for an inch of the scene', async (options, width, height, inch) => {
  const scene = await inchSquare();
  scene.root.horizontalAlignment = 'Left';
  scene.root.verticalAlignment = 'Top';
  const picture = await render(scene, options);
  expect([picture.width, picture.height]).toEqual([width, height]);
  expect(picture.data.findIndex((byte, at) => at % 4 === 0 && byte > 128) / 4).toBe(inch);
  expect((await probe(scene, [inch - 1, 1], options)).color).toEqual([0, 0, 0, 255]);
});

test.each(['png', 'jpeg', 'webp'])(
  'a %s file records the density, and can be written again',
  async (format) => {
    const folder = workspace({ 'square.xaml': squareScene() });
    const bytes = await (await render(await inchSquare(), { dpi: 300 })).encode({ format });
    const { density, exif } = await sharp(bytes).metadata();
    expect(format === 'webp' ? exifDensity(exif) : density).toBe(300);
    for (const dpi of ['120', '144'])
      expect(
        (await folder.run(`render square.xaml --size 1x1in --dpi ${dpi} --format ${format}`)).status,
      ).toBe(0);
  },
);

test.each([{ dpi: 0 }, { dpi: '300' }, { size: '6inx4cm' }, { size: '6x4ft' }])(
  '%j is refused',
  async (options) => {
    await expect(render(await inchSquare(), options)).rejects.toThrow('must be');
  },
);
