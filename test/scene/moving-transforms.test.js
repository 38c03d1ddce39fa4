// A frame updates only the matrices that changed, and must agree with the transforms' own values.
import fc from 'fast-check';
import { test } from 'vitest';
import * as v from '../../src/index.js';
import { snapshotVersion } from '../../src/properties/changeable.js';
import { FlatTree } from '../../src/render/frame/flat-tree.js';
import { expectNear } from '../support/numbers.js';

const number = fc.integer({ min: -4, max: 4 }).map((halves) => halves / 2);
const numbers = (count) => fc.array(number, { minLength: count, maxLength: count });

/** Each makes a transform, and gives the object and the name of a number to keep changing. */
const LEAVES = [
  (n) => [new v.TranslateTransform3D(...n.slice(0, 3)), (self) => self, 'offsetY'],
  (n) => [new v.ScaleTransform3D(...n.slice(0, 6)), (self) => self, 'scaleX'],
  (n) => [new v.ScaleTransform3D(...n.slice(0, 3)), (self) => self, 'centerZ'],
  (n) => [
    new v.RotateTransform3D(new v.AxisAngleRotation3D(n.slice(0, 3), 50), ...n.slice(3, 6)),
    (self) => self.rotation,
    'angle',
  ],
  (n) => [new v.RotateTransform3D(new v.QuaternionRotation3D(n.slice(0, 4))), (self) => self, 'centerX'],
  (n) => [new v.MatrixTransform3D(n.map((part, i) => (i % 4 < 3 ? part : Number(i === 15))))],
  (n) => [new v.MatrixTransform3D(n)],
  // These change which objects make up the matrix, and not only their numbers.
  (n) => [new v.RotateTransform3D(new v.AxisAngleRotation3D(n.slice(0, 3), 50)), (self) => self, 'centerY'],
  (n) => [
    new v.RotateTransform3D(),
    (self) => ({
      set angle(angle) {
        self.rotation = new v.AxisAngleRotation3D(n.slice(0, 3), angle);
      },
    }),
    'angle',
  ],
  () => [
    new v.Transform3DGroup(),
    (self) => ({
      set offset(offset) {
        self.children.add(new v.TranslateTransform3D(offset, 0, 0));
      },
    }),
    'offset',
  ],
];

const { plan } = fc.letrec((tie) => ({
  plan: fc.oneof(
    { maxDepth: 3 },
    fc.record({ leaf: fc.constantFrom(...LEAVES), parts: numbers(16), moves: fc.boolean() }),
    fc.array(tie('plan'), { maxLength: 3 }),
  ),
}));

function build(plan, movers) {
  if (Array.isArray(plan)) return new v.Transform3DGroup(plan.map((part) => build(part, movers)));
  const [transform, ownerIn, name] = plan.leaf(plan.parts);
  if (plan.moves && name) movers.push((frame) => (ownerIn(transform)[name] = 0.7 * (frame - 1)));
  return transform;
}

test('moving transforms of any kind and nesting are drawn with their own matrices', () => {
  fc.assert(
    fc.property(plan, plan, (outerPlan, innerPlan) => {
      const movers = [];
      const inner = new v.ModelVisual3D({ transform: build(innerPlan, movers) });
      const outer = new v.ModelVisual3D({ transform: build(outerPlan, movers), children: [inner] });
      const tree = new FlatTree([outer]);
      for (let frame = 1, since = -1; frame <= 5; frame++) {
        for (const move of movers) move(frame);
        const now = snapshotVersion();
        tree.update(since < 0 ? v.Matrix3D.identity : undefined, since);
        since = now;
        const expected = inner.transformToAncestor().value.toArray();
        const size = Math.max(1, ...expected.map(Math.abs));
        const scaled = (parts) => parts.map((part) => part / size);
        expectNear(scaled(tree.matrixOf(2).toArray()), scaled(expected), 9);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});
