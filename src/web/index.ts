import { setFilePlatform } from '../helix/files/file-platform.js';
import { Viewport3DElement } from './element.js';
import type { ModelEvent } from './input/model-events.js';
import { load } from './load.js';

export { Viewport3DElement } from './element.js';
export type { ElementOptions } from './option-attributes.js';
export type { ModelEvent } from './input/model-events.js';
export { load, loadImage, type LoadOptions, loadOutlines, parse, type ParseOptions } from './load.js';
export { Presenter, type PresenterOptions } from './presenter.js';
export type { Renderable } from '../pipeline/renderable.js';

declare global {
  interface GlobalEventHandlersEventMap {
    modelclick: ModelEvent;
    modelhover: ModelEvent;
  }
  interface HTMLElementTagNameMap {
    'viewport-3d': Viewport3DElement;
  }
}

if (typeof document !== 'undefined') setFilePlatform({ load });
if (typeof customElements !== 'undefined' && !customElements.get('viewport-3d'))
  customElements.define('viewport-3d', Viewport3DElement);
