// The overlays that are drawn on the models, and share their depth buffer.
import { Matrix3D, Point3D, Vector3D } from '../../math/index.js';
import { findEdges } from '../../mesh/normal-tools.js';
import type { Rgba } from '../../paint/pixels.js';
import { cached } from '../../properties/changeable.js';
import type { Texture } from '../../render/frame/frame.js';
import { prepareMesh } from '../../render/frame/frame-mesh.js';
import * as layout from '../../render/frame/layout.js';
import { viewNormal } from '../../render/frame/normal-matrix.js';
import { type Pass, recordAt } from '../../render/frame/passes.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { meshOf, plainPaint, repainted, WHITE } from '../passes.js';
import type { Side, ViewportSnapshot } from '../snapshot.js';
import { marks, outlined, pixelSizeAt } from './lines.js';

const BACK_COLOR = plainPaint([1, 0.1, 0.6, 1]);
const GIVEN_NORMAL: Rgba = [0.2, 0.9, 1, 1];
const AVERAGED_NORMAL: Rgba = [1, 0.8, 0.1, 1];
/** The length of a normal's line, in the viewport's units. */
export const NORMAL_LENGTH = 22;
/** Drawing more normals than this would hide the model. */
const MAX_NORMALS = 3000;
const TEXTURE_SIDE = 256;
const SQUARE_SIDE = TEXTURE_SIDE / 8;

const TEXTURED = plainPaint(WHITE);

function textureOf(
  height: number,
  wrap: Texture['wrapU'],
  colorAt: (x: number, y: number) => number[],
): () => Texture {
  let texture: Texture | undefined;
  return () => {
    if (texture) return texture;
    const data = new Uint8Array(4 * TEXTURE_SIDE * height).fill(255);
    for (let at = 0; at < data.length / 4; at++)
      data.set(colorAt(at % TEXTURE_SIDE, Math.floor(at / TEXTURE_SIDE)), 4 * at);
    return (texture = { width: TEXTURE_SIDE, height, data, wrapU: wrap, wrapV: wrap, mipmapped: height > 1 });
  };
}

/** Red grows with u and green with v. */
const chequers = textureOf(TEXTURE_SIDE, 'repeat', (x, y) => [
  x,
  y,
  (Math.floor(x / SQUARE_SIDE) + Math.floor(y / SQUARE_SIDE)) % 2 ? 230 : 90,
]);
/** A ramp of greys. It stops short of white and black, which are common backgrounds. */
const greys = textureOf(1, 'clamp', (x) => Array<number>(3).fill(235 - (205 * x) / 255));

/** Paints a side pink. */
export function backFace(side: Side): Pass[] {
  return [repainted(side, BACK_COLOR, layout.WRITE_DEPTH)];
}

/** Paints a side with chequers that show its texture coordinates. */
export function textureCoordinates(side: Side): Pass[] {
  return [
    {
      ...repainted(side, TEXTURED, layout.WRITE_DEPTH),
      maps: [{ texture: chequers() }],
    },
  ];
}

/** Paints a side by its distance, from light at the nearest corner of any model's box to dark at the farthest. */
export function depth(side: Side, { depthRange }: ViewportSnapshot): Pass[] {
  const { near: nearest = 0, far = 1 } = depthRange ?? {};
  const near = far > 0 ? Math.max(nearest, 0) : nearest;
  const [{ positions }, m] = [side.mesh, side.matrix];
  const coordinates = new Float32Array((2 * positions.length) / 3);
  for (let at = 0, to = 0; at < positions.length; at += 3, to += 2) {
    const distance = -(positions[at] * m[2] + positions[at + 1] * m[6] + positions[at + 2] * m[10] + m[14]);
    coordinates[to] = (distance - near) / (far - near || 1);
  }
  const mesh = { ...side.mesh, textureCoordinates: coordinates };
  return [{ ...repainted({ ...side, mesh }, TEXTURED, layout.WRITE_DEPTH), maps: [{ texture: greys() }] }];
}

const edgesOf = cached((mesh: MeshGeometry3D) =>
  meshOf({
    primitive: 'lines',
    positions: prepareMesh(mesh).mesh.positions,
    indices: findEdges(mesh),
  }),
);

/** Lines along every edge. `scale` is the number of device pixels in one of the viewport's units. */
export function wireframe(fronts: readonly Side[], scale: number): Pass[] {
  return fronts.flatMap(({ geometry, matrix }) =>
    geometry instanceof MeshGeometry3D
      ? outlined(edgesOf(geometry), matrix, WHITE, 0.7 * scale, 0.45 * scale)
      : [],
  );
}

/** A line along the normal of each vertex, or of an even sample of the vertices. */
export function normals(fronts: readonly Side[], projection: Float32Array, scale: number): Pass[] {
  const total = fronts.reduce((sum, { mesh }) => sum + mesh.normals.length / 3, 0);
  const stride = Math.max(1, total / MAX_NORMALS);
  const [given, averaged]: Point3D[][] = [[], []];
  let next = 0;
  for (const { mesh, matrix, geometry } of fronts) {
    const count = mesh.normals.length / 3;
    const toView = next < count ? Matrix3D.from(matrix) : Matrix3D.identity;
    for (; next < count; next += stride) {
      const vertex = Math.floor(next);
      const start = toView.transform(new Point3D(...recordAt(mesh.positions, 3, vertex)));
      const normal = viewNormal(matrix, new Vector3D(...recordAt(mesh.normals, 3, vertex)));
      const end = start.add(normal.multiply(NORMAL_LENGTH * scale * pixelSizeAt(projection, start)));
      (vertex < (geometry as MeshGeometry3D).normals.count ? given : averaged).push(start, end);
    }
    next -= count;
  }
  return [
    ...marks('lines', given, GIVEN_NORMAL, 1.2 * scale, 0.5 * scale),
    ...marks('lines', averaged, AVERAGED_NORMAL, 1.2 * scale, 0.5 * scale),
  ];
}
