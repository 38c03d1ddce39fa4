import { InputError, type Limits } from '../diagnostics/index.js';
import { Matrix3D, Point3D, Quaternion, type Rect, Vector3D } from '../math/index.js';
import { snapshotVersion } from '../properties/changeable.js';
import { selfAndAncestors, selfAndDescendants } from '../properties/tree.js';
import {
  type Camera,
  type Geometry3D,
  MatrixTransform3D,
  OrthographicCamera,
  ProjectionCamera,
  Visual3D,
} from '../scene/index.js';
import { billboardBoxesOf } from '../scene/billboard-boxes.js';
import { drawnPositions, Extent } from '../scene/extent.js';
import { forEachPlacedModel } from '../scene/placed-models.js';
import { checkSceneSize } from '../scene/scene-size.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { Viewport3D } from '../ui/core/index.js';
import { studioToModel, upNearest } from '../scene/views.js';

/** How much of the picture's width and height the content may take. */
const FILL = 0.96;
/** The models are not shrunk to less than this share of the picture, for the sake of a wide billboard. */
const LEAST_FILL = 0.1;

/** Circles the camera of each viewport beneath a root, which must be laid out. */
export class Turntable {
  private readonly orbits: Orbit[] = [];

  constructor(root: UIElement, limits: Limits) {
    for (const node of selfAndDescendants(root)) {
      if (!(node instanceof Viewport3D) || !node.camera || node.actualWidth * node.actualHeight === 0)
        continue;
      checkSceneSize(node.children.items, limits);
      const isOnModel = [...selfAndAncestors(node)].some((holder) => holder instanceof Visual3D);
      const [view, bounds] = [node.camera.getViewMatrix(), new Extent(node.children).bounds];
      // A figure turns about the centre of its box.
      const center = node.cameraForView ? new Point3D() : bounds.center;
      if (!isOnModel && view && !bounds.isEmpty) this.orbits.push(new Orbit(node, node.camera, view, center));
    }
    if (!this.orbits.length)
      throw new InputError('a turntable needs a Viewport3D with a camera and a model', {
        location: root.location,
      });
  }

  /** Makes room for the content as it is now, at every angle. */
  fit(): void {
    for (const orbit of this.orbits) orbit.fit();
  }

  /** Returns each viewport's camera after that fraction of a full circle. */
  camerasAt(fraction: number): Map<Viewport3D, Camera> {
    return new Map(this.orbits.map((orbit) => [orbit.viewport, orbit.cameraAt(fraction)]));
  }
}

/** One plane of the view frustum, in view space. A point is inside if normal · point <= limit. */
interface Face {
  readonly normal: Vector3D;
  readonly limit: number;
  /** How far the content gets from its centre along the normal, at any angle. */
  reach: number;
}

/** A copy of a viewport's camera, which stays where it is unless the content would leave the picture. */
class Orbit {
  private readonly camera: Camera;
  private readonly placement: Matrix3D;
  private readonly axis: Vector3D;
  private readonly faces: Face[];
  /** The sides of the frustum that are left for billboards' positions. Billboards of one size share them. */
  private readonly billboardFaces = new Map<string, Face>();
  private readonly projection: Matrix3D;
  private readonly width: number;
  private fittedAt = -Infinity;

  constructor(
    readonly viewport: Viewport3D,
    original: Camera,
    private readonly view: Matrix3D,
    private readonly center: Point3D,
  ) {
    this.camera = original.cloneCurrentValue();
    this.placement = original.transformMatrix;
    const up =
      original instanceof ProjectionCamera
        ? this.placement.transform(original.upDirection)
        : new Vector3D(view.m12, view.m22, view.m32);
    // A camera's Up often leans with its view; the content's is the world axis nearest to it.
    this.axis = studioToModel(upNearest(up)).transform(new Vector3D(0, 1, 0));
    this.projection = original.getProjectionMatrix(viewport.viewRect.width / viewport.viewRect.height);
    this.faces = facesOf(original, this.projection);
    this.width = original instanceof OrthographicCamera ? original.width : NaN;
  }

