import type { Size } from '../../math/index.js';
import { declareClass, property } from '../../properties/index.js';
import { orientation } from '../core/layout-values.js';
import { Panel } from '../core/panel.js';
import { Axis } from './axis.js';

/** Lays its children out in one line, each at its desired length. */
export class StackPanel extends declareClass(
  'StackPanel',
  Panel,
  { orientation: property(orientation, 'Vertical') },
  { affects: 'layout' },
) {
  protected override measureOverride(available: Size): Size {
    const axis = Axis[this.orientation];
    let [along, across] = [0, 0];
    for (const child of this.layoutChildren) {
      child.measure(axis.size(Infinity, axis.across(available)));
      along += axis.along(child.desiredSize);
      across = Math.max(across, axis.across(child.desiredSize));
    }
    return axis.size(along, across);
  }

  protected override arrangeOverride(size: Size): Size {
    const axis = Axis[this.orientation];
    let start = 0;
    for (const child of this.layoutChildren) {
      const length = axis.along(child.desiredSize);
      child.arrange(axis.rect(start, 0, length, Math.max(axis.across(size), axis.across(child.desiredSize))));
      start += length;
    }
    return size;
  }
}

/** A StackPanel under another name. It does not virtualise: every child is laid out. */
export class VirtualizingStackPanel extends declareClass('VirtualizingStackPanel', StackPanel, {}) {}
