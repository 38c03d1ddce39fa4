// The CPU back end is the reference. Corners lie on sixteenths of a pixel, which every GPU keeps exactly.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cpuBackend } from '../../../src/node/cpu-backend.js';
import { gpuBackend } from '../../../src/node/gpu-backend.js';
import * as layout from '../../../src/render/frame/layout.js';
import { comparePictures } from '../../support/compare.js';
import {
  blank,
  colorsIn,
  draw,
  frameOf,
  mesh,
  perspective,
  rectangle,
  scatter,
  texture,
  worstDifference,
} from '../cpu/frames.js';
import { testMapsAndDepth } from '../maps-and-depth.js';
import './swiftshader.js';

const { BLEND_ADD, KEEP_CLOCKWISE, WRITE_DEPTH } = layout;
const HALF_RED = [0.5, 0, 0, 0.5];
const HALF_GREEN = [0, 0.5, 0, 0.5];
const ADD = KEEP_CLOCKWISE | BLEND_ADD;
const backend = await gpuBackend();

const drawOnBoth = (frame, width = 100, height = 70) =>
  Promise.all([draw(frame, width, height), draw(frame, width, height, { backend })]);

async function expectSame(frame, levels = 1, ...size) {
  const [cpu, gpu] = await drawOnBoth(frame, ...size);
  expect(colorsIn(cpu)).not.toEqual(['0,0,0,0']);
  expect(worstDifference(cpu, gpu)).toBeLessThanOrEqual(levels);
}

/** For slanted edges and crossings, at which GPUs differ. */
async function expectAlike(frame) {
  const [cpu, gpu] = await drawOnBoth(frame);
  expect(colorsIn(cpu).length).toBeGreaterThan(1);
  expect(comparePictures(cpu, gpu)?.reason).toBeUndefined();
}

const sheet = (z, color, more) => ({ mesh: rectangle(0, 0, 100, 70, z), color, ...more });
const stroke = (primitive, positions, width, more) => ({
  mesh: mesh(positions, { primitive, ...more }),
  width,
});

testMapsAndDepth(backend);