  fit(): void {
    if (this.viewport.version <= this.fittedAt) return;
    this.fittedAt = snapshotVersion();
    const axis = this.view.transform(this.axis).normalize();
    const along = this.faces.map(({ normal }) => Vector3D.dotProduct(normal, axis));
    const across = this.faces.map(({ normal }) => Vector3D.crossProduct(normal, axis).length);
    const fromCenter = this.view.translate(this.view.transform(this.center).toVector3D().negate());
    const sweep = (_: unknown, geometry: Geometry3D, matrix: Matrix3D): void => {
      const numbers = drawnPositions(geometry);
      const m = matrix.toArray();
      for (let i = 0; i < numbers.length; i += 3) {
        const w = numbers[i] * m[3] + numbers[i + 1] * m[7] + numbers[i + 2] * m[11] + m[15];
        const x = (numbers[i] * m[0] + numbers[i + 1] * m[4] + numbers[i + 2] * m[8] + m[12]) / w;
        const y = (numbers[i] * m[1] + numbers[i + 1] * m[5] + numbers[i + 2] * m[9] + m[13]) / w;
        const z = (numbers[i] * m[2] + numbers[i + 1] * m[6] + numbers[i + 2] * m[10] + m[14]) / w;
        // A vertex sweeps a circle of this height and radius.
        const height = x * axis.x + y * axis.y + z * axis.z;
        const radius = Math.sqrt(Math.max(0, x * x + y * y + z * z - height * height));
        for (let f = 0; f < along.length; f++) {
          const reach = height * along[f] + radius * across[f];
          if (reach > this.faces[f].reach && reach < Infinity) this.faces[f].reach = reach;
        }
      }
    };
    forEachPlacedModel(this.viewport.children, sweep, fromCenter);
    for (const { position, box } of billboardBoxesOf(this.viewport.children, fromCenter)) {
      const height = Vector3D.dotProduct(position.toVector3D(), axis);
      const radius = Vector3D.crossProduct(position.toVector3D(), axis).length;
      for (const { normal, limit } of this.sidesAround(box)) {
        const reach =
          height * Vector3D.dotProduct(normal, axis) + radius * Vector3D.crossProduct(normal, axis).length;
        const key = `${normal.toString()},${limit}`;
        const known = this.billboardFaces.get(key)?.reach ?? -Infinity;
        this.billboardFaces.set(key, { normal, limit, reach: Math.max(known, reach) });
      }
    }
  }

  /** The frustum's sides, moved in by the room that a billboard takes. A billboard that cannot fit has none. */
  private sidesAround({ x, y, right, bottom }: Rect): Face[] {
    const { width, height } = this.viewport.viewRect;
    const fills = [right / width, -y / height, -x / width, bottom / height].map((share) => FILL - 2 * share);
    return this.faces.length > 0 && fills.every((fill) => fill > LEAST_FILL)
      ? sidesOf(this.projection, fills)
      : [];
  }

  cameraAt(fraction: number): Camera {
    const rotation = new Quaternion(this.axis, 360 * fraction);
    this.camera.transform = new MatrixTransform3D(
      this.placement.translate(this.makeRoom()).rotateAt(rotation, this.center),
    );
    return this.camera;
  }

  /** Widens the camera if necessary. Returns the movement that makes it face the centre from far enough away. */
  private makeRoom(): Vector3D {
    const { camera } = this;
    const faces = [...this.faces, ...this.billboardFaces.values()];
    const center = this.view.transform(this.center).toVector3D();
    const fits = faces.every(
      ({ normal, limit, reach }) => Vector3D.dotProduct(normal, center) + reach <= limit,
    );
    if (fits || !(camera instanceof ProjectionCamera)) return new Vector3D(0, 0, 0);
    let [distance, widening] = [center.length, 1];
    for (const { normal, limit, reach } of faces) {
      if (normal.z > 0) distance = Math.max(distance, (reach - limit) / normal.z);
      else if (normal.z === 0) widening = Math.max(widening, reach / limit);
    }
    if (camera instanceof OrthographicCamera) camera.width = this.width * widening;
    camera.farPlaneDistance = Math.max(camera.farPlaneDistance, (distance + faces[0].reach) / FILL);
    return this.view.invert().transform(center.add([0, 0, distance]));
  }
}

/**
 * Returns the planes of a camera's frustum, starting with the far plane. A MatrixCamera cannot be refitted, so its list
 * is empty.
 */
function facesOf(camera: Camera, projection: Matrix3D): Face[] {
  if (!(camera instanceof ProjectionCamera)) return [];
  const sides = sidesOf(projection, [FILL, FILL, FILL, FILL]);
  return [face(0, 0, -1, camera.farPlaneDistance), face(0, 0, 1, -camera.nearPlaneDistance), ...sides];
}

function face(x: number, y: number, z: number, limit: number): Face {
  return { normal: new Vector3D(x, y, z), limit, reach: -Infinity };
}

/** The planes to the right, above, to the left and below, each at a share of the way from the middle to the edge. */
function sidesOf({ m11, m22, m34, m44 }: Matrix3D, fills: readonly number[]): Face[] {
  return fills.map((fill, side) => {
    const sign = side < 2 ? 1 : -1;
    const [x, y] = side % 2 ? [0, sign * m22] : [sign * m11, 0];
    return face(x, y, Math.abs(m34) * fill, m44 * fill);
  });
}
