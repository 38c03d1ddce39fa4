// Each on one large mesh, and on many models.
import { Group, Raycaster, Vector3 } from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { pick } from 'viewport3d';
import { check, load, probeAll, render } from 'viewport3d/node';
import { seededRandom, times } from '../support/random.js';
import { cellOf, HEAVY_IN } from './inputs/markup.js';
import { threeMesh } from './inputs/model-files.js';
import { terrain } from './inputs/terrain.js';
import { rowsFor, saved, sizeFlag } from './support.js';

const SIZE = { width: 1280, height: 720 };
const SCENES = {
  mesh: { unit: 'triangles', sizes: [500, 25_000], write: HEAVY_IN.numbers, partsOf: (size) => [1, size] },
  parts: { unit: 'models', sizes: [16, 400], write: HEAVY_IN.elements, partsOf: (size) => [size, 8] },
};

const random = seededRandom(13);
const POINTS = times(200, () => [SIZE.width, SIZE.height].map((side) => side * (0.1 + 0.8 * random())));
const PROBED = POINTS.slice(0, 3);

/** Builds the index, and casts as many rays. */
function raycasting([count, triangles]) {
  const { geometry } = threeMesh(terrain(triangles));
  const group = new Group();
  for (let i = 0; i < count; i++) {
    const { x, y, radius } = cellOf(i, count);
    const mesh = Object.assign(threeMesh(terrain(2)), { geometry, raycast: acceleratedRaycast });
    group.add(mesh.translateX(x).translateY(y));
    mesh.scale.setScalar(radius);
  }
  return () => {
    geometry.boundsTree = new MeshBVH(geometry);
    group.updateMatrixWorld();
    for (const [x, y] of POINTS) {
      const origin = new Vector3((2 * x) / SIZE.width - 1, (2 * y) / SIZE.height - 1, 3);
      new Raycaster(origin, new Vector3(0, 0, -1)).intersectObject(group);
    }
  };
}

const TASKS = {
  pick: { library: (scene) => POINTS.map((point) => pick(scene, point, SIZE)) },
  probe: {
    library: (scene) => probeAll(scene, PROBED, SIZE),
    flags: PROBED.flatMap((point) => ['--at', point.join()]),
  },
  check: { library: (scene) => check(scene, SIZE), flags: [] },
};

export const INSPECTING = rowsFor(TASKS, (task, { library, flags }) =>
  rowsFor(SCENES, (kind, { write, partsOf, ...sizes }) => ({
    name: `${task}-${kind}`,
    ...sizes,
    against: flags ? 'a render' : 'three-mesh-bvh',
    async prepare(size) {
      const { file } = await saved('scene.xaml', write(size));
      return {
        setUp: () => load(file),
        library,
        yardstick: flags ? (scene) => render(scene, SIZE) : raycasting(partsOf(size)),
        command: flags && [task, file, ...sizeFlag(SIZE), ...flags],
      };
    },
  })),
).flat();
