// Extrudes each layer's features into solids that stand on the layers before.
import { ImageBrush } from '../../paint/brushes/index.js';
import { InputError, type Problem } from '../../diagnostics/index.js';
import { getOrInsert } from '../../math/groups.js';
import type { Color } from '../../math/index.js';
import { nearestHit, type Ray3D, type RayHit } from '../../scene/hit-testing/index.js';
import {
  DiffuseMaterial,
  GeometryModel3D,
  type Material,
  type Model3D,
  Model3DGroup,
} from '../../scene/index.js';
import { ReferenceVisual3D } from '../../studio/reference-visual.js';
import type { MapProjection } from '../earth/projection.js';
import { layerName, type MapFeature } from '../layers/layer.js';
import { extrudeAll, type Prism } from '../solids/boundary-mesh.js';
import { type Box, boxOf } from '../../mesh/planar/rings.js';
import type { MapLayer } from '../style/options.js';
import { type Appearance, appearanceOf } from './appearance.js';
import { type Batch, batchesOf } from './batches.js';
import { Cylinders } from './cylinders.js';
import { Footprint, type FootprintKind, type Footprints, footprintsOf } from './footprints.js';
import { Ground } from './ground.js';
import type { ProjectedLayer } from './projected-layers.js';
import { hasTrueHeights, lineWidths } from './true-lengths.js';

/** More points than this, or more areas and lines, are drawn in batches, and not as a model for each feature. */
const MAX_SEPARATE = 5000;
/** Batches of points have no bevel and no image, so a layer with either keeps a model for each of up to this many points. */
const MAX_DECORATED_POINTS = 50_000;
/** How far a line overhangs a step in the ground, as a fraction of the line's width. */
const OVERHANG = 0.03;

/** One feature's solid. */
export class FeatureSolid {
  private cachedModel: GeometryModel3D | undefined;

  constructor(
    readonly owner: SolidLayer,
    readonly row: number,
    readonly footprint: Footprint,
    /** One prism for an area, one for each level that a line crosses, and one for each point. */
    readonly prisms: readonly Prism[],
    /** The Y of the top at the footprint's middle. */
    readonly top: number,
  ) {}

  get base(): number {
    return this.prisms[0].base;
  }

  get color(): Color {
    return this.owner.appearance.colors[this.row];
  }

  /** The solid as a model of its own, which is built on first use. A solid in a batch is drawn without this model. */
  get model(): GeometryModel3D {
    const { layer, textureBox } = this.owner;
    return (this.cachedModel ??= new GeometryModel3D(
      extrudeAll(this.prisms, { bevel: layer.bevel, textureBox }),
      this.owner.materialOf(this.color),
    ));
  }
}

/** A solid that a ray meets, and how far along the ray. */
export interface SolidHit {
  readonly solid: FeatureSolid;
  readonly distance: number;
}

/** A layer with its solids. It has a row for each feature that is drawn: areas first, then lines, and then points. */
export class SolidLayer {
  /** The solids of the rows that are areas. */
  readonly areas: readonly FeatureSolid[];
  /** What is drawn: a model for each row, except that very many solids share models. */
  readonly models: readonly GeometryModel3D[];
  /** The box that a draped image fills. */
  readonly textureBox: Box;
  readonly cylinders: Cylinders;
  private readonly solids = new Map<number, FeatureSolid>();
  /** For each model, the row that each of its triangles belongs to. */
  private readonly rowsOf = new Map<Model3D, Batch['rowAt']>();
  /** The batches of points, which rays find by way of `cylinders`. */
  private readonly pointBatches = new Set<Model3D>();
  private readonly materials = new Map<string, Material>();
  private cachedVisual: ReferenceVisual3D | undefined;

  constructor(
    readonly layer: MapLayer,
    readonly footprints: Footprints,
    readonly appearance: Appearance,
    below: readonly FeatureSolid[],
  ) {
    const { shapes, places, radius } = footprints;
    const aroundPoints = boxOf([places.xy]).map((side, i) => side + (i < 2 ? -radius : radius));
    this.textureBox = boxOf([...shapes.map(({ box }) => box), ...(places.xy.length ? [aroundPoints] : [])]);
    this.areas = this.raiseAreas(below);
    // Lines and points lie on their own layer's areas too.
    const beneath = [...below, ...this.areas];
    if (shapes.length > this.areas.length) this.layLines(beneath);
    this.cylinders = new Cylinders(places, radius);
    if (places.xy.length > 0) this.raisePoints(beneath);
    this.models = this.buildModels();
  }