describe.each([false, true])('with multisampling %s, the GPU draws as the CPU does', (multisampled) => {
  const frame = (passes, more) => frameOf(passes, { multisampled, ...more });
  const correct = (passes, more) => frame(passes, { transparency: 'correct', ...more });
  const projection = perspective(100, 70);

  it('any run of passes that share meshes, sides and blends', async () => {
    const corners = [5.25, 5.5, 0.5, 70.75, 9, 0.5, 30, 60.25, 0.5, 95, 2, 0.25, 40, 30, 0.25, 80, 65, 0.25];
    const pass = fc.record({
      mesh: fc.constantFrom(mesh(corners), rectangle(20.5, 10, 60.25, 50, 0.5)),
      color: fc.constantFrom(HALF_RED, HALF_GREEN, [0, 0, 0.4, 1]),
      flags: fc.constantFrom(WRITE_DEPTH, KEEP_CLOCKWISE | WRITE_DEPTH, BLEND_ADD, ADD),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(pass, { maxLength: 8 }), (passes) =>
        expectSame(frame([sheet(0.9, [0.2, 0.2, 0.2, 1]), ...passes]), 3),
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  it('onto the pixels beneath, inside the clip, keeping glow', async () => {
    const passes = [
      sheet(0.5, [0, 0.6, 0, 1], { flags: ADD }),
      { ...sheet(), mesh: rectangle(0, 0, 40.5, 70), color: HALF_RED },
    ];
    for (const transparency of ['wpf', 'correct']) {
      const pictures = [blank(101, 70), blank(101, 70)];
      for (const [index, each] of [cpuBackend(1), backend].entries()) {
        pictures[index].data.forEach((_, at, data) => (data[at] = at % 4 === 3 ? 0 : at % 97));
        await each.draw(
          frame(passes, { transparency, clip: { left: 7, top: 9, right: 90, bottom: 500 } }),
          pictures[index],
        );
      }
      expect(pictures[1].at(60, 30)[1]).toBeGreaterThan(150);
      expect(pictures[1].at(60, 30)[3]).toBe(0);
      expect(worstDifference(...pictures)).toBeLessThanOrEqual(1);
    }
  });

  it('a picture wider than any texture', () =>
    expectSame(frame([{ mesh: rectangle(100.5, 1, 16380.25, 3), color: HALF_RED }]), 1, 16384, 4));

  it('the crossing of two surfaces, and a see-through decal on one', async () => {
    const passes = [sheet(0.5, [0, 0, 1, 1]), sheet([0.2, 0.9], [1, 1, 0, 1]), sheet([0.2, 0.9], HALF_RED)];
    await expectSame(frame(passes));
    await expectSame(correct(passes));
  });

  it("a floor with corners in the camera's plane", () => {
    const colors = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255];
    const floor = mesh([-2, -0.3, 0, 0, -0.3, -4, 2, -0.3, 0], { colors });
    return expectAlike(frame([{ mesh: floor }], { projection }));
  });

  it('vertex colours', () => {
    const colors = [255, 0, 0, 255, 0, 128, 0, 128, 0, 0, 255, 255, 9, 9, 9, 9];
    return expectSame(frame([{ mesh: rectangle(0, 0, 100, 70, 0.5, { colors }), tint: [1, 0.5, 1, 1] }]), 2);
  });

  it.each(['clamp', 'repeat', 'mirror'])('a texture that is cut, with wrap %s', (wrap) => {
    const image = texture(2, 2, [255, 0, 0, 255, 0, 99, 0, 99, 0, 0, 255, 255, 9, 9, 9, 255], { wrap });
    const paint = { texture: image, mapping: [3, 0, 0, 2, -1, -0.5], cut: [-0.7, -Infinity, 1.4, 1.1] };
    return expectSame(frame([sheet(0.5, undefined, paint)]), 3);
  });

  it.each([false, true])('a texture with the nearest filter, mipmapped %s', (mipmapped) => {
    const image = texture(2, 1, [255, 0, 0, 255, 0, 99, 0, 99], { mipmapped, filter: 'nearest' });
    return expectSame(frame([sheet(0.5, undefined, { texture: image })]), 0);
  });

  it('a shrunken texture, through its mip-maps', async () => {
    const stripes = Array.from({ length: 4 * 600 * 500 }, (_, at) => (at % 4 === 3 || at % 8 < 4 ? 255 : 0));
    const paint = { texture: texture(600, 500, stripes, { mipmapped: true }) };
    await expectSame(frame([sheet(0.5, undefined, paint)]), 2);
  });

  it('the finite triangles of a mesh that has others', () => {
    const corners = [0, 0, 0.5, 64, 0, 0.5, 0, 64, 0.5, NaN, 50, 0.5, 90, Infinity, 0.5];
    return expectSame(
      frame([{ mesh: mesh(corners, { indices: [0, 3, 2, 0, 1, 2, 0, 1, 4] }) }, { mesh: mesh([]) }]),
    );
  });

  it('lines from the horizon to behind the camera, and points', () => {
    const lines = stroke(
      'lines',
      [0.5, -1, -1000, 0.5, -1, 5, -1, 0.5, -3, 1, 0.2, -2, 0, 0, -1, 0, 0, -1],
      3,
    );
    const points = stroke('points', [-0.2, 0.2, -1, 20, -20, -100, 0, 0, 1], 4);
    return expectAlike(frame([lines, points], { projection }));
  });

  it('lines that blend the colours of their ends, and none of no width', () => {
    const colors = [255, 0, 0, 255, 0, 0, 255, 255];
    const lines = [
      stroke('lines', [0, 2, 0.5, 100, 2, 0.5], 2, { colors }),
      stroke('lines', [0, 9.5, 0.5, 99, 9.5, 0.5], 0),
    ];
    return expectSame(frame(lines));
  });

  it('lines over the surface that they lie on, and behind one in front', async () => {
    const wall = {
      mesh: mesh([-9, 9, 7, 9, 9, -11, 9, -9, -11, -9, -9, 7], { indices: [0, 1, 2, 0, 2, 3] }),
      color: [0, 0, 1, 1],
    };
    const lines = stroke('lines', [0.2, -9, -2.2, 0.2, 9, -2.2, -0.2, -9, -2.2, -0.2, 9, -2.2], 4);
    await expectAlike(frame([lines, wall], { projection }));
  });

  it('lines at the very front of the depth range', () =>
    expectSame(frame([stroke('lines', [0, 9, 0, 99, 9, 0], 2)])));

  it('correct transparency, around solid, additive and clear surfaces', () => {
    const clear = sheet(0.05, undefined, { texture: texture(1, 1, [0, 0, 0, 0]) });
    const solid = { mesh: rectangle(10.5, 10.25, 50.75, 50, 0.45), color: [0, 0, 1, 1] };
    const line = { ...stroke('lines', [0, 30, 0.01, 99, 30, 0.01], 2), color: HALF_GREEN };
    const crossing = [sheet([0.2, 0.8], HALF_RED), sheet(0.5, HALF_GREEN)];
    return expectSame(
      correct([clear, line, ...crossing, sheet(0.6, [0.9, 0.9, 0, 1], { flags: ADD }), solid]),
      2,
    );
  });

  it('correct transparency, with more layers than are sorted at once', () => {
    const layers = Array.from({ length: 50 }, (_, index) =>
      sheet(0.1 + ((index * 37) % 50) / 70, [(index % 2) / 4, (index % 3) / 8, (index % 5) / 16, 0.25]),
    );
    return expectSame(correct(layers), 3, 20, 10);
  });

  it('correct transparency, of many crossing triangles', () => {
    const paints = [HALF_RED, HALF_GREEN, [0, 0, 0.3, 0.3]];
    return expectAlike(
      correct(
        paints.map((color, seed) => ({ mesh: scatter(seed, 12, 1.5), color })),
        { projection },
      ),
    );
  });

  it('the layers of one material in their order, whatever the transparency', async () => {
    const surface = sheet([0.2, 0.7]).mesh;
    const layer = fc.record({
      mesh: fc.constant(surface),
      color: fc.constantFrom(HALF_RED, HALF_GREEN, [0, 0, 0.4, 1]),
      flags: fc.constantFrom(undefined, ADD),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(layer, { minLength: 2, maxLength: 5 }), (layers) =>
        expectSame(correct(layers), 2),
      ),
      { seed: 1, numRuns: 30 },
    );
  });
});
