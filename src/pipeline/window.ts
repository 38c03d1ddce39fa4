// Lays an element out as the content of a window, and records it into a display list.
import { defaultLimits } from '../diagnostics/limits.js';
import { Color, Matrix, Rect, Size } from '../math/index.js';
import { snapshotVersion } from '../properties/changeable.js';
import { premultiplied } from '../paint/pixels.js';
import { hasChangedIn2D } from '../ui/core/changes.js';
import { FrameworkElement } from '../ui/core/framework-element.js';
import { UIElement } from '../ui/core/ui-element.js';
import type { Draw } from '../paint/painter/drawing-context.js';
import { record, type StepCache } from '../paint/painter/recorder.js';
import type { DisplayList } from '../paint/painter/display-list.js';
import { checkViewportsTogether, FrameCapturer } from '../ui/core/frame-capturer.js';
import { type DrawOptions, lightingOf, pairFrom, type RecordOptions } from './draw-options.js';

export const DEFAULT_SIZE = new Size(800, 600);

/** The sides that the options give, in units of layout. */
export function requestedSize({ size, width, height }: DrawOptions): { width?: number; height?: number } {
  const sides = size === undefined ? undefined : pairFrom(size);
  return { width: width ?? sides?.[0], height: height ?? sides?.[1] };
}

/** Lays `root` out, and returns the size of the window's client area. */
export function layOutWindow(root: UIElement, options: DrawOptions = {}): Size {
  const ownSide = (side: 'width' | 'height') =>
    root instanceof FrameworkElement && root[side] > 0 ? root[side] : DEFAULT_SIZE[side];
  const { width = ownSide('width'), height = ownSide('height') } = requestedSize(options);
  const size = new Size(width, height);
  root.layOut(size, options.scale);
  return size;
}

/** Lays out a scene that is being loaded, so that the application's Loaded handlers see real sizes. */
export function layOutForLoading(root: object, size: DrawOptions['size']): void {
  if (root instanceof UIElement) layOutWindow(root, { size });
}

const stepCaches = new WeakMap<
  UIElement,
  { readonly key: string; readonly at: number; readonly cache: StepCache }
>();

/** While only 3D changes, as in most films, the 2D parts are recorded and painted once. */
function stepCacheFor(root: UIElement, key: string): StepCache {
  const last = stepCaches.get(root);
  const cache = last?.key === key && !hasChangedIn2D(root, last.at) ? last.cache : (new Map() as StepCache);
  stepCaches.set(root, { key, at: snapshotVersion(), cache });
  return cache;
}

/** Records `root`, which has been laid out at `size`, over the background. `loadedBytes` counts towards the limit on memory. */
export function recordWindow(
  root: UIElement,
  size: Size,
  options: RecordOptions,
  loadedBytes = 0,
): DisplayList {
  const { scale = 1, background = 'White', aliased = false, transparency = 'wpf', onViewport } = options;
  const limits = { ...defaultLimits, ...options.limits, loadedBytes };
  if (!stepCaches.has(root)) checkViewportsTogether(root, limits);
  const [width, height] = size.toArray().map((side) => Math.max(1, Math.round(side * scale)));
  const viewports = new FrameCapturer(transparency, lightingOf(options), limits, onViewport);
  const draw: Draw = (context) => {
    context.fillRectangle(premultiplied(Color.from(background)), new Rect(0, 0, width, height));
    context.group({ transform: new Matrix(scale, 0, 0, scale) }, () => root.record(context));
  };
  const key = JSON.stringify([size, scale, aliased, viewports.key, limits]);
  return record({ width, height, aliased, limits, viewports }, draw, stepCacheFor(root, key));
}
