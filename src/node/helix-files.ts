// What Helix's importer and exporters need in Node. package.json maps "#helix-files" to this file, or in a page to
// web/helix-files.ts.
import type { UIElement } from '../ui/core/ui-element.js';
import { render } from './render.js';

export { load } from './load.js';
export { saveModel } from './save-model.js';

/** Renders an element at its own size, and writes the picture. */
export async function savePicture(element: UIElement, file: string, scale: number): Promise<void> {
  const background = /\.jpe?g$/i.test(file) ? 'White' : 'Transparent';
  await (await render(element, { scale, background })).save(file);
}
