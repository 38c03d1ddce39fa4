import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BENT_AT, directionTowards, genieDeformation } from '../../src/effects/genie.js';
import { cubeDeformations, flipDeformations } from '../../src/effects/turns.js';
import { refractionFactor, WaterSurface } from '../../src/effects/water-surface.js';
import { Water } from '../../src/effects/water.js';
import { ImageBrush } from '../../src/paint/brushes/index.js';
import { expectNear } from '../support/numbers.js';

const SIZE = { width: 500, height: 200 };

function moved(deformation, x, y, progress) {
  const point = { x, y, z: 0 };
  deformation.move(point, progress, SIZE);
  return [point.x, point.y, point.z];
}

describe('the genie', () => {
  // The element's corner is at 100,100; the target runs from x 400 to 500 at y 400.
  const genie = genieDeformation({ x: 300, y: 300, width: 100, height: 50 }, 'down');
  const CURVES = [
    [
      0,
      [
        [100, 100],
        [100, 200],
        [400, 300],
        [400, 400],
      ],
    ],
    [
      500,
      [
        [600, 100],
        [600, 200],
        [500, 300],
        [500, 400],
      ],
    ],
  ];
  const bezier = (points, t) =>
    [0, 1].map((axis) =>
      points.reduce((sum, point, i) => sum + [1, 3, 3, 1][i] * (1 - t) ** (3 - i) * t ** i * point[axis], 0),
    );

  test('once bent, its edges lie on the two Bézier curves', () => {
    fc.assert(
      fc.property(
        fc.double({ min: BENT_AT, max: 1, noNaN: true }),
        fc.integer({ min: 0, max: 200 }),
        (progress, y) => {
          for (const [x, curve] of CURVES) {
            const [movedX, movedY] = moved(genie, x, y, progress);
            expectNear([movedX + 100, movedY + 100], bezier(curve, movedY / 300));
          }
        },
      ),
      { seed: 8 },
    );
  });

  test.each([
    ['down', { x: 200, y: 400 }, [210, 400]],
    ['up', { x: 200, y: -300 }, [210, -260]],
    ['left', { x: -400, y: 80 }, [-360, 90]],
    ['right', { x: 900, y: 80 }, [900, 90]],
  ])('it goes %s to a target there, from rest, and never jumps', (direction, place, end) => {
    const target = { ...place, width: 40, height: 40 };
    expect(directionTowards(target, SIZE)).toBe(direction);
    const path = Array.from({ length: 501 }, (_, i) =>
      moved(genieDeformation(target, direction), 125, 50, i / 500),
    );
    expectNear(path[0], [125, 50, 0]);
    expectNear(path[500], [...end, 0]);
    expect(
      Math.max(...path.slice(1).map(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1]))),
    ).toBeLessThan(5);
  });

  test('a target under the element gives finite points that end in it', () => {
    const inside = genieDeformation({ x: 240, y: 120, width: 20, height: 20 }, 'down');
    expectNear(moved(inside, 500, 200, 0), [500, 200, 0]);
    expectNear(moved(inside, 500, 200, 1), [260, 120, 0]);
  });
});

test.each([flipDeformations, cubeDeformations])(
  '%o starts on one face and ends on the other, never nearer than the screen',
  (make) => {
    for (const direction of ['left', 'right', 'up', 'down']) {
      const [front, back] = make(direction);
      expectNear(moved(front, 30, 40, 0), [30, 40, 0]);
      expectNear(moved(back, 30, 40, 1), [30, 40, 0]);
      expect(Math.max(moved(front, 0, 0, 0.3)[2], moved(front, 500, 200, 0.3)[2])).toBeCloseTo(0);
    }
  },
);

describe('the water', () => {
  test("a known slope displaces the picture by Snell's law, and by nothing at index 1", () => {
    const uvShift = (index) => {
      const water = new Water(200, 100);
      water.heights = water.heights.map((_, i) => 0.5 * water.cell * (i % (water.columns + 2)));
      const surface = new WaterSurface(water, new ImageBrush(), { index, depth: 40 });
      const { textureCoordinates } = surface.view.children.get(0).content.children.get(2).geometry;
      const before = textureCoordinates.get(500);
      surface.update();
      return textureCoordinates.get(500).subtract(before);
    };
    const incidence = Math.atan(0.5);
    expectNear(
      uvShift(1.33),
      [(40 * Math.tan(incidence - Math.asin(Math.sin(incidence) / 1.33))) / 200, 0],
      7,
    );
    expectNear(uvShift(1), [0, 0], 12);
    expect(refractionFactor(0, 1.33)).toBeCloseTo(1 - 1 / 1.33);
  });

  test('with any allowed settings, energy only falls once a drop has stopped bobbing', () => {
    const settings = fc.record({
      resolution: fc.oneof(fc.integer({ min: 8, max: 48 }), fc.constant(1024)),
      speed: fc.oneof(fc.integer({ min: 100, max: 2000 }), fc.constantFrom(84, 2000)),
      damping: fc.constantFrom(0.1, 1, 60),
    });
    fc.assert(
      fc.property(settings, fc.integer({ min: 1, max: 90 }), (options, height) => {
        const water = new Water(96, height, options);
        water.drop({ x: 5, y: height / 3 });
        const start = (4 * Math.max(32, 10 * water.cell)) / options.speed + 0.05;
        const energies = Array.from({ length: 40 }, (_, frame) => {
          water.seek(start + frame / 60);
          return water.energy;
        });
        expect(energies.every(Number.isFinite)).toBe(true);
        expect(energies.filter((energy, i) => energy > energies[i - 1])).toEqual([]);
      }),
      { seed: 9, numRuns: 40 },
    );
  });

  test('a wave comes back from an edge', () => {
    const water = new Water(400, 4, { speed: 200, damping: 0.1 });
    water.drop({ x: 200, y: 2 });
    const waveAtMiddle = (time) => {
      water.seek(time);
      const middle = water.heights.slice(water.columns + 92, water.columns + 112);
      return Math.max(...middle) - Math.min(...middle);
    };
    expect(waveAtMiddle(1.5) * 20).toBeLessThan(waveAtMiddle(2.15));
  });

  test('it is the same at any frame rate and in any order, and goes calm', () => {
    const [slow, fast] = [1, 2].map(() => new Water(120, 80, { rain: 5, seed: 3 }));
    for (const time of [2, 0.5, 1.25]) slow.seek(time);
    for (let frame = 0; frame <= 180; frame++) fast.seek(frame / 144);
    expect([slow.isCalm, slow.heights]).toEqual([false, fast.heights]);

    const once = new Water(120, 80);
    once.drop({ x: 60, y: 40 });
    expect([1, 11].map((time) => (once.seek(time), once.isCalm))).toEqual([false, true]);
  });

  test('a setting out of range is refused with the range', () => {
    expect(() => new Water(10, 10, { damping: 0 })).toThrow('damping must be from 0.1 to 60');
  });
});
