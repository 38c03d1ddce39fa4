// The workloads' camera and lights as WPF's properties, for code and XAML alike.
import { CAMERA, LIGHTS, SIZE } from './workloads.js';

export const degrees = (radians) => (radians * 180) / Math.PI;

export const hexColour = (bytes) => `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;

const grey = (level) => hexColour([level, level, level]);
const halfHeight = Math.tan((CAMERA.verticalDegrees * Math.PI) / 360);

export const WPF_CAMERA = {
  position: [0, 0, CAMERA.distance],
  // WPF's is horizontal.
  fieldOfView: degrees(2 * Math.atan((halfHeight * SIZE.width) / SIZE.height)),
  nearPlaneDistance: CAMERA.near,
  farPlaneDistance: CAMERA.far,
};

export const WPF_LIGHTS = {
  ambient: { color: grey(LIGHTS.ambient) },
  directional: { color: grey(LIGHTS.directional), direction: LIGHTS.towards.map((value) => -value) },
};
