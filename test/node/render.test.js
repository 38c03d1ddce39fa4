import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import sharp from 'sharp';
import { InputError, PerspectiveCamera, Viewport3D } from 'viewport3d';
import { parse, Picture, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt, readPicture } from '../support/pictures.js';
import { requestKinds } from '../support/requests.js';
import { NAMESPACES, slidingScene, squareScene, workspace } from '../support/workspace.js';

const [BLUE, RED, WHITE] = [
  [0, 0, 255, 255],
  [255, 0, 0, 255],
  [255, 255, 255, 255],
];
const size = '16x16';
const middle = (picture) => pixelAt(picture, picture.width / 2, picture.height / 2);
const sides = ({ width, height }) => [width, height];

describe('render', () => {
  test('takes its size from the options, else from the root, else 800x600', async () => {
    const scene = await parse(squareScene());
    expect(sides(await render(scene))).toEqual([800, 600]);
    expect(sides(await render(scene, { size: '30x20', scale: 2 }))).toEqual([60, 40]);
    expect(sides(await render(scene, { size: [30, 20], height: 10 }))).toEqual([30, 10]);
    expect(sides(await render(await parse(`<Grid ${NAMESPACES} Width="12" Height="34" />`)))).toEqual([
      12, 34,
    ]);
  });

  test('draws an element that was built in code', async () => {
    const viewport = new Viewport3D({ camera: new PerspectiveCamera() });
    expect(middle(await render(viewport, { size, background: 'Red' }))).toEqual(RED);
  });

  test('draws the scene as it was at each call', async () => {
    const scene = await parse(squareScene());
    const first = render(scene, { size });
    scene.findName('paint').color = 'Red';
    const second = render(scene, { size });
    scene.findName('paint').color = 'Lime';
    expect([middle(await first), middle(await second)]).toEqual([BLUE, RED]);
  });

  test('leaves the scene as it was after time and set', async () => {
    const scene = await parse(slidingScene);
    const before = await render(scene, { size });
    const later = await render(scene, { size, time: 1, set: { 'paint.Color': 'Red' } });
    expect([pixelAt(later, 5, 8), pixelAt(later, 15, 8)]).toEqual([WHITE, RED]);
    expect(scene.findName('shift').offsetX).toBe(0);
    expect(await render(scene, { size })).toEqual(before);
  });

  test('uses data for one picture only', async () => {
    const xaml = squareScene({ brush: '<SolidColorBrush Color="{Binding Tint}" />' });
    const scene = await parse(xaml, { data: { Tint: 'Blue' } });
    expect(middle(await render(scene, { size, data: { Tint: 'Red' } }))).toEqual(RED);
    expect(middle(await render(scene, { size }))).toEqual(BLUE);
  });

  test('keeps a binding that set covers for one picture', async () => {
    const scene = await parse(
      squareScene({ brush: '<SolidColorBrush x:Name="paint" Color="{Binding Tint}" />' }),
    );
    expect(middle(await render(scene, { size, set: ['paint.Color=Red'] }))).toEqual(RED);
    expect(middle(await render(scene, { size, data: { Tint: 'Blue' } }))).toEqual(BLUE);
  });

  test('gives straight alpha, raised so that glow survives', async () => {
    const options = { size, background: 'transparent' };
    const drawn = async (material, color) =>
      render(await parse(squareScene({ material, brush: `<SolidColorBrush Color="${color}" />` })), options);
    const glass = await drawn('DiffuseMaterial', '#80FF0000');
    expect([middle(glass), pixelAt(glass, 0, 0)]).toEqual([
      [255, 0, 0, 128],
      [0, 0, 0, 0],
    ]);
    expect(middle(await drawn('EmissiveMaterial', '#FF330011'))).toEqual([255, 0, 85, 51]);
  });

  test('draws into the bytes that it is given, and into no others', async () => {
    const scene = await parse(squareScene());
    const into = new Uint8Array(16 * 16 * 4);
    const own = await render(scene, { size });
    expect((await render(scene, { size, into, set: 'paint.Color=Red' })).data).toBe(into);
    expect([middle({ width: 16, height: 16, data: into }), middle(own)]).toEqual([RED, BLUE]);
    await expect(render(scene, { size: '17x16', into })).rejects.toThrow(
      '1024 bytes, and 17x16 pixels need 1088',
    );
  });

  test('can be aborted while it waits, and those after it go on', async () => {
    const scene = await parse(squareScene());
    const controller = new AbortController();
    const calls = [undefined, controller.signal, undefined].map((signal) => render(scene, { size, signal }));
    controller.abort();
    const results = await Promise.allSettled(calls);
    expect(results.map(({ value, reason }) => reason?.name ?? middle(value))).toEqual([
      BLUE,
      'AbortError',
      BLUE,
    ]);
  });

  test.each([1, 2])(
    'can be aborted while %i threads draw it, and the next picture is right',
    async (threads) => {
      const layers = Array(5000).fill('0 1 2 0 2 3').join(' ');
      const endless = await parse(
        squareScene({ brush: '<SolidColorBrush Color="#10000000" />' }).replace('0 1 2 0 2 3', layers),
      );
      const into = new Uint8Array(4 * 2048 * 2048);
      const controller = new AbortController();
      const drawing = render(endless, { size: [2048, 2048], into, threads, signal: controller.signal });
      await expect.poll(() => into[3], { timeout: 60_000 }).toBe(255);
      controller.abort();
      await expect(drawing).rejects.toMatchObject({ name: 'AbortError' });
      expect(into.at(-1)).toBe(0);
      expect(middle(await render(await parse(squareScene()), { size, threads }))).toEqual(BLUE);
    },
  );

  test('gives concurrent calls, on shared and new scenes, the pictures that they get alone', async () => {
    const kinds = Object.values(await requestKinds(workspace().path()));
    const answer = async (number) =>
      crc32((await kinds[number % kinds.length](number, { size: '96x72' })).data);
    const numbers = [...Array(4 * kinds.length).keys()];
    const together = await Promise.all(numbers.map(answer));
    expect(new Set(together).size).toBe(numbers.length);
    for (const number of numbers) expect(await answer(number)).toBe(together[number]);
  });

  test('lets timers run between the pictures of a long queue', async () => {
    const scene = await parse(squareScene());
    let done = 0;
    const all = Promise.all(Array.from({ length: 500 }, () => render(scene, { size }).then(() => done++)));
    await expect.poll(() => done, { interval: 1, timeout: 60_000 }).toBeGreaterThan(0);
    expect(done).toBeLessThan(500);
    await all;
  });

  test.each([
    [{ widht: 3 }, 'Did you mean width?'],
    [{ lenient: true }, 'Give it to load()'],
    [{ width: '800' }, 'width must be a number above 0, not "800"'],
    [{ size: '800' }, 'such as 800x600'],
    [{ time: NaN }, 'time must be a number of seconds'],
    [{ threads: 0 }, 'threads must be a whole number'],
    [{ background: 'Blu' }, 'Did you mean blue?'],
    [{ limits: { triangle: 1 } }, 'Did you mean triangles?'],
    [{ limits: { triangles: 1 } }, 'limit of 1 triangles'],
    [{ size: '16385x1' }, 'limit of 16,384 pixels'],
    [{ set: { 'pain.Color': 'Red' } }, 'Did you mean paint?'],
  ])('refuses %j', async (options, message) => {
    const error = await render(await parse(squareScene()), options).catch((reason) => reason);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  });

  test('says what it takes when it is given a path', async () => {
    await expect(render('cube.xaml')).rejects.toThrow('await load(file)');
  });
});

