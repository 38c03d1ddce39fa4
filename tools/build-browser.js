// The same entry points for browsers and bundlers: minified, with every package bundled, so that they need no import map.
// Rolldown makes far fewer chunks than esbuild of what is loaded on demand.
import { isAbsolute, resolve } from 'node:path';
import { build } from 'rolldown';
import { asciiOnly, computedImports } from './for-bundlers.js';
import { selfContained } from './self-contained.js';
import { smallerParsers } from './smaller-parsers.js';
import { importLibrariesFrom, PACKAGE_ALIASES } from './shared-libraries.js';

/** They share their chunks, and so one set of classes. */
const ENTRY_POINTS = {
  index: 'src/index.ts',
  formats: 'src/formats/index.ts',
  effects: 'src/web/effects/index.ts',
  geo: 'src/geo/index.ts',
  web: 'src/web/index.ts',
};

export const INPUT = {
  platform: 'browser',
  preserveEntrySignatures: 'allow-extension',
  resolve: {
    alias: {
      ...PACKAGE_ALIASES,
      // Browsers have the encodings' tables already, and the sniffer's source has constants that fold away.
      '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-browser.js',
      'encoding-sniffer/sniffer': resolve('node_modules/encoding-sniffer/src/sniffer.ts'),
      // STEP and IGES are read only in Node.
      'occt-import-js': false,
      // The playground and a map's page always have their kernels and fonts.
      './embedded-kernels.js': false,
      './embedded-fonts.js': false,
    },
  },
  moduleTypes: { '.wasm': 'binary' },
  transform: { target: 'es2023' },
  checks: { ineffectiveDynamicImport: false },
};

// As deep as dist/chunks/, so that a module finds the kernel and the fonts from either.
export const OUTPUT = { dir: 'dist/browser', minify: true, comments: false };

/**
 * What a page downloads at once, as a few large chunks, which need fewer requests and compress better than many
 * small ones. Each chunk has its modules with all that they import statically, unless an earlier chunk has that.
 */
const CHUNKS = {
  core: [
    'scene/index',
    'math/groups',
    'pipeline/render',
    'pipeline/renderable',
    'paint/painter/canvas-platform',
    'properties/named-handlers',
    'render/frame/frame',
    'render/frame/draw-order',
    'render/frame/target',
    'render/job-queue',
  ],
  presenter: ['web/presenter', 'web/reduced-motion'],
  text: ['diagnostics/text-encoding', 'diagnostics/json', 'diagnostics/pixel-account', 'xaml/file-access'],
  xaml: ['xaml/read-xaml', 'formats/model-formats', 'formats/linked-models', 'helix/files/file-platform'],
  fetching: ['web/files/fetched-files'],
  cpu: ['web/platform/cpu'],
  gpu: ['render/gpu/gpu-backend'],
};

export const codeSplitting = {
  groups: Object.entries(CHUNKS).map(([name, modules]) => ({
    name,
    test: (id) => modules.some((module) => id === resolve(`src/${module}.ts`)),
  })),
};

/** Returns the files that were bundled. */
export async function buildForBrowsers() {
  const [{ output }] = await Promise.all([
    build({
      ...INPUT,
      input: ENTRY_POINTS,
      plugins: [importLibrariesFrom(OUTPUT.dir), asciiOnly, smallerParsers, computedImports],
      output: { ...OUTPUT, codeSplitting },
    }),
    build({ ...INPUT, input: 'src/web/platform/cpu-worker.ts', output: OUTPUT }),
    build({
      ...INPUT,
      input: 'src/web/map-page.ts',
      plugins: [selfContained],
      output: { ...OUTPUT, format: 'iife' },
    }),
  ]);
  return output.flatMap((chunk) => chunk.moduleIds ?? []).filter(isAbsolute);
}
