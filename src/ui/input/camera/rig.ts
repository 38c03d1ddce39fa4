import { type Point, type Point3D, type Rect3D, type Vector, Vector3D } from '../../../math/index.js';
import { clamp, toRadians } from '../../../math/scalars.js';
import { setCurrentValue } from '../../../properties/binding/operations.js';
import { batch } from '../../../properties/binding/watcher.js';
import { OrthographicCamera, PerspectiveCamera } from '../../../scene/cameras.js';
import { fitCamera } from '../../../scene/fit.js';
import { nearestHit } from '../../../scene/hit-testing/index.js';
import { boundsOfVisuals } from '../../../scene/visuals.js';
import type { Viewport3D } from '../../core/viewport-3d.js';
import { viewportRay } from '../../core/viewport-picking.js';
import { type Pose, rightOf, targetOf, uprightTo, zoomed } from './pose.js';

export type MovableCamera = PerspectiveCamera | OrthographicCamera;

const AXES = [new Vector3D(0, 1, 0), new Vector3D(0, 0, 1), new Vector3D(1, 0, 0)];
/** The limits of the zoom, as multiples of the scene's diagonal. */
const [MIN_VIEW_WIDTH, MAX_VIEW_WIDTH] = [1e-4, 50];
const FIT_MARGIN = 0.08;

export function hasMovableCamera({ camera }: Viewport3D): boolean {
  return camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera;
}

/** The coordinate axis that is vertical in a camera's picture. A camera that is rolled keeps its own up direction. */
function upAxisOf(camera: MovableCamera): Vector3D {
  const up = camera.upDirection.normalize();
  const right = rightOf({ look: camera.lookDirection, up });
  const candidates = AXES.filter((axis) => Math.abs(Vector3D.dotProduct(axis, right)) < 0.02);
  const alignments = candidates.map((axis) => Vector3D.dotProduct(axis, up));
  const best = alignments.findIndex((alignment) =>
    alignments.every((other) => Math.abs(alignment) >= Math.abs(other)),
  );
  return Math.abs(alignments[best]) > 0.1 ? candidates[best].multiply(Math.sign(alignments[best])) : up;
}

/** Reads and sets a viewport's camera as a pose. The application may also move the camera between two calls. */
export class CameraRig {
  private start: { camera: MovableCamera; pose: Pose } | undefined = undefined;
  private lastSet: { look: Vector3D; upAxis: Vector3D } | undefined = undefined;

  /** `owner` is the element whose ModelUpDirection, if it has one, gives the up axis. */
  constructor(
    readonly viewport: Viewport3D,
    private readonly owner: object = viewport,
  ) {}

  /** Where the camera was before the user first moved it. */
  get home(): Pose {
    return this.start?.camera === this.camera ? this.start.pose : this.pose;
  }

  get isOrthographic(): boolean {
    return this.camera instanceof OrthographicCamera;
  }

  get upAxis(): Vector3D {
    const { camera, lastSet } = this;
    return (
      this.declaredUp?.normalize() ??
      (lastSet?.look === camera.lookDirection ? lastSet.upAxis : upAxisOf(camera))
    );
  }

  get pose(): Pose {
    const { camera } = this;
    const { position, lookDirection, upDirection } = camera;
    const endsAtTarget = this.declaredUp ?? this.lastSet?.look === lookDirection;
    const look = endsAtTarget ? lookDirection : lookDirection.normalize().multiply(this.depthOfScene());
    const width =
      camera instanceof OrthographicCamera
        ? camera.width
        : 2 * look.length * Math.tan(toRadians(camera.fieldOfView) / 2);
    return { position, look, up: uprightTo(look, upDirection), width };
  }

  set pose({ position, look, up, width }: Pose) {
    if (!Number.isFinite(position.toVector3D().length + up.length + width + 1 / look.length)) return;
    if (this.camera.isFrozen) setCurrentValue(this.viewport, 'camera', this.camera.clone());
    const { camera, upAxis } = this;
    this.start = { camera, pose: this.home };
    const values = {
      position,
      lookDirection: look,
      upDirection: up,
      // The clipping planes move if necessary, so that the scene stays between them.
      ...(camera instanceof OrthographicCamera
        ? { width }
        : { nearPlaneDistance: Math.min(camera.nearPlaneDistance, look.length / 10) }),
      ...(camera.farPlaneDistance < Infinity && {
        farPlaneDistance: Math.max(camera.farPlaneDistance, this.farthestDistanceFrom(position)),
      }),
    };
    batch(() => {
      for (const [name, value] of Object.entries(values)) setCurrentValue(camera, name, value);
    });
    this.lastSet = { look: camera.lookDirection, upAxis };
  }

