import { type Point, Rect, Size } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { Binding } from '../../properties/binding/binding.js';
import { setBinding } from '../../properties/binding/operations.js';
import { batch } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import { attached, boolean, declareClass, double, enumeration, property } from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { visibility } from '../../scene/ui-elements-3d.js';
import { Border } from '../core/border.js';
import { ContentControl } from '../core/content-control.js';
import { ColumnDefinition, RowDefinition } from '../core/grid-definitions.js';
import { Grid } from '../core/grid.js';
import { largerSides, NO_SIZE, rectOf, smallerSides } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import { ContentPresenter } from './content-presenter.js';
import { applyTheme, greyed, watchEffect, bindValues, part, type Values } from './look.js';
import { ScrollBar } from './scroll-bar.js';

const barVisibility = enumeration('ScrollBarVisibility', ['Disabled', 'Auto', 'Hidden', 'Visible']);
const setting = (name: string, initial: 'Disabled' | 'Visible') =>
  attached('ScrollViewer', name, property(barVisibility, initial, { affects: 'layout' }));

/** Attached properties that any control can set for the ScrollViewer in its look. */
export const scrollSettings = {
  horizontalScrollBarVisibility: setting('horizontalScrollBarVisibility', 'Disabled'),
  verticalScrollBarVisibility: setting('verticalScrollBarVisibility', 'Visible'),
};

const measured = () => property(double, 0, { affects: 'nothing', readOnly: true });
/** Content that overflows by less than this is a rounding error, and needs no scroll bar. */
const TOLERANCE = 1e-6;

/** Shows part of something larger, with scroll bars. */
export class ScrollViewer extends declareClass(
  'ScrollViewer',
  ContentControl,
  {
    ...scrollSettings,
    /** This property has no effect: scrolling is always by units, not by items. */
    canContentScroll: attached('ScrollViewer', 'canContentScroll', property(boolean, false)),
    /** Set the offsets to scroll. */
    horizontalOffset: property(double, 0, { affects: 'layout', readOnly: true }),
    verticalOffset: property(double, 0, { affects: 'layout', readOnly: true }),
    // Layout sets the properties below.
    extentWidth: measured(),
    extentHeight: measured(),
    viewportWidth: measured(),
    viewportHeight: measured(),
    scrollableWidth: measured(),
    scrollableHeight: measured(),
    computedHorizontalScrollBarVisibility: property(visibility, 'Collapsed', {
      affects: 'nothing',
      readOnly: true,
    }),
    computedVerticalScrollBarVisibility: property(visibility, 'Collapsed', {
      affects: 'nothing',
      readOnly: true,
    }),
  },
  { attached: scrollSettings },
) {
  /** @internal Where the finger that may be swiping the content last was. */
  swipePoint: { readonly x: number; readonly y: number } | undefined = undefined;
  protected readonly theme = applyTheme(this, () => ({}), greyed);
  /** A ScrollViewer that is part of a control's look takes that control's scroll settings. */
  protected readonly settingsWatcher = watchEffect(this, (_, watcher) => {
    watcher.context(this);
    const control = templatedParentOf(this);
    if (!control) return;
    for (const own of Object.values(scrollSettings))
      this.cell(own).set(ValueLayer.defaultStyle, watcher.value(control, own));
  });
  protected readonly metrics = bindValues(this, ValueLayer.defaultStyle, (tracked) => {
    const state = tracked(this);
    const beyond = (extent: number, viewport: number) =>
      extent - viewport > TOLERANCE ? extent - viewport : 0;
    const shown = (wanted: string, hidden: number) =>
      wanted === 'Visible' || (wanted === 'Auto' && hidden > 0) ? 'Visible' : 'Collapsed';
    const scrollableWidth = beyond(state.extentWidth, state.viewportWidth);
    const scrollableHeight = beyond(state.extentHeight, state.viewportHeight);
    return {
      scrollableWidth,
      scrollableHeight,
      computedHorizontalScrollBarVisibility: shown(state.horizontalScrollBarVisibility, scrollableWidth),
      computedVerticalScrollBarVisibility: shown(state.verticalScrollBarVisibility, scrollableHeight),
    };
  });

  /** As in WPF, a ScrollViewer receives the mouse wheel even where nothing is drawn. */
  override containsPoint(point: Point): boolean {
    return rectOf(this.renderSize).contains(point);
  }

  protected override createDefaultLook(): UIElement {
    const corner = part(this, new Border({ background: '#F0F0F0' }), () => ({ row: 1, column: 1 }));
    const content = part(this, new ScrollContentPresenter(), (state) => ({ margin: state.padding }));
    const verticalBar = this.createBar('verticalOffset', (state) => ({
      column: 1,
      maximum: state.scrollableHeight,
      viewportSize: state.viewportHeight,
      visibility: state.computedVerticalScrollBarVisibility,
      isEnabled: state.scrollableHeight > 0 ? undefined : false,
    }));
    const horizontalBar = this.createBar('horizontalOffset', (state) => ({
      row: 1,
      orientation: 'Horizontal',
      maximum: state.scrollableWidth,
      viewportSize: state.viewportWidth,
      visibility: state.computedHorizontalScrollBarVisibility,
      isEnabled: state.scrollableWidth > 0 ? undefined : false,
    }));
    const grid = new Grid({
      columnDefinitions: [new ColumnDefinition('*'), new ColumnDefinition('Auto')],
      rowDefinitions: [new RowDefinition('*'), new RowDefinition('Auto')],
      children: [corner, content, verticalBar, horizontalBar],
    });
    return part(this, grid, (state) => ({ background: state.background }));
  }

  private createBar(path: string, compute: (state: this) => Values): ScrollBar {
    const bar = part(this, new ScrollBar({ smallChange: 16 }), compute);
    setBinding(bar, 'value', new Binding({ source: this, path }));
    return bar;
  }
}

/** The window through which a ScrollViewer shows its content. */
export class ScrollContentPresenter extends declareClass('ScrollContentPresenter', ContentPresenter, {}) {
  private extent = NO_SIZE;

  protected override measureOverride(available: Size): Size {
    const { viewer } = this;
    const room = (setting: string | undefined, length: number) =>
      setting && setting !== 'Disabled' ? Infinity : length;
    this.extent = super.measureOverride(
      new Size(
        room(viewer?.horizontalScrollBarVisibility, available.width),
        room(viewer?.verticalScrollBarVisibility, available.height),
      ),
    );
    return smallerSides(this.extent, available);
  }

  protected override arrangeOverride(size: Size): Size {
    const { viewer, extent } = this;
    const { width, height } = largerSides(extent, size);
    const x = clamp(viewer?.horizontalOffset || 0, 0, width - size.width);
    const y = clamp(viewer?.verticalOffset || 0, 0, height - size.height);
    for (const child of this.visualChildren) child.arrange(new Rect(-x, -y, width, height));
    const sizes = {
      extentWidth: extent.width,
      extentHeight: extent.height,
      viewportWidth: size.width,
      viewportHeight: size.height,
    };
    batch(() => {
      for (const [name, length] of Object.entries(sizes))
        viewer?.cell(viewer.propertyNamed(name)).set(ValueLayer.defaultStyle, length);
    });
    return size;
  }

  protected override arrangeCore(slot: Rect): void {
    super.arrangeCore(slot);
    this.layoutClips = [...this.layoutClips, { rect: rectOf(this.renderSize) }];
  }

  private get viewer(): ScrollViewer | undefined {
    const control = templatedParentOf(this);
    return control instanceof ScrollViewer ? control : undefined;
  }
}
