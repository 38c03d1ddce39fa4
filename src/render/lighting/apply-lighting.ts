// Turns the lighting that a Frame asks for into what back ends read.
import { Vector3D } from '../../math/index.js';
import type { Backend, Frame, FrameEnvironment } from '../frame/frame.js';
import * as layout from '../frame/layout.js';
import type { FrameLighting } from '../frame/lighting.js';
import { recordAt } from '../frame/passes.js';
import { fitLights, GAMMA } from './fit-lights.js';

const WHITE = [1, 1, 1];
/**
 * The strength of the studio environment in a scene with WPF's lights. Those lights are meant as the whole lighting, so
 * the environment only gives metals something to reflect.
 */
const DIMMED = [0.3, 0.3, 0.3];
/** The studio turns with the camera, so its space is view space. */
const NO_ROTATION = [1, 0, 0, 0, 1, 0, 0, 0, 1];
/** The studio's key softbox gives a surface that faces it this many times the light of the rest of the studio. */
const STUDIO_KEY_RATIO = 1.4;
/** An environment's shadow leaves at least the share of its light that this ratio gives. */
const MAX_KEY_RATIO = 8;

type Lights = Pick<Frame, 'lights' | 'ambient' | 'physicalAmbient'>;

/** The same Frame with its environment, exposure and shadows, and with no `lighting` left to apply. */
export async function applyLighting(
  captured: Frame,
  lighting: FrameLighting,
  backend: Backend,
  signal?: AbortSignal,
): Promise<Frame> {
  const { exposure = 1, castShadows, hasStudioLights } = lighting;
  const environment = await environmentOf(captured, lighting);
  const lights = hasStudioLights ? studioLights(captured, lighting, environment) : captured;
  const frame: Frame = {
    ...captured,
    ...exposed(lights, exposure),
    lighting: undefined,
    environment,
    exposure,
    shading: lighting.shading === 'pixel' ? 'pixel' : castShadows ? 'shadowedVertex' : undefined,
  };
  if (!castShadows) return frame;
  const { drawShadows } = await import('./shadows/shadow-maps.js');
  // In a studio only the key light casts a shadow, as a photographer would arrange.
  return { ...frame, ...(await drawShadows(frame, hasStudioLights ? 1 : Infinity, backend, signal)) };
}

/** The environment that the options name or, for physically based paints, the studio. */
async function environmentOf(frame: Frame, lighting: FrameLighting): Promise<FrameEnvironment | undefined> {
  if (lighting.environment)
    return { map: await lighting.environment.map, rotation: rotationOf(lighting), color: WHITE };
  if (frame.surfaces.length === 0) return undefined;
  const { studioMap } = await import('../environment/studio-map.js');
  return {
    map: studioMap,
    rotation: NO_ROTATION,
    color: !lighting.hasStudioLights && hasWpfLights(frame) ? DIMMED : WHITE,
  };
}

function hasWpfLights({ ambient, lights }: Frame): boolean {
  return (
    ambient.some(Boolean) ||
    lights.some((value, at) => at % layout.LIGHT_SIZE === layout.LIGHT_IS_PHYSICAL && !value)
  );
}

/** From view space to an environment file's. The file's +X is the world's, unless X is up. */
function rotationOf({ view, up = new Vector3D(0, 1, 0) }: FrameLighting): number[] {
  const right = Math.abs(up.x) < 0.9 * up.length ? new Vector3D(1, 0, 0) : new Vector3D(0, 1, 0);
  const front = Vector3D.crossProduct(right, up);
  const axes = [Vector3D.crossProduct(up, front), up, front].map((axis) => view.transform(axis).normalize());
  return (['x', 'y', 'z'] as const).flatMap((row) => axes.map((axis) => axis[row]));
}

/** The studio's lights reach only WPF's materials. An environment file gives them its directions and colours. */
function studioLights(
  frame: Frame,
  lighting: FrameLighting,
  environment: FrameEnvironment | undefined,
): Lights {
  const lights = frame.lights.slice();
  const count = lights.length / layout.LIGHT_SIZE;
  const file = lighting.environment && environment;
  const fit = file && fitLights(file.map, count);
  for (let index = 0; index < count; index++) {
    const light = recordAt(lights, layout.LIGHT_SIZE, index);
    light.fill(0, layout.LIGHT_INTENSITY, layout.LIGHT_INTENSITY + 3);
    if (index === 0 && lighting.castShadows)
      light[layout.LIGHT_ENVIRONMENT_RATIO] = fit ? Math.min(fit.keyRatio, MAX_KEY_RATIO) : STUDIO_KEY_RATIO;
    if (!fit) continue;
    const { towards, color } = fit.lights[index];
    const rows = Array.from(file.rotation);
    light.set(color, layout.LIGHT_COLOR);
    for (let axis = 0; axis < 3; axis++)
      light[layout.LIGHT_DIRECTION + axis] = -Vector3D.dotProduct(
        rows.slice(3 * axis, 3 * axis + 3),
        towards,
      );
  }
  return { lights, ambient: fit?.ambient ?? frame.ambient, physicalAmbient: new Float32Array(3) };
}

/** Applies an exposure to the colours that light WPF's materials, which are gamma-encoded. */
function exposed({ lights, ambient, physicalAmbient = ambient }: Lights, exposure: number): Lights {
  const gain = exposure ** (1 / GAMMA);
  const isColor = (word: number) => word >= layout.LIGHT_COLOR && word < layout.LIGHT_COLOR + 3;
  return {
    lights: lights.map((value, at) => (isColor(at % layout.LIGHT_SIZE) ? gain * value : value)),
    ambient: ambient.map((value) => gain * value),
    physicalAmbient,
  };
}
