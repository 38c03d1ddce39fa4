// Everything in this folder that depends on the kind of a material. A new kind is added here.
import * as layout from '../render/frame/layout.js';
import type { Surface } from '../render/frame/frame.js';
import { isOpaque, type Pass } from '../render/frame/passes.js';
import { DiffuseMaterial } from '../scene/index.js';
import { WHITE, withFields, withoutColors } from './passes.js';
import type { Side } from './snapshot.js';

const shadingOf = ({ paint }: Pass): number => paint[layout.PAINT_SHADING];

/** Whether the lights affect the pass. Lines and points are never lit. */
export function isLit(pass: Pass): boolean {
  return (
    pass.mesh.primitive === 'triangles' && shadingOf(pass) !== layout.SHADE_UNLIT && !pass.surface?.isUnlit
  );
}

/**
 * Whether nothing behind the pass can be seen. Glass and alpha-masked passes count as opaque in a Frame, but not here.
 */
export function hidesAll(pass: Pass): boolean {
  return isOpaque(pass) && !pass.surface?.transmission && pass.surface?.alphaMode !== 'Mask';
}

/** A physically based pass with some of its surface's values changed. Any other pass stays as it is. */
export function withSurface(pass: Pass, changes: Partial<Surface>): Pass {
  return pass.surface ? { ...pass, surface: { ...pass.surface, ...changes } } : pass;
}

/** Whether the pass reflects light in all directions, ambient light included. */
export function isDiffuse(pass: Pass): boolean {
  return isLit(pass) && shadingOf(pass) === layout.SHADE_DIFFUSE;
}

/** Whether the pass draws nothing but highlights, so that it is rightly black over most of a surface. */
export function isHighlight(pass: Pass): boolean {
  return isLit(pass) && shadingOf(pass) === layout.SHADE_SPECULAR;
}

/** Whether the pass takes its colour from a texture, as it does for any brush that is not solid. */
export function isTextured(pass: Pass): boolean {
  return (pass.maps?.length ?? 0) > 0;
}

/** Whether the lights affect any layer of the side. */
export function takesLight({ passes }: Side): boolean {
  return passes.some(isLit);
}

/** Whether the side is diffuse, is not meant to be black, and has no emissive layer to be seen by. */
export function needsLight({ passes }: Side): boolean {
  const colored = passes.filter(({ paint }) =>
    paint.subarray(layout.PAINT_TINT, layout.PAINT_TINT + 3).some(Boolean),
  );
  return colored.some(isDiffuse) && colored.every(isLit);
}

/** Whether any layer of the side writes depth. */
export function writesDepth({ passes }: Side): boolean {
  return passes.some(({ flags }) => flags & layout.WRITE_DEPTH);
}

/** Whether any of the side's brushes is not wholly transparent. */
export function hasColor({ passes }: Side): boolean {
  return passes.some(({ paint, surface }) => surface ?? paint[layout.PAINT_TINT + 3] > 0);
}

/**
 * Whether every layer is additive. A diffuse layer whose bitmap cannot be mapped also writes no depth, but does not
 * count as additive.
 */
export function onlyAdds(side: Side): boolean {
  return !writesDepth(side) && side.passes.every(({ layer }) => !(layer instanceof DiffuseMaterial));
}

/** Each of these takes one factor out of a pass's colour, as if that factor were opaque white. */
const REMOVERS = {
  thickness: (pass: Pass): Pass => withPaint(pass, { [layout.PAINT_WIDTH]: [1] }),
  brush: (pass: Pass): Pass => withPaint(pass, { [layout.PAINT_TINT]: WHITE }),
  texture: (pass: Pass): Pass => ({ ...pass, maps: [] }),
  vertexColors: (pass: Pass): Pass => ({ ...pass, mesh: withoutColors(pass.mesh) }),
  light: (pass: Pass): Pass => withPaint(pass, { [layout.PAINT_SHADING]: [layout.SHADE_UNLIT] }),
  ambientColor: (pass: Pass): Pass => withPaint(pass, { [layout.PAINT_AMBIENT]: [1, 1, 1] }),
  color: (pass: Pass): Pass => withPaint(pass, { [layout.PAINT_COLOR]: WHITE }),
};

/** The same functions for a physically based pass, where `color` removes the whole base colour factor. */
const SURFACE_REMOVERS: Partial<typeof REMOVERS> = {
  texture: (pass) => {
    const roles = { ...pass.surface?.roles };
    delete roles.baseColor;
    return withSurface(pass, { roles });
  },
  light: (pass) => withSurface(pass, { isUnlit: true }),
  color: (pass) => withSurface(pass, { baseColor: [1, 1, 1], alpha: 1 }),
};

/** One of the things that are multiplied to give a pass its colour. `color` is the material's own Color. */
export type Factor = keyof typeof REMOVERS;

/** In the order in which they are tested. A material's colours filter the light, so they come after it. */
export const FACTORS = Object.keys(REMOVERS) as Factor[];

/** The pass with some factors of its colour taken out. */
export function withoutFactors(pass: Pass, factors: Iterable<Factor>): Pass {
  const removers = pass.surface ? { ...REMOVERS, ...SURFACE_REMOVERS } : REMOVERS;
  return [...factors].reduce((changed, factor) => removers[factor](changed), pass);
}

function withPaint(pass: Pass, fields: Record<number, ArrayLike<number>>): Pass {
  return { ...pass, paint: withFields(pass.paint, fields) };
}
