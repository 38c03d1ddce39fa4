import { BitmapSource, ImageBrush } from '../../brushes/index.js';
import type { Matrix3D, Rect3D } from '../../math/index.js';
import { smoothStep } from '../../math/scalars.js';
import { UnlitMaterial } from '../../scene/extensions.js';
import { GeometryModel3D, MeshGeometry3D } from '../../scene/index.js';
import { drawnIndices } from '../../scene/mesh.js';
import { forEachPlacedModel, type Node3D } from '../../scene/placed-models.js';

const CELLS = 128;
/** How far the map reaches beyond the footprint, as a share of the model's size. */
const SURROUND = 0.25;

/** What is nearer the ground casts a darker, sharper shadow. Heights are shares of the model's size; blurs are cells. */
const LAYERS = [
  { below: 0.02, blur: 1, darkness: 0.3 },
  { below: 0.15, blur: 3, darkness: 0.18 },
  { below: Infinity, blur: 6, darkness: 0.16 },
];

/** The height of the lowest surface over each cell. Corners are x, height, z triples, with x and z in cells. */
function lowerTo(lowest: Float32Array, corners: Float32Array, indices: Uint32Array): void {
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const top = Math.max(Math.min(corners[a + 2], corners[b + 2], corners[c + 2]), 0);
    const bottom = Math.min(Math.max(corners[a + 2], corners[b + 2], corners[c + 2]), CELLS - 1);
    for (let row = Math.ceil(top); row < bottom; row++) {
      // Two of the three edges cross the row; take them from the corner that is alone on its side.
      const aAbove = corners[a + 2] <= row;
      const alone = aAbove === corners[b + 2] <= row ? c : aAbove === corners[c + 2] <= row ? b : a;
      lowerRow(lowest, row, corners, alone, alone === a ? b : a, alone === c ? b : c);
    }
  }
}

function lowerRow(
  lowest: Float32Array,
  row: number,
  p: Float32Array,
  apex: number,
  first: number,
  second: number,
): void {
  const firstShare = (row - p[apex + 2]) / (p[first + 2] - p[apex + 2]);
  const secondShare = (row - p[apex + 2]) / (p[second + 2] - p[apex + 2]);
  const firstX = p[apex] + firstShare * (p[first] - p[apex]);
  const secondX = p[apex] + secondShare * (p[second] - p[apex]);
  const firstY = p[apex + 1] + firstShare * (p[first + 1] - p[apex + 1]);
  const secondY = p[apex + 1] + secondShare * (p[second + 1] - p[apex + 1]);
  const right = Math.min(Math.max(firstX, secondX), CELLS - 1);
  for (let x = Math.ceil(Math.max(Math.min(firstX, secondX), 0)); x < right; x++) {
    const height = firstY + ((secondY - firstY) * (x - firstX)) / (secondX - firstX);
    if (height < lowest[row * CELLS + x]) lowest[row * CELLS + x] = height;
  }
}

function transformed(positions: Float64Array, { elements: m }: Matrix3D): Float32Array {
  const result = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const w = x * m[3] + y * m[7] + z * m[11] + m[15];
    for (let axis = 0; axis < 3; axis++)
      result[at + axis] = (x * m[axis] + y * m[axis + 4] + z * m[axis + 8] + m[axis + 12]) / w;
  }
  return result;
}

// A picture's one shadow is made before V8 has optimised anything, when each fraction costs an allocation.
// So cover is counted in whole numbers.
const BITS = 14;
const COVERED = 1 << BITS;

/** A box blur along a row, which becomes a column; six passes of them come near a Gaussian. */
function blurRow(map: Uint16Array, row: number, radius: number, blurred: Uint16Array): void {
  const start = row * CELLS;
  const share = Math.round(COVERED / (2 * radius + 1));
  let sum = 0;
  for (let x = -radius; x < CELLS; x++) {
    if (x + radius < CELLS) sum += map[start + x + radius];
    if (x > radius) sum -= map[start + x - radius - 1];
    if (x >= 0) blurred[x * CELLS + row] = (sum * share) >> BITS;
  }
}

