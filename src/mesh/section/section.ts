// Cuts meshes by planes, and caps the solids among them.
//
// The meshes' connected surfaces (shells) are first grouped into closed solids. Each plane then clips every piece, and
// the edges that it leaves open are collected for each solid, joined into loops and triangulated. The new caps become
// pieces too, so later planes cut them like any other face.
import { getOrInsert } from '../../math/groups.js';
import { Matrix3D, Point3D } from '../../math/index.js';
import {
  clipMesh,
  type ClippedMesh,
  type HalfSpace,
  heightsIn,
  ON_PLANE,
  opposite,
  pullBack,
} from '../cut.js';
import { drawnIndices, type MeshGeometry3D } from '../mesh-geometry.js';
import { flip } from '../mesh-tools.js';
import { capsOf, Opening, SectionPlane } from './caps.js';
import { shellsOf } from './shells.js';
import { findSolids, type PlacedMesh, type Solid } from './solids.js';

/** How to cut. */
export interface Cuts {
  /** What lies in all of these stays. Each has a unit normal. */
  readonly halfSpaces: readonly HalfSpace[];
  /** Removes what lies in all the half-spaces, and keeps the rest. */
  readonly subtracts?: boolean;
}

/** The face that one plane leaves on one solid. It is in the planes' space. */
export interface Cap {
  readonly mesh: MeshGeometry3D;
  readonly solid: Solid;
  readonly plane: SectionPlane;
}

/** What is left of a placed mesh or of a cap, inside the half-spaces so far. */
interface Piece extends PlacedMesh {
  /** The index of the placed mesh, or the cap, that this is a piece of. */
  readonly source: number | Cap;
  /** See `Shells.labels`. */
  readonly labels: Int32Array;
  /** The solid of each shell. */
  readonly solids: readonly (Solid | undefined)[];
}

/** The result of cutting. Each plane also cuts the caps of the planes before it, so every solid stays closed. */
export class Section {
  /** What is left of each placed mesh, in its own space. A mesh that no plane reaches is the same object. */
  readonly remains: MeshGeometry3D[][];
  readonly caps: Cap[] = [];
  /** The indices of the placed meshes in which a plane cut an open surface. */
  readonly uncapped = new Set<number>();

  /** A vertex within `tolerance` of a plane counts as on the plane. */
  constructor(
    parts: readonly PlacedMesh[],
    private readonly cuts: Cuts,
    private readonly tolerance: number,
  ) {
    this.remains = parts.map(() => []);
    let pieces = findSolids(parts, tolerance).map((solids, source): Piece => ({
      ...parts[source],
      source,
      solids,
      labels: shellsOf(parts[source].mesh).labels,
    }));
    for (const halfSpace of cuts.halfSpaces) pieces = this.cutBy(new SectionPlane(halfSpace), pieces);
    for (const { source, mesh } of pieces) {
      if (typeof source !== 'number') this.caps.push({ ...source, mesh: cuts.subtracts ? flip(mesh) : mesh });
      else if (!cuts.subtracts) this.remains[source].push(mesh);
    }
  }

  private cutBy(plane: SectionPlane, pieces: readonly Piece[]): Piece[] {
    const { subtracts } = this.cuts;
    const openings = new Map<Solid, Opening>();
    const inside: Piece[] = [];
    for (const piece of pieces) {
      const { mesh, matrix, source } = piece;
      // A face in the plane is removed. If there is material behind the face, a cap takes its place.
      const clip = (halfSpace: HalfSpace, onPlane: number): ClippedMesh | 'whole' | undefined => {
        const heights = heightsIn(
          pullBack(halfSpace, matrix),
          mesh.positions.stored,
          this.tolerance,
          onPlane,
        );
        return heights.every((height) => height > 0) ? 'whole' : clipMesh(mesh, heights);
      };
      if (subtracts && typeof source === 'number') {
        const outside = clip(opposite(plane.halfSpace), -ON_PLANE);
        if (outside) this.remains[source].push(outside === 'whole' ? mesh : outside.mesh);
      }
      const clipped = clip(plane.halfSpace, subtracts ? ON_PLANE : -ON_PLANE);
      if (clipped === 'whole') inside.push(piece);
      else if (clipped) {
        this.addOpenEdges(piece, clipped, openings);
        const labels = new Int32Array(clipped.sources).map((triangle) => piece.labels[triangle]);
        inside.push({ ...piece, mesh: clipped.mesh, labels });
      }
    }
    for (const [solid, mesh] of capsOf(openings, plane, this.tolerance)) {
      const labels = new Int32Array(drawnIndices(mesh).length / 3);
      if (labels.length > 0)
        inside.push({
          mesh,
          matrix: Matrix3D.identity,
          source: { mesh, solid, plane },
          labels,
          solids: [solid],
        });
    }
    return inside;
  }

  private addOpenEdges(piece: Piece, { mesh, openEdges }: ClippedMesh, openings: Map<Solid, Opening>): void {
    const { matrix, labels, solids, source } = piece;
    const p = mesh.positions.stored;
    const pointOf = (vertex: number) =>
      matrix.transform(new Point3D(p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2]));
    const isMirrored = matrix.determinant < 0;
    for (let at = 0; at < openEdges.length; at += 3) {
      const label = labels[openEdges[at + 2]];
      const own = solids[label < 0 ? ~label : label];
      const [start, end] = [pointOf(openEdges[at]), pointOf(openEdges[at + 1])];
      if (!own) {
        // A surface with no area, such as the bore of a pipe whose inner diameter is 0, leaves no opening.
        if (end.subtract(start).length > this.tolerance) this.uncapped.add(source as number);
        continue;
      }
      const opening = getOrInsert(openings, own.container ?? own, () => new Opening());
      // The cap runs along the edge in the opposite direction to the cut triangle. A mirror, or a triangle that is wound
      // against its shell, reverses that direction again.
      if (isMirrored === label < 0) opening.addEdge(end, start);
      else opening.addEdge(start, end);
    }
  }
}
