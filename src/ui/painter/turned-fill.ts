import { clamp } from '../../math/scalars.js';
import { blend, bytesOf, type Layer, offsetOf } from './layer.js';
import type { TurnedFillStep } from './steps.js';

/** Where a level line crosses the sides of the polygons, left to right. */
function crossings(polygons: TurnedFillStep['polygons'], y: number): number[] {
  const xs = [];
  for (const corners of polygons) {
    for (const [i, to] of corners.entries()) {
      const from = corners[(i + 1) % corners.length];
      if (from.y <= y !== to.y <= y) xs.push(from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y));
    }
  }
  return xs.sort((a, b) => a - b);
}

/** Counts the samples that are inside in each pixel, as WPF does. A canvas takes fewer, which shows along a viewport's edge. */
export function fillTurned(target: Layer, { box, polygons, samples, color }: TurnedFillStep): void {
  const bytes = bytesOf(color);
  const width = box.right - box.left;
  // A single sample is at the pixel's centre; a grid of them starts at its corner.
  const first = samples === 1 ? 0.5 : 0;
  const changes = new Int32Array(width + 2);
  for (let y = box.top; y < box.bottom; y++) {
    changes.fill(0);
    for (let row = 0; row < samples; row++) {
      for (const [i, x] of crossings(polygons, y + first + row / samples).entries()) {
        const sample = clamp(Math.ceil((x - box.left - first) * samples), 0, width * samples);
        const [pixel, sign] = [Math.floor(sample / samples), i % 2 ? -1 : 1];
        changes[pixel] += sign * (samples - (sample % samples));
        changes[pixel + 1] += sign * (sample % samples);
      }
    }
    const start = offsetOf(target, box.left, y);
    for (let x = 0, inside = 0; x < width; x++) {
      inside += changes[x];
      if (inside) blend(target.data, start + 4 * x, bytes, 0, inside / samples ** 2);
    }
  }
}
