import { drawnIndices } from '../../../mesh/mesh-geometry.js';
import { orient } from '../../../mesh/mesh-tools.js';
import { edgeNeighbours, firstAlike } from '../../../mesh/topology.js';
import { cached } from '../../../properties/changeable.js';
import { MeshGeometry3D } from '../../../scene/index.js';
import { formatList } from '../../format.js';
import type { Side, ViewportSnapshot } from '../../snapshot.js';
import { edit, rewriteMesh } from '../edits.js';
import { MIN_PIXELS } from '../test-renderer.js';
import { type Explanation, firstInSource, type Violation } from '../violation.js';
import type { Visibility } from '../visibility.js';
import { frontNormals } from './meshes.js';

/** A mesh with more triangles than this is analysed only if the view shows a hole in it. */
const MAX_ALWAYS_CHECKED = 500;

const topologyOf = cached((mesh: MeshGeometry3D) => {
  const places = firstAlike(mesh.positions.numbers);
  const corners = drawnIndices(mesh).map((vertex) => places[vertex]);
  const neighbours = edgeNeighbours(corners, places.length);
  const ends = (edge: number) => corners[edge] !== corners[edge - (edge % 3) + ((edge + 1) % 3)];
  return {
    isClosed: neighbours.every((other, edge) => other >= 0 || !ends(edge)),
    // Two triangles with the same winding run along their shared edge in opposite directions.
    isMixed: neighbours.some((other, edge) => other >= 0 && ends(edge) && corners[other] === corners[edge]),
  };
});

/** The indices wound as `orient` has them, and which triangles that reverses. */
function oriented(mesh: MeshGeometry3D): { indices: Float64Array; reversed: number[] } {
  const [now, indices] = [drawnIndices(mesh), orient(mesh).triangleIndices.numbers];
  const reversed = [...Array(now.length / 3).keys()].filter(
    (triangle) => now[3 * triangle + 1] !== indices[3 * triangle + 1],
  );
  return { indices, reversed };
}

function rewind(
  mesh: MeshGeometry3D,
  advice: string,
  indices: ArrayLike<number>,
): Omit<Explanation, 'cause'> {
  const rewound = new MeshGeometry3D({
    positions: mesh.positions.numbers,
    normals: mesh.normals.numbers,
    triangleIndices: Array.from(indices),
  });
  const normals = frontNormals(rewound);
  const turnsNormals = normals.some((part, at) => part !== mesh.normals.numbers[at]);
  return rewriteMesh(mesh, advice, { TriangleIndices: indices, ...(turnsNormals && { Normals: normals }) });
}

function explainFacingAway({ model, isBack }: Side, mesh: MeshGeometry3D): Explanation {
  if (!isBack) {
    const markup = '<DiffuseMaterial Brush="SteelBlue" />';
    return {
      cause: 'the camera sees only the front of this model, which has a BackMaterial but no Material',
      fix: `Put ${markup} in <GeometryModel3D.Material>.`,
      edits: [edit(model, { action: 'put', property: 'Material', markup })],
    };
  }
  const reversed = drawnIndices(mesh).map((_, at, all) => all[at + [0, 1, -1][at % 3]]);
  return {
    cause:
      "this mesh's triangles are wound clockwise as the camera sees them, so it sees their backs, and there is no BackMaterial",
    ...rewind(mesh, 'Give the model a BackMaterial, or reverse the winding', reversed),
  };
}

/** Triangles whose winding culls them where the camera should see them. */
export function* checkWinding(
  snapshot: ViewportSnapshot,
  { seen, culled }: Visibility,
): Generator<Violation> {
  const done = new Set<unknown>();
  for (const side of snapshot.sides) {
    const { geometry: mesh, index, instance, isBack, passes } = side;
    const other = snapshot.otherSideOf(side);
    if (passes.length > 0 || other.passes.length === 0 || !(mesh instanceof MeshGeometry3D)) continue;
    const isUnseen = seen[other.index] === 0;
    const shows = culled[index] >= (isUnseen ? 1 : MIN_PIXELS);
    if (!shows && (done.has(mesh) || side.mesh.indices.length > 3 * MAX_ALWAYS_CHECKED)) continue;
    done.add(mesh);
    const { isClosed, isMixed } = topologyOf(mesh);
    if (!shows && !isMixed) continue;
    const element = snapshot.elementOf(instance);
    const shared = {
      at: firstInSource(mesh, element),
      instance,
      severity: 'warning',
      explains: shows ? 'empty' : undefined,
    } as const;
    if (shows && isUnseen && !isClosed) {
      yield {
        ...shared,
        rule: 'facing-away',
        at: isBack ? shared.at : element,
        explain: () => explainFacingAway(side, mesh),
      };
      continue;
    }
    if (!isBack || !(isMixed || isClosed)) continue;
    const { indices, reversed } = oriented(mesh);
    if (reversed.length === 0) continue;
    if (isMixed) {
      const [is, its] = reversed.length > 1 ? ['are', 'their'] : ['is', 'its'];
      const which = `triangle${reversed.length > 1 ? 's' : ''} ${formatList(reversed)} of this mesh`;
      const cause = `${which} ${is} wound against ${its} neighbours, which leaves a hole seen from the front`;
      const explain = () => ({
        cause,
        ...rewind(mesh, 'Swap two indices of each, as orient(mesh) does', indices),
      });
      yield { ...shared, rule: 'mixed-winding', severity: shows ? 'warning' : 'note', explain };
    } else {
      const cause =
        'this mesh is inside out: its triangles are wound clockwise seen from outside, so the camera sees the inside of its far wall';
      yield {
        ...shared,
        rule: 'inside-out',
        explain: () => ({
          cause,
          ...rewind(mesh, 'Swap two indices of each triangle, as orient(mesh) does', indices),
        }),
      };
    }
  }
}
