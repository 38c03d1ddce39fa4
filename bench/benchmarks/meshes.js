import { execute, nodeCommand } from '../support/processes.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'meshes made one item at a time, as ported C# makes them, against three.js';

/**
 * three.js pushes numbers onto plain arrays, as its own geometries do. In the last job it stops when the geometry is
 * ready to upload, while viewport3d also draws the mesh, into a small picture.
 */
const JOBS = {
  builder: ['A million triangles by MeshBuilder.addTriangle', 1_000_000],
  collections: ['A million triangles by positions.add and triangleIndices.add', 1_000_000],
  replace: ['A new mesh of 100,000 vertices, for each frame', 2 * 316 ** 2],
};

export async function run({ quick, runs }) {
  const rows = [];
  for (const [job, [description, expected]] of Object.entries(JOBS)) {
    const timeOf = (library) =>
      medianOf(runs, async () => {
        const { time, triangles } = JSON.parse(
          await execute(nodeCommand('processes/build-mesh.js', job, library)),
        );
        if (triangles !== expected) throw new Error(`${library} made ${triangles} triangles in ${job}`);
        return time;
      });
    const ours = await timeOf('viewport3d');
    const peer = quick ? undefined : await timeOf('three');
    rows.push({
      Job: description,
      viewport3d: milliseconds(ours),
      ...(peer && { 'three.js': milliseconds(peer), 'Speed-up': atLeast(peer / ours, 1) }),
    });
  }
  printTable(rows);
}
