// Converts between points of the picture and the scene. Give these functions the same options as `render`.
import { InputError } from '../diagnostics/index.js';
import { Point, Point3D, type Point3DLike, type PointLike } from '../math/index.js';
import { hitTest, type HitTestOptions, type Ray3D, type RayHit } from '../scene/hit-testing/index.js';
import type { UIElement } from '../ui/core/ui-element.js';
import type { Viewport3D } from '../ui/core/viewport-3d.js';
import { raysAt, viewportPoint, viewportRay } from '../ui/core/viewport-picking.js';
import { layOutWindow } from './window.js';
import type { DrawOptions } from './draw-options.js';
import { withSceneState } from './scene-state.js';
import type { Renderable } from './renderable.js';
import { resolveSource } from './source.js';
import { limitsFrom } from './options.js';
import { firstViewport } from '../studio/content.js';
import { inLayoutUnits } from './print-size.js';

export interface ProjectOptions extends DrawOptions {
  /** The viewport whose world space is meant. The default is the first viewport. */
  readonly viewport?: Viewport3D;
}

function laidOut<Result>(
  source: Renderable,
  given: DrawOptions,
  read: (root: UIElement, scale: number) => Result,
): Result {
  const options = inLayoutUnits(given);
  const { root, content } = resolveSource(source, options);
  return withSceneState(content, options, () => {
    layOutWindow(root, options);
    return read(root, options.scale ?? 1);
  });
}

function viewportIn(root: UIElement, { viewport }: ProjectOptions): Viewport3D {
  const found = viewport ?? firstViewport(root);
  if (found) return found;
  throw new InputError('this scene has no Viewport3D', { location: root.location });
}

/**
 * Every triangle under a point of the picture: the topmost viewport's first, and each viewport's nearest first.
 * The centre of pixel (i, j) is (i + 0.5, j + 0.5).
 */
export function pick(
  source: Renderable,
  at: PointLike,
  options: DrawOptions & Pick<HitTestOptions, 'filter'> = {},
): RayHit[] {
  const { x, y } = Point.from(at);
  const search = { filter: options.filter, limits: limitsFrom(options.limits) };
  return laidOut(source, options, (root, scale) =>
    raysAt(root, new Point(x / scale, y / scale)).flatMap(({ viewport, ray }) =>
      hitTest(viewport, ray, search),
    ),
  );
}

/** Where a point of world space is in the picture. It is between the camera's planes if z is from 0 to 1. */
export function project(
  source: Renderable,
  point: Point3DLike,
  options: ProjectOptions = {},
): Point3D | undefined {
  return laidOut(source, options, (root, scale) => {
    const viewport = viewportIn(root, options);
    const local = viewportPoint(viewport, point);
    if (!local) return undefined;
    const { x, y } = viewport.transformToAncestor().scale(scale).transform(new Point(local.x, local.y));
    return new Point3D(x, y, local.z);
  });
}

/** The ray in world space through a point of the picture, from the near plane on. */
export function unproject(
  source: Renderable,
  at: PointLike,
  options: ProjectOptions = {},
): Ray3D | undefined {
  return laidOut(source, options, (root, scale) => {
    const viewport = viewportIn(root, options);
    const local = viewport.transformToAncestor().scale(scale).inverse?.transform(Point.from(at));
    return local && viewportRay(viewport, local);
  });
}
