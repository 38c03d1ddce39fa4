// Turns the lighting that a Frame asks for into what back ends read.
import { Vector3D } from '../../math/index.js';
import type { Frame, FrameEnvironment } from '../frame/frame.js';
import * as layout from '../frame/layout.js';
import type { FrameLighting } from '../frame/lighting.js';
import { fitLights, GAMMA } from './fit-lights.js';

const WHITE = [1, 1, 1];
/** The studio turns with the camera, so its space is view space. */
const NO_ROTATION = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** The same Frame with its environment and exposure, and with no `lighting` left to apply. */
export async function applyLighting(frame: Frame, lighting: FrameLighting): Promise<Frame> {
  const { exposure = 1 } = lighting;
  const environment = await environmentOf(frame, lighting);
  return {
    ...frame,
    ...(lighting.hasStudioLights && studioLights(frame, lighting.environment && environment)),
    lighting: undefined,
    environment,
    exposure,
    paints: exposure === 1 ? frame.paints : exposePaints(frame.paints, exposure),
  };
}

/** The environment that the options name or, for physically based paints, the studio. */
async function environmentOf(frame: Frame, lighting: FrameLighting): Promise<FrameEnvironment | undefined> {
  if (lighting.environment)
    return { map: await lighting.environment.map, rotation: rotationOf(lighting), color: WHITE };
  if (frame.surfaces.length === 0) return undefined;
  const { studioMap } = await import('../environment/studio-map.js');
  return { map: studioMap, rotation: NO_ROTATION, color: WHITE };
}

/** From view space to an environment file's. The file's +X is the world's, unless X is up. */
function rotationOf({ view, up = new Vector3D(0, 1, 0) }: FrameLighting): number[] {
  const right = Math.abs(up.x) < 0.9 * up.length ? new Vector3D(1, 0, 0) : new Vector3D(0, 1, 0);
  const front = Vector3D.crossProduct(right, up);
  const axes = [Vector3D.crossProduct(up, front), up, front].map((axis) => view.transform(axis).normalize());
  return (['x', 'y', 'z'] as const).flatMap((row) => axes.map((axis) => axis[row]));
}

/** The studio's lights reach only WPF's materials. An environment file gives them its directions and colours. */
function studioLights(frame: Frame, file: FrameEnvironment | undefined): Partial<Frame> {
  const lights = frame.lights.slice();
  const fit = file && fitLights(file.map, lights.length / layout.LIGHT_SIZE);
  for (let at = 0; at < lights.length; at += layout.LIGHT_SIZE) {
    lights.fill(0, at + layout.LIGHT_INTENSITY, at + layout.LIGHT_INTENSITY + 3);
    if (!fit) continue;
    const { towards, color } = fit.lights[at / layout.LIGHT_SIZE];
    const rows = Array.from(file.rotation);
    lights.set(color, at + layout.LIGHT_COLOR);
    for (let axis = 0; axis < 3; axis++)
      lights[at + layout.LIGHT_DIRECTION + axis] = -Vector3D.dotProduct(
        rows.slice(3 * axis, 3 * axis + 3),
        towards,
      );
  }
  return { lights, ambient: fit?.ambient ?? frame.ambient, physicalAmbient: new Float32Array(3) };
}

/** A copy of the paints in which WPF's lit materials have an exposure. Their colours are gamma-encoded. */
function exposePaints(paints: Float32Array, exposure: number): Float32Array {
  const exposed = paints.slice();
  const gain = exposure ** (1 / GAMMA);
  for (let at = 0; at < paints.length; at += layout.PAINT_SIZE) {
    const shading = paints[at + layout.PAINT_SHADING];
    if (shading !== layout.SHADE_DIFFUSE && shading !== layout.SHADE_SPECULAR) continue;
    for (let channel = 0; channel < 3; channel++) {
      exposed[at + layout.PAINT_COLOR + channel] *= gain;
      exposed[at + layout.PAINT_AMBIENT + channel] *= gain;
    }
  }
  return exposed;
}
