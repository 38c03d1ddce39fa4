import { DiffuseMaterial, GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { outlineColorOf } from '../map/outlines.js';
import type { Storey } from '../map/storeys.js';
import { after } from '../solids/rings.js';

// Shares of the map's longer side.
const WIDTH = 0.0009;
const LIFT = 0.0001;

/** WPF has no lines, so a layer's outlines become narrow strips along the inside of each top. */
export function ribbonsOf({ layer, blocks }: Storey, size: number): GeometryModel3D[] {
  const color = outlineColorOf(layer);
  const areas = blocks.filter(({ footprint }) => !footprint.point);
  if (!color || areas.length === 0) return [];
  const width = WIDTH * size * Math.min(1, 10 / Math.sqrt(areas.length));
  const [positions, triangleIndices]: number[][] = [[], []];
  for (const { footprint, top } of areas) {
    const y = top + LIFT * size;
    for (const ring of footprint.polygons.flat()) {
      for (let at = 0; at < ring.length; at += 2) {
        const [ax, ay, bx, by] = [ring[at], ring[at + 1], ring[after(ring, at)], ring[after(ring, at) + 1]];
        const share = width / Math.hypot(bx - ax, by - ay);
        const [dx, dy] = [(ay - by) * share, (bx - ax) * share];
        triangleIndices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
        positions.push(ax, y, -ay, bx, y, -by, bx + dx, y, -by - dy, ax + dx, y, -ay - dy);
      }
    }
  }
  return [
    new GeometryModel3D(new MeshGeometry3D({ positions, triangleIndices }), new DiffuseMaterial(color)),
  ];
}