  /** The feature of each row. */
  get features(): readonly MapFeature[] {
    return this.footprints.features;
  }

  /** The number of rows. */
  get count(): number {
    return this.features.length;
  }

  /** Whether `models` has exactly one model for each row, in order. */
  get hasModelPerRow(): boolean {
    return this.pointBatches.size === 0 && this.footprints.shapes.length <= MAX_SEPARATE;
  }

  kindAt(row: number): FootprintKind {
    return this.footprints.shapes.at(row)?.kind ?? 'point';
  }

  /** The solid of a row. A point's solid is made on first use, so ask only for the rows that are needed. */
  solidAt(row: number): FeatureSolid {
    return getOrInsert(this.solids, row, () => {
      const { cylinders } = this;
      const { starts, xy } = this.footprints.places;
      const place = row - this.footprints.shapes.length;
      const first = starts[place];
      const prisms = Array.from({ length: starts[place + 1] - first }, (_, i) => ({
        polygons: [cylinders.polygonAt(first + i)],
        base: cylinders.bases[first + i],
        top: cylinders.tops[first + i],
      }));
      const polygons = prisms.flatMap((prism) => prism.polygons);
      const footprint = new Footprint(this.features[row], 'point', polygons, [
        xy[2 * first],
        xy[2 * first + 1],
      ]);
      return new FeatureSolid(this, row, footprint, prisms, prisms[0].top);
    });
  }

  /** The solid that a hit test found, if the solid is in this layer. */
  solidOf({ modelHit, triangle }: Pick<RayHit, 'modelHit' | 'triangle'>): FeatureSolid | undefined {
    const rowAt = this.rowsOf.get(modelHit);
    return rowAt && this.solidAt(rowAt(triangle));
  }

  /** The first of the layer's solids that a ray meets. */
  solidAlong(ray: Ray3D): SolidHit | undefined {
    this.cachedVisual ??= new ReferenceVisual3D(
      new Model3DGroup(this.models.filter((model) => !this.pointBatches.has(model))),
    );
    const hit = nearestHit(this.cachedVisual, ray);
    const cylinder = this.pointBatches.size > 0 ? this.cylinders.cast(ray) : undefined;
    if (cylinder && !(hit && hit.distance < cylinder.distance))
      return {
        solid: this.solidAt(this.footprints.shapes.length + this.cylinders.owners[cylinder.point]),
        distance: cylinder.distance,
      };
    const solid = hit && this.solidOf(hit);
    return solid && { solid, distance: hit.distance };
  }

  /** The material for a colour, or the draped image if the layer has one. */
  materialOf(color: Color): Material {
    const { image } = this.layer;
    return getOrInsert(
      this.materials,
      image ? '' : String(color),
      () =>
        new DiffuseMaterial(
          image ? new ImageBrush({ imageSource: image, viewportUnits: 'Absolute' }) : color,
        ),
    );
  }

  /** True heights are measured from the land, so a layer with true heights never stands on a building. */
  private groundOf(areas: readonly FeatureSolid[], staysOnLand = hasTrueHeights(this.layer)): Ground {
    return new Ground(areas.filter(({ owner, row }) => !(staysOnLand && owner.appearance.isBuilding(row))));
  }

  /** A feature with nothing under it, such as a town just off a simplified coast, reaches down to the floor. */
  private baseOn(level: number | undefined, row: number): number {
    return (level ?? 0) + (this.appearance.bases?.[row] ?? 0);
  }

  /** The top of a feature on the floor is where it would be on the lowest ground, unless its height is a true one. */
  private topOn(level: number | undefined, ground: Ground, row: number): number {
    return (level ?? (this.appearance.bases ? 0 : ground.lowest)) + this.appearance.heights[row];
  }

  private raiseAreas(below: readonly FeatureSolid[]): FeatureSolid[] {
    const areas = this.footprints.shapes.filter(({ kind }) => kind === 'area');
    const ground = this.groundOf(areas.length > 0 ? below : []);
    return areas.map((footprint, row) => {
      const level = ground.topUnder(footprint);
      const top = this.topOn(level, ground, row);
      const prism = { polygons: footprint.polygons, base: this.baseOn(level, row), top };
      return getOrInsert(this.solids, row, () => new FeatureSolid(this, row, footprint, [prism], top));
    });
  }

