import { Scene } from '../xaml/scene.js';

/** Model files have no order to keep, so their transparency is correct unless the options say otherwise. */
export function defaultTransparency(source: unknown): 'wpf' | 'correct' {
  return source instanceof Scene && source.model ? 'correct' : 'wpf';
}
