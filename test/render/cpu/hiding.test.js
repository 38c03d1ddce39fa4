import { describe, expect, it } from 'vitest';
import { nodePlatform } from '../../../src/node/cpu-backend.js';
import { CpuBackend } from '../../../src/render/cpu/cpu-backend.js';
import { BLEND_ADD, KEEP_CLOCKWISE, NEGATE_NORMALS, WRITE_DEPTH } from '../../../src/render/frame/layout.js';
import { colorsIn, draw, frameOf, mesh, perspective, rectangle, scatter, worstDifference } from './frames.js';

describe.each([false, true])('with multisampled %s, passing over what is hidden', (multisampled) => {
  const options = { projection: perspective(130, 130), multisampled };

  it('gives what painting from far to near gives', async () => {
    const layers = Array.from({ length: 40 }, (_, index) => {
      const distance = 2 + ((index * 7) % 13) / 64;
      const { positions } = scatter(index, 60, [0.1, 0.4, 1.5][index % 3]);
      const flat = mesh([...positions].map((value, at) => (at % 3 === 2 ? -distance : value)));
      return { mesh: flat, distance, color: [index / 40, (index % 5) / 5, 1, 1] };
    });
    const painted = layers
      .toSorted((a, b) => b.distance - a.distance)
      .map((layer) => ({ ...layer, flags: KEEP_CLOCKWISE }));
    const picture = await draw(frameOf(layers, options), 130, 130);
    expect(colorsIn(picture).length).toBeGreaterThan(8);
    expect(worstDifference(picture, await draw(frameOf(painted, options), 130, 130))).toBe(0);
  });

  it('keeps what shows through a hole of one pixel', async () => {
    const wall = [
      [0, 0, 64, 21],
      [0, 22, 64, 64],
      [0, 21, 37, 22],
      [38, 21, 64, 22],
    ].map((sides) => ({ mesh: rectangle(...sides, 0.2) }));
    const behind = { mesh: rectangle(33, 17, 40, 24, 0.8), color: [1, 0, 0, 1] };
    const picture = await draw(frameOf([...wall, ...wall, ...wall, behind], { multisampled }), 64, 64);
    expect(picture.at(37, 21)).toEqual([255, 0, 0, 255]);
  });

  // Unlit, a back side differs from any other pass only in being drawn after its front if it can.
  const sides = (shape, back) => [
    { mesh: shape, flags: back | WRITE_DEPTH, color: [0.5, 0, 0, 1] },
    { mesh: shape, flags: back | BLEND_ADD, color: [0, 0.3, 0, 1] },
    { mesh: shape, flags: KEEP_CLOCKWISE | WRITE_DEPTH, color: [0, 0, 0.5, 1] },
    { mesh: shape, flags: KEEP_CLOCKWISE | BLEND_ADD, color: [0.2, 0.2, 0, 1] },
  ];
  const withIndices = (shape, ...lists) => ({
    ...shape,
    indices: Uint32Array.from(lists.flatMap((list) => [...list])),
  });
  const soup = scatter(1, 30, 0.7);
  const specks = scatter(2, 3000, 0.03);
  const wall = mesh([-9, 9, -1, 9, 9, -1, 0, -9, -1]);

  it.each([
    ['that shows in places', soup],
    ['that ties with its front', withIndices(soup, soup.indices, soup.indices.toReversed())],
    ['that is wholly hidden', mesh([...soup.positions, ...wall.positions])],
    [
      'that spans batches',
      withIndices(specks, specks.indices, ...Array(900).fill(specks.indices.subarray(0, 60))),
    ],
  ])("leaves a back side %s as in WPF's order", async (_, shape) => {
    const backend = new CpuBackend({ ...nodePlatform, batchBytes: 1 << 19 }, 1);
    for (const transparency of ['wpf', 'correct']) {
      const drawWith = (back) =>
        draw(frameOf(sides(shape, back), { ...options, transparency }), 130, 130, { backend });
      expect(worstDifference(await drawWith(NEGATE_NORMALS), await drawWith(0))).toBe(0);
    }
  });
});
