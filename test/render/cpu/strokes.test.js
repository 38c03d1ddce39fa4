import { describe, expect, it } from 'vitest';
import { draw, frameOf, mesh, perspective, rectangle } from './frames.js';

const line = (positions, width, more) => ({ mesh: mesh(positions, { primitive: 'lines', ...more }), width });
const SMOOTH = { multisampled: true, projection: perspective(100, 100) };

/** The pixels' worth of red in a row. */
const redInRow = (picture, y) =>
  Array.from({ length: picture.width }, (_, x) => picture.at(x, y)[0] / 255).reduce((sum, red) => sum + red);

describe('lines and points', () => {
  it('keep their width from the horizon to behind the camera', async () => {
    const picture = await draw(frameOf([line([0, -1, -1000, 0, -1, 5], 3)], SMOOTH), 100, 100);
    for (const y of [51, 70, 99]) expect(redInRow(picture, y)).toBeCloseTo(3, 1);
    expect(redInRow(picture, 48)).toBe(0);
  });

  it('are smooth, and as wide on a slant', async () => {
    const picture = await draw(
      frameOf([line([10, 0, 0.5, 85, 100, 0.5], 2)], { multisampled: true }),
      100,
      100,
    );
    const rows = Array.from({ length: 80 }, (_, y) => redInRow(picture, y + 10));
    expect(rows.reduce((sum, red) => sum + red) / 80).toBeCloseTo(2 * 1.25, 1);
    expect(new Set(picture.data)).toEqual(new Set([0, 64, 128, 191, 255]));
  });

  it('win against the surface that they lie on, whichever is drawn first', async () => {
    const wall = mesh([-9, 9, 7, 9, 9, -11, 9, -9, -11, -9, -9, 7], { indices: [0, 1, 2, 0, 2, 3] });
    const passes = [{ mesh: wall, color: [0, 0, 1, 1] }, line([0.2, -9, -2.2, 0.2, 9, -2.2], 4)];
    for (const order of [passes, passes.toReversed()]) {
      const picture = await draw(frameOf(order, SMOOTH), 100, 100);
      expect(picture.at(20, 50)).toEqual([0, 0, 255, 255]);
      for (let y = 0; y < 100; y++) expect(redInRow(picture, y)).toBeCloseTo(4, 1);
    }
  });

  it('are hidden by a surface in front', async () => {
    const wall = { mesh: rectangle(-9, 9, 9, -9, -2), color: [0, 0, 1, 1] };
    const picture = await draw(frameOf([wall, line([0, -9, -2.3, 0, 9, -2.3], 2)], SMOOTH), 100, 100);
    expect(redInRow(picture, 50)).toBe(0);
  });

  it('blend the colours of their ends', async () => {
    const colors = [255, 0, 0, 255, 0, 0, 255, 255];
    const picture = await draw(frameOf([line([0.5, 2, 0.5, 100.5, 2, 0.5], 2, { colors })]), 100, 4);
    expect(picture.at(20, 1)).toEqual([204, 0, 51, 255]);
  });

  it('are squares of their width at any distance, and absent behind the camera', async () => {
    const points = mesh([-0.2, 0.2, -1, 20, -20, -100, 0, 0, 1], { primitive: 'points' });
    const picture = await draw(frameOf([{ mesh: points, width: 4 }], SMOOTH), 100, 100);
    const rows = Array.from({ length: 100 }, (_, y) => y).filter((y) => redInRow(picture, y) > 0);
    expect(rows).toEqual([28, 29, 30, 31, 68, 69, 70, 71]);
    expect(rows.map((y) => redInRow(picture, y))).toEqual(Array(8).fill(4));
  });
});
