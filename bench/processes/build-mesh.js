// node build-mesh.js JOB LIBRARY: prints the milliseconds that making a mesh takes, and the mesh's triangles.
const TRIANGLES = 1_000_000;

/** Calls back with the corners of each triangle of a bumpy sheet, as points of the library's own class. */
function forEachTriangle(Point, use) {
  for (let i = 0; i < TRIANGLES; i++) {
    const [x, y] = [i % 1000, Math.floor(i / 1000)];
    use(new Point(x, y, 0.5), new Point(x + 1, y, (i % 7) / 8), new Point(x, y + 1, 0.25));
  }
}

/** Each job returns the number of triangles that it made. */
const LIBRARIES = {
  async viewport3d() {
    const v = await import('viewport3d');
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
        const [points, indices] = [[], []];
        const addCorner = (point) => {
          indices.push(indices.length);
          points.push(point);
        };
        forEachTriangle(Vector3, (a, b, c) => [addCorner(a), addCorner(b), addCorner(c)]);
        return new BufferGeometry().setFromPoints(points).setIndex(indices).index.count / 3;
      },
      numbers() {
        const [positions, indices] = [[], []];
        const addCorner = ({ x, y, z }) => {
          indices.push(indices.length);
          positions.push(x, y, z);
        };
        forEachTriangle(Vector3, (a, b, c) => [addCorner(a), addCorner(b), addCorner(c)]);
        return geometryOf(positions, indices).index.count / 3;
      },
    };
  },
};

const [name, library] = process.argv.slice(2);
const job = (await LIBRARIES[library]())[name];
const start = performance.now();
const triangles = job();
console.log(JSON.stringify({ time: performance.now() - start, triangles }));
