import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as layout from '../../../src/render/frame/layout.js';
import { draw, frameOf, mesh, perspective, rectangle } from './frames.js';

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const times = (vector, factor) => vector.map((value) => value * factor);
const plus = (a, b) => a.map((value, axis) => value + b[axis]);
const unit = (vector) => times(vector, 1 / Math.hypot(...vector));
const clamp = (value) => Math.min(1, Math.max(0, value));

/** The point that every test lights. */
const VERTEX = [0.3, -0.2, -2];
/** Shows the plane z = -2 around VERTEX, so closely that its colour is the same all over. */
const CLOSE_UP = [1e4, 0, 0, 0, 0, 1e4, 0, 0, 0, 0, -0.1, 0, -3e3, 2e3, 0, 1];

function lightRecord({ kind, color, position, range, direction, cosOuter, attenuation, coneSlope }) {
  const fields = [kind, ...color, ...position, range, ...direction, cosOuter, ...attenuation, coneSlope];
  return Array.from({ length: layout.LIGHT_SIZE }, (_, word) => fields[word] ?? 0);
}

/** WPF's formulas, in doubles. */
function expectedSum(lights, normal, power) {
  return lights.reduce(
    (sum, light) => {
      const offset = plus(light.position, times(VERTEX, -1));
      const distance = Math.hypot(...offset);
      const local = light.kind !== layout.LIGHT_DIRECTIONAL;
      const toLight = local ? unit(offset) : times(light.direction, -1);
      let strength = dot(normal, toLight) > 0 ? 1 : 0;
      if (local && distance > light.range) strength = 0;
      if (local) strength /= Math.max(1, dot(light.attenuation, [1, distance, distance ** 2]));
      if (light.kind === layout.LIGHT_SPOT) {
        strength *= clamp((-dot(toLight, light.direction) - light.cosOuter) * light.coneSlope);
      }
      const half = unit(plus(toLight, unit(times(VERTEX, -1))));
      const response = power ? Math.max(0, dot(normal, half)) ** power : dot(normal, toLight);
      return plus(sum, times(light.color, strength * response));
    },
    [0, 0, 0],
  );
}

async function litColor(normal, lights, paint, { ambient, scale = [1, 1, 1] } = {}) {
  const corners = [-1, -1, 4, -1, -1, 4].map((offset, index) => (offset * 1e-4) / scale[index % 2]);
  const positions = [0, 2, 4].flatMap((index) => [corners[index], corners[index + 1], 0]);
  const matrix = [scale[0], 0, 0, 0, 0, scale[1], 0, 0, 0, 0, scale[2], 0, ...VERTEX, 1];
  const pass = { mesh: mesh(positions, { normals: [normal, normal, normal].flat() }), matrix, ...paint };
  const options = { projection: CLOSE_UP, ambient, lights: lights.flatMap(lightRecord) };
  return (await draw(frameOf([{ shading: layout.SHADE_DIFFUSE, ...pass }], options), 1, 1)).at(0, 0);
}

const number = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 997 })).map((step) => min + ((max - min) * step) / 997);
const triple = (min, max) => fc.tuple(number(min, max), number(min, max), number(min, max));
const anyLight = fc.record({
  kind: fc.constantFrom(layout.LIGHT_DIRECTIONAL, layout.LIGHT_POINT, layout.LIGHT_SPOT),
  color: triple(0, 1),
  position: triple(-3, 3),
  range: fc.oneof(number(2, 6), fc.constant(Infinity)),
  direction: triple(-1, 1).map(unit),
  cosOuter: number(-0.5, 0.5),
  attenuation: triple(0, 0.3),
  coneSlope: number(1, 4),
});
const HEADLIGHT = {
  kind: layout.LIGHT_DIRECTIONAL,
  color: [1, 1, 1],
  position: [0, 0, 0],
  range: 0,
  direction: [0, 0, -1],
  cosOuter: 0,
  attenuation: [0, 0, 0],
  coneSlope: 0,
};