function coverOf(lowest: Float32Array, below: number, blur: number): Uint16Array {
  let cover = new Uint16Array(lowest.length);
  for (let i = 0; i < cover.length; i++) if (lowest[i] < below) cover[i] = COVERED;
  for (let pass = 0; pass < 6; pass++) {
    const blurred = new Uint16Array(cover.length);
    for (let row = 0; row < CELLS; row++) blurRow(cover, row, blur, blurred);
    cover = blurred;
  }
  return cover;
}

function shade(lowest: Float32Array): Uint8Array {
  const [near, middle, far] = LAYERS.map(({ below, blur }) => coverOf(lowest, below, blur));
  const [a, b, c] = LAYERS.map(({ darkness }) => Math.round(darkness * COVERED));
  const data = new Uint8Array(4 * lowest.length);
  for (let i = 0; i < lowest.length; i++) {
    const light = dim(dim(dim(COVERED, near[i], a), middle[i], b), far[i], c);
    data[4 * i + 3] = (255 * (COVERED - light) + COVERED / 2) >> BITS;
  }
  return data;
}

function dim(light: number, cover: number, darkness: number): number {
  return light - ((light * ((cover * darkness) >> BITS)) >> BITS);
}

/** The share of the picture, along each edge, over which the shadow fades out instead of being cut off. */
const FADE = 0.07;

function fadeAtEdges(data: Uint8Array, { elements: m }: Matrix3D): void {
  for (let i = 0; i < CELLS * CELLS; i++) {
    if (data[4 * i + 3] === 0) continue;
    const x = i % CELLS;
    const z = Math.floor(i / CELLS);
    const w = x * m[3] + z * m[11] + m[15];
    const across = (x * m[0] + z * m[8] + m[12]) / w;
    const down = (x * m[1] + z * m[9] + m[13]) / w;
    data[4 * i + 3] *= smoothStep(Math.min(across, 1 - across, down, 1 - down) / FADE);
  }
}

/**
 * A soft shadow on the ground under the models, in the studio's space, where `bounds` is their box.
 * If the camera stays still, `toPicture` leads from that space to the picture's unit square.
 */
export function groundShadow(
  nodes: readonly Node3D[],
  toStudio: Matrix3D,
  bounds: Rect3D,
  toPicture: Matrix3D | undefined,
): GeometryModel3D {
  const size = Math.max(bounds.sizeX, bounds.sizeZ);
  const side = size * (1 + 2 * SURROUND);
  const [left, back] = [bounds.center.x - side / 2, bounds.center.z - side / 2];
  const toMap = toStudio
    .translate([-left, -bounds.y, -back])
    .scale([CELLS / side, 1 / size, CELLS / side])
    .translate([-0.5, 0, -0.5]);
  const lowest = new Float32Array(CELLS * CELLS).fill(Infinity);
  forEachPlacedModel(
    nodes,
    (_, geometry, matrix) => {
      if (geometry instanceof MeshGeometry3D)
        lowerTo(lowest, transformed(geometry.positions.numbers, matrix), drawnIndices(geometry));
    },
    toMap,
  );
  const y = bounds.y - size / 1000;
  const ground = new MeshGeometry3D({
    positions: [left, y, back, left, y, back + side, left + side, y, back + side, left + side, y, back],
    textureCoordinates: '0,0 0,1 1,1 1,0',
    triangleIndices: '0 1 2 0 2 3',
  });
  const data = shade(lowest);
  const fromMap = toPicture && toMap.inverse?.append(toStudio).append(toPicture);
  if (fromMap) fadeAtEdges(data, fromMap);
  const image = BitmapSource.create({ width: CELLS, height: CELLS, data });
  return new GeometryModel3D(ground, new UnlitMaterial(new ImageBrush(image)));
}
