import { type Color, Matrix3D, Vector3D } from '../../math/index.js';
import { cofactor } from '../../math/matrix-elements.js';
import { clamp, toRadians } from '../../math/scalars.js';
import { AmbientLight, DirectionalLight, type Light, PointLightBase, SpotLight } from '../../scene/index.js';
import { CameraLight } from '../../scene/lights.js';
import type { FlatTree } from './flat-tree.js';
import type { Frame } from './frame.js';
import * as layout from './layout.js';

const HARD_EDGE_SLOPE = 1e9;

function channels({ r, g, b }: Color): number[] {
  return [r / 255, g / 255, b / 255];
}

function unitDirection(direction: Vector3D, toView: Matrix3D): Vector3D {
  const inView = toView.transform(direction);
  return inView.length > 0 && inView.length < Infinity ? inView.normalize() : new Vector3D();
}

/**
 * A spot light whose two cone angles are both 180 degrees or more lights every direction in WPF, because of
 * rounding.
 */
function shinesAllRound({ innerConeAngle, outerConeAngle }: SpotLight): boolean {
  return innerConeAngle >= 180 && outerConeAngle >= 180;
}

function writeCone(record: Float32Array, light: SpotLight, toView: Matrix3D): void {
  const outer = clamp(light.outerConeAngle, 0, 180);
  const [cosInner, cosOuter] = [clamp(light.innerConeAngle, 0, outer), outer].map((angle) =>
    Math.cos(toRadians(angle) / 2),
  );
  record[layout.LIGHT_KIND] = layout.LIGHT_SPOT;
  record.set(unitDirection(light.direction, toView).toArray(), layout.LIGHT_DIRECTION);
  record[layout.LIGHT_COS_OUTER] = cosOuter;
  record[layout.LIGHT_CONE_SLOPE] = Math.min(1 / (cosInner - cosOuter), HARD_EDGE_SLOPE);
}

/** Fills the record, or returns false for a light that WPF drops. */
function writeLight(record: Float32Array, light: Light, toView: Matrix3D): boolean {
  const { scR, scG, scB } = light.color;
  const isPhysical = 'intensity' in light;
  // WPF's lights leave the factor of 1 / pi out of diffuse reflection, which makes their intensity pi.
  const intensity = isPhysical ? clamp(light.intensity as number, 0, 1e30) || 0 : Math.PI;
  record.set([scR * intensity, scG * intensity, scB * intensity, Number(isPhysical)], layout.LIGHT_INTENSITY);
  record.set(channels(light.color), layout.LIGHT_COLOR);
  if (light instanceof DirectionalLight) {
    const direction = unitDirection(
      light.direction,
      light instanceof CameraLight ? Matrix3D.identity : toView,
    );
    record[layout.LIGHT_KIND] = layout.LIGHT_DIRECTIONAL;
    for (let i = 0; i < 3; i++) record[layout.LIGHT_COLOR + i] *= intensity / Math.PI;
    record.set(direction.toArray(), layout.LIGHT_DIRECTION);
    return direction.length > 0;
  }
  if (!(light instanceof PointLightBase)) return false;
  // Distances are measured in view space, so a scaled light reaches further by its mean scale.
  const scale = isPhysical ? 1 : Math.cbrt(Math.abs(cofactor(Float64Array.from(toView.elements), 0, 3, 3)));
  // On WPF's materials, a physical light has the attenuation that comes nearest to its own falloff.
  const attenuation = isPhysical
    ? [0, 0, Math.PI / intensity]
    : [light.constantAttenuation, light.linearAttenuation / scale, light.quadraticAttenuation / scale ** 2];
  const position = toView.transform(light.position).toArray();
  record[layout.LIGHT_KIND] = layout.LIGHT_POINT;
  record[layout.LIGHT_RANGE] = light.range * scale;
  record.set(position, layout.LIGHT_POSITION);
  record.set(attenuation, layout.LIGHT_ATTENUATION);
  if (light instanceof SpotLight && !shinesAllRound(light)) writeCone(record, light, toView);
  return (
    light.range * scale > 0 &&
    [...position, ...attenuation].every(Number.isFinite) &&
    Math.min(...attenuation) >= 0 &&
    Math.max(...attenuation) > 0
  );
}

/** Makes a Frame's lights from a tree. If `packed` is given, the light behind each record is appended to it. */
export function packLights(tree: FlatTree, packed?: Light[]): Pick<Frame, 'ambient' | 'lights'> {
  const ambient = new Float32Array(3);
  const records = new Float32Array(layout.LIGHT_SIZE * tree.lights.length);
  // As in WPF, a light that is used twice counts twice, both times with the transform of its last use.
  const lastUses = new Map(tree.lights.map((use) => [use.light, use]));
  let end = 0;
  for (const use of tree.lights) {
    const { light, node, hidden } = lastUses.get(use.light) ?? use;
    if (light instanceof AmbientLight)
      channels(light.color).forEach((level, channel) => (ambient[channel] += level));
    else if (!hidden && writeLight(records.subarray(end), light, tree.matrixOf(node))) {
      end += layout.LIGHT_SIZE;
      packed?.push(light);
    }
  }
  return { ambient, lights: records.subarray(0, end) };
}
