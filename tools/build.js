// Bundles the entry points into dist/. Few files start faster than one per module.
import { build } from 'esbuild';
import { rm, readdir } from 'node:fs/promises';
import { buildKernel } from './build-kernel.js';

const ENTRY_POINTS = [
  'src/node/cpu-worker.ts',
  'src/index.ts',
  'src/node/index.ts',
  'src/cli/main.ts',
  'src/cli/batch-worker.ts',
];

for (const name of await readdir('dist').catch(() => [])) {
  if (name !== 'types') await rm(`dist/${name}`, { recursive: true });
}

await build({
  entryPoints: ENTRY_POINTS,
  outbase: 'src',
  outdir: 'dist',
  // Entry points and chunks are equally deep, so any module finds dist/ at '..' of its own URL.
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'es2023',
  packages: 'external',
  logLevel: 'warning',
});
await buildKernel('dist/kernel.wasm');
