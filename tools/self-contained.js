// For the script of a map's HTML page: puts the renderer and the fonts that maps use inside it.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const INLINED = /^(kernel\.wasm|selawik-[46]00-normal\.ttf)$/;
const FILE_URL = /new URL\(\s*'([^']+)',\s*import\.meta\.url,?\s*\)/g;

function dataUrlOf(name) {
  if (!INLINED.test(name)) return 'data:,';
  const bytes = readFileSync(name.endsWith('.wasm') ? `dist/${name}` : `fonts/${name}`);
  return `data:application/octet-stream;base64,${bytes.toString('base64')}`;
}

/** A Rolldown plugin. The kernel must have been built. */
export const selfContained = {
  name: 'self-contained',
  transform: {
    filter: { id: /src[\\/]web[\\/]platform[\\/]/ },
    handler: (code) => code.replace(FILE_URL, (_, file) => `new URL('${dataUrlOf(basename(file))}')`),
  },
  // The page reads no file, so it never asks for XAML's types or for a model reader.
  resolveId(path, importer, { kind }) {
    const isReader = /src[\\/](xaml|formats)[\\/]/.test(importer) || path.includes('/formats/');
    return kind === 'dynamic-import' && isReader ? { id: path, external: 'absolute' } : null;
  },
};
