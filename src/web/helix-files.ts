// What Helix's importer and exporters need in a page. See node/helix-files.ts.
import { InputError } from '../diagnostics/index.js';

export { load } from './load.js';

function refuse(_source: unknown, file: string): never {
  throw new InputError(`a page cannot write the file ${file}`, {
    wayOut: "Get its content from writeModel in 'viewport3d/formats', or from the element's canvas.",
  });
}

export { refuse as saveModel, refuse as savePicture };
