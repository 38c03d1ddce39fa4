import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { KEEP_CLOCKWISE, BLEND_ADD, WRITE_DEPTH } from '../../../src/render/frame/layout.js';
import { GpuBackend, GpuUnavailableError } from '../../../src/render/gpu/gpu-backend.js';
import {
  blank,
  colorsIn,
  draw,
  frameOf,
  IDENTITY,
  mesh,
  rectangle,
  texture,
  worstDifference,
} from '../cpu/frames.js';
import { readableCanvas, startWatched } from './watched-gpu.js';

const RED = '255,0,0,255';
const movedBy = (x) => IDENTITY.with(12, x);
const redFrame = (options) =>
  frameOf([{ mesh: rectangle(0, 0, 64, 8), texture: texture(1, 1, [255, 0, 0, 255]) }], options);

describe('canvases', () => {
  it('show what a pixel target gets, dozens at once on one device', async () => {
    const { backend, devices } = await startWatched();
    const jobs = Array.from({ length: 24 }, (_, index) => ({
      canvas: readableCanvas(64, 8),
      frame: frameOf([{ mesh: rectangle(index, 0, 50.5, 8), color: [0, index / 50, 0.5, 0.5] }], {
        multisampled: index % 2 === 0,
        transparency: index % 3 ? 'wpf' : 'correct',
        clip: { left: 3, top: 1, right: index === 5 ? 0 : 60, bottom: 7 },
      }),
    }));
    const background = Uint8Array.of(90, 0, 0, 100);
    await Promise.all(jobs.map(({ frame, canvas }) => backend.present(frame, canvas, background)));
    for (const { frame, canvas } of jobs)
      expect(worstDifference(await canvas.read(), await draw(frame, 64, 8, { backend, background }))).toBe(0);
    expect(devices).toHaveLength(1);
  });

  it('keep glow, by raising alpha to the brightest channel', async () => {
    const { backend } = await startWatched();
    const canvas = readableCanvas(64, 8);
    const glow = { mesh: rectangle(0, 0, 64, 8), color: [0.2, 0.6, 0, 1], flags: KEEP_CLOCKWISE | BLEND_ADD };
    await backend.present(frameOf([glow]), canvas);
    expect(colorsIn(await canvas.read())).toEqual(['51,153,0,153']);
  });

  it('show the background, and hold nothing, when there is no frame', async () => {
    const { backend, alive } = await startWatched();
    const canvas = readableCanvas(64, 8);
    await backend.present(redFrame(), canvas);
    await backend.present(undefined, canvas, Uint8Array.of(1, 2, 3, 4));
    expect(colorsIn(await canvas.read())).toEqual(['1,2,3,4']);
    expect(alive.size).toBe(0);
  });
});

describe('uploads and draw calls', () => {
  it('are only the matrices and the view, when models move', async () => {
    const { backend, written, draws } = await startWatched();
    const [canvas, frame] = [readableCanvas(64, 8), redFrame()];
    await backend.present(frame, canvas);
    written.length = draws.length = 0;
    const matrices = Float32Array.from(movedBy(32));
    await backend.present({ ...frame, matrices }, canvas);
    expect(written).toEqual([expect.any(Float32Array), matrices]);
    expect(draws).toEqual([]);
    const picture = await canvas.read();
    expect([picture.at(31, 4), picture.at(32, 4)].map(String)).toEqual(['0,0,0,0', RED]);
  });

  it('follow a change of colour, and of texture', async () => {
    const { backend } = await startWatched();
    const [canvas, frame] = [readableCanvas(64, 8), redFrame()];
    const shown = (changed) =>
      backend
        .present({ ...frame, ...changed }, canvas)
        .then(canvas.read)
        .then(colorsIn);
    expect(await shown({})).toEqual([RED]);
    expect(await shown({ paints: frame.paints.with(0, 0.2) })).toEqual(['51,0,0,255']);
    expect(await shown({ textures: [texture(1, 1, [0, 9, 0, 255])] })).toEqual(['0,9,0,255']);
  });

  it('are one instanced draw for models that share a mesh, with backs and highlights', async () => {
    const { backend, draws } = await startWatched();
    const shared = rectangle(0, 0, 1, 8);
    const passes = Array.from({ length: 64 }, (_, x) => movedBy(x)).flatMap((matrix, x) =>
      [WRITE_DEPTH, KEEP_CLOCKWISE | WRITE_DEPTH, KEEP_CLOCKWISE | BLEND_ADD].map((flags, layer) => ({
        mesh: shared,
        matrix,
        flags,
        color: [0, 0, 0, 0.5].with(layer, x / 128),
      })),
    );
    const frame = frameOf(passes);
    expect(worstDifference(await draw(frame, 64, 8, { backend }), await draw(frame, 64, 8))).toBeLessThan(2);
    expect(draws).toEqual([192]);
  });

  it('are shared by canvases, and freed with the last that uses them', async () => {
    const { backend, alive, written } = await startWatched();
    const canvases = [readableCanvas(64, 8), readableCanvas(64, 8)];
    const frame = redFrame();
    for (const canvas of canvases) await backend.present(frame, canvas);
    expect(written.filter((array) => array === frame.meshes[0].positions)).toHaveLength(1);
    await backend.release(canvases[0]);
    await backend.present(frame, canvases[1]);
    expect(colorsIn(await canvases[1].read())).toEqual([RED]);
    const { size } = alive;
    for (let round = 0; round < 5; round++) await backend.present(redFrame(), canvases[1]);
    expect(alive.size).toBe(size);
    await backend.release(canvases[1]);
    expect(alive.size).toBe(0);
  });

  it('are kept for scenes that take turns on pixel targets, until released', async () => {
    const { backend, alive, written } = await startWatched();
    const frames = [redFrame(), redFrame()];
    for (const frame of [...frames, ...frames]) await backend.draw(frame, blank(64, 8));
    expect(written.filter((array) => array === frames[0].textures[0].data)).toHaveLength(1);
    await backend.release();
    expect(alive.size).toBe(0);
  });
});

