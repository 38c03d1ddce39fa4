import { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { LineGeometry3D, UnlitMaterial } from '../../scene/extensions.js';
import { DiffuseMaterial, GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { after, longerSide } from '../../mesh/planar/rings.js';
import type { MapLayer } from '../style/options.js';
import type { SolidLayer } from './solid-layers.js';
import { hasTrueHeights } from './true-lengths.js';

/** Lines are drawn this many more pixels nearer than usual, because the tops would otherwise hide half their width. */
const EXTRA_BIAS = 0.5;
// The width and height of the strips that stand in for lines, as fractions of the map's size.
const STRIP_WIDTH = 0.0009;
const STRIP_LIFT = 0.0001;
/** More buildings than this are so small in the picture that outlines would cover them. */
const MAX_OUTLINED_BUILDINGS = 2000;

/** The colour of a layer's outlines, or undefined if the layer has none. */
function outlineColorOf(layer: MapLayer): Color | undefined {
  const isTown = hasTrueHeights(layer) && layer.features.length > MAX_OUTLINED_BUILDINGS;
  const { outlines = !layer.bevel && !isTown } = layer;
  return outlines === false ? undefined : Color.from(outlines === true ? '#B0FFFFFF' : outlines);
}

/** The lines round the tops of a layer's areas. */
export function outlinesOf({ layer, areas }: SolidLayer): GeometryModel3D[] {
  const color = outlineColorOf(layer);
  if (!color || areas.length === 0) return [];
  const [positions, lineIndices]: number[][] = [[], []];
  for (const { footprint, top } of areas) {
    for (const ring of footprint.polygons.flat()) {
      const [first, count] = [positions.length / 3, ring.length / 2];
      for (let i = 0; i < count; i++) {
        positions.push(ring[2 * i], top, -ring[2 * i + 1]);
        lineIndices.push(first + i, first + ((i + 1) % count));
      }
    }
  }
  const thickness = clamp(3 / areas.length ** 0.22, 0.5, 1.25);
  const material = new UnlitMaterial({
    brush: color,
    thickness,
    depthBias: 1 + EXTRA_BIAS / (1.5 * thickness),
  });
  return [new GeometryModel3D(new LineGeometry3D({ positions, lineIndices }), material)];
}

/** WPF has no lines, so in XAML a layer's outlines are narrow strips along the inside of each top. */
export function outlineStripsOf({ layer, areas }: SolidLayer, size: number): GeometryModel3D[] {
  const color = outlineColorOf(layer);
  if (!color || areas.length === 0) return [];
  const widest = STRIP_WIDTH * size * Math.min(1, 10 / Math.sqrt(areas.length));
  const [positions, triangleIndices]: number[][] = [[], []];
  for (const area of areas) {
    // A lift that suits the whole map would make the outline of a house float.
    const y = area.top + Math.min(STRIP_LIFT * size, (area.top - area.base) / 20);
    const width = Math.min(widest, longerSide(area.footprint.box) / 20);
    for (const ring of area.footprint.polygons.flat()) {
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
