import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cpuBackend, nodePlatform } from '../../../src/node/cpu-backend.js';
import { CpuBackend } from '../../../src/render/cpu/cpu-backend.js';
import {
  colorsIn,
  draw,
  frameOf,
  mesh,
  perspective,
  rectangle,
  scatter,
  texture,
  worstDifference,
} from './frames.js';

const WHITE = [255, 255, 255, 255];
const NOISE = texture(
  9,
  5,
  Array.from({ length: 180 }, (_, index) => (index * 97) % 256),
  { wrap: 'repeat', mipmapped: true },
);
const PLAIN = frameOf([{ mesh: rectangle(0, 0, 64, 64) }]);

/** A back end that shows what it gave its workers. */
function watchedBackend(threads) {
  const workers = [];
  const startWorker = (setup, onFailure) => {
    const stop = nodePlatform.startWorker(setup, onFailure);
    workers.push({ ...setup, stop });
    return stop;
  };
  return { backend: new CpuBackend({ ...nodePlatform, startWorker }, threads), workers };
}

async function drawUntilWorkersStart({ backend, workers }) {
  while (workers.length === 0) await draw(PLAIN, 64, 64, { backend });
}

/** A mesh that repeats the triangles of another. */
const repeated = (shape, times) => ({
  ...shape,
  indices: new Uint32Array(shape.indices.length * times).map(
    (_, index) => shape.indices[index % shape.indices.length],
  ),
});

describe('the CPU back end', () => {
  it('gives the same bytes for any number of threads', async () => {
    const coordinates = Array.from({ length: 18_000 }, (_, index) => (index * 0.37) % 5);
    const passes = [
      { mesh: scatter(1, 3000, 0.05), color: [1, 0, 0, 1] },
      { mesh: repeated(scatter(2, 3000, 0.1, { coordinates }), 4), texture: NOISE },
      { mesh: scatter(3, 50, 3), color: [0, 0.2, 0, 0.2] },
      { mesh: scatter(4, 300, 1, { primitive: 'lines', indices: Array(900).keys() }), width: 2 },
    ];
    for (const transparency of ['wpf', 'correct']) {
      for (const multisampled of [false, true]) {
        const frame = frameOf(passes, { projection: perspective(333, 250), multisampled, transparency });
        const alone = await draw(frame, 333, 250);
        expect(colorsIn(alone).length).toBeGreaterThan(1000);
        for (const threads of [2, 5]) {
          expect(worstDifference(await draw(frame, 333, 250, { backend: cpuBackend(threads) }), alone)).toBe(
            0,
          );
        }
      }
    }
  });

  it('draws concurrent calls each into its own target', async () => {
    const reds = [10, 20, 30, 40];
    const frames = reds.map((red) =>
      frameOf([{ mesh: rectangle(0, 0, 300, 200), color: [red / 255, 0, 0, 1] }]),
    );
    const pictures = await Promise.all(
      frames.map((frame) => draw(frame, 300, 200, { backend: cpuBackend(2) })),
    );
    expect(pictures.map(colorsIn)).toEqual(reds.map((red) => [`${red},0,0,255`]));
  });

  it('follows a mesh that changes shape and keeps its indices', async () => {
    const { indices } = rectangle(0, 0, 1, 1);
    for (const right of [10, 20, 30, 40]) {
      const picture = await draw(frameOf([{ mesh: { ...rectangle(0, 0, right, 1), indices } }]), 64, 1);
      expect(picture.data.lastIndexOf(255)).toBe(4 * right - 1);
    }
  });

  it('starts no worker for one small picture', async () => {
    const { backend, workers } = watchedBackend(4);
    await draw(PLAIN, 64, 64, { backend });
    expect(workers).toEqual([]);
  });

  it('fails, rather than waits, when a worker dies, and then draws again', async () => {
    const watched = watchedBackend(2);
    await drawUntilWorkersStart(watched);
    const endless = frameOf([{ mesh: repeated(rectangle(0, 0, 2000, 2000), 3000), color: [0, 0, 0, 0.1] }]);
    // This timer fires only if drawing lets the event loop turn.
    setTimeout(watched.workers[0].stop, 150);
    await expect(draw(endless, 2000, 2000, watched)).rejects.toThrow('A drawing thread died');
    expect((await draw(PLAIN, 64, 64, watched)).at(9, 9)).toEqual(WHITE);
  });

  it('lets a process end while its workers are idle', async () => {
    const script = `
      import { Viewport3D } from 'viewport3d';
      import { render } from 'viewport3d/node';
      for (let frame = 0; frame < 20; frame++) await render(new Viewport3D(), { threads: 3 });
      console.log('drawn');`;
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
    expect(stdout).toBe('drawn\n');
  });

  it('reuses the memory of meshes and textures that are no longer drawn', async () => {
    const watched = watchedBackend(2);
    await drawUntilWorkersStart(watched);
    const drawNew = async (count) => {
      for (let index = 0; index < count; index++) {
        const image = { ...NOISE, width: 200 + (index % 50), height: 200, data: new Uint8Array(200_000) };
        await draw(frameOf([{ mesh: rectangle(0, 0, 4, 4), texture: image }]), 4, 4, watched);
      }
      return watched.workers[0].memory.buffer.byteLength;
    };
    // The free blocks take a few hundred draws to settle into the sizes of these textures.
    const settled = await drawNew(600);
    expect(await drawNew(400)).toBe(settled);
    expect((await draw(PLAIN, 64, 64, watched)).at(9, 9)).toEqual(WHITE);
  });

  it.each([
    [1, 1],
    [16384, 3],
    [3, 16384],
    [16384, 600],
  ])('draws a picture of %s x %s', async (width, height) => {
    const frame = frameOf([{ mesh: rectangle(-1e6, -1e6, 1e6, height - 0.5), color: [0.5, 0, 0, 0.5] }], {
      multisampled: true,
    });
    const picture = await draw(frame, width, height);
    const words = new Uint32Array(picture.data.buffer);
    expect(words.indexOf(0x40000040)).toBe(width * (height - 1));
    expect(words.findLastIndex((word) => word === 0x40000040)).toBe(width * height - 1);
    expect(
      words.every((word, index) => word === (index < width * (height - 1) ? 0x80000080 : 0x40000040)),
    ).toBe(true);
  });

  it.each(['wpf', 'correct'])(
    'gives the same bytes in several batches as in one, in %s order',
    async (transparency) => {
      const backend = new CpuBackend({ ...nodePlatform, batchBytes: 1 << 20 }, 2);
      const specks = repeated(scatter(1, 3000, 0.02), 12);
      const passes = [
        { mesh: scatter(2, 20, 3), color: [1, 0, 0, 1] },
        { mesh: specks, color: [0, 0, 0.1, 0.1] },
        { mesh: repeated(scatter(3, 1000, 0.5), 12), color: [0, 1, 0, 1] },
        { mesh: scatter(4, 20, 3), color: [0.3, 0.3, 0, 0.3] },
      ];
      const frame = frameOf(passes, { projection: perspective(100, 1000), multisampled: true, transparency });
      expect(worstDifference(await draw(frame, 100, 1000, { backend }), await draw(frame, 100, 1000))).toBe(
        0,
      );
    },
  );
});

