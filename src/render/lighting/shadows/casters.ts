// Sorts a Frame's passes into those that receive shadows and those that cast them.
import { Matrix3D, Point3D, Rect3D } from '../../../math/index.js';
import { PhysicalMaterial } from '../../../scene/physical/material.js';
import { surfaceOf } from '../../../scene/physical/surface.js';
import { drawOrderOf } from '../../frame/draw-order.js';
import type { Frame } from '../../frame/frame.js';
import * as layout from '../../frame/layout.js';
import { recordAt } from '../../frame/passes.js';

/** The share of the light that clear glass stops. Its reflections and its bending of light leave a faint shadow. */
const GLASS_OPACITY = 0.3;
/** A texel whose alpha is below this stops no light. */
const CLEAR_ALPHA = 1 / 32;

/** The records of a Frame's passes of triangles, by their part in shadows. */
export interface ShadowPasses {
  /** The passes that are opaque, and the lit ones that are not. Each list has its own nearest surfaces. */
  readonly receivers: readonly Int32Array[][];
  readonly solidCasters: Int32Array[];
  readonly translucentCasters: Int32Array[];
}

/** Lines, points, and layers that only add light cast no shadow. Nor do labels and other unlit, translucent passes. */
export function shadowPassesOf(frame: Frame): ShadowPasses {
  const { passes, firstSorted } = drawOrderOf({
    ...frame,
    passes: frame.passes.slice(),
    transparency: 'correct',
  });
  const records = Array.from({ length: passes.length / layout.PASS_SIZE }, (_, index) =>
    passes.subarray(layout.PASS_SIZE * index, layout.PASS_SIZE * (index + 1)),
  );
  const isSurface = (pass: Int32Array) => frame.meshes[pass[layout.PASS_MESH]].primitive === 'triangles';
  const isLit = (pass: Int32Array) =>
    frame.paints[layout.PAINT_SIZE * pass[layout.PASS_PAINT] + layout.PAINT_SHADING] !== layout.SHADE_UNLIT;
  const isGlass = (pass: Int32Array) => Boolean(frame.surfaces[pass[layout.PASS_PAINT]]?.transmission);
  const opaque = records
    .slice(0, firstSorted)
    .filter((pass) => isSurface(pass) && pass[layout.PASS_FLAGS] & layout.OPAQUE);
  const solid = opaque.filter((pass) => !isGlass(pass));
  const translucent = [
    ...opaque.filter(isGlass),
    ...records.slice(firstSorted).filter((pass) => isSurface(pass) && isLit(pass)),
  ];
  return {
    receivers: [solid, translucent],
    solidCasters: solid,
    translucentCasters: translucent.filter((pass) => pass[layout.PASS_FLAGS] & layout.WRITE_DEPTH),
  };
}

/** Packs pass records for a Frame. Each keeps its side, with `flip` applied, and takes the flags `blending`. */
export function packPasses(records: readonly Int32Array[], blending: number, flip = 0): Int32Array {
  const passes = new Int32Array(layout.PASS_SIZE * records.length);
  records.forEach((pass, index) => {
    passes.set(pass, layout.PASS_SIZE * index);
    passes[layout.PASS_SIZE * index + layout.PASS_FLAGS] =
      ((pass[layout.PASS_FLAGS] ^ flip) & layout.KEEP_CLOCKWISE) | blending;
  });
  return passes;
}

/**
 * Adds the missing side of each one-sided caster, since a wall stops light from behind too. A model that surrounds
 * the light or the camera is left as it is, so that a bulb's globe lets light out and a sky dome lets it in.
 */
export function withBothSides(
  frame: Frame,
  casters: readonly Int32Array[],
  light: Point3D | undefined,
): Int32Array[] {
  const sideOf = (pass: Int32Array) =>
    2 * pass[layout.PASS_MATRIX] + (pass[layout.PASS_FLAGS] & layout.KEEP_CLOCKWISE);
  const sides = new Set(casters.map(sideOf));
  const missing = casters.filter(
    (pass) => !sides.has(sideOf(pass) ^ 1) && !surrounds(frame, pass, light ?? new Point3D()),
  );
  const turned = (pass: Int32Array) =>
    pass.map((word, at) => (at === layout.PASS_FLAGS ? word ^ layout.KEEP_CLOCKWISE : word));
  return [...casters, ...missing.map(turned)];
}

const boundsByPositions = new WeakMap<Float32Array, Rect3D>();

function surrounds({ meshes, matrices }: Frame, pass: Int32Array, point: Point3D): boolean {
  const { positions } = meshes[pass[layout.PASS_MESH]];
  let bounds = boundsByPositions.get(positions);
  if (!bounds) boundsByPositions.set(positions, (bounds = Rect3D.around(positions)));
  const toModel = Matrix3D.from(recordAt(matrices, layout.MATRIX_SIZE, pass[layout.PASS_MATRIX])).inverse;
  return toModel !== undefined && bounds.contains(toModel.transform(point));
}

/** The Frame's paints as unlit ones whose alpha is the share of the light that they stop. */
export function opacityPaints({ paints: original, surfaces }: Frame): Float32Array {
  const paints = original.slice();
  for (let index = 0; index < paints.length / layout.PAINT_SIZE; index++) {
    const paint = recordAt(paints, layout.PAINT_SIZE, index);
    const surface = paint[layout.PAINT_SHADING] === layout.SHADE_PHYSICAL ? surfaces[index] : undefined;
    paint[layout.PAINT_SHADING] = layout.SHADE_UNLIT;
    if (!surface) continue;
    const { alphaMode, alpha, transmission, roles } = surface;
    const coverage = alphaMode === 'Blend' ? alpha : 1;
    paint[layout.PAINT_COLOR + 3] = coverage * (1 - transmission * (1 - GLASS_OPACITY));
    paint[layout.PAINT_TINT + 3] = 1;
    paint[layout.PAINT_FIRST_MAP] += roles.baseColor ?? 0;
    paint[layout.PAINT_MAP_COUNT] = Number(alphaMode === 'Blend' && roles.baseColor !== undefined);
  }
  return paints;
}

/**
 * The same Frame, in which the clear parts of these translucent passes' textures are holes. A leaf then shades the
 * leaves behind it by its outline, and not by its rectangle.
 */
export function withHoles(frame: Frame, translucent: readonly Int32Array[]): Frame {
  const paints = frame.paints.slice();
  const surfaces = frame.surfaces.slice();
  const mask = new PhysicalMaterial({ alphaMode: 'Mask', alphaCutoff: CLEAR_ALPHA });
  const plain = { ...surfaceOf(mask, { tint: [1, 1, 1, 1] }), roles: { baseColor: 0 } };
  for (const index of new Set(translucent.map((pass) => pass[layout.PASS_PAINT]))) {
    const paint = recordAt(paints, layout.PAINT_SIZE, index);
    const own = frame.surfaces[index];
    if (own ? own.alphaMode !== 'Blend' : paint[layout.PAINT_MAP_COUNT] === 0) continue;
    surfaces[index] = { ...(own ?? plain), alphaMode: 'Mask', alphaCutoff: CLEAR_ALPHA };
    paint[layout.PAINT_SHADING] = layout.SHADE_PHYSICAL;
    paint[layout.PAINT_SURFACE_FLAGS] = layout.PHYSICAL | layout.OPAQUE | layout.MASKED;
  }
  return { ...frame, paints, surfaces };
}
