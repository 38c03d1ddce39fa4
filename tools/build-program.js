import { build } from 'esbuild';
import { readFile, writeFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { EXTERNAL } from './build-node.js';
import { bundledSharp } from './bundled-sharp.js';
import { escapeNonAscii } from './for-bundlers.js';
import { importLibraries } from './shared-libraries.js';

const namespace = 'dependency';

/**
 * Dependencies are required when first used. Written straight into a script, a default import of one
 * would get an ES module's whole namespace; through a module of no declared type, it gets the default.
 */
function dependenciesByRequire(names) {
  return {
    name: 'dependencies by require',
    setup({ onResolve, onLoad }) {
      const filter = new RegExp(`^(${names.join('|')})($|/)`);
      onResolve({ filter, namespace: 'file' }, ({ path }) => ({ path, namespace }));
      onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace }, ({ path }) => ({
        contents: `export * from '${path}'; export { default } from '${path}';`,
      }));
    },
  };
}

/**
 * commander and sharp require these modules as they load, but seldom call them. Each takes about 2 ms to load, so
 * the packages get these stand-ins, which load the module at the first call.
 */
const DEFERRED = {
  child_process: `for (const name of ['exec', 'execSync', 'spawn', 'spawnSync'])
    exports[name] = (...args) => require('child_process')[name](...args);`,
  crypto: "exports.createHash = (...args) => require('crypto').createHash(...args);",
  '@img/colour': "module.exports = (...args) => require('@img/colour')(...args);",
};

const deferredImports = {
  name: 'deferred imports',
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^(node:)?(${Object.keys(DEFERRED).join('|')})$`);
    onResolve({ filter }, ({ path, importer }) =>
      /node_modules.(commander|sharp|detect-libc)\b/.test(importer)
        ? { path: path.replace('node:', ''), namespace: 'deferred' }
        : undefined,
    );
    onLoad({ filter, namespace: 'deferred' }, ({ path }) => ({ contents: DEFERRED[path], resolveDir: '.' }));
  },
};

const OPTIONS = { outdir: 'dist/cli', bundle: true, platform: 'node', target: 'es2023', logLevel: 'warning' };

/** Builds the launcher, src/cli/main.ts, and the one script that it runs. Returns the files that were bundled. */
export async function buildProgram() {
  const { metafile } = await build({
    ...OPTIONS,
    // The tables of multi-byte encodings stay a file of their own, which the library's chunks read too.
    loader: { '.encodings.json': 'copy' },
    assetNames: '../chunks/[name]',
    lineLimit: 200,
    metafile: true,
    entryPoints: ['src/cli/program.ts'],
    format: 'iife',
    globalName: 'program',
    // Every run reads the whole script. For readable stack traces, run dist/cli/program.mjs.
    minify: true,
    banner: { js: "(function (require, importMeta) { 'use strict';" },
    footer: { js: 'return program; })' },
    define: { 'import.meta': 'importMeta' },
    supported: { 'dynamic-import': false },
    plugins: [bundledSharp, deferredImports, importLibraries(namespace), dependenciesByRequire(EXTERNAL)],
  });
  // ASCII needs no decoding, and esbuild escapes everything else except in regular expressions.
  const file = `${OPTIONS.outdir}/program.js`;
  const script = escapeNonAscii(await readFile(file, 'utf8'));
  await writeFile(file, script);
  const define = { PROGRAM_CHECKSUM: String(crc32(script)) };
  await build({ ...OPTIONS, entryPoints: ['src/cli/main.ts'], format: 'cjs', define });
  await writeFile(`${OPTIONS.outdir}/package.json`, '{ "type": "commonjs" }\n');
  return Object.keys(metafile.inputs);
}