describe('correct transparency past one batch', () => {
  it('still hides nothing behind what is translucent', async () => {
    const backend = new CpuBackend({ ...nodePlatform, batchBytes: 1 << 18 }, 1);
    const passes = [
      { mesh: rectangle(0, 0, 64, 64, 0.1), color: [0.5, 0, 0, 0.5] },
      { mesh: repeated(rectangle(0, 0, 2, 2), 20_000), color: [0, 0, 0, 0] },
      { mesh: rectangle(0, 0, 64, 64, 0.9), color: [0, 0.5, 0, 0.5] },
    ];
    const picture = await draw(frameOf(passes, { transparency: 'correct' }), 64, 64, { backend });
    expect(picture.at(30, 30)[3]).toBe(192);
  });
});

describe('hostile numbers', () => {
  const EXTREMES = [NaN, Infinity, -Infinity, 3e38, -3e38, 1e20, -1e9, 1e-30, 1e-44, 0];
  const hostile = fc.oneof(fc.constantFrom(...EXTREMES), fc.float({ min: -4, max: 4 }));
  const list = (length) => fc.array(hostile, { minLength: length, maxLength: length });

  it('in positions spoil only their own triangles', async () => {
    const good = scatter(1, 20, 0.5);
    const options = { projection: perspective(70, 70), multisampled: true };
    const clean = await draw(frameOf([{ mesh: good }], options), 70, 70);
    await fc.assert(
      fc.asyncProperty(
        list(3),
        fc.nat(2),
        fc.constantFrom(NaN, Infinity, -Infinity),
        async (point, axis, bad) => {
          const positions = [...good.positions, ...point.with(axis, bad)];
          const shape = mesh(positions, { indices: [0, 1, 60, 60, 4, 3, ...good.indices] });
          expect(worstDifference(await draw(frameOf([{ mesh: shape }], options), 70, 70), clean)).toBe(0);
        },
      ),
      { seed: 1, endOnFailure: true, numRuns: 50 },
    );
  });
});
