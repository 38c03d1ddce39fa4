// What is wrong with a mesh's lists, wherever the camera is.
import { counted } from '../../../diagnostics/input-error.js';
import { drawnIndices } from '../../../mesh/mesh-geometry.js';
import { areUsable, withCreaseNormals } from '../../../mesh/normal-tools.js';
import { drawnNormals } from '../../../mesh/normals.js';
import type { Changeable } from '../../../properties/changeable.js';
import { MeshGeometry3D } from '../../../scene/index.js';
import { formatNumber } from '../../format.js';
import { listsOf, rewriteMesh } from '../edits.js';
import { normalStatsOf } from '../normal-stats.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';

/** The fractions of a mesh's triangles that must be affected before bad normals are reported. */
const MANY_AGAINST = 0.25;
const MANY_ROUNDED = 0.3;

function explainIndex(mesh: MeshGeometry3D): Explanation {
  const [indices, vertices] = [mesh.triangleIndices.numbers, mesh.positions.count];
  const isInRange = (index: number): boolean => index >= 0 && index < vertices;
  const first = indices.findIndex((index) => !isInRange(index));
  const [whole, kept] = [Math.floor(indices.length / 3), Math.floor(first / 3)];
  const dropped = kept ? `the last ${whole - kept} of its ${counted(whole, 'triangle')}` : 'every triangle';
  const cause = `index ${indices[first]}, in triangle ${kept}, is outside this mesh's positions 0 to ${vertices - 1}, and the list ends there, which drops ${dropped}`;
  const countsFromOne = indices.every((index) => isInRange(index - 1));
  if (countsFromOne)
    return {
      cause,
      ...rewriteMesh(mesh, 'Count from 0, not from 1', {
        TriangleIndices: indices.map((index) => index - 1),
      }),
    };
  const sound = indices.filter((_, at) =>
    indices.subarray(at - (at % 3), at - (at % 3) + 3).every(isInRange),
  );
  return {
    cause,
    ...rewriteMesh(mesh, 'Correct the index, or leave out the triangles that are wrong', {
      TriangleIndices: sound,
    }),
  };
}

/** The normals that WPF would average for the mesh if it gave none. */
function averagedNormals({ positions, triangleIndices }: MeshGeometry3D): Float32Array {
  return drawnNormals(
    new MeshGeometry3D({ positions: positions.numbers, triangleIndices: triangleIndices.numbers }),
  );
}

/** A mesh's given normals, each turned to the front of its triangles. */
export function frontNormals(mesh: MeshGeometry3D): Float64Array {
  const [given, own] = [mesh.normals.numbers, averagedNormals(mesh)];
  return given.map((part, at) => {
    const x = at - (at % 3);
    return given[x] * own[x] + given[x + 1] * own[x + 1] + given[x + 2] * own[x + 2] < 0 ? 0 - part : part;
  });
}

/** Finds an index that is out of range. WPF draws no triangle from that one on. */
export function checkIndices(mesh: MeshGeometry3D, element: Changeable): Violation | undefined {
  const given = mesh.triangleIndices.count;
  if (mesh.positions.count === 0 || drawnIndices(mesh).length >= given - (given % 3)) return undefined;
  return {
    rule: 'index-out-of-range',
    at: firstInSource(mesh, element),
    severity: 'warning',
    explains: drawnIndices(mesh).length === 0 ? 'empty' : undefined,
    explain: () => explainIndex(mesh),
  };
}

function newNormalsFix(mesh: MeshGeometry3D): Omit<Explanation, 'cause'> {
  const averaged = averagedNormals(mesh);
  return mesh.normals.count > 0 && areUsable(averaged)
    ? rewriteMesh(mesh, 'Remove Normals, so that WPF calculates them, or correct them', { Normals: averaged })
    : rewriteMesh(
        mesh,
        'Give each face its own vertices and normals, as withCreaseNormals(mesh) does',
        listsOf(withCreaseNormals(mesh)),
      );
}

/** For a mesh that a light falls on only when its normals are replaced by those of its faces. */
export function normalsMissLight(mesh: MeshGeometry3D, element: Changeable): Violation {
  const cause = "the light falls on this mesh's faces, but its normals point away from the light";
  const explain = () => ({ cause, ...newNormalsFix(mesh) });
  return {
    rule: 'normals-miss-light',
    at: firstInSource(mesh, element),
    severity: 'warning',
    explains: 'light',
    explain,
  };
}

/** Normals matter only in a viewport that has a light other than ambient. */
export function* checkNormals(mesh: MeshGeometry3D, element: Changeable): Generator<Violation> {
  const at = firstInSource(mesh, element);
  const [given, needed] = [mesh.normals.count, mesh.positions.count];
  const { zero, against, rounded, cancelled, lean } = normalStatsOf(mesh);
  if (zero >= MANY_AGAINST) {
    const cause = `${zero > 0.99 ? 'the' : 'many'} Normals of this mesh are zero or not numbers, so only ambient light shows on it`;
    yield {
      rule: 'zero-normals',
      at,
      severity: 'warning',
      explains: 'light',
      explain: () => ({ cause, ...newNormalsFix(mesh) }),
    };
  }
  if (against >= MANY_AGAINST) {
    const which =
      against > 0.99 ? "this mesh's triangles" : `${Math.round(100 * against)}% of this mesh's triangles`;
    const cause = `the Normals point out of the back of ${which}, so those are lit from behind and dark from the front`;
    const explain = () => ({
      cause,
      ...rewriteMesh(mesh, 'Reverse those normals', { Normals: frontNormals(mesh) }),
    });
    yield { rule: 'normals-against-winding', at, severity: 'warning', explains: 'light', explain };
  }
  if (given > 0 && given < needed) {
    const cause = `this mesh has ${counted(needed, 'position')} but ${counted(given, 'normal')}, so the rest are averaged from its triangles`;
    const explain = () => ({
      cause,
      ...rewriteMesh(mesh, 'Give one normal for each position, or none', { Normals: drawnNormals(mesh) }),
    });
    yield { rule: 'too-few-normals', at, severity: 'warning', explain };
  } else if (rounded >= MANY_ROUNDED && at === mesh) {
    const cancels = cancelled >= MANY_ROUNDED;
    const cause = cancels
      ? 'this mesh shares vertices between its two sides, so its averaged normals cancel and only ambient light shows on it'
      : `this mesh shares vertices across sharp edges, so its averaged normals lean by up to ${formatNumber(lean, 2)}° and flat faces are shaded as if round`;
    const explain = () => {
      const creased = withCreaseNormals(mesh);
      const advice = `Give each face its own vertices, ${creased.positions.count} in place of ${needed}, as withCreaseNormals(mesh) does`;
      return { cause, ...rewriteMesh(mesh, advice, listsOf(creased)) };
    };
    yield {
      rule: 'shared-vertices',
      at,
      severity: 'warning',
      explains: cancels ? 'light' : undefined,
      explain,
    };
  }
}
