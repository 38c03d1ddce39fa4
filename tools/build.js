// Bundles the entry points into dist/. Few files start faster than one per module, so the packages that
// every run needs are devDependencies, and are bundled too. Those in dependencies stay outside.
import { readdir, rm } from 'node:fs/promises';
import { buildForBrowsers } from './build-browser.js';
import { buildKernel, buildSmallKernels } from './build-kernel.js';
import { buildForNode } from './build-node.js';
import { bundlePlayground, completePlayground } from './build-playground.js';
import { buildProgram } from './build-program.js';
import { buildStudioEnvironment } from './build-studio-environment.js';
import { writeBundledLicenses } from './bundled-licenses.js';
import { buildCrsTables } from './crs/build-tables.js';
import { writeBasisNotice } from './portable-basis.js';
import { buildEmbeddedFiles, buildLibraries } from './shared-libraries.js';

for (const name of await readdir('dist').catch(() => [])) {
  if (name !== 'types') await rm(`dist/${name}`, { recursive: true });
}

await buildSmallKernels();
await buildStudioEnvironment();
await buildCrsTables('src/geo/earth/crs/packed-tables.js', 'dist/COORDINATE-SYSTEMS-NOTICE.txt');
await writeBasisNotice('dist/BASIS-UNIVERSAL-NOTICE.txt');
await buildKernel('dist/kernel.wasm');
const [bundled] = await Promise.all([
  Promise.all([buildForNode(), buildProgram(), buildLibraries(), buildForBrowsers(), bundlePlayground()]),
  buildEmbeddedFiles(),
]);
// The palettes in src/scales/standard-palettes.ts come from this package.
const palettes = 'node_modules/d3-scale-chromatic/package.json';
await writeBundledLicenses([palettes, ...bundled.flat()], 'dist/THIRD-PARTY-LICENSES.txt');
await completePlayground();
