// Helix's vertex layouts for the round shapes. Unlike `addLathe`, they do not repeat the first meridian, so the last
// slice shows the whole texture backwards. That is kept, since a ported application must keep its picture.
import type { Point, Point3D, Vector3D } from '../../math/index.js';
import { toDegrees } from '../../math/scalars.js';
import { anyPerpendicular, Basis, revolutionAxes } from '../../mesh/axes.js';
import { STANDARD_BASIS } from '../../mesh/box.js';
import {
  arrowOutline,
  coneOutline,
  consecutivePairs,
  type OutlinePoint,
  pipeOutline,
  type Revolution,
  revolve,
} from '../../mesh/lathes.js';
import type { MeshData } from '../../mesh/mesh-data.js';
import { checkDivisions, cosSin } from '../../mesh/parameters.js';
import type { ProfilePoint } from '../../mesh/profile.js';
import { addEllipsoidGrid } from '../../mesh/sphere.js';
import { checkAttributeCounts, itemAt } from './primitives.js';

/** `count` meridians around a whole turn. The texture's u is 1 at the index `last`. */
function meridiansOf(count: number, last = count - 1): Revolution['meridians'] {
  return Array.from({ length: count }, (_, i) => [...cosSin((360 * i) / count), i / last]);
}

/** Revolves an outline with a sharp edge at each point. An axis of no length adds nothing. */
export function addRevolvedOutline(
  data: MeshData,
  outline: readonly OutlinePoint[],
  textureValues: readonly number[] | undefined,
  origin: Point3D,
  axis: Vector3D,
  slices: number,
): void {
  checkDivisions({ thetaDiv: [slices, 2], 'the points': [outline.length, 0] });
  if (textureValues && textureValues.length < outline.length)
    checkAttributeCounts(outline.length, undefined, textureValues.length);
  if (axis.length === 0) return;
  const profile = consecutivePairs(outline.length).map((point, end) => {
    const [[x0, y0], [x1, y1]] = [outline[end >> 1], outline[(end >> 1) + 1]];
    const along = textureValues?.[point] ?? point / (outline.length - 1);
    return { x: outline[point][0], y: outline[point][1], normalX: y1 - y0, normalY: x0 - x1, along };
  });
  const segments = [...profile.keys()];
  revolve(data, revolutionAxes(origin, axis), {
    profile,
    segments,
    meridians: meridiansOf(slices),
    wraps: true,
    diagonal: 'falling',
  });
}

export interface Cone {
  readonly origin: Point3D;
  readonly axis: Vector3D;
  readonly baseRadius: number;
  readonly topRadius: number;
  readonly height: number;
  readonly baseCap: boolean;
  readonly topCap: boolean;
  readonly slices: number;
}

export function addCone(data: MeshData, cone: Cone): void {
  const outline = coneOutline(cone.baseRadius, cone.topRadius, cone.height, cone.baseCap, cone.topCap);
  addRevolvedOutline(
    data,
    outline,
    [0, 1, 0, 1].slice(cone.baseCap ? 0 : 1),
    cone.origin,
    cone.axis,
    cone.slices,
  );
}

export function addCylinder(
  data: MeshData,
  from: Point3D,
  to: Point3D,
  radius: number,
  slices: number,
  baseCap = false,
  topCap = false,
): void {
  const axis = to.subtract(from);
  addCone(data, {
    origin: from,
    axis,
    baseRadius: radius,
    topRadius: radius,
    height: axis.length,
    baseCap,
    topCap,
    slices,
  });
}

export function addPipe(
  data: MeshData,
  from: Point3D,
  to: Point3D,
  innerDiameter: number,
  diameter: number,
  slices: number,
): void {
  const axis = to.subtract(from);
  addRevolvedOutline(
    data,
    pipeOutline(innerDiameter / 2, diameter / 2, axis.length),
    [1, 0, 1, 0, 1],
    from,
    axis,
    slices,
  );
}

/** The head's length is in diameters. A head that is longer than the arrow reaches back past `from`. */
export function addArrow(
  data: MeshData,
  from: Point3D,
  to: Point3D,
  diameter: number,
  headLength: number,
  slices: number,
): void {
  const axis = to.subtract(from);
  const outline = arrowOutline(diameter / 2, diameter, axis.length - headLength * diameter, axis.length);
  addRevolvedOutline(data, outline, undefined, from, axis, slices);
}

