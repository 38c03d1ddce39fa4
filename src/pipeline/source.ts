// Finds the element that fills the picture: the source's own root, or a studio around its 3D content.
import { InputError, quote } from '../diagnostics/input-error.js';
import { type Changeable, snapshotVersion } from '../properties/changeable.js';
import { Geometry3D, Model3D, Visual3D } from '../scene/index.js';
import { firstViewport } from '../studio/content.js';
import { Studio, type StudioOptions } from '../studio/studio.js';
import { UIElement } from '../ui/core/ui-element.js';
import { Scene } from '../xaml/scene.js';
import type { DrawOptions } from './draw-options.js';
import { limitsFrom, STUDIO_OPTIONS } from './options.js';
import { contentOf, defaultTransparencyOf, type Renderable } from './renderable.js';
import { withSceneState } from './scene-state.js';
import { DEFAULT_SIZE, requestedSize } from './window.js';

export interface ResolvedSource {
  /** The element to lay out and record. */
  readonly root: UIElement;
  /** The object whose clock, names and data the picture follows. It is `root`, unless `root` is a studio. */
  readonly content: Changeable;
  readonly defaultTransparency: 'wpf' | 'correct';
}

type FitOptions = DrawOptions & { readonly turntable?: boolean; readonly duration?: number };

const STUDIO_OPTION_NAMES = Object.keys(STUDIO_OPTIONS) as (keyof StudioOptions)[];

/** A window stays as it is, unless a studio option such as `view` asks for another view of its 3D content. */
export function usesStudio(source: Renderable, options: StudioOptions): boolean {
  const content = contentOf(source);
  if (!(content instanceof UIElement)) return true;
  const given = STUDIO_OPTION_NAMES.filter((name) => options[name] !== undefined);
  // A figure takes another view by itself, and keeps its axes and legend.
  const isOnlyView = given.every((name) => name === 'view' || name === 'orthographic');
  return given.length > 0 && !(isOnlyView && firstViewport(content)?.cameraForView);
}

/** Finds the element to lay out, and fits a studio if the source needs one. */
export function resolveSource(source: Renderable, options: FitOptions): ResolvedSource {
  if (![Scene, UIElement, Visual3D, Model3D, Geometry3D].some((type) => source instanceof type)) {
    throw new InputError(`cannot render ${quote(source)}`, {
      wayOut:
        'Give a Viewport3D or another element, a visual, model or mesh, or what `await load(file)` returns.',
    });
  }
  const content = contentOf(source);
  const defaultTransparency = defaultTransparencyOf(source);
  if (content instanceof UIElement && !usesStudio(source, options))
    return { root: content, content, defaultTransparency };
  const up = options.up ?? (source instanceof Scene ? source.model?.up : undefined);
  const root = withSceneState(content, options, () => studioFor(content, { ...options, up }));
  return { root, content, defaultTransparency };
}

/** Fitting a studio reads every vertex, so the last studio is reused while its content and options are the same. */
const studioCache = new WeakMap<Changeable, { studio: Studio; key: string; madeAt: number }>();

function studioFor(content: Changeable, options: FitOptions): Studio {
  const { width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height } = requestedSize(options);
  const limits = limitsFrom(options.limits);
  const studioOptions = STUDIO_OPTION_NAMES.map((name) => options[name]);
  const key = JSON.stringify([
    width,
    height,
    limits,
    options.turntable,
    String(options.duration),
    studioOptions,
  ]);
  const cached = studioCache.get(content);
  if (cached?.key === key && content.version <= cached.madeAt) return cached.studio;
  const studio = new Studio(content, { ...options, width }, width / height, limits);
  studioCache.set(content, { studio, key, madeAt: snapshotVersion() });
  return studio;
}
