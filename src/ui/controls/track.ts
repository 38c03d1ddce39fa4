import type { Point, Size } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { ValueLayer } from '../../properties/cell.js';
import { boolean, declareClass, double, instanceOf, nullable, property } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import { Control } from '../core/control.js';
import { FrameworkElement } from '../core/framework-element.js';
import { NO_SIZE, orientation } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import { Axis } from '../panels/axis.js';
import { RepeatButton } from './buttons.js';
import { applyTheme, borderPart, watchEffect, bindValues, ownLook } from './look.js';
import { RangeBase, fractionOf } from './range-base.js';

const MIN_THUMB_LENGTH = 8;

/** The part of a slider or scroll bar that is dragged. */
export class Thumb extends declareClass(
  'Thumb',
  Control,
  { isDragging: property(boolean, false, { readOnly: true }) },
  { affects: 'nothing' },
) {
  /** @internal Where the current drag began, in the thumb's own coordinates. */
  dragOrigin: Point | undefined = undefined;
  protected readonly theme = applyTheme(this, () => ({ background: '#F0F0F0' }));

  protected override createDefaultLook(): UIElement {
    return borderPart(this, null, () => ({ borderBrush: '#696969', borderThickness: '0,0,1,1' }));
  }
}

/** Makes the named properties of a part follow those of its slider or scroll bar, unless they are set on the part. */
export function followRangeControl(element: FrameworkElement, names: readonly string[]): Watcher {
  let isFollowing = false;
  return watchEffect(element, (_, watcher) => {
    watcher.context(element);
    const control = templatedParentOf(element);
    if (isFollowing || !(control instanceof RangeBase)) return;
    isFollowing = true;
    bindValues(element, ValueLayer.defaultStyle, (tracked) =>
      Object.fromEntries(names.map((name) => [name, Reflect.get(tracked(control), name)])),
    );
  });
}

const optionalButton = nullable(instanceOf(RepeatButton));

/** Places a thumb by its value, with a button on either side. */
export class Track extends declareClass(
  'Track',
  FrameworkElement,
  {
    minimum: property(double, 0),
    maximum: property(double, 1),
    value: property(double, 0, { twoWay: true }),
    /** How much of the range is in view, which sets the thumb's length. With NaN, the thumb keeps its desired size. */
    viewportSize: property(double, NaN),
    orientation: property(orientation, 'Horizontal'),
    isDirectionReversed: property(boolean, false),
    decreaseRepeatButton: property(optionalButton, null),
    thumb: property(nullable(instanceOf(Thumb)), null),
    increaseRepeatButton: property(optionalButton, null),
  },
  { affects: 'layout' },
) {
  /** The change in value for each unit that the thumb is dragged right or down. Set by layout. */
  valuePerUnit = 0;
  /** @internal The difference between the value and the value under the pointer when the current drag began. */
  dragOffset = 0;
  private hasRoom = true;
  protected readonly follower = followRangeControl(this, [
    'minimum',
    'maximum',
    'value',
    'viewportSize',
    'orientation',
    'isDirectionReversed',
  ]);

  override get visualChildren(): readonly UIElement[] {
    const pieces = [this.decreaseRepeatButton, this.increaseRepeatButton, this.thumb];
    return this.hasRoom ? pieces.filter((piece) => piece !== null) : [];
  }

  protected override measureOverride(available: Size): Size {
    this.thumb?.measure(available);
    const size = this.thumb?.desiredSize ?? NO_SIZE;
    const axis = Axis[this.orientation];
    return Number.isNaN(this.viewportSize) ? size : axis.size(0, axis.across(size));
  }

  protected override arrangeOverride(size: Size): Size {
    const axis = Axis[this.orientation];
    const [length, across] = [axis.along(size), axis.across(size)];
    const range = Math.max(0, this.maximum - this.minimum);
    const inView = Math.max(0, this.viewportSize);
    const isSlider = Number.isNaN(inView);
    const thumb = isSlider
      ? Math.min(axis.along(this.thumb?.desiredSize ?? NO_SIZE), length)
      : Math.max(MIN_THUMB_LENGTH, length * clamp(inView / (range + inView) || 0, 0, 1));
    this.hasRoom = isSlider || (range > 0 && thumb <= length);
    if (!this.hasRoom) return size;

    // Values grow to the right, and upwards.
    const growsForwards = (this.orientation === 'Horizontal') !== this.isDirectionReversed;
    const travel = length - thumb;
    const start = travel * (growsForwards ? fractionOf(this) : 1 - fractionOf(this));
    const buttons = [this.decreaseRepeatButton, this.increaseRepeatButton];
    const [before, after] = growsForwards ? buttons : buttons.reverse();
    before?.arrange(axis.rect(0, 0, start, across));
    this.thumb?.arrange(axis.rect(start, 0, thumb, across));
    after?.arrange(axis.rect(start + thumb, 0, travel - start, across));
    this.valuePerUnit = travel > 0 ? (growsForwards ? range : -range) / travel : 0;
    return size;
  }
}

/** A track with `thumb` between two invisible buttons. */
export function plainTrack(thumb: Thumb): Track {
  const invisibleButton = () =>
    new RepeatButton(
      ownLook((button: RepeatButton) =>
        borderPart(button, null, () => ({ background: 'Transparent', borderThickness: 0 })),
      ),
    );
  return new Track({
    name: 'PART_Track',
    decreaseRepeatButton: invisibleButton(),
    thumb,
    increaseRepeatButton: invisibleButton(),
  });
}

/** The bar between two rows or columns of a Grid. */
export class GridSplitter extends declareClass('GridSplitter', Thumb, {}) {
  protected readonly alignment = bindValues(this, ValueLayer.defaultStyle, () => ({
    horizontalAlignment: 'Right',
  }));

  protected override createDefaultLook(): UIElement {
    return borderPart(this, null);
  }
}
