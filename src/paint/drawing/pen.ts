import {
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  DoubleCollection,
  enumeration,
  instanceOf,
  nullable,
  property,
} from '../../properties/index.js';
import { optionalBrush } from '../brushes/brush.js';
import type { Outline } from './outline.js';
import { strokeOutline } from './stroke.js';

/** The shape of the end of a line or dash. */
export const penLineCap = enumeration('PenLineCap', ['Flat', 'Square', 'Round', 'Triangle']);
/** The shape of a corner between two lines. */
export const penLineJoin = enumeration('PenLineJoin', ['Miter', 'Bevel', 'Round']);

/** Lengths of dashes and gaps in turn, as multiples of the pen's thickness. */
export class DashStyle extends declareClass(
  'DashStyle',
  DependencyObject,
  { dashes: collectionProperty(DoubleCollection), offset: property(double, 0) },
  { positional: ['dashes', 'offset'] },
) {}

/** WPF's named patterns of dashes. */
export const DashStyles = {
  typeName: 'DashStyles',
  solid: new DashStyle().freeze(),
  dash: new DashStyle([2, 2], 1).freeze(),
  dot: new DashStyle([0, 2]).freeze(),
  dashDot: new DashStyle([2, 2, 0, 2], 1).freeze(),
  dashDotDot: new DashStyle([2, 2, 0, 2, 0, 2], 1).freeze(),
} as const;

/** How an outline is stroked. */
export class Pen extends declareClass(
  'Pen',
  DependencyObject,
  {
    brush: property(optionalBrush, null),
    thickness: property(double, 1),
    startLineCap: property(penLineCap, 'Flat'),
    endLineCap: property(penLineCap, 'Flat'),
    dashCap: property(penLineCap, 'Square'),
    lineJoin: property(penLineJoin, 'Miter'),
    /** A corner is cut off this many half thicknesses from its point on the outline. */
    miterLimit: property(double, 10),
    dashStyle: property(nullable(instanceOf(DashStyle)), DashStyles.solid),
  },
  { positional: ['brush', 'thickness'], affects: 'layout' },
) {
  /** @internal The area that the pen covers along an outline. As a method, it is downloaded only with a Pen. */
  stroke(outline: Outline, tolerance?: number): Outline {
    return strokeOutline(outline, this, tolerance);
  }
}

/** The type of a property that holds a pen or nothing. */
export const optionalPen = nullable(instanceOf(Pen));
