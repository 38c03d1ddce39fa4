import { build } from 'esbuild';
import { readFile, writeFile } from 'node:fs/promises';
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

/** Builds the command as the one script that src/cli/main.ts runs. */
export async function buildProgram({ external, ...shared }) {
  const result = await build({
    ...shared,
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
      dependenciesByRequire(external),
    ],
  });
  // ASCII needs no decoding, and esbuild escapes everything else except in regular expressions.
  const file = `${shared.outdir}/cli/program.js`;
  await writeFile(file, escapeNonAscii(await readFile(file, 'utf8')));
  return result;
}
