import sharp from 'sharp';
import { parse, render, renderFilm, renderFrames } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt, readPicture } from '../support/pictures.js';
import { slidingScene, squareScene, workspace } from '../support/workspace.js';

const size = '32x32';

async function framesOf(scene, options) {
  const pictures = [];
  for await (const picture of renderFrames(scene, options)) pictures.push(picture);
  return pictures;
}

/** Every frame of a GIF as a player shows it. */
async function decode(file, width, height) {
  const bytes = await sharp(file, { animated: true }).ensureAlpha().raw().toBuffer();
  const length = 4 * width * height;
  return Array.from({ length: bytes.length / length }, (_, i) => ({
    data: bytes.subarray(i * length, (i + 1) * length),
  }));
}

const meanDifference = (first, second) =>
  first.data.reduce((sum, level, i) => sum + Math.abs(level - second.data[i]), 0) / first.data.length;

test('frame n is the picture at time + n / fps, and the end is left out', async () => {
  const scene = await parse(slidingScene);
  const expected = await Promise.all([0.25, 0.5, 0.75].map((time) => render(scene, { size, time })));
  expect(await framesOf(scene, { size, time: 0.25, duration: 0.75, fps: 4 })).toEqual(expected);
});

test('a film past the frame limit is refused', async () => {
  await expect(framesOf(await parse(slidingScene), { duration: 100_001, fps: 1 })).rejects.toThrow(
    'limit of 100,000 frames',
  );
});

describe('a turntable', () => {
  const twoSided = async (camera) => {
    const scene = await parse(squareScene().replace(/<OrthographicCamera.*?>/, (own) => camera ?? own));
    const square = scene.findName('square');
    square.backMaterial = square.material.clone();
    square.backMaterial.brush = 'Red';
    return scene;
  };

  test('goes once round, with no frame doubled, and leaves the camera as it was', async () => {
    const scene = await twoSided('<PerspectiveCamera Position="0,2,8" LookDirection="0,-2,-8" />');
    scene.findName('square').geometry.positions.set(0, [-0.5, -1, 0.5]);
    const still = await render(scene, { size });
    const frames = await framesOf(scene, { size, turntable: true, duration: 3, fps: 12 });
    expect(new Set(frames.map(({ data }) => data.join())).size).toBe(36);
    expect(frames[0]).toEqual(still);
    expect(pixelAt(frames[18], 16, 16)).toEqual([255, 0, 0, 255]);
    expect(meanDifference(frames[35], frames[0])).toBeLessThan(2 * meanDifference(frames[0], frames[1]));
    expect(await render(scene, { size })).toEqual(still);
  });

  test.each([
    ['too near', '<PerspectiveCamera Position="0,0,1" />'],
    ['off to one side', '<PerspectiveCamera Position="3,1,4" FarPlaneDistance="4.1" />'],
    ['too narrow', '<OrthographicCamera Position="0,3,3" LookDirection="0,-1,-1" Width="1" />'],
    ['with Z up', '<PerspectiveCamera Position="1,0,1" LookDirection="-1,0,-1" UpDirection="0,0,1" />'],
  ])('keeps the model in the picture from a camera %s', async (_, camera) => {
    const frames = await framesOf(await twoSided(camera), {
      size: '96x64',
      turntable: true,
      duration: 1,
      fps: 17,
    });
    const drawn = frames.map((picture) =>
      Array.from({ length: 96 * 64 }, (_, i) => [i % 96, Math.floor(i / 96)]).filter(
        ([x, y]) => pixelAt(picture, x, y)[1] < 128,
      ),
    );
    expect(drawn.flat().filter(([x, y]) => x % 95 === 0 || y % 63 === 0)).toEqual([]);
    expect(Math.max(...drawn.map((pixels) => pixels.length))).toBeGreaterThan((96 * 64) / 8);
  });
});

describe('a GIF', () => {
  test('lasts exactly as long as asked, and loops', async () => {
    const { path } = workspace();
    await renderFilm(await parse(slidingScene), path('a.gif'), { size, duration: 1.5, fps: 30 });
    const { pages, delay, loop } = await sharp(path('a.gif')).metadata();
    expect([pages, delay.reduce((sum, next) => sum + next), loop]).toEqual([45, 1500, 0]);
  });

  test.each(['white', 'transparent'])(
    'on %s shows each frame, with nothing left of the last',
    async (background) => {
      const { path } = workspace();
      const scene = await parse(
        slidingScene.replace(
          /<SolidColorBrush.*>/,
          '<LinearGradientBrush><GradientStop Color="Navy" /><GradientStop Color="Orange" Offset="1" /></LinearGradientBrush>',
        ),
      );
      const options = { size, background, duration: 1.5, fps: 4 };
      await renderFilm(scene, path('a.gif'), options);
      const [shown, drawn] = [await decode(path('a.gif'), 32, 32), await framesOf(scene, options)];
      const visible = ({ data }) => ({ data: data.map((level, i) => (data[i | 3] ? level : 0)) });
      expect(shown).toHaveLength(6);
      shown.forEach((picture, i) => expect(meanDifference(visible(picture), drawn[i])).toBeLessThan(0.5));
    },
  );

  test('is refused a rate that players would slow down', async () => {
    const { path, list } = workspace();
    await expect(
      renderFilm(await parse(slidingScene), path('a.gif'), { duration: 1, fps: 60 }),
    ).rejects.toThrow('50 or fewer');
    expect(list()).toEqual([]);
  });
});

test.each([
  ['frames/%03d.png', ['000.png', '001.png']],
  ['frames/a.png', ['a-0000.png', 'a-0001.png']],
])('numbered PNGs go to %s', async (pattern, names) => {
  const { path, list } = workspace();
  const progress = [];
  const onProgress = (...counts) => progress.push(counts);
  await renderFilm(await parse(slidingScene), path(pattern), { size, duration: 2, fps: 1, onProgress });
  expect(list('frames')).toEqual(names);
  expect(progress).toEqual([
    [1, 2],
    [2, 2],
  ]);
  expect(pixelAt(await readPicture(path('frames', names[1])), 31, 16)).toEqual([0, 0, 255, 255]);
});

test('an aborted GIF leaves no file', async () => {
  const { path, list } = workspace();
  const controller = new AbortController();
  const options = {
    size,
    duration: 10,
    signal: controller.signal,
    onProgress: (done) => done === 9 && controller.abort(),
  };
  await expect(renderFilm(await parse(slidingScene), path('a.gif'), options)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(list()).toEqual([]);
});
