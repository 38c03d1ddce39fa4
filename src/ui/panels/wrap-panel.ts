import { Size } from '../../math/index.js';
import { declareClass, property } from '../../properties/index.js';
import { isLess, lengthOrAuto, orientation } from '../core/layout-values.js';
import { Panel } from '../core/panel.js';
import type { UIElement } from '../core/ui-element.js';
import { Axis } from './axis.js';

interface Line {
  readonly children: UIElement[];
  along: number;
  across: number;
}

/** Lays its children out in lines, and starts a new line where the next child would not fit. */
export class WrapPanel extends declareClass(
  'WrapPanel',
  Panel,
  {
    orientation: property(orientation, 'Horizontal'),
    itemWidth: property(lengthOrAuto, NaN),
    itemHeight: property(lengthOrAuto, NaN),
  },
  { affects: 'layout' },
) {
  protected override measureOverride(available: Size): Size {
    for (const child of this.layoutChildren) child.measure(this.itemSize(available));
    let [along, across] = [0, 0];
    for (const line of this.linesWithin(available)) {
      along = Math.max(along, line.along);
      across += line.across;
    }
    return Axis[this.orientation].size(along, across);
  }

  protected override arrangeOverride(size: Size): Size {
    const axis = Axis[this.orientation];
    let side = 0;
    for (const { children, across } of this.linesWithin(size)) {
      let start = 0;
      for (const child of children) {
        const length = axis.along(this.itemSize(child.desiredSize));
        child.arrange(axis.rect(start, side, length, across));
        start += length;
      }
      side += across;
    }
    return size;
  }

  private itemSize({ width, height }: Size): Size {
    const { itemWidth, itemHeight } = this;
    return new Size(
      Number.isNaN(itemWidth) ? width : itemWidth,
      Number.isNaN(itemHeight) ? height : itemHeight,
    );
  }

  private linesWithin(room: Size): Line[] {
    const axis = Axis[this.orientation];
    const lines: Line[] = [];
    for (const child of this.layoutChildren) {
      const size = this.itemSize(child.desiredSize);
      let line = lines.at(-1);
      if (!line || isLess(axis.along(room), line.along + axis.along(size)))
        lines.push((line = { children: [], along: 0, across: 0 }));
      line.children.push(child);
      line.along += axis.along(size);
      line.across = Math.max(line.across, axis.across(size));
    }
    return lines;
  }
}
