// extrude-boundaries.js COUNT POINTS: prints the milliseconds that so many solids take, all of which it keeps.
import { boundaryMesh } from 'viewport3d/geo';
import { coast } from '../scenes/boundaries.js';

const [count, points] = process.argv.slice(2).map(Number);
const rings = Array.from({ length: count }, (_, i) => coast(points, i));
const start = performance.now();
const meshes = rings.map((ring) => boundaryMesh([ring]));
const time = performance.now() - start;
const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangleIndices.count / 3, 0);
if (triangles !== count * (4 * points - 4))
  throw new Error(`${triangles} triangles do not close the solids.`);
console.log(time);
