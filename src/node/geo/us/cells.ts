import { Delaunay } from 'd3-delaunay';
import { toRadians } from '../../../math/scalars.js';
import { wrapped } from '../../../geo/earth/extent.js';
import { areaWithin, type MapFeature, pointsOf, ringsOf } from '../../../geo/layers/layer.js';
import { intersection } from '../../../geo/solids/clip.js';
import { boxOf, pairsOf } from '../../../geo/solids/rings.js';

/** Gives each place the part of its state that is nearer to it than to any other. */
export function cellsAround(places: readonly MapFeature[], state: MapFeature): MapFeature[] {
  const own = places.filter(({ properties }) => properties?.state === state.properties?.state);
  if (own.length === 0) return [];
  const points = own.map(({ geometry }) => pointsOf(geometry)[0]);
  const [longitude, latitude] = points[0];
  const squeeze = Math.cos(toRadians(latitude));
  const flat = ([x, y]: number[]): [number, number] => [wrapped(x - longitude) * squeeze, y];
  const outline = ringsOf(state.geometry).map((ring) => ring.flatMap(flat));
  const cells = Delaunay.from(points.map(flat)).voronoi(boxOf(outline));
  return own.map((place, i) => {
    const cell = cells.cellPolygon(i) as number[][] | null;
    const rings = cell ? intersection([cell.flat()], outline) : [];
    const degrees = rings.map((ring) =>
      pairsOf([...ring, ring[0], ring[1]]).map(([x, y]) => [wrapped(x / squeeze + longitude), y]),
    );
    return { ...place, geometry: areaWithin(degrees) };
  });
}
