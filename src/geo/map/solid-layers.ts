// Extrudes each layer's features into solids that stand on the layers before.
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
import { type Appearance, appearanceOf } from './appearance.js';

/** One feature's solid. */
export interface FeatureSolid {
  readonly footprint: Footprint;
  readonly model: GeometryModel3D;
  readonly color: Color;
  readonly top: number;
}

/** A layer with its solids. */
export interface SolidLayer {
  readonly layer: MapLayer;
  readonly appearance: Appearance;
  readonly solids: readonly FeatureSolid[];
}

/** Returns a function that gives the highest top at a point, or undefined where no solid covers the point. */
function groundOf(solids: readonly FeatureSolid[]): (x: number, y: number) => number | undefined {
  if (solids.length === 0) return () => undefined;
  const index = indexBoxes(solids.flatMap(({ footprint }) => footprint.box));
  const covers = solids.map(({ footprint }) => insideTest(footprint.polygons.flat()));
  return (x, y) => {
    const tops = index.search(x, y, x, y, (i) => covers[i](x, y)).map((i) => solids[i].top);
    return tops.length > 0 ? tops.reduce((highest, top) => Math.max(highest, top)) : undefined;
  };
}

function solidsOf(
  layer: MapLayer,
  footprints: readonly Footprint[],
  appearance: Appearance,
  below: readonly FeatureSolid[],
): FeatureSolid[] {
  const areas = below.filter(({ footprint }) => !footprint.point);
  const groundAt = groundOf(areas);
  const lowest = areas.length > 0 ? areas.reduce((least, { top }) => Math.min(least, top), Infinity) : 0;
  const textureBox = boxOf(footprints.map(({ box }) => box));
  const drape =
    layer.image &&
    new DiffuseMaterial(new ImageBrush({ imageSource: layer.image, viewportUnits: 'Absolute' }));
  const materials = new Map<string, Material>();
  return footprints.map((footprint, row) => {
    const ground = areas.length > 0 ? groundAt(footprint.middle[0], footprint.middle[1]) : 0;
    // A feature with nothing under it, such as a town just off a simplified coast, reaches down to the floor.
    const [base, top] = [ground ?? 0, (ground ?? lowest) + appearance.heights[row]];
    const mesh = extrude(footprint.polygons, { base, height: top - base, bevel: layer.bevel, textureBox });
    const color = appearance.colors[row];
    const material = materials.get(String(color)) ?? new DiffuseMaterial(color);
    materials.set(String(color), material);
    return { footprint, color, top, model: new GeometryModel3D(mesh, drape || material) };
  });
}

/** The longer side of the bounding box of all layers, or 1 if they hold only one point. */
export function sizeOf(projected: readonly Projected[][]): number {
  const side = longerSide(boxOf(projected.flat().flatMap(({ rings, points }) => [...rings, points])));
  return side > 0 ? side : 1;
}

/** Builds the solids of every layer, from the bottom up. */
export function buildSolidLayers(
  layers: readonly MapLayer[],
  projected: readonly Projected[][],
  size: number,
  warnings: Problem[],
): SolidLayer[] {
  const solidLayers: SolidLayer[] = [];
  layers.forEach((layer, i) => {
    const footprints = footprintsOf(layer, projected[i], size, warnings);
    const appearance = appearanceOf(layer, footprints, {
      size,
      isRaised: i > 0,
      isTop: i === layers.length - 1,
    });
    warnings.push(...appearance.warnings);
    solidLayers.push({
      layer,
      appearance,
      solids: solidsOf(
        layer,
        footprints,
        appearance,
        solidLayers.flatMap(({ solids }) => solids),
      ),
    });
  });
  return solidLayers;
}
