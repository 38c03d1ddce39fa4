import type { Point, Rect } from '../math/index.js';
import { DependencyObject, nullable, type ValueType } from '../properties/index.js';
import { notA } from '../properties/value-types.js';

/** A 2D element, as a brush or a 3D surface that shows it sees it. Its space is that of its parent. */
export interface HostedVisual extends DependencyObject {
  /** The box around all that it and its descendants draw. `layOut` first gives one with no parent its desired size. */
  hostedBounds(layOut: boolean): Rect;
  /** The elements under a point, topmost first. */
  hitTestHosted(point: Point): DependencyObject[];
}

const hostedVisual: ValueType<HostedVisual, HostedVisual> = {
  typeName: 'Visual',
  from(input: unknown) {
    if (input instanceof DependencyObject && 'hostedBounds' in input) return input as HostedVisual;
    throw notA('2D element', input, 'Give one such as a Grid, TextBlock or Viewport3D.');
  },
};

const followed = new WeakSet<HostedVisual>();

/** From the first call on, a change in what the element inherits counts as its own, and so repaints its textures. */
export function boundsOfHosted(visual: HostedVisual, layOut: boolean): Rect {
  if (!followed.has(visual)) visual.onContextChange(() => visual.touch('layout'));
  followed.add(visual);
  return visual.hostedBounds(layOut);
}

export const optionalVisual = nullable(hostedVisual);
