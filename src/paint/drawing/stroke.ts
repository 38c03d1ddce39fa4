import { arcPieces } from './curves.js';
import { type Figure, fineTolerance, type Outline, type Segment } from './outline.js';
import type { Pen } from './pen.js';
import { type Run, strokeRuns, type Vertex } from './stroke-runs.js';

/** The unit direction and the length of one line of a run. */
interface Heading {
  readonly x: number;
  readonly y: number;
  readonly length: number;
}

function headingOf(from: Vertex, to: Vertex): Heading {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length, length };
}

/** A curve's tangent where two of its chords meet. The shorter chord is closer to the tangent, so it has more weight. */
function tangentBetween(before: Heading, after: Heading): Heading {
  const x = before.x * after.length + after.x * before.length;
  const y = before.y * after.length + after.y * before.length;
  const length = Math.hypot(x, y);
  return length > 0 ? { x: x / length, y: y / length, length } : before;
}

/** Traces the edge of a stroke clockwise, which is along the left of the way the pen travels. */
class Edge {
  private readonly segments: Segment[] = [];
  private readonly radius: number;

  constructor(
    private readonly pen: Pen,
    private readonly tolerance: number,
  ) {
    this.radius = Math.abs(pen.thickness) / 2;
  }

  get figure(): Figure {
    return { start: this.segments[0].points, segments: this.segments.slice(1), isClosed: true };
  }

  join(at: Vertex, before: Heading, after: Heading): void {
    if (at.isSmooth && this.radius < this.tolerance) {
      this.lineTo(at, tangentBetween(before, after), 0, 1);
      return;
    }
    const cos = before.x * after.x + before.y * after.y;
    const sin = before.x * after.y - before.y * after.x;
    // In radii: from the vertex to where the two edges cross, and that point's distance along either edge.
    const miter = Math.sqrt(2 / Math.max(1 + cos, 0));
    const overshoot = sin / (1 + cos);
    const limit = Math.max(this.pen.miterLimit, 1);
    const style = at.isSmooth ? 'Round' : this.pen.lineJoin;
    const isInner = sin < 0;
    const isNegligible = this.radius * Math.max(miter - 1, 0) < this.tolerance && cos > 0.9;
    const edgesCross = isInner
      ? -overshoot * this.radius < Math.min(before.length, after.length) / 2
      : style === 'Miter' && miter <= limit;
    if (isNegligible || edgesCross) {
      this.lineTo(at, before, overshoot, 1);
      return;
    }

    this.lineTo(at, before, 0, 1);
    if (isInner) this.lineTo(at, before, 0, 0);
    else if (style === 'Round') {
      this.arcTo(at, after, 0, 1);
      return;
    } else if (style === 'Miter') {
      const reach = (limit - 1 / miter) / Math.sqrt((1 - cos) / 2);
      this.lineTo(at, before, reach, 1);
      this.lineTo(at, after, -reach, 1);
    }
    this.lineTo(at, after, 0, 1);
  }

  cap(at: Vertex, heading: Heading, style: Pen['dashCap']): void {
    this.lineTo(at, heading, 0, 1);
    if (style === 'Round') {
      this.arcTo(at, heading, 0, -1);
      return;
    }
    if (style === 'Triangle') this.lineTo(at, heading, 1, 0);
    if (style === 'Square') for (const left of [1, -1]) this.lineTo(at, heading, 1, left);
    this.lineTo(at, heading, 0, -1);
  }

  private pointBy(at: Vertex, { x, y }: Heading, ahead: number, left: number): number[] {
    return [at.x + this.radius * (ahead * x + left * y), at.y + this.radius * (ahead * y - left * x)];
  }

  private lineTo(at: Vertex, heading: Heading, ahead: number, left: number): void {
    this.segments.push({ points: this.pointBy(at, heading, ahead, left) });
  }

  private arcTo(at: Vertex, heading: Heading, ahead: number, left: number): void {
    const from = this.segments[this.segments.length - 1].points;
    const arc = { radii: [this.radius, this.radius], rotation: 0, isLarge: false, isClockwise: true };
    for (const points of arcPieces(from, this.pointBy(at, heading, ahead, left), arc))
      this.segments.push({ points });
  }
}

function widenRun({ vertices, caps, heading: [x, y] = [1, 0] }: Run, pen: Pen, tolerance: number): Figure[] {
  const sides = [vertices, vertices.toReversed()];
  if (!caps) {
    return sides.map((side) => {
      const edge = new Edge(pen, tolerance);
      const headings = side.map((vertex, i) => headingOf(vertex, side[(i + 1) % side.length]));
      for (const [i, vertex] of side.entries())
        edge.join(vertex, headings[(i || side.length) - 1], headings[i]);
      return edge.figure;
    });
  }
  const edge = new Edge(pen, tolerance);
  for (const [isReturn, side] of sides.entries()) {
    const headings = side.slice(1).map((vertex, i) => headingOf(side[i], vertex));
    for (let i = 1; i < headings.length; i++) edge.join(side[i], headings[i - 1], headings[i]);
    const sign = isReturn ? -1 : 1;
    edge.cap(
      side[side.length - 1],
      headings.at(-1) ?? { x: sign * x, y: sign * y, length: 0 },
      caps[1 - isReturn],
    );
  }
  return [edge.figure];
}

/**
 * The area that a pen covers along an outline, within `tolerance`. Each figure is flattened and dashed, and each
 * run is then offset by half the thickness on both sides, with joins and caps between. Canvas 2D's own stroking lacks WPF's
 * separate caps, triangular caps and cut-off miters, and gives neither bounds nor containment.
 */
export function strokeOutline(outline: Outline, pen: Pen, tolerance = fineTolerance(outline)): Outline {
  const figures = pen.thickness ? outline.figures : [];
  const runs = figures.flatMap((figure) => strokeRuns(figure, pen, tolerance));
  return { figures: runs.flatMap((run) => widenRun(run, pen, tolerance)), fillRule: 'Nonzero' };
}
