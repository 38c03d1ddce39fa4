import { InputError, type Problem } from '../../diagnostics/index.js';
import { Color, Matrix3D, type PointLike } from '../../math/index.js';
import type { Ray3D, RayHit } from '../../scene/hit-testing/index.js';
import { Model3DGroup, ModelVisual3D } from '../../scene/index.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import { checkOptions } from '../../pipeline/options.js';
import { unproject } from '../../pipeline/picking.js';
import { GroundShadow } from '../../studio/shadow.js';
import { ReferenceVisual3D } from '../../studio/reference-visual.js';
import { cameraFor } from '../../studio/studio.js';
import { anglesOf } from '../../scene/views.js';
import { Scene } from '../../xaml/scene.js';
import { coordinateWarnings } from '../earth/degrees.js';
import { type MapProjection, mapProjection } from '../earth/projection.js';
import { closedLinesAsAreas, layerName, type MapFeature } from '../layers/layer.js';
import { withDefaultColors } from '../style/default-colors.js';
import { MAP_OPTIONS, type MapLayer, type MapOptions } from '../style/options.js';
import { styledLayers } from '../style/styled-layers.js';
import { type Captions, withCaptions } from './captions.js';
import { withBins } from './hexagonal-bins.js';
import { Labeller } from './labels.js';
import { buildingShadows, daylight } from './lighting.js';
import { MapViewport } from './map-viewport.js';
import { outlinesOf } from './outlines.js';
import { projectLayers, sizeOf } from './projected-layers.js';
import { buildSolidLayers, type FeatureSolid, type SolidHit, type SolidLayer } from './solid-layers.js';
import { hasTrueHeights, withPlainLengths } from './true-lengths.js';

/** A map more than this many times as wide as it is deep is seen from higher up, so as to fill more of the picture. */
const WIDE = 1.5;
const [USUAL_VIEW, STEEP_VIEW] = [
  [0, 48],
  [0, 58],
] as const;
/** A world map with no heights is seen from almost overhead and without perspective, so that areas can be compared. */
const WORLD_VIEW = [0, 72] as const;
/** Buildings are seen from the south-east and from lower down, so that two of their walls show. */
const STREET_VIEW = [28, 36] as const;
const DEFAULT_BACKGROUND = '#F6F5F1';

/** The intermediate results of `buildMap`. */
export interface MapParts {
  readonly layers: readonly MapLayer[];
  readonly options: MapOptions;
  readonly projection: MapProjection;
  readonly solidLayers: readonly SolidLayer[];
  readonly captions: Captions;
  /** The length of the map's longer side. */
  readonly size: number;
}

/** A scene that `buildMap` made. X is east, Y is up and -Z is north. */
export class SolidMap extends Scene {
  /** The viewport that shows the solids and their labels. */
  readonly viewport: MapViewport;
  /** One closed solid for each feature, and nothing else. In a layer of over 5,000 points, solids share models. */
  readonly solids: Model3DGroup;

  constructor(
    /** What the map was built from, for the writers of XAML, HTML and model files. */
    readonly parts: MapParts,
    warnings: readonly Problem[],
  ) {
    const { solidLayers, options, size } = parts;
    const solids = new Model3DGroup(solidLayers.flatMap(({ models }) => models));
    const { bounds } = solids;
    const isFlatWorld =
      parts.projection.name === 'equal-earth' && !solidLayers.some(({ appearance }) => appearance.measure);
    const flatView = isFlatWorld ? WORLD_VIEW : bounds.sizeX > WIDE * bounds.sizeZ ? STEEP_VIEW : USUAL_VIEW;
    const angles = anglesOf(options.view ?? (parts.layers.some(hasTrueHeights) ? STREET_VIEW : flatView));
    const viewport = new MapViewport(
      solids,
      solidLayers,
      new Labeller(solidLayers, parts.captions.background),
      options.margin ?? 0.05,
    );
    viewport.camera = cameraFor(
      angles,
      Matrix3D.identity,
      1,
      options.orthographic ?? (isFlatWorld && !options.view),
    );
    viewport.clipToBounds = false;
    // A shadow would give the seas between countries the grey of a missing value.
    const hasShadow = options.shadow ?? (!isFlatWorld && angles[1] > 0 && angles[1] < 80);
    if (hasShadow) {
      viewport.addShadow(new GroundShadow([solids], Matrix3D.identity, bounds));
    }
    const outlines = new Model3DGroup(solidLayers.flatMap(outlinesOf));
    viewport.children.add(
      new ModelVisual3D({ content: new Model3DGroup([daylight(solidLayers), solids]) }),
      new ReferenceVisual3D(outlines, true),
    );
    if (hasShadow)
      viewport.children.add(
        new ReferenceVisual3D(new Model3DGroup(buildingShadows(solidLayers, size)), true),
      );
    const root = withCaptions([viewport], parts.captions);
    super(root, { warnings });
    this.viewport = viewport;
    this.solids = solids;
  }

