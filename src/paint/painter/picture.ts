import { defaultLimits, type Limits } from '../../diagnostics/index.js';
import { Color, type ColorLike, Matrix, Rect, Size } from '../../math/index.js';
import { checkpoint } from '../../properties/changeable.js';
import { premultiplied } from '../../render/frame/brush-paint.js';
import type { ViewportHook } from '../../render/frame/capture.js';
import type { Frame } from '../../render/frame/frame.js';
import { hasChangedIn2D } from '../../ui/core/changes.js';
import { FrameworkElement } from '../../ui/core/framework-element.js';
import type { UIElement } from '../../ui/core/ui-element.js';
import type { Draw } from './drawing-context.js';
import { type Memory, record } from './recorder.js';
import type { Recording } from './recording.js';
import { checkViewportsTogether } from './tally.js';

export interface PictureOptions {
  /** In units of layout. The default is the root's own Width, or else 800. */
  readonly width?: number;
  /** The default is the root's own Height, or else 600. */
  readonly height?: number;
  /** Device pixels for each unit; 1 by default. */
  readonly scale?: number;
  /** White by default. */
  readonly background?: ColorLike;
  /** No multisampling. */
  readonly aliased?: boolean;
  readonly transparency?: Frame['transparency'];
  readonly limits?: Limits;
  /** For overlays and explanations. It does not see the viewports within brushes. */
  readonly onViewport?: ViewportHook;
}

export const DEFAULT_SIZE = new Size(800, 600);

/** Lays `root` out as the content of a window, and returns the size of that window's client area. */
export function layOutPicture(root: UIElement, options: PictureOptions = {}): Size {
  const ownSide = (side: 'width' | 'height') =>
    root instanceof FrameworkElement && root[side] > 0 ? root[side] : DEFAULT_SIZE[side];
  const { width = ownSide('width'), height = ownSide('height'), scale } = options;
  const size = new Size(width, height);
  root.layOut(size, scale);
  return size;
}

const memories = new WeakMap<
  UIElement,
  { readonly key: string; readonly at: number; readonly memory: Memory }
>();

/** While only 3D changes, as in most films, the 2D parts are recorded and painted once. */
function memoryFor(root: UIElement, key: string): Memory {
  const last = memories.get(root);
  const memory = last?.key === key && !hasChangedIn2D(root, last.at) ? last.memory : (new Map() as Memory);
  memories.set(root, { key, at: checkpoint(), memory });
  return memory;
}

/** Lays `root` out and records it as it is now. */
export function recordPicture(root: UIElement, options: PictureOptions = {}): Recording {
  const { scale = 1, background = 'White', aliased = false } = options;
  const { transparency = 'wpf', limits = defaultLimits, onViewport } = options;
  const size = layOutPicture(root, options);
  if (!memories.has(root)) checkViewportsTogether(root, limits);
  const [width, height] = size.toArray().map((side) => Math.max(1, Math.round(side * scale)));
  const recordOptions = { width, height, scale, aliased, transparency, limits, onViewport };
  const draw: Draw = (context) => {
    context.fillRectangle(premultiplied(Color.from(background)), new Rect(0, 0, width, height));
    context.group({ transform: new Matrix(scale, 0, 0, scale) }, () => root.record(context));
  };
  return record(recordOptions, draw, memoryFor(root, JSON.stringify([recordOptions, size])));
}