  /** Converts a point from world space to the pose's space. */
  fromWorld(point: Point3D): Point3D {
    return this.camera.transformMatrix.inverse?.transform(point) ?? point;
  }

  /** The scene's point under a point of the viewport, if there is one. */
  surfaceAt(at: Point): Point3D | undefined {
    const ray = viewportRay(this.viewport, at);
    const hit = ray && nearestHit(this.viewport, ray);
    return hit && this.fromWorld(hit.worldPoint);
  }

  /** The point at the target's depth that lies under a point of the viewport. */
  planePointAt({ x, y }: Point): Point3D {
    const { pose, viewport } = this;
    const { viewRect: box } = viewport;
    return targetOf(pose).add(this.across(pose, x - box.x - box.width / 2, y - box.y - box.height / 2));
  }

  /** Pans so that points at the depth of `anchor` move by the given vector in the viewport. */
  pan({ x, y }: Vector, anchor?: Point3D): void {
    const { pose } = this;
    const depth =
      anchor && !this.isOrthographic
        ? Vector3D.dotProduct(anchor.subtract(pose.position), pose.look) / pose.look.lengthSquared
        : 1;
    this.pose = { ...pose, position: pose.position.add(this.across(pose, -x * depth, -y * depth)) };
  }

  /** Clamps a zoom factor to the limits. Returns 1 if no further zoom is allowed. */
  allowedZoom(factor: number): number {
    const { width } = this.pose;
    const size = sizeOf(this.bounds) || this.home.width;
    return clamp(
      factor,
      Math.min(1, (MIN_VIEW_WIDTH * size) / width),
      Math.max(1, (MAX_VIEW_WIDTH * size) / width),
    );
  }

  zoom(factor: number, anchor?: Point3D): void {
    const { pose } = this;
    this.pose = zoomed(pose, this.allowedZoom(factor), anchor ?? targetOf(pose), this.isOrthographic);
  }

  /** The pose with the present direction in which the scene just fits. */
  fitted(): Pose {
    const { viewRect, children } = this.viewport;
    // A figure fits itself to its first camera, with room for its labels.
    if (this.viewport.cameraForView) return this.home;
    if (this.bounds.isEmpty) return this.pose;
    return this.poseAfter((camera) =>
      fitCamera(camera, children, {
        aspectRatio: viewRect.width / viewRect.height,
        margin: FIT_MARGIN,
        width: viewRect.width,
      }),
    );
  }

  /** The pose that a move would give, without making the move. The function gets a copy of the camera. */
  poseAfter(move: (camera: MovableCamera) => void): Pose {
    const { camera, pose } = this;
    const trial = new (camera.constructor as typeof PerspectiveCamera)() as MovableCamera;
    for (const own of camera.setProperties()) trial.setValue(own, camera.getValue(own));
    move(trial);
    const { position, lookDirection: look } = trial;
    const scale = look.length / pose.look.length;
    return {
      position,
      look,
      up: uprightTo(look, trial.upDirection),
      width: trial instanceof OrthographicCamera ? trial.width : pose.width * scale,
    };
  }

  get camera(): MovableCamera {
    return this.viewport.camera as MovableCamera;
  }

  /** The up axis of a Helix or studio viewport. In those viewports LookDirection also ends at the target. */
  private get declaredUp(): Vector3D | undefined {
    return Reflect.get(this.owner, 'modelUpDirection') as Vector3D | undefined;
  }

  private get bounds(): Rect3D {
    const box = boundsOfVisuals(this.viewport.children.items.filter(({ isScenery }) => !isScenery));
    return this.camera.transformMatrix.inverse?.transformBounds(box) ?? box;
  }

  /** Converts a movement right and down in the viewport to a vector at the target's depth. */
  private across(pose: Pose, right: number, down: number): Vector3D {
    const scale = pose.width / this.viewport.viewRect.width;
    return rightOf(pose)
      .multiply(right * scale)
      .subtract(pose.up.multiply(down * scale));
  }

  private farthestDistanceFrom(position: Point3D): number {
    const { bounds } = this;
    return (bounds.isEmpty ? 0 : bounds.center.subtract(position).length + sizeOf(bounds) / 2) || 0;
  }

  /**
   * Estimates the distance to the target. Most files give LookDirection a length of 1, which does not locate a
   * target.
   */
  private depthOfScene(): number {
    const { bounds, camera } = this;
    const { position, lookDirection } = camera;
    if (bounds.isEmpty) return lookDirection.length;
    const depth = Vector3D.dotProduct(bounds.center.subtract(position), lookDirection.normalize());
    return Math.max(depth, sizeOf(bounds) / 20) || lookDirection.length;
  }
}

function sizeOf({ isEmpty, sizeX, sizeY, sizeZ }: Rect3D): number {
  return isEmpty ? 0 : Math.hypot(sizeX, sizeY, sizeZ);
}