describe('a lost device', () => {
  it('is announced, and replaced at the next picture', async () => {
    const { backend, devices } = await startWatched();
    const [canvas, frame] = [readableCanvas(64, 8), redFrame()];
    await backend.present(frame, canvas);
    devices[0].destroy();
    await once(backend, 'lost');
    await backend.present(frame, canvas);
    expect(colorsIn(await canvas.read())).toEqual([RED]);
    expect(devices).toHaveLength(2);
  });

  it.each(['wpf', 'correct'])(
    'does not spoil the picture being drawn, with transparency %s',
    async (transparency) => {
      const watched = await startWatched();
      watched.onSubmit = (device) => device === watched.devices[0] && device.destroy();
      const picture = blank(64, 8);
      picture.data.fill(100);
      const frame = frameOf([{ mesh: rectangle(0, 0, 64, 8), color: [0.4, 0, 0, 0.4] }], { transparency });
      await watched.backend.draw(frame, picture);
      expect(colorsIn(picture)).toEqual(['162,60,60,162']);
      expect(watched.devices).toHaveLength(2);
    },
  );

  it('is an error if the next is lost too, or there is none, until one comes back', async () => {
    const watched = await startWatched();
    const picture = () => draw(redFrame(), 64, 8, { backend: watched.backend });
    watched.onSubmit = (device) => device.destroy();
    await expect(picture()).rejects.toThrow(GpuUnavailableError);
    Object.assign(watched, { hasAdapter: false, onSubmit() {} });
    await expect(picture()).rejects.toThrow('the GPU was lost, and there is no other');
    watched.hasAdapter = true;
    expect(colorsIn(await picture())).toEqual([RED]);
  });
});

describe("the device's limits", () => {
  it('leave no back end where there is no adapter', async () => {
    expect(await GpuBackend.start({ requestAdapter: async () => null })).toBeUndefined();
  });

  it('refuse an image, a mesh or a canvas that is too large, and the next picture is drawn', async () => {
    const { backend } = await startWatched({ maxTextureDimension2D: 64, maxBufferSize: 1 << 20 });
    const refusal = (pass) => draw(frameOf([pass]), 64, 8, { backend });
    await expect(
      refusal({ mesh: rectangle(0, 0, 9, 9), texture: texture(65, 1, Array(260)) }),
    ).rejects.toThrow('an image is 65x1, and this GPU allows 64 pixels a side\nUse the CPU back end.');
    await expect(refusal({ mesh: mesh(Array(9 * 20_000).fill(0)) })).rejects.toThrow(
      'a mesh of 20000 triangles needs 2 MB, and this GPU allows 1 MB',
    );
    await expect(backend.present(redFrame(), readableCanvas(128, 8))).rejects.toThrow('the canvas is 128x8');
    expect(colorsIn(await draw(redFrame(), 64, 8, { backend }))).toEqual([RED]);
  });

  it('make correct transparency work in parts, with the same picture', async () => {
    const { backend } = await startWatched({ maxBufferSize: 20_000 });
    const passes = [0.3, 0.9, 0.1, 0.5].map((z, index) => ({
      mesh: rectangle(index, index, 64, 31, z),
      color: [z / 2, 0.5 - z / 2, 0, 0.5],
    }));
    const frame = frameOf(passes, { transparency: 'correct', multisampled: true });
    expect(worstDifference(await draw(frame, 64, 31, { backend }), await draw(frame, 64, 31))).toBeLessThan(
      2,
    );
  });
});
