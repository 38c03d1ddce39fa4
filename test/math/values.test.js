import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Color, Duration, Int32Collection, Matrix, Matrix3D, Point, Point3D, Point4D } from 'viewport3d';
import { Quaternion, Rect, Rect3D, Size, Vector, Vector3D } from 'viewport3d';
import { expectNear } from '../support/numbers.js';

describe('points and vectors', () => {
  test('they cannot be changed', () => {
    expect(() => (new Point3D(1, 2, 3).x = 0)).toThrow(TypeError);
  });

  test('a point less a point is a vector, and less a vector is a point', () => {
    expect(new Point3D(3, 2, 1).subtract([1, 1, 1])).toStrictEqual(new Vector3D(2, 1, 0));
    expect(new Point3D(3, 2, 1).subtract(new Vector3D(1, 1, 1))).toStrictEqual(new Point3D(2, 1, 0));
  });

  test('the cross product is right-handed, and angles are in degrees', () => {
    expectNear(Vector3D.crossProduct('1,0,0', '0,1,0'), [0, 0, 1]);
    expect(Vector3D.angleBetween([2, 0, 0], [-1, 1, 0])).toBeCloseTo(135);
  });

  test('a wrong count says what is wanted', () => {
    expect(() => Point3D.from('1,2')).toThrow('Give 3 numbers: x, y, z.');
  });
});

describe('matrices', () => {
  test('append applies the first matrix first', () => {
    expectNear(Matrix3D.identity.translate([1, 0, 0]).scale([2, 2, 2]).transform([1, 0, 0]), [4, 0, 0]);
    expectNear(
      Matrix3D.identity.translate([1, 0, 0]).scalePrepend([2, 2, 2]).transform([1, 0, 0]),
      [3, 0, 0],
    );
  });

  test('a positive angle turns counter-clockwise about its centre', () => {
    const turn = Matrix3D.identity.rotateAt(new Quaternion([0, 0, 5], 90), [1, 0, 0]);
    expectNear(turn.transform([2, 0, 0]), [1, 1, 0]);
    expectNear(turn.transform(new Vector3D(2, 0, 0)), [0, 2, 0]);
  });

  test('a point is divided by w', () => {
    expectNear(Matrix3D.from('1 0 0 0  0 1 0 0  0 0 1 1  0 0 0 0').transform([2, 4, 2]), [1, 2, 1]);
  });

  test('a matrix times its inverse is the identity', () => {
    const matrices = fc
      .array(fc.integer({ min: -9, max: 9 }), { minLength: 16, maxLength: 16 })
      .map((parts) => Matrix3D.from(parts));
    fc.assert(
      fc.property(matrices, (matrix) => {
        fc.pre(matrix.hasInverse);
        expectNear(matrix.append(matrix.invert()), Matrix3D.identity);
      }),
      { seed: 2 },
    );
  });

  test('a uniform scale of 1e-5 is singular, as in WPF', () => {
    expect(() => Matrix3D.identity.scale([1e-5, 1e-5, 1e-5]).invert()).toThrow('no inverse');
  });

  test('normals stay perpendicular under uneven and mirroring scales', () => {
    const normal = Matrix3D.identity.scale([-2, 1, 1]).transformNormal(new Vector3D(1, 1, 0));
    expectNear(normal, new Vector3D(-1, 2, 0).normalize());
  });

  test('a 2D matrix turns clockwise on screen, and can be undone', () => {
    const turn = Matrix.identity.rotate(90).about(1, 1);
    expectNear(turn.transform(new Point(2, 1)), [1, 2]);
    expectNear(turn.append(turn.inverse), Matrix.identity);
    expectNear(turn.transformBounds(new Rect(1, 1, 2, 1)), [0, 1, 1, 2]);
  });
});

describe('quaternions', () => {
  test('the right factor of a product acts first', () => {
    const product = new Quaternion([0, 0, 1], 90).multiply(new Quaternion([1, 0, 0], 90));
    expectNear(Matrix3D.identity.rotate(product).transform([0, 0, 1]), [1, 0, 0]);
  });

  test('slerp takes the short way unless told otherwise', () => {
    const target = new Quaternion([0, 1, 0], 270);
    expectNear(Quaternion.slerp(Quaternion.identity, target, 0.5), new Quaternion([0, 1, 0], -45));
    expect(Quaternion.slerp(Quaternion.identity, target, 0.5, false).angle).toBeCloseTo(135);
  });
});

