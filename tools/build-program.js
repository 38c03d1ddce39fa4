import { build } from 'esbuild';
import { readFile, writeFile } from 'node:fs/promises';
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

const OPTIONS = { outdir: 'dist/cli', bundle: true, platform: 'node', target: 'es2023', logLevel: 'warning' };

/** Builds the launcher, src/cli/main.ts, and the one script that it runs. Returns the files that were bundled. */
export async function buildProgram() {
  await build({ ...OPTIONS, entryPoints: ['src/cli/main.ts'], format: 'esm' });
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
    // Every run reads and checksums the whole script. For readable stack traces, run dist/cli/program-module.js.
    minify: true,
    banner: { js: "(function (require, importMeta) { 'use strict';" },
    footer: { js: 'return program; })' },
    define: { 'import.meta': 'importMeta' },
    supported: { 'dynamic-import': false },
    plugins: [
      bundledSharp,
      importLibraries((path) => ({ path, namespace })),
      dependenciesByRequire(EXTERNAL),
    ],
  });
  // ASCII needs no decoding, and esbuild escapes everything else except in regular expressions.
  const file = `${OPTIONS.outdir}/program.js`;
  await writeFile(file, escapeNonAscii(await readFile(file, 'utf8')));
  return Object.keys(metafile.inputs);
}
