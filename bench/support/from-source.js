import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { benchPath, outputPath } from './paths.js';

/** Imports a script that reaches into src/, by bundling it with a copy of viewport3d of its own. */
export async function importWithSource(script) {
  await build({
    entryPoints: [benchPath(script)],
    outdir: outputPath(),
    // Code that src/ loads only when needed must stay so, because some of it imports files that Node cannot.
    splitting: true,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'es2023',
    packages: 'external',
    alias: { 'viewport3d/node': benchPath('../src/node/index.ts'), viewport3d: benchPath('../src/index.ts') },
    logLevel: 'error',
  });
  return import(pathToFileURL(outputPath(basename(script))).href);
}
