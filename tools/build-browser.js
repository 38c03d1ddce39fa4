// The same entry points for browsers and bundlers: minified, with every package bundled, so that they need no import map.
import { resolve } from 'node:path';
import { build } from 'esbuild';

/** They share their chunks, and so one set of classes. */
const ENTRY_POINTS = {
  index: 'src/index.ts',
  formats: 'src/formats/index.ts',
  effects: 'src/web/effects/index.ts',
  web: 'src/web/index.ts',
};

const OPTIONS = {
  // As deep as dist/chunks/, so that a module finds the kernel and the fonts from either.
  outdir: 'dist/browser',
  bundle: true,
  format: 'esm',
  target: 'es2023',
  minify: true,
  legalComments: 'none',
  // Browsers have the encodings' tables already.
  alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-browser.js' },
  loader: { '.wasm': 'binary' },
  // The glTF packages name these, but ask for them only in Node.
  external: ['fs', 'path', 'node:fs', 'node:path'],
  plugins: [
    {
      name: 'Draco for browsers',
      setup: ({ onResolve }) =>
        onResolve({ filter: /^draco3dgltf$/ }, () => ({ path: resolve('tools/browser-draco.js') })),
    },
  ],
  metafile: true,
  logLevel: 'warning',
};

export async function buildForBrowsers() {
  const [modules] = await Promise.all([
    build({ ...OPTIONS, entryPoints: ENTRY_POINTS, splitting: true }),
    build({ ...OPTIONS, entryPoints: ['src/web/platform/cpu-worker.ts'] }),
  ]);
  return modules;
}
