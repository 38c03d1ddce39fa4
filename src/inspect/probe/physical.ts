// Explains a physically based pass at one pixel. Its maps are read by drawing each of them unlit, and its sources of
// light by drawing the surface with one source at a time.
import type { Frame, Surface } from '../../render/frame/frame.js';
import * as layout from '../../render/frame/layout.js';
import { type Pass, recordAt } from '../../render/frame/passes.js';
import type { Light } from '../../scene/index.js';
import type { MapRole } from '../../scene/physical/surface.js';
import { describePlace, placeOf } from '../format.js';
import { NO_AMBIENT, NO_NUMBERS, withoutColors } from '../passes.js';
import { withSurface } from '../shading.js';
import type { Bytes, PhysicalTrace } from './types.js';

/** Draws a pass alone at the pixel, as if it covered every sample. */
type DrawAlone = (pass: Pass, changes?: Partial<Frame>) => Promise<Bytes>;

const DARK: Partial<Frame> = { environment: undefined, lights: NO_NUMBERS, physicalAmbient: NO_AMBIENT };
/** Glass that absorbs all light shows only its reflections. */
const NOTHING_THROUGH: Partial<Surface> = { absorption: [1e9, 1e9, 1e9], thickness: 1e9 };

/** The colour that each source of light would give the pixel alone. Sources that give black are left out. */
async function sourcesOf(
  pass: Pass,
  frame: Frame,
  lights: readonly Light[],
  draw: DrawAlone,
): Promise<PhysicalTrace['sources']> {
  const { environment, physicalAmbient = frame.ambient } = frame;
  const reflecting = withSurface(pass, { ...NOTHING_THROUGH, emissive: [0, 0, 0], alphaMode: 'Opaque' });
  const trials: [source: string, pass: Pass, changes: Partial<Frame>][] = [
    // The first light's shadow dims the environment too, so the lights are kept and turned off.
    ['the environment', reflecting, { environment, lights: onlyLight(frame.lights, -1) }],
    ['ambient light', reflecting, { physicalAmbient }],
    ...lights.map((light, index): (typeof trials)[number] => [
      describePlace(placeOf(light)),
      reflecting,
      { lights: onlyLight(frame.lights, index) },
    ]),
    ['its own emission', withSurface(pass, { ...NOTHING_THROUGH, alphaMode: 'Opaque' }), {}],
    ['what is behind the glass', withSurface(pass, { emissive: [0, 0, 0], alphaMode: 'Opaque' }), {}],
  ];
  const sources = [];
  for (const [source, lit, changes] of trials) {
    const color = (await draw(lit, { ...DARK, ...changes })).slice(0, 3);
    if (color.some(Boolean)) sources.push({ source, color });
  }
  return sources;
}

/** Light records in which all but one are turned off. */
function onlyLight(records: Float32Array, kept: number): Float32Array {
  const lights = records.slice();
  for (let index = 0; index < lights.length / layout.LIGHT_SIZE; index++) {
    if (index !== kept)
      recordAt(lights, layout.LIGHT_SIZE, index).fill(0, layout.LIGHT_INTENSITY, layout.LIGHT_INTENSITY + 3);
  }
  return lights;
}

/** A pass's material values and sources of light at the pixel. `lights` are the Frame's. */
export async function tracePhysical(
  pass: Pass,
  frame: Frame,
  lights: readonly Light[],
  draw: DrawAlone,
): Promise<PhysicalTrace> {
  const surface = pass.surface as Surface;
  const texelOf = async (role: MapRole): Promise<Bytes | undefined> => {
    const baseColor = surface.roles[role];
    const shown: Partial<Surface> = {
      roles: { baseColor },
      baseColor: [1, 1, 1],
      isUnlit: true,
      alphaMode: 'Opaque',
    };
    return baseColor === undefined
      ? undefined
      : draw(withSurface({ ...pass, mesh: withoutColors(pass.mesh) }, shown));
  };
  const fraction = (factor: number, level = 255): number => Math.round((100 * factor * level) / 255) / 100;
  const baseColor = await draw(withSurface(pass, { isUnlit: true, alphaMode: 'Opaque' }));
  if (surface.isUnlit || pass.mesh.primitive !== 'triangles') return { baseColor, sources: [] };
  const [, roughness, metallic] = (await texelOf('metallicRoughness')) ?? [];
  const [occlusion = 255] = (await texelOf('occlusion')) ?? [];
  return {
    baseColor,
    metallic: fraction(surface.metallic, metallic),
    roughness: fraction(surface.roughness, roughness),
    occlusion: fraction(surface.occlusionStrength, 255 - occlusion),
    normalTexel: (await texelOf('normal'))?.slice(0, 3),
    exposure: frame.exposure ?? 1,
    sources: await sourcesOf(pass, frame, lights, draw),
  };
}
