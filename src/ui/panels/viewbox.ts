import { Matrix, type Size } from '../../math/index.js';
import { declareClass } from '../../properties/index.js';
import { Decorator } from '../core/decorator.js';
import { ANY_SIZE, rectOf } from '../core/layout-values.js';
import { scaleToFit, stretchedSize, stretchProperties } from './stretching.js';

/** Lays its child out at the child's desired size, and then scales the child to fit. */
export class Viewbox extends declareClass('Viewbox', Decorator, stretchProperties(), { affects: 'layout' }) {
  private scale = Matrix.identity;

  override get childrenMatrix(): Matrix {
    return this.scale;
  }

  protected override measureOverride(available: Size): Size {
    return stretchedSize(this, super.measureOverride(ANY_SIZE), available);
  }

  protected override arrangeOverride(size: Size): Size {
    if (!this.child) return size;
    const content = this.child.desiredSize;
    this.scale = Matrix.identity.scale(...scaleToFit(this, content, size));
    this.child.arrange(rectOf(content));
    return stretchedSize(this, content, size);
  }
}
