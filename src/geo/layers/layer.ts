import type { Feature, Geometry, Position } from 'geojson';
import type { Problem } from '../../diagnostics/index.js';
import type { Units } from '../read/units.js';

/** A GeoJSON feature. Its geometry is in degrees of longitude and latitude, unless its layer is `isPlanar`. */
export type MapFeature = Feature<Geometry | null>;

/** Two ways to divide one region, such as Connecticut's planning regions and its former counties. */
export interface Editions {
  /** These are among the layer's features. */
  readonly shown: readonly MapFeature[];
  readonly reserve: readonly MapFeature[];
}

/** Features that lie side by side. A GeoJSON FeatureCollection is a valid layer. */
export interface Layer {
  readonly features: readonly MapFeature[];
  /** What messages call the layer. */
  readonly name?: string;
  /** The source of the data, which the picture shows. */
  readonly credit?: string;
  /** The coordinates are plain x and y, and are drawn with no projection. */
  readonly isPlanar?: boolean;
  /** The layer is only a base for the next layer, as a state is for its cities. It is dropped unless it comes first. */
  readonly isGround?: boolean;
  /** The numbers that mean "no data". By default, codes such as -9999 are recognised; an empty array turns that off. */
  readonly missing?: readonly number[];
  /** What legends write around each column's numbers, such as `{ rate: { suffix: '%' } }`. The CSV reader sets this. */
  readonly units?: Units;
  /** Other spellings of cells, which a join also accepts, such as `{ Czechia: ['Czech Republic'] }`. */
  readonly aliases?: Readonly<Record<string, readonly string[] | undefined>>;
  /** Regions that have been redrawn. A map shows the edition for which the data has more values. */
  readonly editions?: readonly Editions[];
  /** Set by `joinTable`: the columns that were paired, and how many rows and features matched. */
  readonly joinSummary?: string;
  /** Problems that were found while the layer was read, joined or filtered. */
  readonly warnings?: readonly Problem[];
}

/** What messages call the layer. */
export function layerName(layer: Layer): string {
  return layer.name ?? 'the layer';
}

/** The rings of a geometry's polygons. */
export function ringsOf(geometry: Geometry | null): Position[][] {
  if (geometry?.type === 'Polygon') return geometry.coordinates;
  if (geometry?.type === 'MultiPolygon') return geometry.coordinates.flat();
  return geometry?.type === 'GeometryCollection' ? geometry.geometries.flatMap(ringsOf) : [];
}

/** The positions along each of a geometry's lines. */
export function pathsOf(geometry: Geometry | null): Position[][] {
  if (geometry?.type === 'LineString') return [geometry.coordinates];
  if (geometry?.type === 'MultiLineString') return geometry.coordinates;
  return geometry?.type === 'GeometryCollection' ? geometry.geometries.flatMap(pathsOf) : [];
}

/** The positions of a geometry's points. */
export function pointsOf(geometry: Geometry | null): Position[] {
  if (geometry?.type === 'Point') return geometry.coordinates.length > 0 ? [geometry.coordinates] : [];
  if (geometry?.type === 'MultiPoint') return geometry.coordinates;
  return geometry?.type === 'GeometryCollection' ? geometry.geometries.flatMap(pointsOf) : [];
}

/** Every position of a geometry. */
export function positionsOf(geometry: Geometry | null): Position[] {
  const points = pointsOf(geometry);
  return geometry?.type === 'Point' ? points : [...ringsOf(geometry), ...pathsOf(geometry), points].flat();
}

/** A copy of the geometry in which `change` has replaced each ring, each line and each list of points. */
export function changedGeometry(
  geometry: Geometry,
  change: (positions: Position[], areJoined: boolean) => Position[],
): Geometry {
  const { type } = geometry;
  const joined = (line: Position[]) => change(line, true);
  if (type === 'Point') return { type, coordinates: change(pointsOf(geometry), false).at(0) ?? [] };
  if (type === 'MultiPoint') return { type, coordinates: change(geometry.coordinates, false) };
  if (type === 'LineString') return { type, coordinates: joined(geometry.coordinates) };
  if (type === 'MultiPolygon')
    return { type, coordinates: geometry.coordinates.map((rings) => rings.map(joined)) };
  if (type === 'GeometryCollection')
    return { type, geometries: geometry.geometries.map((part) => changedGeometry(part, change)) };
  return { type, coordinates: geometry.coordinates.map(joined) };
}

/** A copy of the feature with each position transformed. */
export function movedFeature(feature: MapFeature, move: (position: Position) => Position): MapFeature {
  const { geometry } = feature;
  return { ...feature, geometry: geometry && changedGeometry(geometry, (positions) => positions.map(move)) };
}

/** Boundaries are often saved as lines. If every line ends where it starts, this returns the features with areas instead. */
export function closedLinesAsAreas(features: readonly MapFeature[]): readonly MapFeature[] {
  const isClosed = (line: Position[]) =>
    line.length > 3 && line[0][0] === line[line.length - 1][0] && line[0][1] === line[line.length - 1][1];
  const hasLines = ({ geometry }: MapFeature) => pathsOf(geometry).length > 0;
  if (!features.some(hasLines) || !features.every(({ geometry }) => pathsOf(geometry).every(isClosed)))
    return features;
  return features.map((feature) => {
    if (!hasLines(feature)) return feature;
    const area = areaWithin([...ringsOf(feature.geometry), ...pathsOf(feature.geometry)]);
    const coordinates = pointsOf(feature.geometry);
    const geometries: Geometry[] = [area, { type: 'MultiPoint', coordinates }];
    return {
      ...feature,
      geometry: coordinates.length > 0 ? { type: 'GeometryCollection', geometries } : area,
    };
  });
}

/** A polygon of rings in any order. The holes are identified later, when the solid is built. */
export function areaWithin(rings: Position[][]): Geometry {
  return { type: 'Polygon', coordinates: rings };
}

/** A GeoJSON feature with this geometry and these properties. */
export function featureOf(geometry: Geometry | null, properties: MapFeature['properties'] = {}): MapFeature {
  return { type: 'Feature', properties, geometry };
}

/** A copy of the layer with more warnings. */
export function withWarnings<Given extends Layer>(layer: Given, warnings: readonly Problem[]): Given {
  return { ...layer, warnings: [...(layer.warnings ?? []), ...warnings] };
}

/** Lists the first three names, for a message. */
export function examplesOf(names: readonly string[]): string {
  return names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '');
}
