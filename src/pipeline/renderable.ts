// This file is apart from source.ts so that a page which shows a window does not download the studio.
import type { Changeable } from '../properties/changeable.js';
import type { Geometry3D, Model3D, Visual3D } from '../scene/index.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { Scene } from '../xaml/scene.js';

/** A loaded file; an element such as a Viewport3D; or a visual, model or mesh, which is shown in a studio. */
export type Renderable = Scene | UIElement | Visual3D | Model3D | Geometry3D;

/** The top of the source's tree of objects. */
export function contentOf(source: Renderable): Changeable {
  return source instanceof Scene ? source.root : source;
}

/** A model file does not sort its surfaces as a WPF author does, so it needs blending from far to near. */
export function defaultTransparencyOf(source: Renderable): 'wpf' | 'correct' {
  return source instanceof Scene && source.model ? 'correct' : 'wpf';
}
