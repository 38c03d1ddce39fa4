import { Matrix3D, Point3D, Rect3D, Vector3D } from '../../../math/index.js';
import { firstAlike, groupBy } from '../../../mesh/topology.js';
import { recordAt } from '../../../render/frame/passes.js';
import { MeshGeometry3D } from '../../../scene/index.js';
import { formatNumber, nameOf } from '../../format.js';
import { takesLight } from '../../shading.js';
import type { Side, ViewportSnapshot } from '../../snapshot.js';
import { rewriteMesh } from '../edits.js';
import { normalStatsOf } from '../normal-stats.js';
import type { Violation } from '../violation.js';
import type { Visibility } from '../visibility.js';

/** Seams come from surfaces that were pieced together by hand, and those have few vertices. */
const MAX_VERTICES = 20_000;
/** The angles between normals, in degrees, that count as a seam. A smaller one does not show, and a larger one is an edge. */
const MIN_STEP = 3;
const MAX_STEP = 40;

/** Whether the side is a curved open mesh with no Normals. WPF averages them without the mesh next to it. */
function isSection({ geometry }: Side): boolean {
  if (!(geometry instanceof MeshGeometry3D) || geometry.normals.count > 0) return false;
  const { lean, rounded, facing } = normalStatsOf(geometry);
  return lean > 1 && rounded === 0 && facing.length > 0.1;
}

interface Seam {
  readonly neighbour: Side;
  step: number;
  readonly normals: Float32Array;
}

/** Finds vertices where two curved meshes meet with different normals. The fix gives both the mean normal. */
export function* checkSeams(snapshot: ViewportSnapshot, { seen }: Visibility): Generator<Violation> {
  const candidates = snapshot.painted.filter(
    (side) => !side.isBack && seen[side.index] > 0 && takesLight(side),
  );
  const sections = candidates.length > 1 ? candidates.filter(isSection) : [];
  if (
    sections.length < 2 ||
    sections.reduce((sum, { mesh }) => sum + mesh.positions.length / 3, 0) > MAX_VERTICES
  )
    return;
  const vertices = sections.flatMap((side) => {
    const toView = Matrix3D.from(side.matrix);
    return Array.from({ length: side.mesh.positions.length / 3 }, (_, index) => ({
      side,
      index,
      toView,
      position: toView.transform(new Point3D(...recordAt(side.mesh.positions, 3, index))).toArray(),
    }));
  });
  const positions = Float64Array.from(vertices.flatMap(({ position }) => position));
  const places = firstAlike(positions, 1e-4 * Math.hypot(...Rect3D.around(positions).size.toArray()));
  const { starts, members } = groupBy(places, places.length);

  const seams = new Map<Side, Seam>();
  for (let place = 0; place < places.length; place++) {
    const met = Array.from(members.subarray(starts[place], starts[place + 1]), (member) => vertices[member]);
    if (met.every(({ side }) => side === met[0].side) || met.length > 64) continue;
    const normals = met.map(({ side, index, toView }) =>
      toView.transformNormal(new Vector3D(...recordAt(side.mesh.normals, 3, index))),
    );
    for (const [own, { side, index, toView }] of met.entries()) {
      const steps = normals.map((normal) => Vector3D.angleBetween(normal, normals[own]));
      const other = steps.findIndex((step, i) => step > MIN_STEP && step < MAX_STEP && met[i].side !== side);
      if (other < 0) continue;
      const seam = seams.get(side) ?? {
        neighbour: met[other].side,
        step: 0,
        normals: side.mesh.normals.slice(),
      };
      seams.set(side, seam);
      seam.step = Math.max(seam.step, steps[other]);
      const mean = normals.filter((_, i) => steps[i] < MAX_STEP).reduce((sum, normal) => sum.add(normal));
      seam.normals.set((toView.inverse ?? toView).transformNormal(mean).toArray(), 3 * index);
    }
  }
  for (const [{ geometry, instance }, { neighbour, step, normals }] of seams) {
    const cause = `this mesh meets ${nameOf(snapshot.elementOf(neighbour.instance))} in a seam: each averages its normals alone, so along their border these differ by up to ${formatNumber(step, 2)}°`;
    const advice =
      'Give the meshes Normals that agree where they meet, such as the direction from the centre of a sphere';
    yield {
      rule: 'seam',
      at: geometry,
      instance,
      severity: 'warning',
      explain: () => ({ cause, ...rewriteMesh(geometry, advice, { Normals: normals }) }),
    };
  }
}
