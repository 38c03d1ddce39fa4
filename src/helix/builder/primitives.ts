// Triangles, polygons and grids from the caller's own points, with Helix's winding and texture coordinates. The
// points may be NaN, as they are where a plotted function is undefined.
import { counted, InputError } from '../../diagnostics/input-error.js';
import { type Point, type Point3D, Rect, Vector3D } from '../../math/index.js';
import { lengthOf } from '../../math/scalars.js';
import type { GridTopology, MeshData } from '../../mesh/mesh-data.js';
import { flatten, triangulatePolygon } from '../../mesh/polygon.js';
import { signedArea } from '../../mesh/profile.js';

/** The caller's vertices. A builder that keeps normals or texture coordinates supplies those that are absent. */
export interface Vertices {
  readonly positions: readonly Point3D[];
  readonly normals?: readonly Vector3D[];
  readonly textureCoordinates?: readonly Point[];
}

/** Adds vertices, and calls `connect` with the index of the first to add their triangles. */
export function addVertices(data: MeshData, vertices: Vertices, connect: (first: number) => void): void {
  const { positions, normals, textureCoordinates } = vertices;
  checkAttributeCounts(positions.length, normals?.length, textureCoordinates?.length);
  const start = data.mark();
  for (const { x, y, z } of positions) data.positions.addNumbers(x, y, z);
  for (const { x, y, z } of normals ?? []) data.normals?.addNumbers(x, y, z);
  for (const { x, y } of textureCoordinates ?? []) data.textureCoordinates?.addNumbers(x, y);
  connect(start.vertices);
  data.completeAttributes(start);
}

/** Throws unless the normals and the texture coordinates are each either absent or as many as the positions. */
export function checkAttributeCounts(
  positions: number,
  normals = positions,
  textureCoordinates = positions,
): void {
  if (normals === positions && textureCoordinates === positions) return;
  const wrong =
    normals === positions ? counted(textureCoordinates, 'texture coordinate') : counted(normals, 'normal');
  throw new InputError(`the mesh has ${counted(positions, 'position')} but ${wrong}`, {
    wayOut: 'Give one for each position, or do without them: new MeshBuilder(false, false).',
  });
}

/** Throws unless `count` items make whole groups. */
export function checkGroups(count: number, noun: string, size: number, group: string): void {
  if (count % size !== 0)
    throw new InputError(`${counted(count, noun)} cannot be divided into ${group}s of ${size} each`);
}

/** The item at an index that the caller gave. */
export function itemAt<Item>(items: readonly Item[], index: number): Item {
  if (index >= 0 && index < items.length) return items[index];
  throw new InputError(`the index ${index} is outside a list of ${counted(items.length, 'point')}`);
}

const TRIANGLE_TEXTURE = [0, 0, 1, 0, 0, 1];
const QUAD_TEXTURE = [0, 0, 1, 0, 1, 1, 0, 1];

/**
 * Adds a triangle or a quad with vertices of its own. `texture` has a u and a v for each corner. Applications call
 * this millions of times, so it works on plain numbers.
 */
export function addFace(
  data: MeshData,
  corners: readonly Point3D[],
  texture: readonly number[] = corners.length === 3 ? TRIANGLE_TEXTURE : QUAD_TEXTURE,
): void {
  const { positions, normals, textureCoordinates } = data;
  const first = positions.count;
  const count = corners.length;
  const xyz = positions.extend(count);
  for (let i = 0, at = 3 * first; i < count; i++) {
    xyz[at++] = corners[i].x;
    xyz[at++] = corners[i].y;
    xyz[at++] = corners[i].z;
  }
  if (normals) {
    const { x, y, z } = corners[0];
    const next = corners[1];
    const last = corners[count - 1];
    const normalX = (next.y - y) * (last.z - z) - (next.z - z) * (last.y - y);
    const normalY = (next.z - z) * (last.x - x) - (next.x - x) * (last.z - z);
    const normalZ = (next.x - x) * (last.y - y) - (next.y - y) * (last.x - x);
    const length = lengthOf(normalX, normalY, normalZ) || 1;
    let at = 3 * normals.count;
    const units = normals.extend(count);
    for (let i = 0; i < count; i++) {
      units[at++] = normalX / length;
      units[at++] = normalY / length;
      units[at++] = normalZ / length;
    }
  }
  if (textureCoordinates) {
    const at = 2 * textureCoordinates.count;
    const uv = textureCoordinates.extend(count);
    for (let i = 0; i < 2 * count; i++) uv[at + i] = texture[i];
  }
  if (count === 3) data.addTriangle(first, first + 1, first + 2);
  else data.addQuad(first, first + 1, first + 2, first + 3);
}

