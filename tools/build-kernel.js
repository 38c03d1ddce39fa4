// Compiles AssemblyScript to WebAssembly. The compiler is slow, so results are kept by a hash of their inputs.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';

const CACHE = 'node_modules/.cache/viewport3d';
const TOOLS = ['tools/build-kernel.js', 'node_modules/assemblyscript/package.json'];
const OPTIONS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--initialMemory', '1'],
  // Warning 112 is about vectors that cross to JavaScript, and none does.
  ...['--disableWarning', '112'],
];

const RASTERISER = {
  folder: 'src/render/cpu/kernel',
  imports: ['src/render/cpu/records.ts', 'src/render/frame/layout.ts'],
  options: [...['--enable', 'threads', '--importMemory', '--sharedMemory'], ...['--maximumMemory', '65536']],
};
const SMALL_KERNELS = [
  'src/mesh/kernel',
  'src/render/environment/kernel',
  'src/studio/kernel',
  'src/node/images/kernel',
];

/** TypeScript's tools refuse decorators on functions, so the sources write `@inline` in a comment. */
async function readSource(path) {
  return existsSync(path) ? (await readFile(path, 'utf8')).replaceAll(/^\/\/ @inline$/gm, '@inline') : null;
}

async function compile({ folder, options }, output) {
  const { main } = await import('assemblyscript/asc');
  const partial = `${output}.${process.pid}.wasm`;
  const { error } = await main([`${folder}/index.ts`, '--outFile', partial, ...OPTIONS, ...options], {
    readFile: readSource,
    stderr: process.stderr,
  });
  if (error) throw error;
  await rename(partial, output);
}

/** The path of the result. */
async function compiled(kernel) {
  const hash = createHash('sha256');
  const sources = (await readdir(kernel.folder))
    .filter((name) => name.endsWith('.ts'))
    .sort()
    .map((name) => `${kernel.folder}/${name}`);
  for (const path of [...sources, ...kernel.imports, ...TOOLS]) hash.update(await readFile(path));
  const cached = `${CACHE}/kernel-${hash.digest('hex').slice(0, 16)}.wasm`;
  await mkdir(CACHE, { recursive: true });
  if (!existsSync(cached)) await compile(kernel, cached);
  return cached;
}

export async function buildKernel(output) {
  await copyFile(await compiled(RASTERISER), output);
}

/** These kernels are small and are needed at once, so each goes into the bundles as a JavaScript module. */
export async function buildSmallKernels() {
  for (const folder of SMALL_KERNELS) {
    const bytes = await readFile(await compiled({ folder, imports: [], options: [] }));
    await writeFile(`${folder}/compiled.js`, `export const compiled = new Uint8Array([${bytes.join()}]);\n`);
  }
}
