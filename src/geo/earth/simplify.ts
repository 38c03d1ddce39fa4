import type { MultiPolygon } from 'geojson';
import { feature } from 'topojson-client';
import { topology } from 'topojson-server';
import { presimplify, simplify } from 'topojson-simplify';
import type { MultiPolygon as TopoPolygons, Objects, Topology } from 'topojson-specification';
import { pairsOf, type Ring, ringFrom } from '../../mesh/planar/rings.js';

/**
 * Drops the corners that add less area than a square of side `tolerance`. Each item is the flat rings of one
 * boundary; a border that two of them share is simplified once, so it stays shared.
 */
export function simplifyBoundaries(boundaries: readonly (readonly Ring[])[], tolerance: number): Ring[][] {
  const shapes = boundaries.map((rings): MultiPolygon => ({
    type: 'MultiPolygon',
    coordinates: rings.map((ring) => [pairsOf([...ring, ring[0], ring[1]])]),
  }));
  const weighted = presimplify(topology(Object.fromEntries(shapes.entries())) as Topology<Objects<object>>);
  const shapeOf = (i: number) => weighted.objects[i] as TopoPolygons;
  const ringsIn = (whole: Topology, i: number) =>
    feature(whole, shapeOf(i))
      .geometry.coordinates.map(([ring]) => ringFrom(ring))
      .filter((ring) => ring.length > 0);

  // A boundary that would vanish keeps all its corners, and so do its neighbours along it.
  const trial = simplify(weighted, tolerance ** 2);
  for (const i of shapes.keys()) {
    if (ringsIn(trial, i).length > 0) continue;
    for (const arc of shapeOf(i).arcs.flat(2))
      for (const point of weighted.arcs[arc < 0 ? ~arc : arc]) point[2] = Infinity;
  }
  const simple = simplify(weighted, tolerance ** 2);
  return shapes.map((_, i) => ringsIn(simple, i));
}
