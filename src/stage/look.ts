// A scene as the options would have it shown.
import { InputError, type Limits } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';
import { Color, type ColorLike } from '../math/index.js';
import { clockOf } from '../properties/scene-clock.js';
import { UIElement } from '../ui/core/ui-element.js';
import type { PictureOptions } from '../ui/painter/picture.js';
import { Scene } from '../xaml/scene.js';
import { limitsFrom, pairFrom } from './options.js';
import { type Overrides, withOverrides } from './overrides.js';

/** What pictures and films have in common. */
export interface DrawOptions extends Overrides {
  /** "800x600" or [800, 600]: the window's client area. The default is the root's Width and Height, else 800x600. */
  readonly size?: string | readonly [number, number];
  /** One side of `size`. */
  readonly width?: number;
  readonly height?: number;
  /** Seconds since the scene loaded. The default is the time that it shows now. */
  readonly time?: number;
  /** White by default; "transparent" keeps alpha. */
  readonly background?: ColorLike;
  /** Device pixels for each unit; 1 by default. */
  readonly scale?: number;
  /** No multisampling. */
  readonly aliased?: boolean;
  readonly backend?: 'cpu';
  /** The default is the cores available. The picture does not depend on it. */
  readonly threads?: number;
  readonly transparency?: 'wpf' | 'correct';
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

/** A loaded file, or an element such as a Viewport3D. */
export type Renderable = Scene | UIElement;

export function rootOf(source: unknown): UIElement {
  const root = source instanceof Scene ? source.root : source;
  if (root instanceof UIElement) return root;
  throw new InputError(`cannot render ${quote(root)}`, {
    location: source instanceof Scene ? source.root.location : undefined,
    wayOut:
      source instanceof Scene
        ? 'Put it in a Viewport3D.'
        : 'Give a Viewport3D or another element, or what `await load(file)` returns.',
  });
}

/** Calls `look` with the scene as the options have it, and puts it back. */
export function lookAt<Result>(root: UIElement, options: DrawOptions, look: () => Result): Result {
  const clock = clockOf(root);
  return withOverrides(root, options, () => clock.at(options.time ?? clock.time, look));
}

export function pictureOptions(options: DrawOptions): PictureOptions {
  const size = options.size === undefined ? undefined : pairFrom(options.size);
  const { width = size?.[0], height = size?.[1], scale, background, aliased, transparency } = options;
  return { width, height, scale, background, aliased, transparency, limits: limitsFrom(options.limits) };
}

export function isOpaque({ background }: DrawOptions): boolean {
  return background === undefined || Color.from(background).a === 255;
}
