import { Delaunay } from 'd3-delaunay';
import { toRadians } from '../../../math/scalars.js';
import { wrapped } from '../../../geo/earth/extent.js';
import { areaWithin, type MapFeature, pointsOf, ringsOf } from '../../../geo/layers/layer.js';
import { intersection } from '../../../geo/solids/clip.js';
import { insideTest } from '../../../mesh/planar/inside.js';
import { indexBoxes } from '../../../mesh/planar/overlaps.js';
import { after, boxOf, pairsOf, type Ring } from '../../../mesh/planar/rings.js';

/** Returns a function that clips a cell to the outline. A cell that is far from every edge skips the costly clipping. */
function clipperTo(outline: readonly Ring[]): (cell: Ring) => Ring[] {
  const edges = outline.flatMap((ring) =>
    pairsOf(ring).map((start, i) => [...start, ring[after(ring, 2 * i)], ring[after(ring, 2 * i) + 1]]),
  );
  const index = indexBoxes(edges.flatMap((edge) => boxOf([edge])));
  const isInside = insideTest(outline);
  // Inner cells are clipped too, to the bounding box, so that every cell is rounded alike and shared borders stay shared.
  const [left, bottom, right, top] = boxOf(outline);
  const frame = [left, bottom, right, bottom, right, top, left, top];
  return (cell) => {
    const isWithin = index.search(...boxOf([cell])).length === 0 && isInside(cell[0], cell[1]);
    return intersection([cell], isWithin ? [frame] : outline);
  };
}

/** Voronoi cells: gives each place the part of its state that is nearer to that place than to any other. */
export function cellsAround(places: readonly MapFeature[], state: MapFeature): MapFeature[] {
  const own = places.filter(({ properties }) => properties?.state === state.properties?.state);
  if (own.length === 0) return [];
  const points = own.map(({ geometry }) => pointsOf(geometry)[0]);
  const [longitude, latitude] = points[0];
  const longitudeScale = Math.cos(toRadians(latitude));
  const flat = ([x, y]: number[]): [number, number] => [wrapped(x - longitude) * longitudeScale, y];
  const outline = ringsOf(state.geometry).map((ring) => ring.flatMap(flat));
  const cells = Delaunay.from(points.map(flat)).voronoi(boxOf(outline));
  const clip = clipperTo(outline);
  return own.map((place, i) => {
    const cell = cells.cellPolygon(i) as number[][] | null;
    const rings = cell ? clip(cell.flat()) : [];
    const degrees = rings.map((ring) =>
      pairsOf([...ring, ring[0], ring[1]]).map(([x, y]) => [wrapped(x / longitudeScale + longitude), y]),
    );
    return { ...place, geometry: areaWithin(degrees) };
  });
}
