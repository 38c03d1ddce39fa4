// Checks by arithmetic that every back end must pass.
import { expect, it } from 'vitest';
import { drawDepth } from '../../src/render/frame/depth.js';
import * as layout from '../../src/render/frame/layout.js';
import { draw, frameOf, mesh, perspective, rectangle, texture, worstDifference } from './cpu/frames.js';

const solid = (...rgba) => texture(1, 1, rgba);
/** Two texels side by side: white, then the given colour. */
const halves = (...rgba) => texture(2, 1, [255, 255, 255, 255, ...rgba], { filter: 'nearest' });

export function testMapsAndDepth(backend) {
  it('multiplies the maps of a pass, each with its own coordinates, transform and cut', async () => {
    const secondTextureCoordinates = Float32Array.of(0, 0, 0, 0, 1, 0, 1, 0);
    const maps = [
      { texture: halves(0, 255, 255, 255) },
      { texture: halves(255, 0, 255, 255), attribute: layout.ATTRIBUTE_SECOND_COORDINATES },
      { texture: halves(255, 255, 0, 255), transform: [-2, 0, 0, 1, 1, 0] },
      { texture: solid(255, 255, 255, 255), cut: [0, 0, 1, 0.875] },
    ];
    const frame = frameOf([{ mesh: { ...rectangle(0, 0, 80, 80), secondTextureCoordinates }, maps }]);
    const picture = await draw(frame, 80, 80, { backend, background: [9, 9, 9, 255] });
    expect([
      picture.at(5, 5),
      picture.at(30, 5),
      picture.at(60, 5),
      picture.at(30, 60),
      picture.at(30, 75),
    ]).toEqual([
      [255, 255, 0, 255],
      [255, 255, 255, 255],
      [0, 255, 255, 255],
      [255, 0, 255, 255],
      [9, 9, 9, 255],
    ]);
  });

  it('blends a pass if any of its maps is translucent', async () => {
    const maps = [{ texture: solid(255, 0, 0, 255) }, { texture: solid(51, 51, 51, 51) }];
    const frame = frameOf([{ mesh: rectangle(0, 0, 4, 4), maps }]);
    expect((await draw(frame, 4, 4, { backend, background: [0, 0, 255, 255] })).at(1, 1)).toEqual([
      51, 0, 204, 255,
    ]);
  });

  it.each(['triangles', 'lines'])(
    'carries the last of the most maps through the clipping of %s',
    async (primitive) => {
      const shape = mesh([-2, -0.3, 1, 0, -0.3, -6, 3, -0.3, 2], {
        primitive,
        indices: primitive === 'lines' ? [0, 1, 1, 2] : [0, 1, 2],
        coordinates: [0, 0, 1, 0, 0.5, 0],
      });
      const ramp = { texture: texture(2, 1, [255, 0, 0, 255, 0, 0, 255, 255]) };
      const white = { texture: solid(255, 255, 255, 255), transform: [3, 1, 4, 1, 5, 9] };
      const pictureOf = (maps) =>
        draw(frameOf([{ mesh: shape, maps, width: 3 }], { projection: perspective(100, 70) }), 100, 70, {
          backend,
        });
      const alone = await pictureOf([ramp]);
      expect(new Set(alone.data).size).toBeGreaterThan(20);
      expect(worstDifference(alone, await pictureOf([...Array(layout.MAX_MAPS - 1).fill(white), ramp]))).toBe(
        0,
      );
    },
  );

  it('draws the depth of the nearest pass that writes depth, at the centre of each pixel', async () => {
    const passes = [
      { mesh: rectangle(0, 0, 128, 80, [0.25, 0.75]), texture: solid(1, 2, 3, 4) },
      { mesh: rectangle(60, 10, 70, 20, 0.125) },
      { mesh: rectangle(0, 30, 128, 40, 0.875) },
      { mesh: rectangle(0, 0, 200, 200, 0), flags: layout.KEEP_CLOCKWISE | layout.BLEND_ADD },
    ];
    const clip = { left: 3, top: 0, right: 500, bottom: 500 };
    const frame = frameOf(passes, { multisampled: true, transparency: 'correct', clip });
    const { depths } = await drawDepth(backend, frame, 203, 150);
    const errors = depths.map((depth, index) => {
      const [x, y] = [index % 203, Math.floor(index / 203)];
      if (x < 3 || x >= 128 || y >= 80) return Math.abs(depth);
      const isOnSquare = x >= 60 && x < 70 && y >= 10 && y < 20;
      return Math.abs(depth - (isOnSquare ? 0.875 : 0.75 - (x + 0.5) / 256));
    });
    expect(Math.max(...errors)).toBeLessThan(1e-6);
  });
}
