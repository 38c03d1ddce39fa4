// Bundles the entry points into dist/. Few files start faster than one per module, so the packages that
// every run needs are devDependencies, and are bundled too. Those in dependencies stay outside.
import { build } from 'esbuild';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { buildForBrowsers } from './build-browser.js';
import { buildKernel, buildSmallKernels } from './build-kernel.js';
import { bundlePlayground, completePlayground } from './build-playground.js';
import { buildProgram } from './build-program.js';
import { buildStudioEnvironment } from './build-studio-environment.js';
import { writeBundledLicenses } from './bundled-licenses.js';
import { buildCrsTables } from './crs/build-tables.js';
import { writeBasisNotice } from './portable-basis.js';
import { markComputedImports } from './for-bundlers.js';
import { buildEmbeddedFiles, buildLibraries, importLibraries } from './shared-libraries.js';

const ENTRY_POINTS = [
  'src/node/cpu-worker.ts',
  'src/node/images/decode-worker.ts',
  'src/index.ts',
  'src/node/index.ts',
  'src/formats/index.ts',
  'src/geo/index.ts',
  'src/web/index.ts',
  { in: 'src/web/effects/index.ts', out: 'effects/index' },
  'src/node/pool/render-worker.ts',
  'src/node/pool/watchdog.ts',
  { in: 'src/cli/program.ts', out: 'cli/program-module' },
];

for (const name of await readdir('dist').catch(() => [])) {
  if (name !== 'types') await rm(`dist/${name}`, { recursive: true });
}

const { dependencies, peerDependencies } = JSON.parse(await readFile('package.json', 'utf8'));

const shared = {
  outbase: 'src',
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'es2023',
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  // The tables of multi-byte encodings stay a file of their own, which is read only when one is met.
  loader: { '.encodings.json': 'copy' },
  assetNames: 'chunks/[name]-[hash]',
  // This takes 1.5 MB off the installed size. Names stay, and lines stay short, so stack traces can still be read.
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
};

/** Loads each dependency with the banner's `require`, which a bundler of the user's server does not follow. */
const requireDependencies = {
  name: 'require dependencies',
  setup({ onResolve, onLoad }) {
    const [filter, namespace] = [new RegExp(`^(${shared.external.join('|')})($|/)`), 'dependency'];
    onResolve({ filter, namespace: 'file' }, ({ path }) => ({ path, namespace }));
    onResolve({ filter, namespace }, ({ path }) => ({ path, external: true }));
    onLoad({ filter, namespace }, ({ path }) => ({ contents: `module.exports = require('${path}');` }));
  },
};

await buildSmallKernels();
await buildStudioEnvironment();
await buildCrsTables('src/geo/earth/crs/packed-tables.js', 'dist/COORDINATE-SYSTEMS-NOTICE.txt');
await writeBasisNotice('dist/BASIS-UNIVERSAL-NOTICE.txt');
const modules = await build({
  ...shared,
  entryPoints: ENTRY_POINTS,
  // Entry points and chunks are equally deep, so any module finds dist/ at '..' of its own URL.
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  plugins: [requireDependencies, importLibraries()],
  format: 'esm',
  // Bundled UMD packages test for an AMD loader, and a user's bundler would try to resolve what they pass to it.
  define: { define: 'undefined' },
  // For bundled CommonJS. It costs nothing, and needs no Node, until it is called.
  banner: {
    js: "const require = (id) => process.getBuiltinModule('module').createRequire(import.meta.url)(id);",
  },
});
for (const [file, { inputs }] of Object.entries(modules.metafile.outputs)) {
  if (Object.keys(inputs).some((input) => /^src\/(node|web)\//.test(input)))
    await writeFile(file, markComputedImports(await readFile(file, 'utf8')));
}
await buildKernel('dist/kernel.wasm');
// Node loads the hooks on another thread, which must not have to load the chunks.
const hooks = {
  ...shared,
  entryPoints: { 'node/code-hooks': 'src/node/code/hooks.ts' },
  format: 'esm',
  plugins: [importLibraries()],
};
const launcher = { ...shared, entryPoints: ['src/cli/main.ts'], format: 'esm' };
const [program, libraries, browser, playground] = await Promise.all([
  buildProgram(shared),
  buildLibraries(),
  buildForBrowsers(),
  bundlePlayground(),
  build(launcher),
  build(hooks),
  buildEmbeddedFiles(),
]);
const inputs = Object.keys({
  ...modules.metafile.inputs,
  ...program.metafile.inputs,
});
// The palettes in src/scales/standard-palettes.ts come from this package.
const palettes = 'node_modules/d3-scale-chromatic/package.json';
await writeBundledLicenses(
  [palettes, ...inputs, ...libraries, ...browser, ...playground],
  'dist/THIRD-PARTY-LICENSES.txt',
);
await completePlayground();
