import { type Figure, flattenSegment } from './outline.js';
import type { Pen } from './pen.js';

/** A point of a flattened figure. */
export interface Vertex {
  readonly x: number;
  readonly y: number;
  /** The vertex lies within a curve, or at a join marked as smooth. */
  readonly isSmooth: boolean;
}

type Cap = Pen['dashCap'];

/** A polyline that is stroked without a break. Consecutive vertices are never equal. */
export interface Run {
  readonly vertices: readonly Vertex[];
  /** Absent for a closed run, whose first vertex is not repeated at the end. */
  readonly caps?: readonly [start: Cap, end: Cap];
  /** Which way a run of one point faces. */
  readonly heading?: readonly [x: number, y: number];
}

function extend(vertices: Vertex[], vertex: Vertex): void {
  const last = vertices.at(-1);
  if (last?.x !== vertex.x || last.y !== vertex.y) vertices.push(vertex);
}

/** A point very close to a curve's end, which makes joins and caps follow the curve's true tangent. */
function pointNearEnd(x: number, y: number, controls: readonly number[][]): Vertex {
  const [towardX, towardY] = controls.find((point) => point[0] !== x || point[1] !== y) ?? [x, y];
  return { x: x + (towardX - x) * 1e-6, y: y + (towardY - y) * 1e-6, isSmooth: true };
}

/** The figure as straight lines, broken where its segments are gaps. */
function unbrokenRuns({ start, segments, isClosed }: Figure, pen: Pen, tolerance: number): Run[] {
  const all = isClosed ? [...segments, { points: start }] : segments;
  const pieces: Vertex[][] = [[]];
  const last = segments.at(-1);
  const endsSmoothly =
    last?.isSmoothJoin === true && last.points.at(-2) === start[0] && last.points.at(-1) === start[1];
  let [x, y] = start;
  for (const [index, segment] of all.entries()) {
    const { points, isGap, isSmoothJoin = false } = segment;
    const vertices = pieces[pieces.length - 1];
    const [endX, endY] = points.slice(-2);
    if (isGap) pieces.push([]);
    else if (index < segments.length || x !== endX || y !== endY) {
      extend(vertices, { x, y, isSmooth: isClosed && endsSmoothly });
      if (points.length === 6) {
        const [first, second] = [points.slice(0, 2), points.slice(2, 4)];
        const flat = flattenSegment(x, y, segment, tolerance);
        extend(vertices, pointNearEnd(x, y, [first, second]));
        for (let i = 0; i < flat.length - 2; i += 2)
          extend(vertices, { x: flat[i], y: flat[i + 1], isSmooth: true });
        extend(vertices, pointNearEnd(endX, endY, [second, first]));
      }
      extend(vertices, { x: endX, y: endY, isSmooth: isSmoothJoin });
    }
    [x, y] = [endX, endY];
  }
  if (isClosed && pieces.length === 1) {
    const [vertices] = pieces;
    if (vertices.length > 1) return [{ vertices: vertices.slice(0, -1) }];
    return vertices.length ? [{ vertices, caps: ['Round', 'Round'] }] : [];
  }
  if (isClosed) for (const vertex of pieces.shift() ?? []) extend(pieces[pieces.length - 1], vertex);
  const runs = pieces.map((vertices, i): Run => {
    const isFirst = !isClosed && i === 0;
    const isLast = !isClosed && i === pieces.length - 1;
    return {
      vertices,
      caps: [isFirst ? pen.startLineCap : pen.dashCap, isLast ? pen.endLineCap : pen.dashCap],
    };
  });
  return runs.filter(({ vertices }) => vertices.length > 0);
}

/** Beyond this many in one run, dashes are too fine to see and the line is drawn whole. */
const MAX_DASHES = 100_000;

/** Cuts a run into dashes. `pattern` has an even number of lengths, and starts with a dash. */
function dashRun(run: Run, pattern: readonly number[], offset: number, dashCap: Cap): Run[] {
  const path = run.caps ? run.vertices : [...run.vertices, run.vertices[0]];
  const lengths = path.slice(1).map(({ x, y }, i) => Math.hypot(x - path[i].x, y - path[i].y));
  const [total, period] = [lengths, pattern].map((parts) => parts.reduce((sum, part) => sum + part, 0));
  if (!(total > 0 && (total / period) * pattern.length < 2 * MAX_DASHES && Number.isFinite(offset + period)))
    return [run];

  let step = 0;
  let left = pattern[0] - (((offset % period) + period) % period);
  while (left < 0) left += pattern[++step % pattern.length];
  const startsInDash = step % 2 === 0;
  const dashes: Run[] = [];
  let vertices = [path[0]];
  let startCap = run.caps?.[0] ?? dashCap;
  let heading: [number, number] = [1, 0];
  for (const [i, length] of lengths.entries()) {
    const [from, to] = [path[i], path[i + 1]];
    heading = [(to.x - from.x) / length, (to.y - from.y) / length];
    for (; left < length; left += pattern[++step % pattern.length]) {
      const cut = { x: from.x + heading[0] * left, y: from.y + heading[1] * left, isSmooth: false };
      extend(vertices, cut);
      if (step % 2 === 0) dashes.push({ vertices, caps: [startCap, dashCap], heading });
      [vertices, startCap] = [[cut], dashCap];
    }
    left -= length;
    extend(vertices, to);
  }
  if (step % 2 === 1) return dashes;
  if (!run.caps && startsInDash) {
    if (dashes.length === 0) return [run];
    for (const vertex of dashes.shift()?.vertices ?? []) extend(vertices, vertex);
  }
  return [...dashes, { vertices, caps: [startCap, run.caps?.[1] ?? dashCap], heading }];
}

/** The polylines that a pen strokes along a figure, after gaps and dashes are taken out. */
export function strokeRuns(figure: Figure, pen: Pen, tolerance: number): Run[] {
  const runs = unbrokenRuns(figure, pen, tolerance);
  const { dashStyle, thickness, dashCap } = pen;
  if (!dashStyle?.dashes.count) return runs;
  const once = Array.from(dashStyle.dashes, (length) => Math.abs(length * thickness));
  const pattern = once.length % 2 ? [...once, ...once] : once;
  return runs.flatMap((run) => dashRun(run, pattern, dashStyle.offset * Math.abs(thickness), dashCap));
}
