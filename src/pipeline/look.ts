// A scene as the options would have it shown.
import { defaultLimits, InputError, type Limits } from '../diagnostics/index.js';
import { withinStack } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/input-error.js';
import { Color, type ColorLike } from '../math/index.js';
import { type Changeable, checkpoint } from '../properties/changeable.js';
import { clockOf } from '../properties/scene-clock.js';
import { readWaitingImages } from '../properties/waiting-images.js';
import { Geometry3D, Model3D, Visual3D } from '../scene/index.js';
import { UIElement } from '../ui/core/ui-element.js';
import { DEFAULT_SIZE, type PictureOptions } from '../paint/painter/picture.js';
import { Scene } from '../xaml/scene.js';
import { limitsFrom, type Overlays, pairFrom, STUDIO_OPTIONS } from './options.js';
import { type Overrides, withOverrides } from './overrides.js';
import { Studio, type StudioOptions } from '../studio/studio.js';
import { defaultTransparency } from './transparency.js';

/** What pictures and films have in common. */
export interface DrawOptions extends Overrides, StudioOptions {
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
  /** The default is 'cpu'. In Node, 'gpu' needs the package webgpu. */
  readonly backend?: 'cpu' | 'gpu';
  /** The default is the cores available. The picture does not depend on it. */
  readonly threads?: number;
  readonly transparency?: 'wpf' | 'correct';
  /** For pictures and films: any of normals, wireframe, backfaces, uv, lights, axes and depth. */
  readonly overlay?: Overlays;
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

/** A loaded file; an element such as a Viewport3D; or a visual, model or mesh, to be shown in a studio. */
export type Renderable = Scene | UIElement | Visual3D | Model3D | Geometry3D;

/** The element that makes the picture: the source's own root, or a studio fitted to the source as the options have it. */
export function rootOf(source: unknown, options: DrawOptions): UIElement {
  const subject = source instanceof Scene ? source.root : source;
  const wantsStudio = Object.keys(STUDIO_OPTIONS).some(
    (name) => options[name as keyof StudioOptions] !== undefined,
  );
  if (subject instanceof UIElement && !wantsStudio) return subject;
  if (!(
    source instanceof Scene ||
    [UIElement, Visual3D, Model3D, Geometry3D].some((type) => source instanceof type)
  )) {
    throw new InputError(`cannot render ${quote(source)}`, {
      wayOut:
        'Give a Viewport3D or another element, a visual, model or mesh, or what `await load(file)` returns.',
    });
  }
  const up = options.up ?? (source instanceof Scene ? source.model?.up : undefined);
  return lookAt(subject as Changeable, options, () => studioFor(subject as Changeable, { ...options, up }));
}

const lastStudios = new WeakMap<Changeable, { studio: Studio; settings: string; madeAt: number }>();

function studioFor(subject: Changeable, options: DrawOptions & { turntable?: boolean }): Studio {
  const {
    width = DEFAULT_SIZE.width,
    height = DEFAULT_SIZE.height,
    limits = defaultLimits,
  } = pictureOptions(options);
  const settings = JSON.stringify([
    width / height,
    limits,
    options.turntable,
    Object.keys(STUDIO_OPTIONS).map((name) => options[name as keyof StudioOptions]),
  ]);
  const last = lastStudios.get(subject);
  if (last?.settings === settings && subject.changedAt <= last.madeAt) return last.studio;
  const studio = new Studio(subject, options, width / height, limits);
  lastStudios.set(subject, { studio, settings, madeAt: checkpoint() });
  return studio;
}

/** The object whose clock, names and data a picture follows. */
export function subjectOf(root: Changeable): Changeable {
  return root instanceof Studio ? root.subject : root;
}

/** Calls `look` with the scene as the options have it, and puts it back. */
export function lookAt<Result>(root: Changeable, options: DrawOptions, look: () => Result): Result {
  const subject = subjectOf(root);
  const clock = clockOf(subject);
  return withinStack(subject.location, () =>
    withOverrides(subject, options, () => clock.at(options.time ?? clock.time, look)),
  );
}

/** Like `lookAt`. If the scene turns out to name images that have not been read, it reads them and looks again. */
export async function lookWithImages<Result>(
  root: Changeable,
  options: DrawOptions,
  look: () => Result,
): Promise<Result> {
  for (;;) {
    const { result, readings } = lookAt(root, options, () => {
      // Only layout expands templates, and so shows all the names.
      const first = look();
      const all = readWaitingImages(subjectOf(root));
      const unfinished = all.filter((reading) => reading !== undefined);
      return { result: all.length > 0 && unfinished.length === 0 ? look() : first, readings: unfinished };
    });
    if (readings.length === 0) return result;
    await Promise.all(readings);
  }
}

export function withDefaults<Options extends DrawOptions>(source: Renderable, options: Options): Options {
  return { ...options, transparency: options.transparency ?? defaultTransparency(source) };
}

export function pictureOptions(options: DrawOptions): PictureOptions {
  const size = options.size === undefined ? undefined : pairFrom(options.size);
  const { width = size?.[0], height = size?.[1], scale, background, aliased, transparency } = options;
  return { width, height, scale, background, aliased, transparency, limits: limitsFrom(options.limits) };
}

export function isOpaque({ background }: DrawOptions): boolean {
  return background === undefined || Color.from(background).a === 255;
}
