// node build-mesh.js JOB LIBRARY: prints the milliseconds that a job of benchmarks/meshes.js takes, and its triangles.
import { timeFrames } from '../support/timing.js';

const TRIANGLES = 1_000_000;
/** A square grid with this many vertices along a side has just over 100,000. */
const SIDE = 317;
const FRAMES = 20;

const heightAt = (x, y, frame) => Math.sin(0.05 * x + 0.1 * frame) * Math.cos(0.05 * y);

/** Calls back with the corners of each triangle of a bumpy sheet, as points of the library's own class. */
function forEachTriangle(Point, use) {
  for (let i = 0; i < TRIANGLES; i++) {
    const [x, y] = [i % 1000, Math.floor(i / 1000)];
    use(new Point(x, y, 0.5), new Point(x + 1, y, (i % 7) / 8), new Point(x, y + 1, 0.25));
  }
}

function forEachGridItem(frame, addPosition, addIndex) {
  for (let y = 0; y < SIDE; y++) for (let x = 0; x < SIDE; x++) addPosition(x, y, heightAt(x, y, frame));
  for (let corner = 0; corner < SIDE * (SIDE - 1); corner++) {
    if (corner % SIDE === SIDE - 1) continue;
    for (const offset of [0, 1, SIDE + 1, 0, SIDE + 1, SIDE]) addIndex(corner + offset);
  }
}

/** Each job returns the number of triangles that it made. */
const LIBRARIES = {
  async viewport3d() {
    const v = await import('viewport3d');
    const { render } = await import('viewport3d/node');
    const model = new v.GeometryModel3D(null, v.Materials.blue);
    const viewport = new v.Viewport3D({
      camera: new v.OrthographicCamera([SIDE / 2, SIDE / 2, 10], [0, 0, -1], [0, 1, 0], SIDE),
      children: [new v.SunLight(), new v.ModelVisual3D(model)],
    });
    return {
      builder() {
        const builder = new v.MeshBuilder();
        forEachTriangle(v.Point3D, (a, b, c) => builder.addTriangle(a, b, c));
        return builder.toMesh().triangleIndices.count / 3;
      },
      collections() {
        const mesh = new v.MeshGeometry3D();
        const addCorner = (point) => {
          mesh.triangleIndices.add(mesh.positions.count);
          mesh.positions.add(point);
        };
        forEachTriangle(v.Point3D, (a, b, c) => [addCorner(a), addCorner(b), addCorner(c)]);
        return mesh.triangleIndices.count / 3;
      },
      async replace(frame) {
        const mesh = new v.MeshGeometry3D();
        forEachGridItem(
          frame,
          (x, y, z) => mesh.positions.add(new v.Point3D(x, y, z)),
          (index) => mesh.triangleIndices.add(index),
        );
        model.geometry = mesh;
        await render(viewport, { width: 16, height: 16 });
        return mesh.triangleIndices.count / 3;
      },
    };
  },

  async three() {
    const { BufferGeometry, Float32BufferAttribute, Triangle, Vector3 } = await import('three');
    const geometryOf = (positions, indices) =>
      new BufferGeometry()
        .setAttribute('position', new Float32BufferAttribute(positions, 3))
        .setIndex(indices);
    return {
      builder() {
        const [positions, normals, uvs, indices, normal] = [[], [], [], [], new Vector3()];
        forEachTriangle(Vector3, (a, b, c) => {
          const { x, y, z } = Triangle.getNormal(a, b, c, normal);
          indices.push(indices.length, indices.length + 1, indices.length + 2);
          positions.push(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
          normals.push(x, y, z, x, y, z, x, y, z);
          uvs.push(0, 0, 1, 0, 0, 1);
        });
        const geometry = geometryOf(positions, indices)
          .setAttribute('normal', new Float32BufferAttribute(normals, 3))
          .setAttribute('uv', new Float32BufferAttribute(uvs, 2));
        return geometry.index.count / 3;
      },
      collections() {
        const [positions, indices] = [[], []];
        const addCorner = ({ x, y, z }) => {
          indices.push(indices.length);
          positions.push(x, y, z);
        };
        forEachTriangle(Vector3, (a, b, c) => [addCorner(a), addCorner(b), addCorner(c)]);
        return geometryOf(positions, indices).index.count / 3;
      },
      replace(frame) {
        const [positions, indices] = [[], []];
        forEachGridItem(
          frame,
          (x, y, z) => positions.push(x, y, z),
          (index) => indices.push(index),
        );
        const geometry = geometryOf(positions, indices);
        geometry.computeVertexNormals();
        geometry.computeBoundingSphere();
        return geometry.index.count / 3;
      },
    };
  },
};

const [name, library] = process.argv.slice(2);
const job = (await LIBRARIES[library]())[name];
const start = performance.now();
const triangles = await job(0);
const time = name === 'replace' ? await timeFrames(job, FRAMES) : performance.now() - start;
console.log(JSON.stringify({ time, triangles }));
