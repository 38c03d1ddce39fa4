// Decodes what a slicer's colour brush has painted on a mesh.
//
// A painted triangle has a string of hexadecimal digits, which is read from its end and describes a tree. In each
// digit, the low two bits count the sides that are split at their midpoints. If none is, the high two bits are the
// filament, and 3 means that further digits add to it. Otherwise they choose the corner from which the split is laid
// out, and the pieces follow, last piece first.
import { NumberList } from '../../../mesh/number-list.js';
import { drawnIndices, type MeshGeometry3D } from '../../../mesh/mesh-geometry.js';
import type { Vertices } from '../geometry.js';
import type { ModelFile } from '../model-file.js';

/** A triangle, by the indices of its vertices. */
type Triangle = readonly [number, number, number];

/** A painted mesh, cut up so that each triangle has one filament. */
export interface PaintedMesh {
  readonly vertices: Vertices;
  /** For each triangle, its filament, or 0 if it is not painted. */
  readonly filaments: NumberList;
  /** For each triangle, the triangle of the original mesh that it is a piece of. */
  readonly sources: NumberList;
}

function piecesOf(
  [a, b, c]: Triangle,
  sides: number,
  midpoint: (from: number, to: number) => number,
): Triangle[] {
  if (sides === 1) {
    const bc = midpoint(b, c);
    return [
      [a, b, bc],
      [bc, c, a],
    ];
  }
  const [ab, ca] = [midpoint(a, b), midpoint(c, a)];
  if (sides === 2)
    return [
      [a, ab, ca],
      [ab, b, ca],
      [b, c, ca],
    ];
  const bc = midpoint(b, c);
  return [
    [a, ab, ca],
    [ab, b, bc],
    [bc, c, ca],
    [ab, bc, ca],
  ];
}

/** Cuts up a mesh that already has its normals. New vertices get the mean of their edge's, so the cuts do not show. */
export function applyPaint(
  mesh: MeshGeometry3D,
  paint: ReadonlyMap<number, string>,
  file: ModelFile,
): PaintedMesh {
  const [positions, normals] = [mesh.positions, mesh.normals].map(({ numbers }) => {
    const list = new NumberList(numbers.length);
    for (const number of numbers) list.push(number);
    return list;
  });
  const midpoint = (from: number, to: number): number => {
    for (const list of [positions, normals])
      for (let axis = 0; axis < 3; axis++)
        list.push((list.get(3 * from + axis) + list.get(3 * to + axis)) / 2);
    return positions.length / 3 - 1;
  };
  const [indices, filaments, sources] = [new NumberList(), new NumberList(), new NumberList()];
  const corners = drawnIndices(mesh);
  for (let source = 0; 3 * source < corners.length; source++) {
    const code = paint.get(source) ?? '0';
    let left = code.length;
    const nextDigit = (): number => {
      const digit = parseInt(code.charAt(--left), 16);
      if (Number.isNaN(digit)) throw file.error(`the paint of triangle ${source} is damaged`);
      return digit;
    };
    const waiting: Triangle[] = [[corners[3 * source], corners[3 * source + 1], corners[3 * source + 2]]];
    for (let triangle; (triangle = waiting.pop());) {
      const digit = nextDigit();
      let value = digit >> 2;
      if (digit & 3) {
        const turned = [triangle[value % 3], triangle[(value + 1) % 3], triangle[(value + 2) % 3]] as const;
        waiting.push(...piecesOf(turned, digit & 3, midpoint));
        file.checkLimit('triangles', sources.length + waiting.length);
        continue;
      }
      for (let more = value === 3 ? 15 : 0; more === 15; value += more) more = nextDigit();
      for (const vertex of triangle) indices.push(vertex);
      filaments.push(value);
      sources.push(source);
    }
  }
  const vertices = {
    positions: positions.numbers,
    normals: normals.numbers,
    indices: new Uint32Array(indices.numbers),
  };
  return { vertices, filaments, sources };
}
