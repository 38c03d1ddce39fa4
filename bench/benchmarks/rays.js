import * as three from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import {
  DiffuseMaterial,
  GeometryModel3D,
  MeshGeometry3D,
  ModelVisual3D,
  nearestHit,
  Ray3D,
} from 'viewport3d';
import { WORKLOADS } from '../scenes/workloads.js';
import { seededRandom, times } from '../support/random.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'nearest-hit ray casts on a million triangles, against three-mesh-bvh';

const RAYS = 100_000;
const EYE = [0, 0, 3];

/** Scattered over the mesh's part of the view, so that one ray warms no cache for the next. */
function randomDirections() {
  const random = seededRandom(1);
  const across = () => (random() - 0.5) * 0.75;
  return times(RAYS, () => [across(), across(), -1]);
}

/** Each takes a mesh and returns a function that builds the index and returns a cast. */
const CASTERS = {
  viewport3d({ positions, indices }) {
    const mesh = new MeshGeometry3D({ positions, triangleIndices: indices });
    const visual = new ModelVisual3D(new GeometryModel3D(mesh, new DiffuseMaterial('White')));
    const cast = (direction) => nearestHit(visual, new Ray3D(EYE, direction))?.distance;
    return () => {
      cast([0, 0, -1]);
      return cast;
    };
  },
  'three-mesh-bvh'({ positions, indices }) {
    const geometry = new three.BufferGeometry()
      .setAttribute('position', new three.BufferAttribute(positions, 3))
      .setIndex(new three.BufferAttribute(indices.slice(), 1));
    const mesh = Object.assign(new three.Mesh(geometry), { raycast: acceleratedRaycast });
    const raycaster = Object.assign(new three.Raycaster(new three.Vector3(...EYE)), { firstHitOnly: true });
    return () => {
      geometry.boundsTree = new MeshBVH(geometry);
      return (direction) => {
        raycaster.ray.direction.fromArray(direction).normalize();
        return raycaster.intersectObject(mesh)[0]?.distance;
      };
    };
  },
};

function timeOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

async function measure(name, mesh, directions, runs) {
  let cast;
  const build = await medianOf(runs, () => {
    const buildIndex = CASTERS[name](mesh);
    return timeOf(() => (cast = buildIndex()));
  });
  const distances = new Float64Array(RAYS);
  const time = await medianOf(runs, () =>
    timeOf(() => directions.forEach((direction, i) => (distances[i] = cast(direction) ?? -1))),
  );
  return { name, build, rate: (1000 * RAYS) / time, distances };
}

export async function run({ quick, runs }) {
  const { mesh } = WORKLOADS.W3.build();
  const directions = randomDirections();
  const ours = await measure('viewport3d', mesh, directions, runs);
  const peer = quick ? undefined : await measure('three-mesh-bvh', mesh, directions, runs);
  const rows = [ours, peer].filter(Boolean).map(({ name, build, rate }) => ({
    Library: name,
    Build: milliseconds(build),
    'Rays a second': Math.round(rate).toLocaleString('en-US'),
  }));
  if (peer) {
    const differing = ours.distances.filter(
      (distance, i) => Math.abs(distance - peer.distances[i]) > 1e-6,
    ).length;
    if (differing > 0) throw new Error(`${differing} rays hit at another distance than three-mesh-bvh's`);
    rows.push({
      Library: 'Speed-up',
      Build: atLeast(peer.build / ours.build, 1),
      'Rays a second': atLeast(ours.rate / peer.rate, 2),
    });
  }
  printTable(rows);
}
