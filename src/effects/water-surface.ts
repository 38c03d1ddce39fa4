import type { TileBrush } from '../paint/brushes/index.js';
import { clamp } from '../math/scalars.js';
import {
  AmbientLight,
  DiffuseMaterial,
  DirectionalLight,
  GeometryModel3D,
  MeshGeometry3D,
  SpecularMaterial,
} from '../scene/index.js';
import { setDrawnIndices } from '../mesh/mesh-geometry.js';
import { EffectView } from './effect-view.js';
import { gridMesh } from './grid-mesh.js';
import { checkedSetting } from './water-settings.js';
import type { Water } from './water.js';

export interface RefractionOptions {
  /** The refractive index. Default 1.33. */
  readonly index?: number;
  /** The distance from the surface down to the control, in units. Default 60. */
  readonly depth?: number;
}

/**
 * Snell's law for a ray that goes straight down through a sloping surface. The ray's sideways shift at the bottom is
 * this factor times the slope times the depth.
 */
export function refractionFactor(slopeSquared: number, index: number): number {
  const root = Math.sqrt(index * index + (index * index - 1) * slopeSquared);
  return (root - 1) / (root + slopeSquared);
}

/** With two cells in a quad, the shortest wave still spans five quads. */
const CELLS_PER_QUAD = 2;
/** The sun is up and to the left. Flat water reflects none of it. */
const SUN_DIRECTION = [0.45, 0.55, -0.7];
/** A slope that leans less than this towards the sun has no highlight. */
const MIN_HIGHLIGHT_SLOPE = 0.1;

/**
 * Where the mesh's lines cross one side, as fractions of its length. The lines lie at even coordinates because the
 * rasteriser shades 2x2 pixels at a time, and shades a block twice if a line cuts it.
 */
function linesAlong(length: number, cells: number): Float64Array {
  const quads = Math.ceil(cells / CELLS_PER_QUAD);
  return Float64Array.from({ length: quads + 1 }, (_, line) =>
    line === quads ? 1 : (2 * Math.round((line * length) / quads / 2)) / length,
  );
}

/** Draws a control as seen through water. The mesh stays flat; its texture coordinates and normals move. */
export class WaterSurface {
  readonly view: EffectView;
  private readonly mesh: MeshGeometry3D;
  /** The few triangles that can have a highlight, so that the second pass is small. */
  private readonly highlightMesh: MeshGeometry3D;
  private readonly highlightIndices: Uint32Array;
  private readonly index: number;
  private readonly depth: number;
  private readonly us: Float64Array;
  private readonly vs: Float64Array;
  private shownTime = NaN;

  constructor(
    readonly water: Water,
    brush: TileBrush,
    options: RefractionOptions = {},
  ) {
    this.index = checkedSetting('index', options.index, [1.33, 1, 3]);
    this.depth = checkedSetting('depth', options.depth, [60, 0, 2000]);
    this.us = linesAlong(water.width, water.columns);
    this.vs = linesAlong(water.height, water.rows);
    const mesh = (this.mesh = gridMesh(
      { x: 0, y: 0, width: water.width, height: water.height },
      this.us,
      this.vs,
    ));
    mesh.normals = new Float64Array(mesh.positions.numbers.length);
    this.highlightMesh = new MeshGeometry3D({ positions: mesh.positions, normals: mesh.normals });
    this.highlightIndices = new Uint32Array(mesh.triangleIndices.count + 3);
    const highlightModel = new GeometryModel3D(this.highlightMesh, new SpecularMaterial('#D0D0D0', 110));
    brush.viewportUnits = 'Absolute';
    // Flat water gets just over the full light, so slopes away from the sun darken and the rest stays as it is.
    const lights = [new AmbientLight('#4D4D4D'), new DirectionalLight('White', SUN_DIRECTION)];
    this.view = new EffectView(water, [
      ...lights,
      new GeometryModel3D(mesh, new DiffuseMaterial(brush)),
      highlightModel,
    ]);
  }

  /** Updates the mesh from the water's current heights. */
  update(): void {
    if (this.water.time === this.shownTime) return;
    this.shownTime = this.water.time;
    const { mesh } = this;
    mesh.normals.edit((normals) => mesh.textureCoordinates.edit((uvs) => this.refract(uvs, normals)));
    this.selectHighlightTriangles();
  }

  private refract(uvs: Float64Array, normals: Float64Array): void {
    const { water, us, vs, index, depth } = this;
    const { heights, columns } = water;
    const stride = columns + 2;
    const perHeight = 1 / (2 * water.cell);
    const [perX, perY] = [depth / water.width, depth / water.height];
    let vertex = 0;
    for (let row = 0; row < vs.length; row++) {
      const v = vs[row];
      const rowStart = Math.round(v * water.rows) * stride;
      for (let column = 0; column < us.length; column++, vertex++) {
        const u = us[column];
        // A vertex has the slope of the nearest corner between four cells.
        const i = rowStart + ((u * columns + 0.5) | 0);
        const falling = heights[i + stride + 1] - heights[i];
        const rising = heights[i + 1] - heights[i + stride];
        const slopeX = (falling + rising) * perHeight;
        const slopeY = (falling - rising) * perHeight;
        const slopeSquared = slopeX * slopeX + slopeY * slopeY;
        const cosine = 1 / Math.sqrt(1 + slopeSquared);
        const shift = refractionFactor(slopeSquared, index);
        uvs[2 * vertex] = clamp(u + shift * slopeX * perX, 0, 1);
        uvs[2 * vertex + 1] = clamp(v + shift * slopeY * perY, 0, 1);
        normals[3 * vertex] = -slopeX * cosine;
        normals[3 * vertex + 1] = -slopeY * cosine;
        normals[3 * vertex + 2] = cosine;
      }
    }
  }

  private selectHighlightTriangles(): void {
    const [columns, rows, chosen] = [this.us.length - 1, this.vs.length - 1, this.highlightIndices];
    const normals = this.mesh.normals.numbers;
    const [sunX, sunY] = SUN_DIRECTION;
    const minSlope = MIN_HIGHLIGHT_SLOPE * Math.hypot(sunX, sunY);
    const facesSun = (vertex: number): boolean =>
      -(normals[3 * vertex] * sunX + normals[3 * vertex + 1] * sunY) > minSlope;
    // The list starts with a degenerate triangle, because an empty index list would mean "draw all positions".
    let count = 3;
    for (let row = 0; row < rows; row++) {
      let i = row * (columns + 1);
      let onLeft = facesSun(i) || facesSun(i + columns + 1);
      for (const end = i + columns; i < end; i++) {
        const below = i + columns + 1;
        const onRight = facesSun(i + 1) || facesSun(below + 1);
        if (onLeft || onRight) {
          chosen[count] = chosen[count + 3] = i;
          chosen[count + 1] = i + 1;
          chosen[count + 2] = chosen[count + 4] = below + 1;
          chosen[count + 5] = below;
          count += 6;
        }
        onLeft = onRight;
      }
    }
    setDrawnIndices(this.highlightMesh, chosen.slice(0, count));
  }
}
