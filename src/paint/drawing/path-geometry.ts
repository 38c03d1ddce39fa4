import { Point } from '../../math/index.js';
import {
  boolean,
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  instanceOf,
  property,
} from '../../properties/index.js';
import { fillRule, Geometry } from './geometry.js';
import type { Figure, Outline, Segment } from './outline.js';
import {
  ArcSegment,
  BezierSegment,
  LineSegment,
  type PathSegment,
  PathSegmentCollection,
  QuadraticBezierSegment,
} from './path-segments.js';
import { parsePath, type PathCommand } from './path-syntax.js';

const affects = 'layout';

/** Connected lines and curves. */
export class PathFigure extends declareClass(
  'PathFigure',
  DependencyObject,
  {
    startPoint: property(Point, [0, 0]),
    segments: collectionProperty(PathSegmentCollection),
    isClosed: property(boolean, false),
    isFilled: property(boolean, true),
  },
  { content: 'segments', positional: ['startPoint', 'segments', 'isClosed'], affects },
) {}

export class PathFigureCollection extends collectionOf(
  'PathFigureCollection',
  instanceOf(PathFigure),
  affects,
) {
  /** Takes figures, or a path such as "M 0,0 L 10,0 5,8 Z". */
  static override from(input: Iterable<PathFigure> | string): PathFigureCollection {
    return super.from(typeof input === 'string' ? parseFigures(input) : input);
  }
}

function parseFigures(text: string): PathFigure[] {
  const figures: PathFigure[] = [];
  for (const command of parsePath(text).commands) {
    const figure = figures[figures.length - 1];
    if (command.kind === 'close') figure.isClosed = true;
    else if (command.kind === 'move') figures.push(new PathFigure(command.points[0]));
    else figure.segments.add(segmentFor(command));
  }
  return figures;
}

function segmentFor(command: Exclude<PathCommand, { kind: 'close' }>): PathSegment {
  const [first, second, third] = command.points;
  if (command.kind === 'cubic') return new BezierSegment(first, second, third);
  if (command.kind === 'quadratic') return new QuadraticBezierSegment(first, second);
  if (command.kind !== 'arc') return new LineSegment(first);
  const { radii, rotation, isLarge, isClockwise } = command;
  return new ArcSegment(
    first,
    radii.map(Math.abs),
    rotation,
    isLarge,
    isClockwise ? 'Clockwise' : 'Counterclockwise',
  );
}

function traceFigure(figure: PathFigure): Figure {
  const start = figure.startPoint.toArray();
  const segments: Segment[] = [];
  for (const segment of figure.segments) {
    const { isStroked, isSmoothJoin } = segment;
    for (const points of segment.piecesFrom(segments.at(-1)?.points.slice(-2) ?? start))
      segments.push({ points, isGap: !isStroked, isSmoothJoin });
  }
  return { start, segments, isClosed: figure.isClosed, isHollow: !figure.isFilled };
}

/** Figures whose points can be changed, bound and animated. */
export class PathGeometry extends declareClass(
  'PathGeometry',
  Geometry,
  { figures: collectionProperty(PathFigureCollection), fillRule: property(fillRule, 'EvenOdd') },
  { content: 'figures', positional: ['figures', 'fillRule', 'transform'], affects },
) {
  trace(): Outline {
    return { figures: this.figures.items.map(traceFigure), fillRule: this.fillRule };
  }
}
