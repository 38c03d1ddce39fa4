import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BLEND_ADD, KEEP_CLOCKWISE } from '../../../src/render/frame/layout.js';
import { colorsIn, draw, frameOf, mesh, perspective, rectangle, scatter } from './frames.js';

const RED = [1, 0, 0, 1];
const GREEN = [0, 1, 0, 1];

describe.each([false, true])('depth, with multisampling %s,', (multisampled) => {
  it('lets the nearer surface win in either order, up to where they cross', async () => {
    const passes = [
      { mesh: rectangle(0, 0, 200, 70, [0.2, 0.8]), color: RED },
      { mesh: rectangle(0, 0, 200, 70, 0.5), color: GREEN },
    ];
    for (const order of [passes, passes.toReversed()]) {
      const picture = await draw(frameOf(order, { multisampled }), 200, 70);
      expect([0, 99, 100, 199].map((x) => picture.at(x, 30)[0])).toEqual([255, 255, 0, 0]);
    }
  });

  it('lets the later of two equal surfaces win, whatever their triangles', async () => {
    const passes = [
      { mesh: rectangle(-50, -9, 300, 170, 0.3), color: RED },
      { mesh: rectangle(0, 0, 100, 100, 0.3), color: GREEN },
    ];
    expect(colorsIn(await draw(frameOf(passes, { multisampled }), 100, 100))).toEqual(['0,255,0,255']);
  });

  it('gives a second pass exactly the samples that the first one won', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer(), fc.constantFrom(0.05, 0.3, 4), async (seed, size) => {
        const shape = scatter(seed, 40, size);
        const options = { multisampled, projection: perspective(140, 100) };
        const passes = [
          { mesh: shape, color: RED },
          { mesh: shape, color: GREEN, flags: KEEP_CLOCKWISE | BLEND_ADD },
        ];
        const { data } = await draw(frameOf(passes, options), 140, 100);
        expect(data.findIndex((red, index) => index % 4 === 0 && red !== data[index + 1])).toBe(-1);
      }),
      { seed: 1, endOnFailure: true, numRuns: 40 },
    );
  });

  it('is written by a clear surface and not by an additive one', async () => {
    const behind = { mesh: rectangle(0, 0, 1, 1, 0.9), color: RED };
    const front = { mesh: rectangle(0, 0, 1, 1, 0.1), color: [0, 0, 0, 0] };
    const glow = { ...front, color: GREEN, flags: KEEP_CLOCKWISE | BLEND_ADD };
    const pixelOf = async (passes) => (await draw(frameOf(passes, { multisampled }), 1, 1)).at(0, 0);
    expect(await pixelOf([front, behind])).toEqual([0, 0, 0, 0]);
    expect(await pixelOf([glow, behind])).toEqual([255, 0, 0, 255]);
    expect(await pixelOf([glow])).toEqual([0, 255, 0, 0]);
  });

  it('parts surfaces 1 unit apart and 20,000 away, on a slab that crosses a near plane of 0.1', async () => {
    const slab = (y) =>
      mesh([-4e4, y, -4e4, 4e4, y, -4e4, 4e4, y, 4e4, -4e4, y, 4e4], { indices: [0, 1, 2, 0, 2, 3] });
    const passes = [
      { mesh: slab(-2000), color: GREEN },
      { mesh: slab(-2001), color: RED },
    ];
    const clip = { left: 0, top: 120, right: 200, bottom: 200 };
    const frame = frameOf(passes, { multisampled, clip, projection: perspective(200, 200) });
    expect(colorsIn(await draw(frame, 200, 200))).toEqual(['0,0,0,0', '0,255,0,255']);
  });
});