  private layLines(beneath: readonly FeatureSolid[]): void {
    const { shapes, widths } = this.footprints;
    const ground = this.groundOf(beneath, true);
    for (let row = this.areas.length; row < shapes.length; row++) {
      const [footprint, height] = [shapes[row], this.appearance.heights[row]];
      const patches = ground.patchesUnder(footprint, OVERHANG * widths[row - this.areas.length]);
      const base = this.baseOn(patches[0].level, row);
      const prisms = patches.map(({ polygons, level }) => ({ polygons, base, top: level + height }));
      const top = (ground.topUnder(footprint) ?? 0) + height;
      this.solids.set(row, new FeatureSolid(this, row, footprint, prisms, top));
    }
  }

  private raisePoints(beneath: readonly FeatureSolid[]): void {
    const { bases, tops, owners } = this.cylinders;
    const { shapes, places } = this.footprints;
    const ground = this.groundOf(beneath);
    for (let point = 0; point < owners.length; point++) {
      const row = shapes.length + owners[point];
      const level = ground.topAt(places.xy[2 * point], places.xy[2 * point + 1]);
      bases[point] = this.baseOn(level, row);
      tops[point] = this.topOn(level, ground, row);
    }
  }

  private buildModels(): GeometryModel3D[] {
    const { layer, cylinders } = this;
    const firstPoint = this.footprints.shapes.length;
    const isDecorated = Boolean(layer.bevel) || layer.image !== undefined;
    const isBatched = cylinders.count > (isDecorated ? MAX_DECORATED_POINTS : MAX_SEPARATE);
    if (isBatched && isDecorated)
      throw new InputError(
        `${layerName(layer)} has over ${MAX_DECORATED_POINTS.toLocaleString('en-US')} points, which is too many for a bevel or a draped image`,
        { wayOut: 'Leave out --bevel and --image, or gather the points with --bins.' },
      );
    const addSeparately = ({ model, row }: FeatureSolid) => this.rowsOf.set(model, () => row);
    const addBatch = ({ mesh, color, rowAt }: Batch): GeometryModel3D => {
      const model = new GeometryModel3D(mesh, this.materialOf(color));
      this.rowsOf.set(model, rowAt);
      return model;
    };
    const shapes = this.footprints.shapes.map((_, row) => this.solidAt(row));
    const options = { bevel: layer.bevel, textureBox: this.textureBox };
    if (shapes.length > MAX_SEPARATE) batchesOf(shapes, options, layer.image !== undefined).forEach(addBatch);
    else shapes.forEach(addSeparately);
    if (isBatched)
      for (const batch of cylinders.batches(
        (place) => this.appearance.colors[firstPoint + place],
        firstPoint,
      ))
        this.pointBatches.add(addBatch(batch));
    else for (let row = firstPoint; row < this.count; row++) addSeparately(this.solidAt(row));
    return [...this.rowsOf.keys()] as GeometryModel3D[];
  }
}

/** Builds the solids of every layer, from the bottom up. `size` is the map's longer side. */
export function buildSolidLayers(
  layers: readonly MapLayer[],
  projected: readonly ProjectedLayer[],
  projection: MapProjection,
  size: number,
  warnings: Problem[],
): SolidLayer[] {
  const solidLayers: SolidLayer[] = [];
  const isTrueScale = layers.some(hasTrueHeights);
  layers.forEach((layer, i) => {
    const widthOf = lineWidths(layer, projected[i], projection, warnings);
    const footprints = footprintsOf(layer, projected[i], size, widthOf, warnings);
    const isTop = i === layers.length - 1;
    const appearance = appearanceOf(layer, footprints, {
      size,
      projection,
      isTrueScale,
      lineLayersBelow: projected.slice(0, i).filter(({ lines }) => lines.length > 0).length,
      isRaised: i > 0,
      isTop,
    });
    warnings.push(...appearance.warnings);
    const below = solidLayers.flatMap(({ areas }) => areas);
    solidLayers.push(new SolidLayer(layer, footprints, appearance, below));
  });
  return solidLayers;
}
