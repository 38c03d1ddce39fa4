// WPF anti-aliases a slanted edge in two ways: by a linear ramp where edges are far apart, and by counting
// samples near corners. A canvas does neither, and the difference would show along the side of a rotated viewport.
// Both methods write the change in coverage from one pixel to the next, which is then summed along the row.
import { clamp } from '../../math/scalars.js';
import { blend, bytesOf } from '../pixels.js';
import { type PixelLayer, offsetOf } from './layer.js';
import type { PolygonStep } from './display-list.js';

/** The x of each point at which a horizontal line enters or leaves the polygons, from left to right. */
function crossings({ polygons }: PolygonStep, y: number): number[] {
  const xs = [];
  for (const corners of polygons) {
    for (const [i, to] of corners.entries()) {
      const from = corners[(i + 1) % corners.length];
      if (from.y <= y !== to.y <= y) xs.push(from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y));
    }
  }
  return xs.sort((a, b) => a - b);
}

/**
 * Adds a linear ramp for each edge that crosses row `y`. Returns false if the row has a corner or edges that are
 * too close.
 */
function addRamps(step: PolygonStep, y: number, changes: Float64Array): boolean {
  if (
    step.samples === 1 ||
    step.polygons.some((corners) => corners.some((corner) => Math.floor(corner.y) === y && corner.y > y))
  )
    return false;
  const [upper, lower] = [0.25, 0.75].map((depth) => crossings(step, y + depth));
  if (upper.length !== lower.length) return false;
  const edges = upper.map((x, i) => ({
    middle: (x + lower[i]) / 2 - step.box.left,
    slope: 2 * (lower[i] - x),
  }));
  const isApart = edges.slice(1).every(({ middle, slope }, i) => {
    const gap = middle - edges[i].middle - Math.abs(slope - edges[i].slope) / 2;
    return gap >= 1 + (Math.abs(slope) + Math.abs(edges[i].slope)) / 2;
  });
  if (!isApart) return false;
  for (const [i, { middle, slope }] of edges.entries()) {
    const width = 1 + Math.abs(slope);
    const start = clamp(Math.floor(middle - width / 2), 0, changes.length);
    for (let x = start, reached = 0; reached < 1 && x < changes.length; x++) {
      const covered = clamp(0.5 + (x + 0.5 - middle) / width, 0, 1);
      changes[x] += (i % 2 ? -1 : 1) * (covered - reached);
      reached = covered;
    }
  }
  return true;
}

/** Adds the coverage of row `y` by counting samples. */
function addSamples(step: PolygonStep, y: number, changes: Float64Array): void {
  const { box, samples } = step;
  // A single sample is at the pixel's centre; a grid of them starts at its corner.
  const first = samples === 1 ? 0.5 : 0;
  for (let row = 0; row < samples; row++) {
    for (const [i, x] of crossings(step, y + first + row / samples).entries()) {
      const sample = clamp(Math.ceil((x - box.left - first) * samples), 0, (box.right - box.left) * samples);
      const [pixel, weight] = [Math.floor(sample / samples), (i % 2 ? -1 : 1) / samples ** 2];
      changes[pixel] += weight * (samples - (sample % samples));
      changes[pixel + 1] += weight * (sample % samples);
    }
  }
}

/** Fills polygons by the even-odd rule, anti-aliased as in WPF. */
export function fillPolygons(target: PixelLayer, step: PolygonStep): void {
  const { left, top, right, bottom } = step.box;
  const bytes = bytesOf(step.color);
  const changes = new Float64Array(right - left + 2);
  for (let y = top; y < bottom; y++) {
    changes.fill(0);
    if (!addRamps(step, y, changes)) addSamples(step, y, changes);
    for (let x = left, coverage = 0; x < right; x++) {
      coverage += changes[x - left];
      if (coverage > 1e-6) blend(target.data, offsetOf(target, x, y), bytes, 0, coverage);
    }
  }
}
