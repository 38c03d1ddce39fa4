import type { Feature, Geometry, Position } from 'geojson';
import type { Problem } from '../../diagnostics/index.js';

/** A GeoJSON feature. Its geometry is in degrees of longitude and latitude, unless its layer is `isPlanar`. */
export type MapFeature = Feature<Geometry | null>;

/** Features that lie side by side. A GeoJSON FeatureCollection is one as it stands. */
export interface Layer {
  readonly features: readonly MapFeature[];
  /** For messages and the legend. */
  readonly name?: string;
  /** Whom the data is from. The picture shows it. */
  readonly credit?: string;
  /** Its coordinates are plain x and y, to be used with no projection. */
  readonly isPlanar?: boolean;
  /** It only came along for the next layer to stand on, and gives way to any layer before it. */
  readonly isGround?: boolean;
  /** What its reader has to say about it. */
  readonly warnings?: readonly Problem[];
}

export function layerName(layer: Layer): string {
  return layer.name ?? 'the layer';
}

/** The rings of its polygons. A line that ends where it starts is a ring too. */
export function ringsOf(geometry: Geometry | null): Position[][] {
  const isClosed = (line: Position[]) =>
    line.length > 3 && line[0][0] === line[line.length - 1][0] && line[0][1] === line[line.length - 1][1];
  if (geometry?.type === 'Polygon') return geometry.coordinates;
  if (geometry?.type === 'MultiPolygon') return geometry.coordinates.flat();
  if (geometry?.type === 'LineString') return [geometry.coordinates].filter(isClosed);
  if (geometry?.type === 'MultiLineString') return geometry.coordinates.filter(isClosed);
  return geometry?.type === 'GeometryCollection' ? geometry.geometries.flatMap(ringsOf) : [];
}

export function pointsOf(geometry: Geometry | null): Position[] {
  if (geometry?.type === 'Point') return geometry.coordinates.length > 0 ? [geometry.coordinates] : [];
  if (geometry?.type === 'MultiPoint') return geometry.coordinates;
  return geometry?.type === 'GeometryCollection' ? geometry.geometries.flatMap(pointsOf) : [];
}

/** Its rings; or if it has none, each of its points as a line of one. */
export function linesOf({ geometry }: MapFeature): Position[][] {
  const rings = ringsOf(geometry);
  return rings.length > 0 ? rings : pointsOf(geometry).map((point) => [point]);
}

/** Only what a map draws, with each position changed. */
export function movedFeature(feature: MapFeature, move: (position: Position) => Position): MapFeature {
  const rings = ringsOf(feature.geometry).map((ring) => ring.map(move));
  const points = pointsOf(feature.geometry).map(move);
  return {
    ...feature,
    geometry: rings.length > 0 ? areaWithin(rings) : { type: 'MultiPoint', coordinates: points },
  };
}

/** Which rings are holes is left for the solid to work out. */
export function areaWithin(rings: Position[][]): Geometry {
  return { type: 'Polygon', coordinates: rings };
}

export function featureOf(geometry: Geometry | null, properties: MapFeature['properties'] = {}): MapFeature {
  return { type: 'Feature', properties, geometry };
}

export function withWarnings<Given extends Layer>(layer: Given, warnings: readonly Problem[]): Given {
  return { ...layer, warnings: [...(layer.warnings ?? []), ...warnings] };
}

/** The first few, for a message. */
export function examplesOf(names: readonly string[]): string {
  return names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '');
}
