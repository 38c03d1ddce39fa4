// What the studio takes from a glTF model: its own cameras, and the space that its animation needs.
import { InputError, quote } from '../diagnostics/input-error.js';
import { toDegrees } from '../math/scalars.js';
import type { Geometry3D } from '../mesh/mesh-geometry.js';
import type { Changeable } from '../properties/changeable.js';
import { GivenNumbers } from '../properties/number-collections.js';
import { clockOf } from '../properties/scene-clock.js';
import { type Choice, choose } from '../scene/asset/model-asset.js';
import { rigidTransformOf } from '../scene/asset/node-transform.js';
import { assetsIn } from '../scene/asset/options.js';
import { drawnPositions } from '../scene/extent.js';
import { GeometryModel3D, MatrixTransform3D, OrthographicCamera, PerspectiveCamera } from '../scene/index.js';
import { PointGeometry3D } from '../scene/lines.js';
import { forEachPlacedModel, type Node3D } from '../scene/placed-models.js';
import { unpaintedMaterial } from '../scene/unpainted.js';

/** One of a model's own cameras, which follows its node. The view keeps its height, whatever the picture's shape. */
export function assetCamera(
  subject: Changeable,
  choice: Choice,
  aspectRatio: number,
): OrthographicCamera | PerspectiveCamera {
  const assets = assetsIn(subject);
  if (assets.length === 0)
    throw new InputError('the option camera is for glTF models, and the scene has none');
  const cameras = assets.flatMap((asset) => asset.cameras);
  const { node, isOrthographic, verticalSize, near, far } = choose(cameras, choice, 'camera');
  if (!node) throw new InputError(`no node of the model's scene has the camera ${quote(choice)}`);
  const shared = { transform: rigidTransformOf(node), nearPlaneDistance: near, farPlaneDistance: far };
  if (isOrthographic) return new OrthographicCamera({ ...shared, width: 2 * verticalSize * aspectRatio });
  const fieldOfView = 2 * toDegrees(Math.atan(Math.tan(verticalSize / 2) * aspectRatio));
  return new PerspectiveCamera({ ...shared, fieldOfView });
}

/** An animation is sampled at up to this many times. The picture's margin covers the poses between the samples. */
const MAX_MOMENTS = 48;
/** Fewer moments are measured if together they would have more vertices than this. A model counts as 100 more. */
const MAX_VERTICES = 4_000_000;

/** The vertices of these nodes as they are now, which stay put when the nodes move on. */
function snapshotOf(nodes: readonly Node3D[], clouds: Map<object, Geometry3D>): GeometryModel3D[] {
  const models: GeometryModel3D[] = [];
  forEachPlacedModel(nodes, (_, shown, matrix) => {
    const positions = drawnPositions(shown);
    const geometry = clouds.get(positions) ?? new PointGeometry3D({ positions: new GivenNumbers(positions) });
    clouds.set(positions, geometry);
    const transform = new MatrixTransform3D(matrix);
    models.push(new GeometryModel3D({ geometry, transform, material: unpaintedMaterial }));
  });
  return models;
}

/**
 * The poses that a model's animation passes through in the next `seconds`, all at once, for a camera to be fitted to.
 * Infinity stands for the whole animation. The result is undefined if no model is animated.
 */
export function posesOf(
  subject: Changeable,
  nodes: readonly Node3D[],
  seconds: number,
): Node3D[] | undefined {
  const clock = clockOf(subject);
  if (clock.end === 0) return undefined;
  const length = assetsIn(subject).reduce(
    (most, asset) => Math.max(most, asset.currentAnimation?.duration ?? 0),
    0,
  );
  if (length === 0) return undefined;
  const [start, span] = [seconds === Infinity ? 0 : clock.time, Math.min(seconds, length)];
  const clouds = new Map<object, Geometry3D>();
  const present = snapshotOf(nodes, clouds);
  const cost = present.reduce((sum, { geometry }) => sum + 100 + (geometry?.positions.count ?? 0), 0);
  const steps = Math.max(4, Math.min(MAX_MOMENTS, Math.floor(MAX_VERTICES / cost)));
  const poses = Array.from({ length: steps + 1 }, (_, step) =>
    clock.at(start + (span * step) / steps, () => snapshotOf(nodes, clouds)),
  );
  return [present, ...poses].flat();
}
