import fc from 'fast-check';
import {
  CombinedGeometry,
  DashStyle,
  DrawingGroup,
  DrawingImage,
  EllipseGeometry,
  Geometry,
  GeometryDrawing,
  GeometryGroup,
  InputError,
  LineGeometry,
  PathGeometry,
  Pen,
  RectangleGeometry,
  RotateTransform,
  ScaleTransform,
  SkewTransform,
  Transform,
  TransformGroup,
  TranslateTransform,
} from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/numbers.js';

describe('a 2D transform', () => {
  test('applies the children of a group first to last', () => {
    const group = new TransformGroup([
      new ScaleTransform(2, 3, 1, 1),
      new RotateTransform(90),
      new TranslateTransform(10, 0),
    ]);
    expectNear(group.transform([2, 2]), [6, 3]);
    expectNear(group.inverse.transform([6, 3]), [2, 2]);
  });

  test('skews about its centre, and is read from six numbers', () => {
    expectNear(new SkewTransform(45, 0, 0, 1).transform([0, 3]), [2, 3]);
    expectNear(Transform.from('1,0 0,2 5,6').transform([1, 1]), [6, 8]);
    expect(new ScaleTransform(0, 1).inverse).toBeNull();
  });
});

describe('the path syntax', () => {
  test.each([
    ['M1,2 3,4 5,0', [1, 0, 4, 4]],
    ['m1 1h2v3H0z l-4-4', [-3, -3, 6, 7]],
    ['M.5.5L1e1-2', [0.5, -2, 9.5, 2.5]],
    ['M0,0 C0,4 4,4 4,0', [0, 0, 4, 3]],
    ['M0,0 C0,4 4,4 4,0 S8,-4 8,0', [0, -3, 8, 6]],
    ['M0,0 Q2,4 4,0 T8,0', [0, -2, 8, 4]],
    ['M0,0 A5,5 0 0 1 10,0', [0, -5, 10, 5]],
    ['M0,0 a1,1 0 0 0 10,0', [0, 0, 10, 5]],
    ['M0,0 A5,5 0 1 1 5,5', [0, -5, 10, 10]],
    ['M0,0 A0,5 0 1 1 5,5', [0, 0, 5, 5]],
  ])('gives %s its exact bounds, as a stream and as figures', (text, bounds) => {
    expectNear(Geometry.from(text).bounds, bounds);
    expectNear(new PathGeometry(text).bounds, bounds);
  });

  test('fills even-odd unless it begins with F1', () => {
    const twoSquares = 'M0,0 H9 V9 H0 Z M3,3 H6 V6 H3 Z';
    expect(Geometry.from(twoSquares).fillContains([4, 4])).toBe(false);
    expect(Geometry.from(`F1 ${twoSquares}`).fillContains([4, 4])).toBe(true);
  });

  test.each([
    ['L1,1', 0, 'M to begin'],
    ['M,1,1', 1, 'a number'],
    ['M1,1,L2,2', 5, 'a number'],
    ['M1,1 X', 5, 'a command'],
    ['M0,0 A1,1 0 2 0 1,1', 12, 'a flag'],
    ['M1,1 L2', 6, 'ends'],
  ])('refuses %s and says where', (text, offset, words) => {
    const fault = { constructor: InputError, offset, reason: expect.stringContaining(words) };
    expect(() => Geometry.from(text)).toThrow(expect.objectContaining(fault));
  });
});

describe('a geometry', () => {
  test('follows a change to a point deep within it', () => {
    const path = new PathGeometry('M0,0 L1,1');
    const group = new GeometryGroup([path]);
    expectNear(group.bounds, [0, 0, 1, 1]);
    path.figures.get(0).segments.get(0).point = [4, 5];
    expectNear(group.bounds, [0, 0, 4, 5]);
  });

  test('has tight bounds when turned', () => {
    const ellipse = new EllipseGeometry([0, 0], 4, 3, new RotateTransform(45));
    const reach = Math.sqrt((16 + 9) / 2);
    expectNear(ellipse.bounds, [-reach, -reach, 2 * reach, 2 * reach], 2);
  });

  test('leaves out its rounded corners', () => {
    const rounded = new RectangleGeometry([0, 0, 10, 10], 4, 4);
    expect(
      [
        [1, 1],
        [1.3, 1.3],
        [10, 5],
      ].map((point) => rounded.fillContains(point)),
    ).toEqual([false, true, true]);
  });

  test.each([
    ['Union', [true, true, true], [0, 0, 6, 2]],
    ['Intersect', [false, true, false], [2, 0, 2, 2]],
    ['Xor', [true, false, true], [0, 0, 6, 2]],
    ['Exclude', [true, false, false], [0, 0, 2, 2]],
  ])('combines with another as their %s', (mode, inside, bounds) => {
    const combined = new CombinedGeometry(mode, 'M0,0 H4 V2 H0 Z', new RectangleGeometry([2, 0, 4, 2]));
    expect([1, 3, 5].map((x) => combined.fillContains([x, 1]))).toEqual(inside);
    expectNear(combined.bounds, bounds);
  });
});

