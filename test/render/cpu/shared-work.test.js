// The rasteriser shares work between triangles, passes and pixels. None of that may show in the picture.
import { describe, expect, it } from 'vitest';
import { cpuBackend } from '../../../src/node/cpu-backend.js';
import { BLEND_ADD, KEEP_CLOCKWISE, NEGATE_NORMALS, WRITE_DEPTH } from '../../../src/render/frame/layout.js';
import {
  blank,
  colorsIn,
  draw,
  frameOf,
  mesh,
  perspective,
  rectangle,
  scatter,
  worstDifference,
} from './frames.js';

describe.each([false, true])('with multisampled %s,', (multisampled) => {
  it.each(['wpf', 'correct'])("a model's passes match separate models, in %s order", async (transparency) => {
    const specks = scatter(1, 20_000, 0.03);
    const drawWith = (meshOf) => {
      const passes = [
        { flags: NEGATE_NORMALS | WRITE_DEPTH, color: [0.5, 0, 0, 1] },
        { flags: KEEP_CLOCKWISE | WRITE_DEPTH, color: [0, 0, 0.5, 1] },
        { flags: NEGATE_NORMALS | BLEND_ADD, color: [0, 0.3, 0, 1] },
        { flags: KEEP_CLOCKWISE | BLEND_ADD, color: [0.2, 0.2, 0, 1] },
      ].map((pass) => ({ ...pass, mesh: meshOf() }));
      const frame = frameOf(passes, { projection: perspective(130, 130), multisampled, transparency });
      return draw(frame, 130, 130, { backend: cpuBackend(2) });
    };
    const shared = await drawWith(() => specks);
    expect(colorsIn(shared).length).toBeGreaterThan(2);
    expect(worstDifference(shared, await drawWith(() => ({ ...specks })))).toBe(0);
  });

  it("a small triangle's colours do not depend on a long triangle beside it", async () => {
    const small = {
      ...mesh([-20, 3, 0.5, 9, 30, 0.5, -20, 30, 0.5]),
      colors: Uint8Array.of(255, 0, 9, 255, 0, 201, 0, 255, 3, 0, 255, 255),
    };
    const long = mesh([0, 60, 0.5, 64, 60, 0.5, 64, 62, 0.5]);
    const upperRows = async (...meshes) => {
      const passes = meshes.map((shape) => ({
        mesh: shape,
        flags: KEEP_CLOCKWISE | WRITE_DEPTH,
        color: [1, 1, 1, 1],
      }));
      return { data: (await draw(frameOf(passes, { multisampled }), 64, 64)).data.slice(0, 4 * 64 * 50) };
    };
    const alone = await upperRows(small);
    expect(colorsIn(alone).length).toBeGreaterThan(20);
    expect(await upperRows(small, long)).toEqual(alone);
  });

  it('a flat translucent face keeps a single pixel beneath its diagonal', async () => {
    const picture = blank(64, 64);
    picture.data.set([0, 200, 0, 255], 4 * (64 * 27 + 28));
    picture.data.set([0, 200, 0, 255], 4 * (64 * 27 + 36));
    const face = { mesh: rectangle(0, 0, 64, 64), color: [0.5, 0, 0, 0.5] };
    await cpuBackend(1).draw(frameOf([face], { multisampled }), picture);
    expect(picture.at(28, 27)).toEqual([128, 100, 0, 255]);
    expect(picture.at(36, 27)).toEqual([128, 100, 0, 255]);
    expect(colorsIn(picture)).toHaveLength(2);
  });
});
