import * as v from 'viewport3d';
import { render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import '../render/gpu/swiftshader.js';
import { edgeBetween, fromAbove, model, PER_UNIT, sheet } from './support.js';

const meanDifference = (a, b) =>
  a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / a.data.length;

test.each([
  ["WPF's shading", 'wpf', () => new v.DiffuseMaterial('White')],
  ['pixel shading', 'pixel', () => new v.DiffuseMaterial('White')],
  ['a physically based material', 'wpf', () => new v.PhysicalMaterial({ color: 'Gray' })],
])('the GPU casts the shadows that the CPU does, on %s', async (_, shading, material) => {
  const lights = [new v.PointLight('Red', '-3,6,0'), new v.DirectionalLight('Blue', '1,-1,1')];
  const scene = fromAbove([
    ...lights,
    model(sheet(-5, 5, -5, 5), material()),
    model(sheet(-4, -1, -2, 2, 2), material()),
  ]);
  const draw = (backend, castShadows) => render(scene, { shading, backend, castShadows, aliased: true });
  const [gpu, cpu, plain] = [await draw('gpu', true), await draw('cpu', true), await draw('cpu', false)];
  expect(meanDifference(gpu, cpu)).toBeLessThan(0.3);
  expect(meanDifference(gpu, plain)).toBeGreaterThan(2);
  expect(Math.abs(edgeBetween(gpu, plain, -0.8, 3) - edgeBetween(cpu, plain, -0.8, 3))).toBeLessThan(
    0.5 / PER_UNIT,
  );
});
