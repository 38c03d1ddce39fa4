// What Helix's importer and exporters need in a page. See node/helix-files.ts.
import { InputError } from '../diagnostics/index.js';

// Importing the entry point keeps its code in one chunk, and sets up the page's canvas.
export { load } from './index.js';

function refuse(_source: unknown, file: string): never {
  throw new InputError(`a page cannot write the file ${file}`, {
    wayOut: "Get its content from writeModel in 'viewport3d/formats', or from the element's canvas.",
  });
}

export { refuse as saveModel, refuse as savePicture };
