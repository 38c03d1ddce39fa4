// The library for Node. Node spends about a millisecond on each module file, so the code is joined into few chunks.
// Rolldown makes far fewer chunks than esbuild.
import { transform } from 'esbuild';
import { readFileSync } from 'node:fs';
import { isAbsolute, posix, resolve } from 'node:path';
import { build } from 'rolldown';
import { computedImports } from './for-bundlers.js';
import { importLibrariesFrom } from './shared-libraries.js';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
/** The packages that are installed beside this one. All others are bundled. */
export const EXTERNAL = Object.keys({ ...dependencies, ...peerDependencies });

/** They share their chunks, and so one set of classes. */
const ENTRY_POINTS = {
  index: 'src/index.ts',
  'node/index': 'src/node/index.ts',
  'formats/index': 'src/formats/index.ts',
  'geo/index': 'src/geo/index.ts',
  'web/index': 'src/web/index.ts',
  'effects/index': 'src/web/effects/index.ts',
  'node/pool/render-worker': 'src/node/pool/render-worker.ts',
  'cli/program': 'src/cli/program.ts',
};

/** Each of these runs on a thread of its own, and is built as one file so that the thread starts quickly. */
const THREADS = {
  'node/cpu-worker': 'src/node/cpu-worker.ts',
  'node/images/decode-worker': 'src/node/images/decode-worker.ts',
  'node/pool/watchdog': 'src/node/pool/watchdog.ts',
  'node/code-hooks': 'src/node/code/hooks.ts',
};

/**
 * Each chunk has these modules with all that they import statically, unless an earlier chunk has that. The chunks
 * between the entry points hold what `import()` loads for common files. Rolldown splits up the remaining modules.
 */
const CHUNKS = {
  core: ['node/index'],
  brushes: [
    'node/images/decode',
    'paint/brushes/index',
    'scene/viewport-2d-visual-3d',
    'ui/core/index',
    'xaml/types/system-resources',
  ],
  models: ['formats/read-model', 'formats/read/stl'],
  animation: ['animation/index'],
  elements: ['paint/drawing', 'properties/binding', 'ui/panels', 'ui/shapes', 'ui/text', 'ui/styles'].map(
    (folder) => `${folder}/index`,
  ),
  gltf: ['formats/read/gltf/gltf'],
  formats: ['formats/index'],
  geo: ['geo/index'],
  web: ['web/index', 'web/effects/index'],
  library: ['index'],
};

/**
 * Each chunk is split again in the same way, so that `viewport3d` loads only its own code, and Node's modules load
 * only with `viewport3d/node`. What is in neither part goes into the part `node`.
 */
const PARTS = { main: ['index'], portable: ['formats/index', 'geo/index', 'web/index', 'web/effects/index'] };

/** These modules of src/, and all that they import statically. */
function staticImportsOf(modules, context) {
  const ids = new Set(modules.map((module) => resolve(`src/${module}.ts`)));
  for (const id of ids) for (const imported of context.getModuleInfo(id).importedIds) ids.add(imported);
  return ids;
}

/** Returns a function that gives the first name in `table` whose modules import a module. */
function firstImporterIn(table) {
  let imports;
  return (id, context) => {
    imports ??= Object.entries(table).map(([name, modules]) => [name, staticImportsOf(modules, context)]);
    return imports.find(([, ids]) => ids.has(id))?.[0];
  };
}

const [chunkOf, partOf] = [CHUNKS, PARTS].map(firstImporterIn);

function chunkName(id, context) {
  // This package fills a table as it loads. V8 would optimise that loop together with all the code of its chunk.
  if (/node_modules.fflate/.test(id)) return 'fflate';
  const chunk = chunkOf(id, context);
  return chunk && `${chunk}-${partOf(id, context) ?? 'node'}`;
}

/** Loads each dependency with the banner's `require`, which a bundler of the user's server does not follow. */
const requireDependencies = {
  name: 'require-dependencies',
  resolveId: {
    filter: { id: new RegExp(`^(${EXTERNAL.join('|')})($|/)`) },
    handler: (id, _, { kind }) => (kind === 'require-call' ? false : `\0dependency:${id}.cjs`),
  },
  load: {
    filter: { id: /^\0dependency:/ },
    handler: (id) => `module.exports = require('${id.slice('\0dependency:'.length, -'.cjs'.length)}');`,
  },
};

/** The tables of multi-byte encodings are read only when one is met. build-program.js copies their file. */
const encodingTables = {
  name: 'encoding-tables',
  resolveId: {
    filter: { id: /\.encodings\.json$/ },
    handler: (id) => ({ id: posix.join('../chunks', id), external: true }),
  },
};

/** Node prints the line at which an uncaught error was thrown, so minified lines must stay short. */
const shortLines = {
  name: 'short-lines',
  async generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle))
      chunk.code = (await transform(chunk.code, { minifyWhitespace: true, lineLimit: 200 })).code;
  },
};

function bundle(input, output) {
  return build({
    input,
    platform: 'node',
    // Only fflate's synchronous functions are used, and its build for Node would load worker_threads at once.
    resolve: { alias: { fflate$: 'fflate/browser' } },
    preserveEntrySignatures: 'allow-extension',
    makeAbsoluteExternalsRelative: false,
    // Bundled UMD packages test for an AMD loader, and a user's bundler would try to resolve what they pass to it.
    transform: { target: 'es2023', define: { define: 'undefined' } },
    checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    plugins: [
      requireDependencies,
      encodingTables,
      importLibrariesFrom('dist/chunks'),
      shortLines,
      computedImports,
    ],
    output: {
      dir: 'dist',
      // In dist/cli, a .js file is CommonJS.
      entryFileNames: ({ name }) => (name.startsWith('cli/') ? '[name].mjs' : '[name].js'),
      // Chunks are two folders below the package's root, as src/node/package-files.ts expects.
      chunkFileNames: 'chunks/[name]-[hash].js',
      // Functions and classes keep their names, so that stack traces can be read.
      minify: {
        compress: { keepNames: { function: true, class: true } },
        mangle: { toplevel: false, keepNames: true },
      },
      comments: false,
      // This `require` is for bundled CommonJS. It costs nothing, and needs no Node, until it is called.
      polyfillRequire: false,
      postBanner:
        "const require = (id) => process.getBuiltinModule('module').createRequire(import.meta.url)(id);",
      ...output,
    },
  });
}

/** Returns the files that were bundled. */
export async function buildForNode() {
  const groups = [{ name: chunkName, includeDependenciesRecursively: false }];
  const results = await Promise.all([
    bundle(ENTRY_POINTS, { codeSplitting: { groups } }),
    ...Object.entries(THREADS).map(([name, source]) => bundle({ [name]: source }, { codeSplitting: false })),
  ]);
  return results.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? [])).filter(isAbsolute);
}
