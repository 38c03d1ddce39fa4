import type { Limits } from '../diagnostics/index.js';
import { Color, type ColorLike } from '../math/index.js';
import type { ViewportHook } from '../render/frame/capture.js';
import type { Environment, Lighting } from '../render/frame/lighting.js';
import type { StudioOptions } from '../studio/studio.js';
import type { Overlays } from './options.js';
import type { Overrides, SceneState } from './scene-state.js';

/** How a picture is lit, beyond WPF's own rules. */
export interface LightingOptions {
  /** An equirectangular .hdr or .exr file. It lights metal-roughness materials, and replaces the studio's lights. */
  readonly environment?: string | URL | Environment;
  /** Multiplies the light; 1 by default. */
  readonly exposure?: number;
  /** Where WPF's light formulas are evaluated: at each vertex, as WPF does and by default, or at each pixel. */
  readonly shading?: 'wpf' | 'pixel';
  /** Directional, spot and point lights cast soft shadows. */
  readonly castShadows?: boolean;
}

/** The options that pictures and films share. */
export interface DrawOptions extends LightingOptions, Overrides, StudioOptions {
  /**
   * The window's client area: "800x600" or [800, 600] in units of 1/96 inch, or "6x4in", "15x10cm", "150x100mm" or
   * "1800x1200px". The default is the root's Width and Height, else 800x600.
   */
  readonly size?: string | readonly [number, number];
  /** One side of `size`. */
  readonly width?: number;
  readonly height?: number;
  /** Seconds since the scene loaded. The default is the scene's current time. */
  readonly time?: number;
  /** White by default; "transparent" keeps alpha. */
  readonly background?: ColorLike;
  /** Device pixels for each unit of layout. The default is `dpi` / 96, else 1. */
  readonly scale?: number;
  /** Pixels for each printed inch. It is written into PNG, JPEG and WebP files. */
  readonly dpi?: number;
  /** Turns multisampling off. */
  readonly aliased?: boolean;
  /** The default is 'cpu'. In Node, 'gpu' needs the package webgpu. */
  readonly backend?: 'cpu' | 'gpu';
  /** The default is the number of cores available. The picture does not depend on it. */
  readonly threads?: number;
  /** 'wpf' blends surfaces in the scene's order, and 'correct' from far to near. Model files default to 'correct'. */
  readonly transparency?: 'wpf' | 'correct';
  /** Any of normals, wireframe, backfaces, uv, lights, axes and depth, to draw over the scene. */
  readonly overlay?: Overlays;
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

/** The user's options, with those that only other parts of the package give. */
export interface RecordOptions extends DrawOptions, SceneState {
  /** Lets overlays and explanations see or replace each viewport's Frame. Viewports within brushes are left out. */
  readonly onViewport?: ViewportHook;
}

/** The lighting that the options ask for, or undefined if they ask for nothing beyond WPF's. */
export function lightingOf(options: LightingOptions): Lighting | undefined {
  const { exposure = 1, shading = 'wpf', castShadows = false } = options;
  const environment = isOpened(options.environment) ? options.environment : undefined;
  const isPlain = !environment && exposure === 1 && shading === 'wpf' && !castShadows;
  return isPlain ? undefined : { environment, exposure, shading, castShadows };
}

/** Each platform opens the file that the option `environment` names, before the scene is recorded. */
export function isOpened(environment: LightingOptions['environment']): environment is Environment {
  return typeof environment === 'object' && 'map' in environment;
}

export function hasOpaqueBackground({ background }: DrawOptions): boolean {
  return background === undefined || Color.from(background).a === 255;
}

/** Two numbers, from an array or from text such as "800x600" or "2/4". */
export function pairFrom(value: unknown): [number, number] {
  const parts: unknown = typeof value === 'string' ? value.split(/[x×/]/i).map(Number) : value;
  return Array.isArray(parts) && parts.length === 2 ? (parts as [number, number]) : [NaN, NaN];
}
