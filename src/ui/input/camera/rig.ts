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

type Lens = PerspectiveCamera | OrthographicCamera;

const AXES = [new Vector3D(0, 1, 0), new Vector3D(0, 0, 1), new Vector3D(1, 0, 0)];
/** The narrowest and the widest view, in sizes of the scene. */
const [NARROWEST, WIDEST] = [1e-4, 50];
const FIT_MARGIN = 0.08;

export function hasMovableCamera({ camera }: Viewport3D): boolean {
  return camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera;
}

/** The coordinate axis that a camera stands level on. One that leans keeps its own up. */
function upAxisOf(camera: Lens): Vector3D {
  const up = camera.upDirection.normalize();
  const right = rightOf({ look: camera.lookDirection, up });
  const level = AXES.filter((axis) => Math.abs(Vector3D.dotProduct(axis, right)) < 0.02);
  const shares = level.map((axis) => Vector3D.dotProduct(axis, up));
  const best = shares.findIndex((share) => shares.every((other) => Math.abs(share) >= Math.abs(other)));
  return Math.abs(shares[best]) > 0.1 ? level[best].multiply(Math.sign(shares[best])) : up;
}

/** A viewport's camera as a pose that can be read and set. Code may move the camera in between. */
export class CameraRig {
  private start: { camera: Lens; pose: Pose } | undefined = undefined;
  private known: { look: Vector3D; upAxis: Vector3D } | undefined = undefined;

  constructor(readonly viewport: Viewport3D) {}

  /** Where the camera was before the user first moved it. */
  get home(): Pose {
    return this.start?.camera === this.camera ? this.start.pose : this.pose;
  }

  get isOrthographic(): boolean {
    return this.camera instanceof OrthographicCamera;
  }

  get upAxis(): Vector3D {
    const { camera, known } = this;
    return (
      this.statedUp?.normalize() ?? (known?.look === camera.lookDirection ? known.upAxis : upAxisOf(camera))
    );
  }

  get pose(): Pose {
    const { camera } = this;
    const { position, lookDirection, upDirection } = camera;
    const endsAtTarget = this.statedUp ?? this.known?.look === lookDirection;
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
      // What could be seen stays between the planes.
      ...(camera instanceof OrthographicCamera
        ? { width }
        : { nearPlaneDistance: Math.min(camera.nearPlaneDistance, look.length / 10) }),
      ...(camera.farPlaneDistance < Infinity && {
        farPlaneDistance: Math.max(camera.farPlaneDistance, this.reachFrom(position)),
      }),
    };
    batch(() => {
      for (const [name, value] of Object.entries(values)) setCurrentValue(camera, name, value);
    });
    this.known = { look: camera.lookDirection, upAxis };
  }

  /** A point of world space in the pose's space. */
  fromWorld(point: Point3D): Point3D {
    return this.camera.transformMatrix.inverse?.transform(point) ?? point;
  }

  /** The scene's point under a point of the viewport, if there is one. */
  surfaceAt(at: Point): Point3D | undefined {
    const ray = viewportRay(this.viewport, at);
    const hit = ray && nearestHit(this.viewport, ray);
    return hit && this.fromWorld(hit.worldPoint);
  }

  /** The point under a point of the viewport that is as deep as the target. */
  planePointAt({ x, y }: Point): Point3D {
    const { pose, viewport } = this;
    const { viewRect: box } = viewport;
    return targetOf(pose).add(this.across(pose, x - box.x - box.width / 2, y - box.y - box.height / 2));
  }

  /** Slides the view so that what is as deep as `anchor` moves that far in the viewport. */
  pan({ x, y }: Vector, anchor?: Point3D): void {
    const { pose } = this;
    const depth =
      anchor && !this.isOrthographic
        ? Vector3D.dotProduct(anchor.subtract(pose.position), pose.look) / pose.look.lengthSquared
        : 1;
    this.pose = { ...pose, position: pose.position.add(this.across(pose, -x * depth, -y * depth)) };
  }

  /** As much of a zoom as the limits allow: 1 if none. */
  allowedZoom(factor: number): number {
    const { width } = this.pose;
    const size = sizeOf(this.bounds) || this.home.width;
    return clamp(factor, Math.min(1, (NARROWEST * size) / width), Math.max(1, (WIDEST * size) / width));
  }

  zoom(factor: number, anchor?: Point3D): void {
    const { pose } = this;
    this.pose = zoomed(pose, this.allowedZoom(factor), anchor ?? targetOf(pose), this.isOrthographic);
  }

  /** The pose, facing as now, in which the scene just fits. */
  fitted(): Pose {
    const { camera, pose, viewport } = this;
    if (this.bounds.isEmpty) return pose;
    const trial = new (camera.constructor as typeof PerspectiveCamera)() as Lens;
    for (const own of camera.setProperties()) trial.setValue(own, camera.getValue(own));
    const { width, height } = viewport.viewRect;
    fitCamera(trial, viewport.children, { aspectRatio: width / height, margin: FIT_MARGIN });
    const { position, lookDirection: look } = trial;
    const scale = look.length / pose.look.length;
    return {
      position,
      look,
      up: pose.up,
      width: trial instanceof OrthographicCamera ? trial.width : pose.width * scale,
    };
  }

  private get camera(): Lens {
    return this.viewport.camera as Lens;
  }

  /** Viewports that state their up axis, as Helix's and the studio do, also end LookDirection at the target. */
  private get statedUp(): Vector3D | undefined {
    return Reflect.get(this.viewport, 'modelUpDirection') as Vector3D | undefined;
  }

  private get bounds(): Rect3D {
    const box = boundsOfVisuals(this.viewport.children.items.filter(({ isScenery }) => !isScenery));
    return this.camera.transformMatrix.inverse?.transformBounds(box) ?? box;
  }

  /** Units of the viewport, right and down, as a vector at the target's depth. */
  private across(pose: Pose, right: number, down: number): Vector3D {
    const scale = pose.width / this.viewport.viewRect.width;
    return rightOf(pose)
      .multiply(right * scale)
      .subtract(pose.up.multiply(down * scale));
  }

  private reachFrom(position: Point3D): number {
    const { bounds } = this;
    return (bounds.isEmpty ? 0 : bounds.center.subtract(position).length + sizeOf(bounds) / 2) || 0;
  }

  /** Most files give LookDirection a length of 1, which says nothing of what is looked at. */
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
