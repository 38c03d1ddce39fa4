import type { Camera } from '@gltf-transform/core';
import type { Light as PunctualLight } from '@gltf-transform/extensions';
import { toDegrees } from '../../../math/scalars.js';
import type { AssetCamera } from '../../../scene/asset/model-asset.js';
import type { Light, Model3D } from '../../../scene/index.js';
import {
  PhysicalDirectionalLight,
  PhysicalPointLight,
  PhysicalSpotLight,
} from '../../../scene/physical/index.js';
import { linearColor } from './materials.js';

/** A light at its node's origin, which shines along the node's -Z axis. */
export function readLight(light: PunctualLight): Light {
  const shared = {
    name: light.getName() || undefined,
    color: linearColor(light.getColor()),
    intensity: light.getIntensity(),
  };
  if (light.getType() === 'directional') return new PhysicalDirectionalLight(shared);
  // Some exporters write a range of 0 for no range.
  const range = Number(light.getRange()) || Infinity;
  if (light.getType() !== 'spot') return new PhysicalPointLight({ ...shared, range });
  return new PhysicalSpotLight({
    ...shared,
    range,
    innerConeAngle: 2 * toDegrees(light.getInnerConeAngle()),
    outerConeAngle: 2 * toDegrees(light.getOuterConeAngle()),
  });
}

/** A camera, with the first node that places it. */
export function readCamera(camera: Camera, node: Model3D | undefined): AssetCamera {
  const isOrthographic = camera.getType() === 'orthographic';
  return {
    name: camera.getName() || (node?.name ?? ''),
    node,
    isOrthographic,
    verticalSize: isOrthographic ? camera.getYMag() : camera.getYFov(),
    aspectRatio: isOrthographic
      ? camera.getXMag() / camera.getYMag()
      : (camera.getAspectRatio() ?? undefined),
    near: camera.getZNear(),
    far: camera.getZFar(),
  };
}
