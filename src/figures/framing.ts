// A figure's camera, and the rectangle that the camera's view must fill for the box and its labels to fit.
//
// The camera always stands at the same distance, and the fit scales the view's rectangle instead. Fitting therefore never
// undoes a user's zoom or pan, and it needs no change to the camera when the picture is resized.
import { Matrix3D, Point3D, Rect, Vector3D } from '../math/index.js';
import { clamp, toRadians } from '../math/scalars.js';
import { abridged } from '../scales/label-space.js';
import { type Camera, OrthographicCamera, PerspectiveCamera, Transform3D } from '../scene/index.js';
import { viewRectMatrix } from '../scene/viewport-matrix.js';
import { type Angles, directionsOf, studioToModel } from '../scene/views.js';
import type { AxisScale, Space } from './axis.js';
import { type AxisFonts, type AxisMarks, boundsOf, cornersOf, placeAxes } from './axis-labels.js';
import { LastResult } from './last-result.js';

/** The view is square, and holds a sphere of this radius, which holds the box however it is turned. */
const RADIUS = 1.06;
const FIELD_OF_VIEW = 20;
/** The distance between ticks that is aimed for, in ems. */
const TICK_SPACING = 5;
/** A camera that circles the box is fitted at this many azimuths. */
const AZIMUTHS = 24;
/** Labels keep their size as the view is scaled, so the fit takes a few rounds. */
const ROUNDS = 12;
/** Labels are placed in these bounds while they are measured, so that none is left out for leaving the picture. */
const EVERYWHERE = new Rect(-1e5, -1e5, 2e5, 2e5);

/** The directions in which a camera looks, and which it shows as up. */
interface Orientation {
  readonly look: Vector3D;
  readonly up: Vector3D;
}

function cameraAlong({ look, up }: Orientation, isOrthographic: boolean): Camera {
  const lookDirection = look.normalize().multiply(RADIUS / Math.sin(toRadians(FIELD_OF_VIEW) / 2));
  const pose = { position: new Point3D().subtract(lookDirection), lookDirection, upDirection: up };
  return isOrthographic
    ? new OrthographicCamera({ ...pose, width: 2 * RADIUS })
    : new PerspectiveCamera({ ...pose, fieldOfView: FIELD_OF_VIEW });
}

/** The orientation with which each of `cameraAt`'s cameras began. */
const homes = new WeakMap<Camera, Orientation>();

/** A camera that looks at the box from these angles, with z up. */
export function cameraAt(angles: Angles, isOrthographic: boolean): Camera {
  const [{ look, up }, toBox] = [directionsOf(angles), studioToModel('z')];
  const home = { look: toBox.transform(look), up: toBox.transform(up) };
  const camera = cameraAlong(home, isOrthographic);
  homes.set(camera, home);
  return camera;
}

/** Cuts the middle out of a long text, because names often differ only at their ends. */
const shortened = (text: string, most: number): string => abridged(text.replace(/\s+/g, ' '), most, 0.6);

/** What an axis shows in an area that is this many ems across. The ticks do not change as the view turns. */
function marksOf(axis: AxisScale, ems: number): AxisMarks {
  const half = axis.length / 2;
  const longest = axis.hasCategories ? Math.max(8, Math.round(0.4 * ems)) : Infinity;
  const ticks = axis.ticks(clamp(Math.round((half * ems) / TICK_SPACING), half < 0.2 ? 2 : 4, 7));
  return {
    half,
    title: shortened(axis.title, Math.max(16, Math.round(1.2 * ems))),
    ticks: ticks.map((tick) => ({ ...tick, text: shortened(tick.text, longest) })),
  };
}

/** Fits a box with its labels into an area. */
export class Framing {
  /** The fit for the camera's first orientation, or for a whole turntable. */
  private readonly baseFit = new LastResult<Rect>();

  readonly axes: readonly AxisMarks[];

