import { render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import '../render/gpu/swiftshader.js';
import { cloudPly, loadFiles, spherePoints } from './support.js';

test('the GPU lights points as the CPU does', async () => {
  const rows = spherePoints(3000).map((point, i) => [
    ...point,
    ...point.map((part) => (i % 2 ? part : -part)),
  ]);
  const scene = await loadFiles({ 'a.ply': cloudPly(rows) });
  const [cpu, gpu] = await Promise.all(
    ['cpu', 'gpu'].map((backend) => render(scene, { size: '120x120', backend })),
  );
  const difference = cpu.data.reduce((sum, byte, at) => sum + Math.abs(byte - gpu.data[at]), 0);
  expect(difference / cpu.data.length).toBeLessThan(1);
});
