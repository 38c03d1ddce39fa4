// Compiles AssemblyScript to WebAssembly. The compiler is slow, so results are kept by a hash of their inputs.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const CACHE = 'node_modules/.cache/viewport3d';
const TOOLS = ['tools/build-kernel.js', 'node_modules/assemblyscript/package.json'];
const OPTIONS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--initialMemory', '1'],
  // Warning 112 is about vectors that cross to JavaScript, and none does.
  ...['--disableWarning', '112'],
];

/** The rasteriser is built twice, so that a scene with only WPF's materials loads no physically based shading. */
const rasteriser = (isPhysical) => ({
  folder: 'src/render/cpu/kernel',
  subfolders: isPhysical ? ['src/render/cpu/kernel/physical'] : [],
  imports: [
    'src/render/cpu/records.ts',
    'src/render/frame/layout.ts',
    'src/render/physical/layout.ts',
    'src/render/lighting/shadows/layout.ts',
  ],
  options: [
    ...['--enable', 'threads', '--importMemory', '--sharedMemory', '--maximumMemory', '65536'],
    ...['--use', `WITH_PHYSICAL=${Number(isPhysical)}`],
  ],
});
/** Each small kernel's folder, and the files that it imports from other folders. */
const SMALL_KERNELS = {
  'src/mesh/kernel': [],
  'src/mesh/connectivity/kernel': ['src/mesh/kernel/index.ts', 'src/mesh/kernel/layout.ts'],
  'src/scene/kernel': [],
  'src/render/environment/kernel': [],
  'src/studio/kernel': [],
  'src/node/images/kernel': [],
};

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
  const hash = createHash('sha256').update(kernel.options.join());
  const sources = [];
  for (const folder of [kernel.folder, ...(kernel.subfolders ?? [])]) {
    const names = (await readdir(folder)).filter((name) => name.endsWith('.ts'));
    sources.push(...names.sort().map((name) => `${folder}/${name}`));
  }
  for (const path of [...sources, ...kernel.imports, ...TOOLS]) hash.update(await readFile(path));
  const cached = `${CACHE}/kernel-${hash.digest('hex').slice(0, 16)}.wasm`;
  await mkdir(CACHE, { recursive: true });
  if (!existsSync(cached)) await compile(kernel, cached);
  return cached;
}

/** Writes the rasteriser to `output`, and the rasteriser with physically based shading beside it. */
export async function buildKernel(output) {
  await copyFile(await compiled(rasteriser(false)), output);
  await copyFile(await compiled(rasteriser(true)), join(dirname(output), 'physical-kernel.wasm'));
}

/** These kernels are small and are needed at once, so each goes into the bundles as a JavaScript module. */
export async function buildSmallKernels() {
  for (const [folder, imports] of Object.entries(SMALL_KERNELS)) {
    const bytes = await readFile(await compiled({ folder, imports, options: [] }));
    await writeFile(`${folder}/compiled.js`, `export const compiled = new Uint8Array([${bytes.join()}]);\n`);
  }
}
