import type { Brush } from '../paint/brushes/index.js';
import { InputError } from '../diagnostics/index.js';
import { Rect } from '../math/index.js';
import { DiffuseMaterial, GeometryModel3D, type MeshGeometry3D } from '../scene/index.js';
import type { Box, BoxSize, Deformation } from './deformation.js';
import { eyeDistance } from './effect-view.js';
import { gridMesh } from './grid-mesh.js';

const DEFAULT_DIVISIONS = 32;
const MAX_DIVISIONS = 1024;
const BOUNDS_SAMPLES = 24;

const evenLines = (parts: number) => Float64Array.from({ length: parts + 1 }, (_, line) => line / parts);

/** A control's picture on a mesh that a deformation moves. */
export class Sheet {
  readonly model: GeometryModel3D;
  private readonly mesh: MeshGeometry3D;
  private readonly atRest: Float64Array;
  private progress = NaN;

  /** `box` is the area that the brush covers. A shadow makes it larger than the control's `size`. */
  constructor(
    brush: Brush,
    box: Box,
    private readonly size: BoxSize,
    private readonly deformation: Deformation,
  ) {
    const { columns = DEFAULT_DIVISIONS, rows = DEFAULT_DIVISIONS } = deformation;
    if (![columns, rows].every((count) => Number.isInteger(count) && count >= 1 && count <= MAX_DIVISIONS)) {
      throw new InputError(
        `a deformation's columns and rows must be whole numbers from 1 to ${MAX_DIVISIONS}`,
      );
    }
    this.mesh = gridMesh(box, evenLines(columns), evenLines(rows));
    this.atRest = this.mesh.positions.numbers.slice();
    this.model = new GeometryModel3D(this.mesh, new DiffuseMaterial(brush));
  }

  show(progress: number): void {
    if (progress !== this.progress) this.mesh.positions.edit((positions) => this.deform(positions, progress));
    this.progress = progress;
  }

  /** The part of the screen that the mesh covers during the whole effect, in the control's coordinates. */
  sweptBounds(): Rect {
    const positions = new Float64Array(this.atRest.length);
    const eye = eyeDistance(this.size);
    const [middleX, middleY] = [this.size.width / 2, this.size.height / 2];
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let sample = 0; sample <= BOUNDS_SAMPLES; sample++) {
      this.deform(positions, sample / BOUNDS_SAMPLES);
      for (let at = 0; at < positions.length; at += 3) {
        const zoom = eye / Math.max(eye - positions[at + 2], eye / 100);
        const x = middleX + (positions[at] - middleX) * zoom;
        const y = middleY + (positions[at + 1] - middleY) * zoom;
        if (x < left) left = x;
        if (x > right) right = x;
        if (y < top) top = y;
        if (y > bottom) bottom = y;
      }
    }
    // The margin allows for the mesh going a little farther between two samples.
    return Rect.fromEdges(left, top, right, bottom).inflate(0.03 * Math.max(right - left, bottom - top));
  }

  private deform(positions: Float64Array, progress: number): void {
    const { atRest, deformation, size } = this;
    const point = { x: 0, y: 0, z: 0 };
    for (let at = 0; at < positions.length; at += 3) {
      point.x = atRest[at];
      point.y = atRest[at + 1];
      point.z = 0;
      deformation.move(point, progress, size);
      positions[at] = point.x;
      positions[at + 1] = point.y;
      positions[at + 2] = point.z;
    }
  }
}
