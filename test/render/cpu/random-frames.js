// Seeded Frames that use every feature of the rasteriser, with some of their numbers made hostile.
import * as layout from '../../../src/render/frame/layout.js';
import { Dice } from '../../fuzz/dice.js';
import { frameOf, IDENTITY, mesh, perspective, texture } from './frames.js';

const EXTREMES = [
  NaN,
  Infinity,
  -Infinity,
  3e38,
  -3e38,
  1e20,
  -1e9,
  2 ** 31,
  2 ** 23,
  -65536,
  1e-7,
  1e-30,
  1e-44,
  0,
  -0,
];
const SIDES = [1, 1, 2, 3, 7, 8, 9, 63, 64, 65, 100, 129, 200];
const WRAPS = ['clamp', 'repeat', 'mirror'];

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Gives `width`, `height`, a `frame` and perhaps a `background`. */
export function randomFrame(seed) {
  const dice = new Dice(seed);
  const below = (count) => dice.below(count);
  const random = () => below(2 ** 32) / 2 ** 32;
  const pick = (...choices) => dice.pick(choices);
  const around = (reach) => (2 * random() - 1) * reach;
  const hostility = pick(0, 0.002, 0.002, 0.02, 0.02, 0.1, 0.6);
  const spoilt = (numbers) => numbers.map((value) => (random() < hostility ? pick(...EXTREMES) : value));

  function randomMesh() {
    const count = pick(1, 2, 5, 40, 40, 300, below(20) ? 10 : 9000);
    const size = count > 300 ? 0.03 : pick(1e-4, 0.03, 0.3, 0.3, 2, 2, 1e4);
    const thinness = pick(1, 1, 0.01, 1e-5);
    const positions = times(count, () => {
      const first = [around(1), around(1), around(1) - 2];
      const second = first.map((value) => value + around(size));
      return [first, second, second.map((value) => value + around(size * thinness))];
    }).flat(2);
    const primitive = pick('triangles', 'triangles', 'triangles', 'triangles', 'lines', 'points');
    const repeats = pick(1, 1, 30, 1e6);
    return mesh(spoilt(positions), {
      primitive,
      indices: times((below(20) && count) * (primitive === 'lines' ? 2 : 3), (index) => index),
      normals: spoilt(positions.map(() => around(1))),
      coordinates: below(5) ? spoilt(times(6 * count, () => around(repeats))) : [],
      colors: below(4) ? [] : times(12 * count, () => below(256)),
    });
  }

  function randomTexture() {
    const [width, height] = pick(
      [pick(...SIDES), pick(1, 2, 5, 16)],
      [pick(1, 3, 16), pick(...SIDES)],
      [1, 1],
      [4096, 1],
    );
    const isOpaque = pick(true, false);
    const bytes = times(4 * width * height, (index) => (isOpaque && index % 4 === 3 ? 255 : below(256)));
    return {
      ...texture(width, height, bytes, { wrap: pick(...WRAPS), mipmapped: below(3) > 0 }),
      wrapV: pick(...WRAPS),
    };
  }

  const randomLayer = (side) => ({
    flags: side | pick(layout.WRITE_DEPTH, layout.WRITE_DEPTH, layout.BLEND_ADD, 0),
    shading: pick(layout.SHADE_DIFFUSE, layout.SHADE_DIFFUSE, layout.SHADE_SPECULAR, layout.SHADE_UNLIT),
    texture: below(3) ? undefined : randomTexture(),
    color: spoilt([random(), random(), random(), pick(1, 1, 0.5)]),
    ambient: spoilt([1, 1, 1]),
    tint: spoilt([1, 1, 1, 1]),
    mapping: spoilt([1, 0, 0, 1, 0, 0]),
    cut: below(4) ? undefined : spoilt([0, 0, 1, 1]),
    power: spoilt([pick(0, 1, 40, -1)])[0],
    width: spoilt([pick(0.1, 1, 5)])[0],
  });

  function randomModel() {
    const model = { mesh: randomMesh(), matrix: spoilt(IDENTITY.map((value) => value + around(0.05))) };
    const sides = pick([0], [layout.KEEP_CLOCKWISE], [layout.NEGATE_NORMALS, layout.KEEP_CLOCKWISE]);
    return sides.flatMap((side) => times(1 + below(2), () => ({ ...model, ...randomLayer(side) })));
  }

  function randomLight() {
    const record = spoilt(
      times(layout.LIGHT_SIZE, (index) => (index === layout.LIGHT_RANGE ? 10 : around(1))),
    );
    return record.with(
      layout.LIGHT_KIND,
      pick(layout.LIGHT_DIRECTIONAL, layout.LIGHT_POINT, layout.LIGHT_SPOT),
    );
  }

  const [width, height] = below(30)
    ? times(2, () => pick(pick(...SIDES), 70 + below(130)))
    : pick([16384, 2], [2, 16384]);
  const clip = {
    left: below(70) - 5,
    top: below(70) - 5,
    right: width - below(9),
    bottom: height + below(9) - 4,
  };
  const frame = frameOf(times(below(9), randomModel).flat(), {
    projection: pick(
      spoilt,
      (same) => same,
    )(perspective(width, height, { near: pick(0, 1e-6, 0.1, 1.8), far: pick(Infinity, 2.2) })),
    ambient: spoilt([0.3, 0.3, 0.3]),
    lights: times(pick(0, 1, 3), randomLight).flat(),
    multisampled: pick(false, true),
    transparency: pick('wpf', 'wpf', 'correct'),
    ...pick({}, {}, {}, { clip }),
  });
  return { width, height, frame, background: pick(Uint8Array.of(10, 20, 30, 255), undefined) };
}
