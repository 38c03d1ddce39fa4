// WPF's materials know nothing of environments, so an environment reaches them as an ambient light and a few
// directional lights. Matching pursuit chooses the directions: each is the one that best explains what the lights
// before it left over. Non-negative least squares then gives the colours.
import { Vector3D } from '../../math/index.js';
import type { PrefilteredEnvironment } from '../frame/frame.js';

/** WPF adds light up in gamma-encoded values, which are about this root of linear light. */
export const GAMMA = 2.2;
const ITERATIONS = 60;

/** Lights in the space of an environment map. */
export interface FittedLights {
  readonly ambient: Float32Array;
  /** The most important is first. `towards` points at the light. */
  readonly lights: readonly { readonly towards: Vector3D; readonly color: number[] }[];
  /** The linear light that the first light adds to a surface that faces it, divided by the light from the rest. */
  readonly keyRatio: number;
}

const fits = new WeakMap<PrefilteredEnvironment, FittedLights>();

/** The ambient light and `count` directional lights that shade a white surface most as the environment does. */
export function fitLights(map: PrefilteredEnvironment, count: number): FittedLights {
  let fit = fits.get(map);
  if (fit?.lights.length !== count) fits.set(map, (fit = fitTo(irradianceSamples(map), count)));
  return fit;
}

function fitTo(samples: { normal: Vector3D; color: number[] }[], count: number): FittedLights {
  const candidates = samples.map(({ normal: { x, y, z } }) =>
    samples.map(({ normal }) => Math.max(0, normal.x * x + normal.y * y + normal.z * z)),
  );
  const targets = [0, 1, 2].map((channel) =>
    samples.map(({ color }) => color[channel] * shoulder(Math.max(...color))),
  );
  const grey = samples.map(({ color }) => mean(color));
  const bases = [samples.map(() => 1)];
  const directions: Vector3D[] = [];
  while (directions.length < count) {
    const residuals = targets.map((target) => centred(solve(bases, target).residual));
    const scores = candidates.map((shading) => {
      const gains = residuals.map((residual) => Math.max(0, dot(shading, residual)));
      return dot(gains, gains) / dot(shading, shading);
    });
    const best = scores.indexOf(Math.max(...scores));
    bases.push(candidates[best]);
    directions.push(samples[best].normal);
  }
  const channels = targets.map((target) => solve(bases, target).weights);
  const [ambient, key = 0, ...others] = solve(bases, grey).weights;
  // On average, a surface gets a quarter of a directional light.
  const rest = others.reduce((sum, weight) => sum + weight / 4, ambient);
  return {
    keyRatio: (1 + key / rest) ** GAMMA - 1 || 0,
    ambient: Float32Array.from(channels, ([first]) => first),
    lights: directions.map((towards, index) => ({
      towards,
      color: channels.map((weights) => weights[index + 1]),
    })),
  };
}

/** Every other texel of the map's last level, gamma-encoded. */
function irradianceSamples({
  sizes,
  texels,
}: PrefilteredEnvironment): { normal: Vector3D; color: number[] }[] {
  const size = sizes[sizes.length - 1];
  const level = texels.subarray(-4 * size * size);
  const samples = [];
  for (let row = 1; row < size; row += 2) {
    for (let column = 1; column < size; column += 2) {
      const [u, v] = [column, row].map((index) => (2 * index) / (size - 1) - 1);
      const y = 1 - Math.abs(u) - Math.abs(v);
      const [x, z] = [u, v].map((along) => along + Math.sign(along) * Math.min(0, y));
      const color = [0, 1, 2].map((channel) => level[4 * (row * size + column) + channel] ** (1 / GAMMA));
      samples.push({ normal: new Vector3D(x, y, z).normalize(), color });
    }
  }
  return samples;
}

/** Non-negative least squares, by coordinate descent. */
function solve(bases: number[][], target: number[]): { weights: number[]; residual: number[] } {
  const weights = bases.map(() => 0);
  const residual = [...target];
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    bases.forEach((basis, index) => {
      const step = Math.max(-weights[index], dot(basis, residual) / dot(basis, basis));
      weights[index] += step;
      for (let at = 0; at < basis.length; at++) residual[at] -= step * basis[at];
    });
  }
  return { weights, residual };
}

function dot(a: number[], b: number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** The factor that eases bright light towards 1. WPF's materials have no tone mapping, and would lose their shape. */
function shoulder(peak: number): number {
  return peak > 0.8 ? (1 - 0.04 / (peak - 0.6)) / peak : 1;
}

function centred(values: number[]): number[] {
  const offset = mean(values);
  return values.map((value) => value - offset);
}
