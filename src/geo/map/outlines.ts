import { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { LineGeometry3D, UnlitMaterial } from '../../scene/extensions.js';
import { GeometryModel3D } from '../../scene/index.js';
import type { MapLayer } from '../style/options.js';
import type { Storey } from './storeys.js';

/** Lines lie this share of the map's size above the tops, which would otherwise hide half their width. */
const LIFT = 0.0004;

export function outlineColorOf({ bevel, outlines = !bevel }: MapLayer): Color | undefined {
  return outlines === false ? undefined : Color.from(outlines === true ? '#B0FFFFFF' : outlines);
}

/** Lines round the tops of a layer's areas, if it is to have them. */
export function outlinesOf({ layer, blocks }: Storey, size: number): GeometryModel3D[] {
  const color = outlineColorOf(layer);
  const areas = blocks.filter(({ footprint }) => !footprint.point);
  if (!color || areas.length === 0) return [];
  const [positions, lineIndices]: number[][] = [[], []];
  for (const { footprint, top } of areas) {
    for (const ring of footprint.polygons.flat()) {
      const [first, count] = [positions.length / 3, ring.length / 2];
      for (let i = 0; i < count; i++) {
        positions.push(ring[2 * i], top + LIFT * size, -ring[2 * i + 1]);
        lineIndices.push(first + i, first + ((i + 1) % count));
      }
    }
  }
  const thickness = clamp(3 / areas.length ** 0.22, 0.5, 1.25);
  const material = new UnlitMaterial(color, thickness);
  return [new GeometryModel3D(new LineGeometry3D({ positions, lineIndices }), material)];
}
