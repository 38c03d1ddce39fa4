// extrude-counties.js ours|three: prints the mean milliseconds for all counties, once the code is warm.
import { ExtrudeGeometry, Path, Shape, Vector2 } from 'three';
import { boundaryMesh, mapProjection } from 'viewport3d/geo';
import { readLayers } from 'viewport3d/node';
import { pairsOf, shoelace, survey } from '../../test/geo/support/shapes.js';
import { timeFrames } from '../support/timing.js';

const ROUNDS = 20;

/** Each county's polygons, as rings of pairs. */
async function countyPolygons() {
  const layers = await readLayers('us/counties');
  const projection = mapProjection(layers);
  // A ring with no area makes three.js throw.
  const project = (rings) =>
    projection
      .rings(rings)
      .map(pairsOf)
      .filter((ring) => Math.abs(shoelace(ring)) > 1e-9);
  return layers[0].features
    .map(({ geometry: { type, coordinates } }) => (type === 'Polygon' ? [coordinates] : coordinates))
    .map((polygons) => polygons.map(project).filter((rings) => rings.length > 0))
    .filter((polygons) => polygons.length > 0);
}

function threeShape(rings) {
  const [outline, ...holes] = rings.map((ring) => ring.map(([x, y]) => new Vector2(x, y)));
  return Object.assign(new Shape(outline), { holes: holes.map((hole) => new Path(hole)) });
}

const isOurs = process.argv[2] === 'ours';
// three.js is told which rings are holes, and its shapes are made before the clock starts.
const inputs = (await countyPolygons()).map((polygons) =>
  isOurs ? polygons.flat() : polygons.map(threeShape),
);
const extrude = isOurs
  ? (rings) => boundaryMesh(rings)
  : (shapes) => new ExtrudeGeometry(shapes, { depth: 1, bevelEnabled: false });
let meshes;
const time = await timeFrames(() => (meshes = inputs.map(extrude)), ROUNDS);
if (isOurs && meshes.some((mesh) => survey(mesh).badEdges > 0)) throw new Error('A county is not closed.');
console.log(time);
