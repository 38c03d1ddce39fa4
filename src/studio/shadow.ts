import type { Matrix3D, Rect3D } from '../math/index.js';
import { smoothStep } from '../math/scalars.js';
import { CELLS } from './kernel/layout.js';
import { BitmapSource, ImageBrush } from '../paint/brushes/index.js';
import { UnlitMaterial } from '../scene/extensions.js';
import { GeometryModel3D, MeshGeometry3D } from '../scene/index.js';
import type { Node3D } from '../scene/placed-models.js';
import { shadeFootprint } from './footprint.js';

/** How far the shadow texture reaches beyond the model's outline, as a share of the model's size. */
const SURROUND = 0.25;

/** The share of the picture, along each edge, over which the shadow fades out instead of being cut off. */
const FADE = 0.07;

/** Fades the shadow near the picture's edges. The unfaded region is convex, so only the ends of each row are visited. */
function fadeAtEdges(data: Uint8Array, { elements: m }: Matrix3D): void {
  const fade = (x: number, z: number): boolean => {
    const at = 4 * (z * CELLS + x) + 3;
    if (data[at] === 0) return true;
    const w = x * m[3] + z * m[11] + m[15];
    const across = (x * m[0] + z * m[8] + m[12]) / w;
    const down = (x * m[1] + z * m[9] + m[13]) / w;
    const inside = Math.min(across, 1 - across, down, 1 - down) / FADE;
    data[at] *= smoothStep(inside);
    return inside < 1;
  };
  for (let z = 0; z < CELLS; z++) {
    let left = 0;
    while (left < CELLS && fade(left, z)) left++;
    for (let right = CELLS - 1; right > left && fade(right, z);) right--;
  }
}

/** A textured square with a soft shadow of the models above it. It is clear until `show` is called. */
export class GroundShadow {
  /** The square, in studio space, where Y is up. */
  readonly model: GeometryModel3D;
  private readonly brush = new ImageBrush();
  private readonly toMap: Matrix3D;
  private footprint: Uint8Array;

  /** `bounds` are those of the models, in studio space. */
  constructor(
    private readonly nodes: readonly Node3D[],
    toStudio: Matrix3D,
    bounds: Rect3D,
  ) {
    const size = Math.max(bounds.sizeX, bounds.sizeZ);
    const side = size * (1 + 2 * SURROUND);
    const [left, back] = [bounds.center.x - side / 2, bounds.center.z - side / 2];
    this.toMap = toStudio
      .translate([-left, -bounds.y, -back])
      .scale([CELLS / side, 1 / size, CELLS / side])
      .translate([-0.5, 0, -0.5]);
    const y = bounds.y - size / 1000;
    const ground = new MeshGeometry3D({
      positions: [left, y, back, left, y, back + side, left + side, y, back + side, left + side, y, back],
      textureCoordinates: '0,0 0,1 1,1 1,0',
      triangleIndices: '0 1 2 0 2 3',
    });
    this.model = new GeometryModel3D(ground, new UnlitMaterial(this.brush));
    this.footprint = shadeFootprint(nodes, this.toMap);
  }

  /** Computes the shadow again, after the models have moved. */
  recast(): void {
    this.footprint = shadeFootprint(this.nodes, this.toMap);
  }

  /** Shows the shadow, faded at the picture's edges. `toPicture` maps the models' space to the picture's unit square. */
  show(toPicture?: Matrix3D): void {
    const data = this.footprint.slice();
    const fromMap = toPicture && this.toMap.inverse?.append(toPicture);
    if (fromMap) fadeAtEdges(data, fromMap);
    this.brush.imageSource = BitmapSource.create({ width: CELLS, height: CELLS, data });
  }
}