/**
 * Adds a polygon as a fan around its first corner, as Helix does, unless the fan would overlap itself. The texture of
 * a polygon with more than four corners fills its bounding box.
 */
export function addPolygon(data: MeshData, corners: readonly Point3D[]): void {
  if (corners.length < 3) return;
  const { normal, points } = flatten(corners);
  const isFan = points.every((point, i) => i < 2 || signedArea([points[0], points[i - 1], point]) >= 0);
  if (isFan && corners.length <= 4) {
    addFace(data, corners);
    return;
  }
  const box = points.reduce((bounds, { x, y }) => bounds.union(new Rect(x, y)), Rect.empty);
  const indices = points.map(({ x, y }, i) =>
    data.addVertex(
      corners[i].toArray(),
      normal.toArray(),
      (x - box.x) / box.width || 0,
      (box.bottom - y) / box.height || 0,
    ),
  );
  if (isFan) data.addFan(indices);
  else for (const corner of triangulatePolygon(points)) data.indices.addNumbers(indices[corner]);
}

export function addTriangleStrip(data: MeshData, vertices: Vertices): void {
  addVertices(data, vertices, (first) => {
    for (let i = 0; i + 2 < vertices.positions.length; i++)
      data.addTriangle(first + i, first + i + 1 + (i % 2), first + i + 2 - (i % 2));
  });
}

/** Joins rows of equal length into one list. */
export function joinRows<Item>(rows: readonly (readonly Item[])[]): Item[] {
  const uneven = rows.findIndex(({ length }) => length !== rows[0].length);
  if (uneven >= 0)
    throw new InputError(
      `row ${uneven} has ${counted(rows[uneven].length, 'item')}, and the first has ${rows[0].length}`,
    );
  return rows.flat();
}

interface RectangularMesh extends GridTopology {
  readonly textureCoordinates?: readonly Point[];
  readonly flipsU?: boolean;
  readonly flipsV?: boolean;
}

/** Adds rows of points. As in Helix, each vertex has the normal of one cell, and flipping does not reverse it. */
export function addRectangularMesh(
  data: MeshData,
  points: readonly Point3D[],
  columns: number,
  options: RectangularMesh = {},
): void {
  const { textureCoordinates, flipsU, flipsV } = options;
  checkGroups(points.length, 'point', columns || 1, 'row');
  checkAttributeCounts(points.length, undefined, textureCoordinates?.length);
  const rows = points.length / columns;
  if (!(rows >= 2 && columns >= 2)) return;
  const first = data.vertexCount;
  const normalOf = (cell: number): number[] =>
    Vector3D.crossProduct(
      points[cell + columns].subtract(points[cell]),
      points[cell + 1].subtract(points[cell]),
    ).toArray();
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      const cell = Math.min(row, rows - 2) * columns + Math.min(column, columns - 2);
      const u = textureCoordinates?.[i].x ?? (flipsU ? 1 - column / (columns - 1) : column / (columns - 1));
      const v = textureCoordinates?.[i].y ?? (flipsV ? 1 - row / (rows - 1) : row / (rows - 1));
      data.addVertex(points[i].toArray(), data.normals ? normalOf(cell) : [], u, v);
    }
  }
  data.connectGrid(first, rows, columns, options);
}
