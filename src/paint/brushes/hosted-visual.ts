import type { Point, Rect } from '../../math/index.js';
import { type Affects, Changeable } from '../../properties/changeable.js';
import { DependencyObject, nullable, type ValueType } from '../../properties/index.js';
import { notA } from '../../properties/value-types.js';

/**
 * What a VisualBrush or a 3D surface needs of the 2D element that it shows. Coordinates are those of the element's
 * parent.
 */
export interface HostedVisual extends DependencyObject {
  /** The box around all that the element draws. With `layOut`, an element with no parent is first given its desired size. */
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

/**
 * Watches the objects that an element inherits, such as a Foreground brush, so that a change repaints the
 * element's textures.
 */
class Inheritance extends Changeable {
  private values: Changeable[] = [];

  constructor(private readonly visual: HostedVisual) {
    super();
    this.follow();
    visual.onContextChange(() => {
      this.follow();
      visual.touch('layout');
    });
  }

  override touch(affects: Affects): void {
    this.visual.touch(affects);
  }

  held(): Iterable<Changeable> {
    return this.values;
  }

  clone(): Changeable {
    return new Inheritance(this.visual);
  }

  private follow(): void {
    for (const value of this.values.splice(0)) this.release(value, 'shows');
    for (let node = this.visual.parent; node; node = node.parent) {
      for (const property of node.setProperties()) {
        const value = property.inherits && property.link !== 'none' && node.getValue(property);
        if (value instanceof Changeable) this.values.push(value);
      }
    }
    for (const value of this.values) this.hold(value, 'shows');
  }
}

const inheritances = new WeakMap<HostedVisual, Inheritance>();

/** An element's bounds, for a brush that is about to paint it. From now on, inherited changes reach the brush too. */
export function boundsOfHosted(visual: HostedVisual, layOut: boolean): Rect {
  if (!inheritances.has(visual)) inheritances.set(visual, new Inheritance(visual));
  return visual.hostedBounds(layOut);
}

/** The type of a property that holds a 2D element or nothing. */
export const optionalVisual = nullable(hostedVisual);
