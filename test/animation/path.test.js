import { clockOf, DoubleAnimationUsingPath, PathGeometry, TranslateTransform3D } from 'viewport3d';
import { expect, test } from 'vitest';

test('the heading along a path runs from 0 to 360', () => {
  const move = new TranslateTransform3D();
  const pathGeometry = new PathGeometry({ figures: 'M0,0 H1 V1 H0 Z' });
  move.beginAnimation(
    'offsetX',
    new DoubleAnimationUsingPath({ pathGeometry, source: 'Angle', duration: 4 }),
  );
  const headings = [0.5, 1.5, 2.5, 3.5].map((time) => {
    clockOf(move).seek(time);
    return move.offsetX;
  });
  expect(headings).toEqual([0, 90, 180, 270]);
});