/** Revolves the lines between pairs of a section's points. The surface is smooth where two lines share a point. */
export function addSurfaceOfRevolution(
  data: MeshData,
  origin: Point3D,
  axis: Vector3D,
  section: readonly Point[],
  segments: readonly number[],
  slices: number,
  textureValues?: readonly number[],
): void {
  checkDivisions({ thetaDiv: [slices, 2], 'the section': [section.length, 0] });
  checkAttributeCounts(section.length, undefined, textureValues?.length);
  if (axis.length === 0) return;
  // Helix does not normalise its perpendicular here, so a surface gets thinner as its axis leans towards Y.
  const scale = anyPerpendicular(axis).length;
  const profile = section.map(({ x, y }, i) => ({
    x: scale * x,
    y,
    normalX: 0,
    normalY: 0,
    along: textureValues?.[i] ?? i / (section.length - 1),
  }));
  for (let i = 1; i < segments.length; i += 2) {
    const [start, end] = [itemAt(profile, segments[i - 1]), itemAt(profile, segments[i])];
    const length = Math.hypot(end.x - start.x, end.y - start.y) || 1;
    for (const point of [start, end]) {
      point.normalX += (end.y - start.y) / length;
      point.normalY += (start.x - end.x) / length;
    }
  }
  revolve(data, revolutionAxes(origin, axis), {
    profile,
    segments,
    meridians: meridiansOf(slices),
    wraps: true,
    diagonal: 'rising',
  });
}

/** Adds an ellipsoid whose texture starts at +X. */
export function addEllipsoid(
  data: MeshData,
  center: Point3D,
  radii: readonly number[],
  slices: number,
  stacks: number,
): void {
  checkDivisions({ thetaDiv: [slices, 1], phiDiv: [stacks, 1] });
  const { x, y, z } = STANDARD_BASIS;
  const grid = {
    slices,
    stacks,
    longitudes: [-180, 180],
    latitudes: [-90, 90],
    hasSphereNormals: true,
  } as const;
  addEllipsoidGrid(data, new Basis(center, x.negate(), y.negate(), z), radii, grid);
}

/** Adds a torus around Z. As in Helix, a torus of no diameter is a sphere whose radius is the tube's diameter. */
export function addTorus(
  data: MeshData,
  diameter: number,
  tubeDiameter: number,
  slices: number,
  tubeSlices: number,
): void {
  checkDivisions({ thetaDiv: [slices, 2], phiDiv: [tubeSlices, 3] });
  const pointAt = (degrees: number, index: number): ProfilePoint => {
    const [cos, sin] = cosSin(degrees);
    return {
      x: (diameter + tubeDiameter * cos) / 2,
      y: (tubeDiameter * sin) / 2,
      normalX: cos,
      normalY: sin,
      along: index / tubeSlices,
    };
  };
  if (tubeDiameter === 0) return;
  if (diameter === 0)
    addEllipsoid(data, STANDARD_BASIS.origin, [tubeDiameter, tubeDiameter, tubeDiameter], slices, tubeSlices);
  else if (tubeDiameter > diameter) {
    const halfArc = 90 + toDegrees(Math.asin(diameter / tubeDiameter));
    addSpindleTorus(
      data,
      Array.from({ length: tubeSlices }, (_, i) => pointAt(halfArc * ((2 * i) / (tubeSlices - 1) - 1), i)),
      slices,
    );
  } else {
    const profile = Array.from({ length: tubeSlices }, (_, i) => pointAt((-360 * i) / tubeSlices, i));
    const segments = profile.flatMap((_, i) => [(i + 1) % tubeSlices, i]);
    revolve(data, STANDARD_BASIS, {
      profile,
      segments,
      meridians: meridiansOf(slices, slices),
      wraps: true,
      diagonal: 'rising',
    });
  }
}

/** Adds the outside of a torus whose tube is wider than its hole. The arc runs from the lower pole to the upper. */
function addSpindleTorus(data: MeshData, arc: readonly ProfilePoint[], slices: number): void {
  const profile = arc.slice(1, -1);
  const first = data.vertexCount;
  const segments = consecutivePairs(profile.length);
  revolve(data, STANDARD_BASIS, {
    profile,
    segments,
    meridians: meridiansOf(slices, slices),
    wraps: true,
    diagonal: 'falling',
  });
  const [bottom, top] = [arc[0], arc[arc.length - 1]].map(({ y, along }) =>
    data.addVertex([0, 0, y], [0, 0, y], 0, along),
  );
  const ringAt = (row: number): number[] =>
    Array.from({ length: slices + 1 }, (_, i) => first + (i % slices) * profile.length + row);
  // Helix closes the bottom with a flat fan around a point of the ring, and only the top with a dimple.
  data.addFan([...ringAt(0).reverse(), bottom]);
  data.addFan([top, ...ringAt(profile.length - 1)]);
}
