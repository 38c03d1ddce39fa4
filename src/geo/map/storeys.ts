// Layers as solids, each standing on those before it.
import { ImageBrush } from '../../paint/brushes/index.js';
import type { Problem } from '../../diagnostics/index.js';
import type { Color } from '../../math/index.js';
import { DiffuseMaterial, GeometryModel3D, type Material } from '../../scene/index.js';
import { extrude } from '../solids/boundary-mesh.js';
import { insideTest } from '../solids/inside.js';
import { indexBoxes } from '../solids/overlaps.js';
import { boxOf, longerSide } from '../solids/rings.js';
import type { MapLayer } from '../style/options.js';
import { type Footprint, footprintsOf, type Projected } from './footprints.js';
import { type Look, lookOf } from './look.js';

/** One feature's solid. */
export interface Block {
  readonly footprint: Footprint;
  readonly model: GeometryModel3D;
  readonly color: Color;
  readonly top: number;
}

export interface Storey {
  readonly layer: MapLayer;
  readonly look: Look;
  readonly blocks: readonly Block[];
}

/** The highest top at a point, or undefined where there is no block. */
function groundOf(blocks: readonly Block[]): (x: number, y: number) => number | undefined {
  if (blocks.length === 0) return () => undefined;
  const index = indexBoxes(blocks.flatMap(({ footprint }) => footprint.box));
  const covers = blocks.map(({ footprint }) => insideTest(footprint.polygons.flat()));
  return (x, y) => {
    const tops = index.search(x, y, x, y, (i) => covers[i](x, y)).map((i) => blocks[i].top);
    return tops.length > 0 ? tops.reduce((highest, top) => Math.max(highest, top)) : undefined;
  };
}

function blocksOf(
  layer: MapLayer,
  footprints: readonly Footprint[],
  look: Look,
  below: readonly Block[],
): Block[] {
  const areas = below.filter(({ footprint }) => !footprint.point);
  const groundAt = groundOf(areas);
  const lowest = areas.length > 0 ? areas.reduce((least, { top }) => Math.min(least, top), Infinity) : 0;
  const textureBox = boxOf(footprints.map(({ box }) => box));
  const drape =
    layer.image &&
    new DiffuseMaterial(new ImageBrush({ imageSource: layer.image, viewportUnits: 'Absolute' }));
  const paints = new Map<string, Material>();
  return footprints.map((footprint, row) => {
    const ground = areas.length > 0 ? groundAt(footprint.middle[0], footprint.middle[1]) : 0;
    // What misses the layer beneath, as a town on a simplified coast can, reaches down to the floor.
    const [base, top] = [ground ?? 0, (ground ?? lowest) + look.heights[row]];
    const mesh = extrude(footprint.polygons, { base, height: top - base, bevel: layer.bevel, textureBox });
    const color = look.colors[row];
    const paint = paints.get(String(color)) ?? new DiffuseMaterial(color);
    paints.set(String(color), paint);
    return { footprint, color, top, model: new GeometryModel3D(mesh, drape || paint) };
  });
}

/** The longer side of the box around everything; 1 around a single point. */
export function sizeOf(projected: readonly Projected[][]): number {
  const side = longerSide(boxOf(projected.flat().flatMap(({ rings, points }) => [...rings, points])));
  return side > 0 ? side : 1;
}

export function buildStoreys(
  layers: readonly MapLayer[],
  projected: readonly Projected[][],
  size: number,
  warnings: Problem[],
): Storey[] {
  const storeys: Storey[] = [];
  layers.forEach((layer, i) => {
    const footprints = footprintsOf(layer, projected[i], size, warnings);
    const look = lookOf(layer, footprints, { size, isRaised: i > 0, isTop: i === layers.length - 1 });
    warnings.push(...look.warnings);
    storeys.push({
      layer,
      look,
      blocks: blocksOf(
        layer,
        footprints,
        look,
        storeys.flatMap(({ blocks }) => blocks),
      ),
    });
  });
  return storeys;
}
