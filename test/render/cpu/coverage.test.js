import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BLEND_ADD, KEEP_CLOCKWISE } from '../../../src/render/frame/layout.js';
import { blank, draw, frameOf, mesh, perspective, rectangle } from './frames.js';
import { cpuBackend } from '../../../src/node/cpu-backend.js';

const SAMPLES = [
  [96, 32],
  [224, 96],
  [32, 160],
  [160, 224],
];
const RUNS = { seed: 1, endOnFailure: true, numRuns: 60 };
const reds = (picture) => picture.data.filter((_, index) => index % 4 === 0);

/** Draws a mesh from both sides, adding `level` to red wherever a triangle covers a sample. */
const counting = (shape, level) =>
  [BLEND_ADD, BLEND_ADD | KEEP_CLOCKWISE].map((flags) => ({
    mesh: shape,
    flags,
    color: [level / 255, 0, 0, 1],
  }));

/** Direct3D's rule, in 1/256 pixel. */
function covers([a, b, c], x, y) {
  const side = (p, q, px, py) => (q[0] - p[0]) * (py - p[1]) - (q[1] - p[1]) * (px - p[0]);
  const area = side(a, b, ...c);
  const corners = area > 0 ? [a, b, c] : [a, c, b];
  return (
    area !== 0 &&
    corners.every((p, index) => {
      const q = corners[(index + 1) % 3];
      const ownsTies = q[1] < p[1] || (q[1] === p[1] && q[0] > p[0]);
      return side(p, q, x, y) >= (ownsTies ? 0 : 1);
    })
  );
}

describe.each([false, true])('coverage, with multisampling %s,', (multisampled) => {
  it.each([
    { size: 'tiny', reach: 3, step: 32 },
    { size: 'small', reach: 20, step: 1 },
    { size: 'small', reach: 20, step: 32 },
    { size: 'large', reach: 120, step: 32 },
    { size: 'huge', reach: 1900, step: 1 },
    { size: 'thin', reach: 120, step: 32, width: 8 },
    { size: 'hair-like', reach: 400, step: 1, width: 1 },
  ])(
    'follows the top-left rule exactly for $size triangles on a grid of $step',
    async ({ reach, step, width }) => {
      const limit = (reach * 256) / step;
      const coordinate = fc
        .noBias(fc.integer({ min: -limit, max: limit }))
        .map((value) => 63 * 256 + value * step);
      const point = fc.tuple(coordinate, coordinate);
      // A thin one runs through the picture, from a point to two that are close together.
      const shift = fc.noBias(fc.nat(((width ?? 0) * 256) / step)).map((value) => value * step);
      const thin = fc.tuple(point, shift, shift).map(([[x, y], dx, dy]) => [
        [100 * 256 - x, 100 * 256 - y],
        [x, y],
        [x + dx, y + dy],
      ]);
      const samples = multisampled ? SAMPLES : [[128, 128]];
      await fc.assert(
        fc.asyncProperty(width ? thin : fc.tuple(point, point, point), async (corners) => {
          const shape = mesh(corners.flatMap(([x, y]) => [x / 256, y / 256, 0.5]));
          const picture = await draw(frameOf(counting(shape, 200), { multisampled }), 91, 83);
          const expected = reds(picture).map((_, pixel) => {
            const [x, y] = [(pixel % 91) * 256, Math.floor(pixel / 91) * 256];
            return (
              (200 * samples.filter(([dx, dy]) => covers(corners, x + dx, y + dy)).length) / samples.length
            );
          });
          expect(reds(picture).findIndex((red, pixel) => red !== expected[pixel])).toBe(-1);
        }),
        { ...RUNS, numRuns: 25 },
      );
    },
  );

  it('has no gap or double blend along shared edges, clipped or not', async () => {
    const jitter = fc.array(fc.noBias(fc.integer({ min: -200, max: 200 })), {
      minLength: 162,
      maxLength: 162,
    });
    await fc.assert(
      fc.asyncProperty(jitter, fc.constantFrom(0.5, 3, 100, 1e4), async (shifts, cell) => {
        // A sloping floor that fills the picture, and reaches behind the camera when its cells are large.
        const positions = [];
        const indices = [];
        for (let vertex = 0; vertex < 81; vertex++) {
          const x = ((vertex % 9) - 4 + shifts[2 * vertex] / 1000) * cell;
          const y = (Math.floor(vertex / 9) - 4 + shifts[2 * vertex + 1] / 1000) * cell;
          positions.push(x, y, -1 - y / 2);
          if (vertex % 9 < 8 && vertex < 72) {
            indices.push(vertex, vertex + 1, vertex + 9, vertex + 1, vertex + 10, vertex + 9);
          }
        }
        const options = { multisampled, projection: perspective(150, 130) };
        const picture = await draw(frameOf(counting(mesh(positions, { indices }), 100), options), 150, 130);
        expect([...new Set(reds(picture))]).toEqual([100]);
      }),
      RUNS,
    );
  });

  it('stays inside the clip box, and leaves the rest of the target as it was', async () => {
    const picture = blank(200, 150);
    picture.data.fill(40);
    const clip = { left: 33, top: -5, right: 171, bottom: 77 };
    const passes = [{ mesh: rectangle(-9, -9, 300, 300), color: [0.5, 0, 0, 0.5] }];
    await cpuBackend(1).draw(frameOf(passes, { multisampled, clip }), picture);
    const expected = reds(picture).map((_, at) =>
      at % 200 >= 33 && at % 200 < 171 && at < 77 * 200 ? 148 : 40,
    );
    expect(reds(picture)).toEqual(expected);
    expect(picture.at(33, 0)).toEqual([148, 20, 20, 148]);
  });

  it('keeps only the side that a pass asks for', async () => {
    const shape = rectangle(0, 0, 1, 1);
    const pictureWith = (flags) => draw(frameOf([{ mesh: shape, flags }], { multisampled }), 1, 1);
    expect((await pictureWith(KEEP_CLOCKWISE)).at(0, 0)).toEqual([255, 255, 255, 255]);
    expect((await pictureWith(0)).at(0, 0)).toEqual([0, 0, 0, 0]);
  });

  it('ends at the near and far planes', async () => {
    const picture = await draw(frameOf([{ mesh: rectangle(0, 0, 90, 4, [-1, 2]) }], { multisampled }), 90, 4);
    expect([29, 30, 59, 60].map((x) => picture.at(x, 1)[0])).toEqual([0, 255, 255, 0]);
  });
});
