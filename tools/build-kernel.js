// Compiles the rasteriser to WebAssembly. The compiler is slow, so results are kept by a hash of their inputs.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename } from 'node:fs/promises';

const FOLDER = 'src/render/cpu/kernel';
const CACHE = 'node_modules/.cache/viewport3d';
const OTHER_INPUTS = [
  'src/render/cpu/records.ts',
  'src/render/frame/layout.ts',
  'tools/build-kernel.js',
  'node_modules/assemblyscript/package.json',
];
const OPTIONS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd,threads'],
  // Warning 112 is about vectors that cross to JavaScript, and none does.
  ...['--disableWarning', '112'],
  ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
];

/** TypeScript's tools refuse decorators on functions, so the sources write `@inline` in a comment. */
async function readSource(path) {
  return existsSync(path) ? (await readFile(path, 'utf8')).replaceAll(/^\/\/ @inline$/gm, '@inline') : null;
}

async function compile(output) {
  const { main } = await import('assemblyscript/asc');
  const partial = `${output}.${process.pid}.wasm`;
  const { error } = await main([`${FOLDER}/index.ts`, '--outFile', partial, ...OPTIONS], {
    readFile: readSource,
    stderr: process.stderr,
  });
  if (error) throw error;
  await rename(partial, output);
}

export async function buildKernel(output) {
  const hash = createHash('sha256');
  const sources = (await readdir(FOLDER)).sort().map((name) => `${FOLDER}/${name}`);
  for (const path of [...sources, ...OTHER_INPUTS]) hash.update(await readFile(path));
  const cached = `${CACHE}/kernel-${hash.digest('hex').slice(0, 16)}.wasm`;
  await mkdir(CACHE, { recursive: true });
  if (!existsSync(cached)) await compile(cached);
  await copyFile(cached, output);
}