  /** Converts longitude and latitude to X and -Z, for placing other things on the map. */
  get projection(): MapProjection {
    return this.parts.projection;
  }

  /** The feature whose solid a hit test found, if any. */
  featureOf(hit: Pick<RayHit, 'modelHit' | 'triangle'> | undefined): MapFeature | undefined {
    return hit && this.solidOf(hit)?.footprint.feature;
  }

  /** @internal The solid that a hit test found, if any. */
  solidOf(hit: Pick<RayHit, 'modelHit' | 'triangle'>): FeatureSolid | undefined {
    return this.parts.solidLayers.flatMap((solidLayer) => solidLayer.solidOf(hit) ?? []).at(0);
  }

  /** @internal The first solid that a ray meets. Among very many points this is far quicker than a hit test. */
  solidAlong(ray: Ray3D, filter?: (layer: SolidLayer) => boolean): SolidHit | undefined {
    return this.viewport.solidAlong(ray, filter);
  }

  /** The feature at a point of the picture that `render` draws with these options. */
  featureAt(point: PointLike, options?: DrawOptions): MapFeature | undefined {
    const ray = unproject(this, point, { ...options, viewport: this.viewport });
    return ray && this.solidAlong(ray)?.solid.footprint.feature;
  }
}

function layersIn(given: MapLayer | readonly MapLayer[], options: MapOptions): MapLayer[] {
  const layers = [given].flat(2);
  if (
    layers.length === 0 ||
    !layers.every((layer: Partial<MapLayer> | undefined) => Array.isArray(layer?.features))
  )
    throw new InputError('a map needs layers, each with an array of GeoJSON features', {
      wayOut: 'Give a FeatureCollection, or what `await readLayers(source)` returns.',
    });
  const empty = layers.find(({ features }) => features.length === 0);
  if (empty) throw new InputError(`${layerName(empty)} is empty`);
  return layers
    .filter((layer, i) => i === 0 || !layer.isGround)
    .map((layer) =>
      (layer.width ?? options.width) ? layer : { ...layer, features: closedLinesAsAreas(layer.features) },
    );
}

/** Moves the layers of points above the others, because an area that came later would bury them. */
function withPointsLast(layers: readonly MapLayer[]): MapLayer[] {
  const isPoints = ({ features }: MapLayer) =>
    features.every(({ geometry }) => geometry?.type.endsWith('Point') ?? true);
  return layers.length === 1
    ? [...layers]
    : [...layers.filter((layer) => !isPoints(layer)), ...layers.filter(isPoints)];
}

/**
 * A lit, framed and labelled scene of solids, with each layer standing on those before it.
 * @example await render(buildMap(await readLayers('us:MN/counties'), { title: 'Minnesota' }))
 */
export function buildMap(given: MapLayer | readonly MapLayer[], givenOptions: MapOptions = {}): SolidMap {
  const sources = layersIn(given, checkOptions(givenOptions, MAP_OPTIONS));
  const projection = mapProjection(sources, givenOptions.projection);
  const { layers: binned, options } = withBins(sources, givenOptions, projection);
  const layers = withDefaultColors(withPointsLast(styledLayers(binned, options).map(withPlainLengths)));
  const warnings = layers.flatMap((layer) => [...(layer.warnings ?? []), ...coordinateWarnings(layer)]);
  const projected = projectLayers(layers, projection, options.simplify);
  const size = sizeOf(projected);
  const solidLayers = buildSolidLayers(layers, projected, projection, size, warnings);
  const captions = {
    title: options.title ?? layers.findLast((layer) => layer.title)?.title,
    legends: options.legend === false ? [] : solidLayers,
    credits: [...new Set(layers.flatMap((layer) => layer.credit ?? []))],
    background: Color.from(options.background ?? DEFAULT_BACKGROUND),
  };
  return new SolidMap({ layers, options, projection, solidLayers, captions, size }, warnings);
}