describe('a pen', () => {
  const line = new LineGeometry([0, 0], [10, 0]);
  const pen = (options) => new Pen({ brush: 'Black', thickness: 2, ...options });

  test('gives each end its own cap', () => {
    const capped = pen({ startLineCap: 'Triangle', endLineCap: 'Square' });
    expectNear(line.getRenderBounds(pen()), [0, -1, 10, 2]);
    expectNear(line.getRenderBounds(capped), [-1, -1, 12, 2]);
    expect([-0.8, 10.8].map((x) => line.strokeContains(capped, [x, 0.8]))).toEqual([false, true]);
  });

  test.each([
    [{}, Math.SQRT2],
    [{ miterLimit: 1.2 }, 1.2],
    [{ lineJoin: 'Round' }, 1],
    [{ lineJoin: 'Bevel' }, Math.SQRT1_2],
  ])('with %o reaches %f beyond a right angle', (options, reach) => {
    expect(Geometry.from('M-9,9 L0,0 9,9').getRenderBounds(pen(options)).y).toBeCloseTo(-reach, 3);
  });

  test('measures dashes in thicknesses, from their offset', () => {
    const dashed = pen({ dashStyle: new DashStyle([2, 1], 0.5), dashCap: 'Flat' });
    expect([2.9, 3.1, 4.9, 5.1].map((x) => line.strokeContains(dashed, [x, 0]))).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test('draws dashes too fine to count as a whole line', () => {
    for (const dashes of [[1e-12, 1e-12], [0, 0], [NaN]])
      expect(line.strokeContains(pen({ dashStyle: new DashStyle(dashes) }), [5, 0])).toBe(true);
  });

  test('with round joins and caps covers just the points within half its thickness', () => {
    const point = fc.tuple(fc.integer({ min: 0, max: 12 }), fc.integer({ min: 0, max: 12 }));
    const round = pen({ thickness: 5, lineJoin: 'Round', startLineCap: 'Round', endLineCap: 'Round' });
    const distance = ([x, y], [ax, ay], [bx, by]) => {
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
      const t = Math.min(Math.max(along, 0), 1);
      return Math.hypot(ax + t * (bx - ax) - x, ay + t * (by - ay) - y);
    };
    const holds = (corners, isClosed, probe) => {
      const path = isClosed ? [...corners, corners[0]] : corners;
      const nearest = Math.min(...path.slice(1).map((to, i) => distance(probe, path[i], to)));
      fc.pre(Math.abs(nearest - 2.5) > 0.01);
      const geometry = Geometry.from(`M${corners.join(' ')}${isClosed ? 'Z' : ''}`);
      expect(geometry.strokeContains(round, probe)).toBe(nearest < 2.5);
    };
    fc.assert(fc.property(fc.array(point, { minLength: 2, maxLength: 5 }), fc.boolean(), point, holds), {
      seed: 1,
      numRuns: 1500,
    });
  });
});

test('a drawing is as large as what it paints, clipped and then transformed', () => {
  const group = new DrawingGroup({
    children: [
      new GeometryDrawing(null, new Pen('Red', 2), 'M0,0 H10 V10 H0 Z'),
      new GeometryDrawing(null, null, 'M0,0 L99,99'),
    ],
  });
  expectNear(group.bounds, [-1, -1, 12, 12]);
  group.clipGeometry = new RectangleGeometry([5, 5, 50, 50]);
  group.transform = new ScaleTransform(2, 1);
  expectNear(group.bounds, [10, 5, 12, 6]);
  expect(new DrawingImage(group)).toMatchObject({ width: 12, height: 6 });
});
