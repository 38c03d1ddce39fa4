import { writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { writeExr } from 'hdrify';
import * as v from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { defaultLimits } from '../../src/diagnostics/index.js';
import { readExr } from '../../src/formats/environment/exr.js';
import { readEnvironment } from '../../src/formats/environment/read-environment.js';
import { readRadiance } from '../../src/formats/environment/radiance.js';
import { levelsOf } from '../../src/render/environment/levels.js';
import { damagedBytes } from '../fuzz/damage.js';
import { Dice } from '../fuzz/dice.js';
import { pixelAt } from '../support/pictures.js';
import { squareScene, workspace } from '../support/workspace.js';
import { ball, model, panorama, radianceFile, worstDifference } from './support.js';

const read = (bytes) => readEnvironment(bytes, 'sky.hdr', defaultLimits);
/** Red comes from +X, green from +Y and blue from +Z. */
const AXES = panorama(64, (...direction) => direction.map((part) => (part > 0.8 ? 0.7 : 0.01)));
const chrome = () => model(ball(), new v.PhysicalMaterial({ metallic: 1, roughness: 0 }));
const brightestChannel = (pixel) => pixel.indexOf(Math.max(...pixel.slice(0, 3)));

function directionOf(texel, size) {
  const [u, w] = [texel % size, Math.floor(texel / size)].map((index) => (2 * index) / (size - 1) - 1);
  const y = 1 - Math.abs(u) - Math.abs(w);
  const [x, z] = [u, w].map((along) => along + (along < 0 ? -1 : 1) * Math.min(0, y));
  return [x, y, z].map((part) => part / Math.hypot(x, y, z));
}

describe('prefiltering', () => {
  test.each([2, 600])('keeps an even environment of width %s even at every level', async (width) => {
    const { texels } = await read(writeExr(panorama(width, () => [0.5, 0.5, 0.5])));
    expect(
      texels.reduce((most, value, at) => (at % 4 < 3 ? Math.max(most, Math.abs(value - 0.5)) : most), 0),
    ).toBeLessThan(1e-4);
  });

  test('gives the integral of each GGX lobe, with a sun a thousand times as bright as the sky', async () => {
    const image = panorama(256, (x, y, z) => [
      0.6 * x + 0.64 * y + 0.48 * z > 0.9995 ? 1000 : 0.75 + 0.5 * y,
      0,
      0,
    ]);
    const { data: directions } = panorama(256, (...direction) => direction);
    const map = await read(writeExr(image));
    const errors = levelsOf(map).flatMap((texels, level) =>
      Array.from({ length: level > 0 ? 40 : 0 }, (_, sample) => {
        const texel = (sample * 7919) % map.sizes[level] ** 2;
        const [x, y, z] = directionOf(texel, map.sizes[level]);
        const alphaSquared = (level / (map.sizes.length - 1)) ** 4;
        let [light, weights] = [0, 0];
        for (let at = 0; at < directions.length; at += 4) {
          const cosine = Math.max(0, x * directions[at] + y * directions[at + 1] + z * directions[at + 2]);
          const solidAngle = Math.sqrt(1 - directions[at + 1] ** 2);
          const weight = (solidAngle * cosine) / (((1 + cosine) / 2) * (alphaSquared - 1) + 1) ** 2;
          light += weight * image.data[at];
          weights += weight;
        }
        return Math.abs((texels[4 * texel] * weights) / light - 1);
      }),
    );
    expect(Math.max(...errors)).toBeLessThan(0.03);
  });

  test('turns NaN and negative light into black, and keeps infinite light finite', async () => {
    const { texels } = await read(writeExr(panorama(16, (x) => (x > 0 ? [NaN, -1, Infinity] : [1, 1, 1]))));
    expect(texels.every((value) => value >= 0 && value < Infinity)).toBe(true);
  });
});

describe('a picture', () => {
  const SIZE = { size: '33x33', orthographic: true };

  test.each([
    ['right', 'y', 0],
    ['top', 'y', 1],
    ['front', 'y', 2],
    ['top', 'z', 1],
    ['front', 'z', 2],
  ])(
    'from the %s, with %s up, mirrors the part of the file that is behind the camera',
    async (view, up, channel) => {
      const environment = workspace({ 'axes.hdr': radianceFile(AXES) }).path('axes.hdr');
      for (const subject of [chrome(), model(ball())]) {
        const centre = pixelAt(await render(subject, { ...SIZE, view, up, environment }), 16, 16);
        expect(brightestChannel(centre)).toBe(channel);
      }
    },
  );

  test('is the same from each way of saving the file', async () => {
    const files = {
      'runs.hdr': radianceFile(AXES),
      'plain.hdr': radianceFile(AXES, { runs: false }),
      'windows.hdr': radianceFile(AXES, { lineEnd: '\r\n' }),
      'open.exr': writeExr(AXES),
      'misnamed.hdr': writeExr(AXES),
    };
    const { path } = workspace(files);
    const [first, ...others] = await Promise.all(
      Object.keys(files).map((name) => render(chrome(), { ...SIZE, environment: path(name) })),
    );
    for (const other of others) expect(worstDifference(first, other)).toBeLessThanOrEqual(3);
  });

  test("lights WPF's materials in the studio as brightly as the environment is, times the exposure", async () => {
    const environment = workspace({ 'grey.hdr': radianceFile(panorama(8, () => [0.2, 0.2, 0.2])) }).path(
      'grey.hdr',
    );
    for (const exposure of [1, 3]) {
      const [red] = pixelAt(await render(model(ball()), { ...SIZE, environment, exposure }), 16, 16);
      expect(Math.abs(red - 255 * (0.2 * exposure) ** (1 / 2.2))).toBeLessThan(1.5);
    }
  });

  test('shows the scene as it was at the call, and the file as it is now', async () => {
    const { path } = workspace({ 'sky.hdr': radianceFile(panorama(8, () => [0.5, 0.5, 0.5])) });
    const options = { ...SIZE, environment: path('sky.hdr') };
    const subject = chrome();
    const pending = render(subject, options);
    subject.material = new v.DiffuseMaterial('Black');
    expect(pixelAt(await pending, 16, 16)[0]).toBeGreaterThan(170);
    writeFileSync(path('sky.hdr'), radianceFile(panorama(16, () => [0, 0, 0])));
    expect(pixelAt(await render(chrome(), options), 16, 16)).toEqual([0, 0, 0, 255]);
  });

  test('of chrome in the default studio has highlights, shade, and an outline against white', async () => {
    const picture = await render(chrome(), { size: '101x101', orthographic: true, margin: 0, shadow: false });
    const reds = picture.data.filter((_, at) => at % 4 === 0);
    expect(reds.filter((red) => red < 90).length).toBeGreaterThan(300);
    expect(Math.max(...reds.slice(30 * 101 + 20, 30 * 101 + 80))).toBeGreaterThan(240);
    for (const [x, y] of [
      [1, 50],
      [99, 50],
      [50, 1],
      [50, 99],
    ])
      expect(pixelAt(picture, x, y)[0]).toBeLessThan(190);
  });
});

describe('a bad file', () => {
  const good = radianceFile(AXES);
  const exr = Buffer.from(writeExr(AXES));
  const header = (text) => Buffer.from(`#?RADIANCE\n${text}\n`);
  const hugeExr = Buffer.from(exr);
  hugeExr.writeInt32LE(1e9, exr.indexOf('dataWindow') + 29);
  // The first chunk is replaced by a chunk at the end of the file, which holds 4 MB of zeros.
  const zipped = Buffer.from(writeExr(AXES, { compression: 3 }));
  const zeros = deflateSync(Buffer.alloc(4e6));
  const swollenExr = Buffer.concat([zipped, Buffer.alloc(8), zeros]);
  swollenExr.writeUInt32LE(zeros.length, zipped.length + 4);
  const table = zipped.findIndex(
    (_, at) => zipped.readUInt32LE(at) === at + 16 && !zipped.readUInt32LE(at + 4),
  );
  swollenExr.writeUInt32LE(zipped.length, table);

  test.each([
    ['empty', Buffer.alloc(0), 'it is empty'],
    ['another kind', Buffer.from('\x89PNG'), 'neither a Radiance nor an OpenEXR image'],
    ['cut in its header', good.subarray(0, 20), 'its header has no end'],
    ['cut in its pixels', good.subarray(0, -10), 'it ends in row 32 of 32'],
    ['huge', header('\n-Y 100000 +X 200000'), 'more than the limit of 16,384 pixels'],
    ['without pixels', header('\n-Y 0 +X 0'), 'it has no pixels'],
    ['turned', header('\n+X 8 -Y 4'), 'not of the form'],
    ['in XYZ', header('FORMAT=32-bit_rle_xyze\n\n-Y 1 +X 2'), 'and not RGBE'],
    ['a cut OpenEXR header', exr.subarray(0, 60), 'it ends in its header'],
    ['a cut OpenEXR image', exr.subarray(0, -10), 'of 32 is missing or damaged'],
    ['an OpenEXR chunk that inflates too far', swollenExr, 'more than its pixels could hold'],
    ['a huge OpenEXR image', hugeExr, 'more than the limit of 16,384 pixels'],
  ])('is named with its fault: %s', async (_, bytes, reason) => {
    await expect(read(bytes)).rejects.toThrow(
      new RegExp(`cannot use sky.hdr as an environment: .*${reason}`),
    );
  });

  test('fails the command, which writes nothing, even if no material would use it', async () => {
    const { run, list } = workspace({ 'a.xaml': squareScene() });
    const { status, stderr } = await run('render a.xaml --environment absent.hdr');
    expect([status, stderr, list()]).toEqual([
      1,
      expect.stringContaining('cannot read absent.hdr'),
      ['a.xaml'],
    ]);
  });

  test('never crashes the readers, whatever the damage', async () => {
    const samples = [
      [good, readRadiance],
      [radianceFile(AXES, { runs: false }), readRadiance],
      [exr, readExr],
    ];
    const outcomes = new Set();
    for (let seed = 0; seed < Number(process.env.FUZZ_RUNS ?? 600); seed++) {
      const [bytes, reader] = samples[seed % samples.length];
      try {
        const { width, height, rows } = reader(damagedBytes(new Dice(seed), bytes));
        if (width > 0 && height > 0 && width * height < 1e6) Array.from(rows, (row) => row.length);
        outcomes.add('read');
      } catch (error) {
        outcomes.add(error.name === 'InputError' ? 'refused' : `${seed}: ${error.stack}`);
      }
    }
    expect([...outcomes].sort()).toEqual(['read', 'refused']);
  });
});