describe('boxes', () => {
  const box = Rect3D.from('0,0,0 2,2,2');

  test('they unite, intersect and contain', () => {
    expectNear(box.union([3, -1, 1]), [0, -1, 0, 3, 3, 2]);
    expectNear(box.intersect(box.offset(1, 1, 1)), [1, 1, 1, 1, 1, 1]);
    expect([
      box.contains([2, 2, 2]),
      box.contains([2, 2, 3]),
      box.intersectsWith(box.offset(3, 0, 0)),
    ]).toEqual([true, false, false]);
  });

  test('the empty box adds nothing and holds nothing', () => {
    expect(Rect3D.from('Empty').union(box)).toEqual(box);
    expect(Rect3D.empty.contains([0, 0, 0])).toBe(false);
    expect(() => Rect3D.from('0 0 0 1 -1 1')).toThrow('negative');
  });
});

describe('colours', () => {
  test.each([
    ['#f80', '#FFFF8800'],
    ['#4f80', '#44FF8800'],
    ['#80102030', '#80102030'],
    [' steelBLUE ', '#FF4682B4'],
    ['Transparent', '#00FFFFFF'],
    ['sc#0.5,0.5,2', '#FFBCBCFF'],
  ])('%j is %s', (text, argb) => {
    expect(String(Color.from(text))).toBe(argb);
  });

  test('WPF has no grey, and the message says so', () => {
    expect(() => Color.from('LightGrey')).toThrow(/Did you mean lightgray/i);
  });
});

test("linear light becomes the byte that sRGB's formula gives", () => {
  const formula = (x) => Math.round(255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055));
  const levels = Array.from({ length: 50_001 }, (_, i) => (i / 50_000) ** 2);
  expect(levels.filter((x) => Color.fromScRgb(1, x, 0, 0).r !== formula(x))).toEqual([]);
  expect([-1, NaN, 2, Infinity].map((x) => Color.fromScRgb(1, x, 0, 0).r)).toEqual([0, 0, 255, 255]);
});

describe('ported C#', () => {
  test('`*` with a matrix is multiply', () => {
    const matrix = Matrix3D.identity.scale([2, 2, 2]).translate([1, 0, 0]);
    expect(new Point3D(1, 2, 3).multiply(matrix)).toStrictEqual(new Point3D(3, 4, 6));
    expect(new Vector3D(1, 2, 3).multiply(matrix)).toStrictEqual(new Vector3D(2, 4, 6));
    expect(new Point4D(1, 2, 3, 2).multiply(matrix)).toStrictEqual(new Point4D(4, 4, 6, 2));
    expectNear(matrix.multiply(Matrix3D.identity.scale([3, 1, 1])).transform([1, 0, 0]), [9, 0, 0]);
  });

  test('in 2D too, a vector moves a point back and ignores translation', () => {
    expect(new Point(3, 2).subtract(new Vector(1, 1))).toStrictEqual(new Point(2, 1));
    expect(new Matrix(2, 0, 0, 2, 9, 9).transform(new Vector(1, 2))).toStrictEqual(new Vector(2, 4));
  });

  test('an array stands for a value in methods', () => {
    expect(new Point(1, 2).add([1, 1])).toStrictEqual(new Point(2, 3));
    expect(new Rect(0, 0, 2, 2).contains([1, 1])).toBe(true);
    expect(new Rect3D(0, 0, 0, 2, 2, 2).intersect([1, 1, 1, 5, 5, 5]).toArray()).toEqual([1, 1, 1, 1, 1, 1]);
    expect(Quaternion.slerp([0, 0, 0, 1], [0, 1, 0, 0], 0.5).angle).toBeCloseTo(90);
    expect(Quaternion.identity.multiply([0, 1, 0, 0])).toStrictEqual(new Quaternion(0, 1, 0, 0));
  });

  test('a Duration takes seconds, as a property does', () => {
    expect(String(new Duration(2))).toBe('0:0:2');
  });

  test('what is no number is refused, where it would have been joined as text', () => {
    expect(() => new Point3D([1, 2, 3])).toThrow('use Point3D.from()');
    expect(() => new Vector3D('1', '2', '3')).toThrow('takes the numbers x, y, z');
    expect(() => new Rect(new Point(), new Size(2, 2))).toThrow('x, y, width, height');
    expect(() => new Int32Collection([0, 1.5, 2])).toThrow('1.5 is not a whole number');
  });
});
