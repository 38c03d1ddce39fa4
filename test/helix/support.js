import { expect } from 'vitest';
import { windowWith } from '../input/support.js';

export const near = (values, digits = 3) => [...values].map((value) => expect.closeTo(value, digits));

/** A camera on the X axis: Y is to the right and Z is up. At the origin, 100 pixels span one unit. */
const CAMERA = `<h:HelixViewport3D.Camera>
  <PerspectiveCamera x:Name="camera" Position="6 0 0" LookDirection="-6 0 0" UpDirection="0 0 1" FieldOfView="${(360 / Math.PI) * Math.atan(1 / 3)}" />
</h:HelixViewport3D.Camera>`;

/** A 400 by 300 HelixViewport3D named view, ready for input. */
export function helixWith(content = '<h:CubeVisual3D x:Name="cube" />', attributes = '', options = {}) {
  return windowWith(
    `<h:HelixViewport3D x:Name="view" ShowViewCube="False" ${attributes}>${CAMERA}${content}</h:HelixViewport3D>`,
    options,
  );
}
