// The overlays that mark places. They are drawn over everything, so a light inside a model still shows.
import { type Matrix3D, Point3D, Vector3D } from '../../math/index.js';
import type { Rgba } from '../../paint/pixels.js';
import * as layout from '../../render/frame/layout.js';
import { type Pass, recordAt } from '../../render/frame/passes.js';
import { marks, pixelSizeAt } from './lines.js';

export interface MarkerView {
  readonly projection: Float32Array;
  /** The device pixels in one of the viewport's units. */
  readonly scale: number;
  /** A marker's length, in device pixels. */
  readonly length: number;
}

const AXIS_COLORS: Rgba[] = [
  [0.95, 0.25, 0.25, 1],
  [0.3, 0.85, 0.3, 1],
  [0.3, 0.5, 1, 1],
];

/** Points round the far end of a cone, given its axis and the cosine of half its angle. */
function rim(apex: Point3D, axis: Vector3D, cosine: number, count: number): Point3D[] {
  const facing = Vector3D.crossProduct(axis, [0, 0, 1]);
  const across = (facing.length > 1e-3 * axis.length ? facing : new Vector3D(1, 0, 0)).normalize();
  const up = Vector3D.crossProduct(axis.normalize(), across);
  const radius = axis.length * Math.sqrt(1 - cosine ** 2);
  return Array.from({ length: count }, (_, step) => {
    const angle = (2 * Math.PI * step) / count;
    return apex
      .add(axis.multiply(cosine))
      .add(across.multiply(radius * Math.cos(angle)))
      .add(up.multiply(radius * Math.sin(angle)));
  });
}

function arrow(start: Point3D, way: Vector3D): Point3D[] {
  const tip = start.add(way);
  return [start, tip, ...rim(tip, way.multiply(-0.18), 0.92, 4).flatMap((barb) => [tip, barb])];
}

/** The world's X, Y and Z from its origin, in red, green and blue. */
export function axes(view: Matrix3D, { projection, scale, length }: MarkerView): Pass[] {
  const origin = view.transform(new Point3D());
  const size = length * pixelSizeAt(projection, origin);
  return AXIS_COLORS.flatMap((color, axis) => {
    const way = view.transform(new Vector3D(...[0, 1, 2].map((each) => Number(each === axis))));
    return marks('lines', arrow(origin, way.normalize().multiply(size)), color, 2 * scale, 0.5 * scale);
  });
}

/** A marker for each light, in the light's colour. A directional light is an arrow that points at `middle`. */
export function lights(
  records: Float32Array,
  middle: Point3D,
  { projection, scale, length }: MarkerView,
): Pass[] {
  return Array.from({ length: records.length / layout.LIGHT_SIZE }, (_, index) => {
    const record = recordAt(records, layout.LIGHT_SIZE, index);
    const [[red, green, blue], place, way] = [
      layout.LIGHT_COLOR,
      layout.LIGHT_POSITION,
      layout.LIGHT_DIRECTION,
    ].map((at) => record.subarray(at, at + 3));
    const lines = (points: Point3D[]): Pass[] =>
      marks('lines', points, [red, green, blue, 1], 1.5 * scale, scale);
    if (record[layout.LIGHT_KIND] === layout.LIGHT_DIRECTIONAL) {
      const flight = new Vector3D(...way).multiply(length * pixelSizeAt(projection, middle));
      return lines(arrow(middle.subtract(flight.multiply(2)), flight));
    }
    const position = new Point3D(...place);
    const bulb = marks('points', [position], [red, green, blue, 1], 7 * scale, 1.5 * scale);
    if (record[layout.LIGHT_KIND] === layout.LIGHT_POINT) return bulb;
    const axis = new Vector3D(...way).multiply(length * pixelSizeAt(projection, position));
    const ring = rim(position, axis, record[layout.LIGHT_COS_OUTER], 24);
    return [
      ...lines(
        ring.flatMap((point, at) => [point, ring[(at + 1) % 24], ...(at % 6 ? [] : [position, point])]),
      ),
      ...bulb,
    ];
  }).flat();
}