  constructor(
    space: Space,
    readonly fonts: AxisFonts,
    private readonly area: Rect,
  ) {
    this.axes = space.map((axis) => marksOf(axis, Math.min(area.width, 1.25 * area.height) / fonts.size));
  }

  /**
   * The view's rectangle for a camera. The box keeps its size and place as the user turns it, unless it must shrink. A
   * camera with a transform, as on a turntable, gets one rectangle that serves at every azimuth.
   */
  rectFor(camera: Camera): Rect {
    const fromView = camera.getViewMatrix()?.inverse ?? Matrix3D.identity;
    const now = {
      look: fromView.transform(new Vector3D(0, 0, -1)),
      up: fromView.transform(new Vector3D(0, 1, 0)),
    };
    const isOrthographic = camera instanceof OrthographicCamera;
    const circles = (camera.transform ?? Transform3D.identity) !== Transform3D.identity;
    const home = homes.get(camera) ?? now;
    const pose = circles ? [now.look.z.toFixed(6), now.up.z.toFixed(6)] : [home.look, home.up].map(String);
    const rect = this.baseFit.get([isOrthographic, ...pose], () =>
      this.fitted((circles ? allAround(now) : [home]).map((each) => cameraAlong(each, isOrthographic))),
    );
    return circles ? rect : this.shrunk(rect, cameraAlong(now, isOrthographic));
  }

  /** The room that the box and its labels take, in a view of this side that is centred on the origin. */
  private reach(side: number, camera: Camera): Rect {
    const toPicture = viewRectMatrix(camera, new Rect().inflate(side / 2)) as Matrix3D;
    return boundsOf(placeAxes(this.axes, toPicture, this.fonts, EVERYWHERE), cornersOf(this.axes, toPicture));
  }

  /** The largest view in which the box and its labels fit the area from all of these cameras. */
  private fitted(cameras: readonly Camera[]): Rect {
    const { x, y, width, height } = this.area;
    const least = Math.min(width, height) / 3;
    for (let round = 1, side = 1.5 * Math.max(width, height); ; round++) {
      const reach = cameras.reduce((all, camera) => all.union(this.reach(side, camera)), Rect.empty);
      const room = Math.min(width / reach.width, height / reach.height);
      if (room >= 1 || side <= least || round === ROUNDS)
        return new Rect(
          x + (width - reach.width) / 2 - reach.x,
          y + (height - reach.height) / 2 - reach.y,
          0,
          0,
        ).inflate(side / 2);
      side = Math.max(side * room * 0.997, least);
    }
  }

  /** Shrinks the view about its centre until the box and its labels, as this camera shows them, fit the area. */
  private shrunk(rect: Rect, camera: Camera): Rect {
    const { area } = this;
    const [x, y] = [rect.x + rect.width / 2, rect.y + rect.height / 2];
    let side = rect.width;
    for (let round = 0; round < ROUNDS; round++) {
      const reach = this.reach(side, camera);
      const room = Math.min(
        (area.x - x) / reach.x,
        (area.y - y) / reach.y,
        (area.right - x) / reach.right,
        (area.bottom - y) / reach.bottom,
      );
      if (!(room < 0.9999)) break;
      side = Math.max(side * room, rect.width / 3);
    }
    return new Rect(x, y, 0, 0).inflate(side / 2);
  }
}

/** An orientation at each azimuth. The azimuths are absolute, so the fit is the same whichever picture of a film comes first. */
function allAround({ look, up }: Orientation): Orientation[] {
  const level = Math.hypot(look.x, look.y) > 1e-6 ? look : up;
  return Array.from({ length: AZIMUTHS }, (_, i) => {
    const radians = (2 * Math.PI * i) / AZIMUTHS - Math.atan2(level.y, level.x);
    const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
    const turn = ({ x, y, z }: Vector3D) => new Vector3D(x * cos - y * sin, x * sin + y * cos, z);
    return { look: turn(look), up: turn(up) };
  });
}