describe('vertex lighting', () => {
  it.each([0, 1, 7.5, 40])(
    "follows WPF's formulas for any lights, with a specular power of %s",
    async (power) => {
      const lightSet = fc.array(anyLight, { maxLength: 12 });
      await fc.assert(
        fc.asyncProperty(lightSet, triple(-1, 1).map(unit), triple(0, 1), async (lights, normal, color) => {
          const shading = power ? layout.SHADE_SPECULAR : layout.SHADE_DIFFUSE;
          const paint = {
            shading,
            power,
            color: [...color, 1],
            ambient: [1, 0.5, 0],
            tint: [0.9, 0.9, 0.9, 1],
          };
          const actual = await litColor(normal, lights, paint, { ambient: [0.2, 0.2, 0.2] });
          expectedSum(lights, normal, power).forEach((sum, channel) => {
            const expected = 0.9 * clamp(sum * color[channel] + (power ? 0 : 0.2 * paint.ambient[channel]));
            expect(Math.abs(actual[channel] - 255 * expected)).toBeLessThan(0.7);
          });
          expect(actual[3]).toBe(power ? 0 : 255);
        }),
        { seed: 1, endOnFailure: true, numRuns: 60 },
      );
    },
  );

  it.each([
    { name: 'stretching', scale: [2, 1, 1], red: 228 },
    { name: 'mirroring', scale: [-1, 1, 1], red: 180 },
    { name: 'flattening', scale: [1, 1, 0], red: 255 },
    { name: 'a tiny scale', scale: [1e-12, 1e-12, 1e-12], red: 180 },
    { name: 'a huge scale', scale: [1e12, 1e12, 1e12], red: 180 },
  ])('turns normals rightly under $name', async ({ scale, red }) => {
    expect((await litColor(unit([1, 0, 1]), [HEADLIGHT], {}, { scale }))[0]).toBe(red);
  });

  it('divides positions by w', async () => {
    const lamp = { ...HEADLIGHT, kind: layout.LIGHT_POINT, position: [3.3, -0.2, 2], range: 6 };
    const matrix = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, ...times(VERTEX, 2), 2];
    expect(await litColor([0, 0, 1], [lamp], { matrix })).toEqual([204, 204, 204, 255]);
  });

  it('lights a back with its normals reversed', async () => {
    const flags = layout.KEEP_CLOCKWISE | layout.NEGATE_NORMALS;
    expect(await litColor([0, 0, -1], [HEADLIGHT], { flags })).toEqual([255, 255, 255, 255]);
  });

  it('gives a zero normal the ambient light alone', async () => {
    expect(await litColor([0, 0, 0], [HEADLIGHT], {}, { ambient: [0.2, 0.4, 0.6] })).toEqual([
      51, 102, 153, 255,
    ]);
  });
});

describe('vertex colours', () => {
  const colors = [0, 0, 0, 255, 255, 100, 0, 255, 255, 100, 0, 255, 0, 0, 0, 255];

  it.each([8, 30, 250])('are blended evenly across %s pixels', async (width) => {
    const picture = await draw(frameOf([{ mesh: rectangle(0, 0, width, 9, 0.5, { colors }) }]), width, 9);
    for (let x = 0; x < width; x++)
      expect(Math.abs(picture.at(x, 4)[0] - (255 * (x + 0.5)) / width)).toBeLessThan(1);
  });

  it('follow the perspective', async () => {
    const wall = mesh([-1, 1, -1, 3, 3, -3, 3, -3, -3, -1, -1, -1], { indices: [0, 1, 2, 0, 2, 3], colors });
    const picture = await draw(
      frameOf([{ mesh: wall }], { projection: perspective(201, 201, { focal: 100 }) }),
      201,
      201,
    );
    expect(picture.at(100, 100)).toEqual([64, 25, 0, 255]);
  });

  it('make a mesh translucent', async () => {
    const sheet = rectangle(0, 0, 1, 1, 0.5, { colors: Array(4).fill([100, 0, 0, 100]).flat() });
    const picture = await draw(frameOf([{ mesh: sheet }]), 1, 1, { background: [0, 0, 255, 255] });
    expect(picture.at(0, 0)).toEqual([100, 0, 155, 255]);
  });
});
