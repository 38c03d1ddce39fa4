import { Gunzip } from 'fflate';
import { InputError } from '../../diagnostics/input-error.js';
import { checkLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { Point3D, type Vector3D } from '../../math/index.js';
import { clamp, toDegrees } from '../../math/scalars.js';
import { MeshData } from '../../mesh/mesh-data.js';
import type { Brush } from '../../paint/brushes/brush.js';
import type { LinearGradientBrush } from '../../paint/brushes/gradient-brushes.js';
import type { ImageLike } from '../../paint/brushes/images.js';
import { PointCollection } from '../../properties/index.js';
import { GeometryModel3D, type Material, type MeshGeometry3D } from '../../scene/index.js';
import { MeshGeometryHelper } from '../geometry/mesh-geometry-helper.js';
import { BrushHelper } from '../materials/brush-helper.js';
import { MaterialHelper } from '../materials/material-helper.js';
import { GradientBrushes, Materials } from '../materials/presets.js';

/** A Binary Terrain file has a header of this size, and then the heights. All its numbers are little-endian. */
const HEADER_BYTES = 256;

/** A grid of heights, as in a Binary Terrain (.bt) file, from which a model is made. */
export class TerrainModel {
  /** The heights, in `height` rows of `width` each. */
  data: ArrayLike<number> = [];
  width = 0;
  height = 0;
  /** The coordinates of the grid's edges. */
  left = 0;
  right = 0;
  top = 0;
  bottom = 0;
  minimumZ = 0;
  maximumZ = 0;
  /** The terrain's centre, which `createModel` sets, and moves to the origin. */
  offset = new Point3D();
  texture: TerrainTexture | null = null;

  /** Reads the bytes of a .bt file, or of a .btz file, which is a .bt file compressed with gzip. */
  readTerrainFile(file: Uint8Array, limits: Limits = defaultLimits): void {
    const bytes = file[0] === 0x1f && file[1] === 0x8b ? gunzip(file, limits) : file;
    if (bytes.length < HEADER_BYTES || String.fromCharCode(...bytes.subarray(0, 7)) !== 'binterr')
      throw new InputError('this is not a Binary Terrain file', { wayOut: 'Give a .bt or .btz file.' });
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const [width, height, itemBytes] = [
      view.getUint32(10, true),
      view.getUint32(14, true),
      view.getInt16(18, true) === 2 ? 2 : 4,
    ];
    if (HEADER_BYTES + itemBytes * width * height > bytes.length)
      throw new InputError(`the terrain file ends before its ${width} by ${height} heights do`);
    const read = itemBytes === 2 ? 'getInt16' : view.getInt16(20, true) === 1 ? 'getFloat32' : 'getInt32';
    const data = new Float64Array(width * height).map((_, i) =>
      view[read](HEADER_BYTES + itemBytes * i, true),
    );
    const [left, right, bottom, top] = [28, 36, 44, 52].map((at) => view.getFloat64(at, true));
    const minimumZ = data.reduce((least, z) => (z < least ? z : least), Infinity);
    const maximumZ = data.reduce((most, z) => (z > most ? z : most), -Infinity);
    Object.assign(this, { data, width, height, left, right, bottom, top, minimumZ, maximumZ });
  }

  /** A model with a vertex for every `lod`th height in each direction, centred on the origin. */
  createModel(lod: number): GeometryModel3D {
    if (!(Number.isInteger(lod) && lod > 0))
      throw new InputError(`lod is ${lod}`, { wayOut: 'Give a whole number above 0.' });
    const { left, right, top, bottom, texture } = this;
    const [rows, columns] = [Math.floor(this.height / lod), Math.floor(this.width / lod)];
    this.offset = new Point3D((left + right) / 2, (top + bottom) / 2, (this.minimumZ + this.maximumZ) / 2);
    const grid = new MeshData(false, false);
    for (let i = 0; i < rows * columns; i++) {
      const [row, column] = [Math.floor(i / columns), i % columns];
      const z = this.data[lod * (row * this.width + column)] - this.offset.z;
      grid.positions.addNumbers(
        (right - left) * (column / (columns - 1) - 0.5),
        (bottom - top) * (row / (rows - 1) - 0.5),
        z,
      );
    }
    if (columns > 1) grid.connectGrid(0, rows, columns);
    const geometry = grid.toMesh();
    texture?.calculate(this, geometry);
    if (texture) geometry.textureCoordinates = texture.textureCoordinates;
    const material = texture?.material ?? Materials.green;
    return new GeometryModel3D({ geometry, material, backMaterial: material });
  }
}

/** Decompresses a little at a time, so that a small file cannot fill the memory before the limit is noticed. */
function gunzip(file: Uint8Array, limits: Limits): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream = new Gunzip((chunk) => {
    checkLimit(limits, 'fileBytes', (length += chunk.length));
    chunks.push(chunk);
  });
  try {
    for (let at = 0; at < file.length; at += 16384)
      stream.push(file.subarray(at, at + 16384), at + 16384 >= file.length);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('the compressed terrain file is damaged');
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

/** Paints a terrain. A subclass sets `material` and `textureCoordinates` in `calculate`. */
export abstract class TerrainTexture {
  material: Material = Materials.green;
  textureCoordinates = new PointCollection();

  abstract calculate(model: TerrainModel, mesh: MeshGeometry3D): void;
}

/** Paints a terrain with a gradient, at the offset that a subclass finds from each vertex's normal. */
export abstract class NormalTexture extends TerrainTexture {
  brush: Brush;

  /** With `steps` of 0 the gradient is smooth. */
  constructor(gradient: LinearGradientBrush, steps: number) {
    super();
    this.brush = steps > 0 ? BrushHelper.createSteppedGradientBrush(gradient, steps) : gradient;
  }

  calculate(_model: TerrainModel, mesh: MeshGeometry3D): void {
    this.textureCoordinates = new PointCollection();
    for (const normal of MeshGeometryHelper.calculateNormals(mesh)) {
      const offset = this.offsetOf(normal);
      this.textureCoordinates.addNumbers(offset, offset);
    }
    this.material = MaterialHelper.createMaterial(this.brush);
  }

  protected abstract offsetOf(normal: Vector3D): number;
}

/** Paints a terrain by its steepness, from blue where it is level to red at 40 degrees. */
export class SlopeTexture extends NormalTexture {
  constructor(gradientSteps: number) {
    super(GradientBrushes.blueWhiteRed, gradientSteps);
  }

  protected offsetOf({ z }: Vector3D): number {
    return Math.min(toDegrees(Math.acos(clamp(z, -1, 1))) / 40, 1);
  }
}

/** Paints a terrain with a hue for each direction in which a slope can face. */
export class SlopeDirectionTexture extends NormalTexture {
  constructor(gradientSteps: number) {
    super(GradientBrushes.hue, gradientSteps);
  }

  protected offsetOf({ x, y }: Vector3D): number {
    return (1 + Math.atan2(y, x) / (2 * Math.PI)) % 1;
  }
}

/** Drapes an image over a terrain. Set the coordinates of the image's four edges. */
export class MapTexture extends TerrainTexture {
  left = 0;
  right = 0;
  top = 0;
  bottom = 0;

  constructor(source: ImageLike) {
    super();
    this.material = MaterialHelper.createImageMaterial(source);
  }

  calculate({ offset }: TerrainModel, mesh: MeshGeometry3D): void {
    const { left, right, top, bottom } = this;
    this.textureCoordinates = new PointCollection();
    for (const { x, y } of mesh.positions)
      this.textureCoordinates.addNumbers(
        (x + offset.x - left) / (right - left),
        (y + offset.y - top) / (bottom - top),
      );
  }
}
