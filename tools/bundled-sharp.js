// Loading sharp takes 40 ms, and nine tenths of that is finding and compiling its 60 files of JavaScript. The
// command's script therefore has its own copy of those files, which V8 caches with the rest.
import { readFile } from 'node:fs/promises';

const { version } = JSON.parse(await readFile('node_modules/sharp/package.json', 'utf8'));

/** sharp's native code is never bundled, and is looked for from where sharp is installed. */
const NATIVE_REQUIRE = /\brequire\((?=[`"](@img\/sharp-|\.\.\/src\/))/g;

/** This replaces src/node/images/sharp.ts. The copy fits only the native code of its own version. */
const LOADER = `
  import { requireInstalled } from '../package-files.js';
  import { requireFromSharp } from 'require-from-sharp';
  export const loadSharp = () =>
    requireFromSharp('../package.json').version === '${version}'
      ? require('../../../node_modules/sharp/dist/index.cjs')
      : requireInstalled('sharp');`;

const REQUIRE_FROM_SHARP = `
  import { createRequire } from 'node:module';
  let require;
  export const requireFromSharp = (id) => (require ??= createRequire(createRequire(import.meta.url).resolve('sharp')))(id);`;

/** The esbuild plugin. */
export const bundledSharp = {
  name: 'bundled sharp',
  setup({ onResolve, onLoad }) {
    onLoad({ filter: /src.node.images.sharp\.ts$/ }, () => ({ contents: LOADER }));
    onResolve({ filter: /^require-from-sharp$/ }, ({ path }) => ({ path, namespace: 'sharp' }));
    onLoad({ filter: /./, namespace: 'sharp' }, () => ({ contents: REQUIRE_FROM_SHARP }));
    onLoad({ filter: /node_modules.sharp.dist.*\.cjs$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(
        NATIVE_REQUIRE,
        "require('require-from-sharp').requireFromSharp(",
      ),
    }));
  },
};