describe('a picture', () => {
  test('is the same after a trip through PNG, which has alpha only if it must', async () => {
    const pixel = fc.constantFrom([0, 0, 0, 0], [255, 0, 0, 255], [1, 128, 254, 255], [200, 100, 50, 3]);
    const pictures = fc
      .tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 3 }))
      .chain(([width, height]) =>
        fc
          .array(pixel, { minLength: width * height, maxLength: width * height })
          .map((pixels) => new Picture(width, height, Uint8Array.from(pixels.flat()))),
      );
    const survives = async (picture) => {
      const png = picture.png();
      expect([...(await readPicture(png)).data]).toEqual([...picture.data]);
      expect((await sharp(png).metadata()).hasAlpha).toBe(
        picture.data.some((byte, i) => i % 4 === 3 && byte < 255),
      );
    };
    await fc.assert(fc.asyncProperty(pictures, survives), { seed: 1, numRuns: 200 });
  });

  test.each([
    ['a.png', 'png'],
    ['a.JPG', 'jpeg'],
    ['a.jpeg', 'jpeg'],
    ['a.webp', 'webp'],
    ['a.gif', 'gif'],
  ])('is saved to %s as %s', async (name, format) => {
    const { path, list } = workspace();
    await (
      await render(await parse(squareScene()), { size: '32x32', background: 'transparent' })
    ).save(path(name));
    expect(list()).toEqual([name]);
    expect((await sharp(path(name)).metadata()).format).toBe(format);
    const saved = await readPicture(path(name));
    middle(saved).forEach((level, i) => expect(Math.abs(level - BLUE[i])).toBeLessThan(3));
    if (format === 'jpeg') expect(pixelAt(saved, 0, 0)).toEqual(WHITE);
    else expect(pixelAt(saved, 0, 0)[3]).toBe(0);
  });

  test('is not saved under an unknown extension, or in a folder that is not there', async () => {
    const { path, list } = workspace();
    const picture = new Picture(1, 1, Uint8Array.from(RED));
    await expect(picture.save(path('a.pgn'))).rejects.toThrow('Choose one of .png');
    await expect(picture.save(path('absent/a.png'))).rejects.toThrow('a.png: no such file or directory');
    expect(list()).toEqual([]);
  });
});
