import { Matrix3D, type Rect, Size } from '../math/index.js';
import type { Camera } from './cameras.js';

/** From world space to a viewport's units, with depth from 0 at the near plane to 1 at the far one. */
export function viewportMatrix(camera: Camera, { width, height }: Size): Matrix3D | undefined {
  const toViewport = Matrix3D.identity
    .scale([width / 2, -height / 2, 1])
    .translate([width / 2, height / 2, 0]);
  return camera
    .getViewMatrix()
    ?.append(camera.getProjectionMatrix(width / height))
    .append(toViewport);
}

/** Like `viewportMatrix`, for a view that fills a rectangle. It is undefined if the view shows nothing. */
export function viewRectMatrix(camera: Camera | null, { x, y, width, height }: Rect): Matrix3D | undefined {
  if (!camera || !(width > 0 && height > 0)) return undefined;
  return viewportMatrix(camera, new Size(width, height))?.translate([x, y, 0]);
}
