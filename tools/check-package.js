// For check-install.js: the packed file, and each entry point of the installed package in Node.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const PROJECT = join(import.meta.dirname, '..');

/** A header, and eight triangles. */
export const PRISM_STL_BYTES = 84 + 8 * 50;

/** TypeScript that is also JavaScript. */
const PROGRAM = `
  import { MeshGeometry3D } from 'viewport3d';
  import { genieDeformation } from 'viewport3d/effects';
  import { readModel, writeModel } from 'viewport3d/formats';
  import { boundaryMesh, buildMap } from 'viewport3d/geo';
  import { readLayers, render, saveModel, load } from 'viewport3d/node';
  import { Presenter } from 'viewport3d/web';

  const prism = boundaryMesh([[0, 0, 1, 0, 0, 1]]);
  const images = { render, encodePng: async () => new Uint8Array() };
  const { files } = await writeModel(prism, { format: 'stl', name: 'prism.stl', images });
  await saveModel(prism, 'prism.glb');
  const pictures = [await render(await load('prism.glb')), await render(buildMap(await readLayers('us:CO')))];
  console.log(JSON.stringify({
    sharesClasses: prism instanceof MeshGeometry3D,
    stlBytes: files[0].content.size,
    areDrawn: pictures.map(({ data }) => new Set(data).size > 9),
    types: [genieDeformation, readModel, Presenter].map((value) => typeof value),
  }));`;

/** Runs one of this project's development tools in a folder. */
export function runTool(line, folder) {
  const [tool, ...args] = line.split(' ');
  execFileSync(join(PROJECT, 'node_modules/.bin', tool), args, { cwd: folder, stdio: 'inherit' });
}

/** Gives a folder the declarations of a package that its user would have installed. */
export function lendTypes(name, folder) {
  mkdirSync(join(folder, 'node_modules/@types'), { recursive: true });
  const path = `node_modules/@types/${name}`;
  if (!existsSync(join(folder, path))) symlinkSync(join(PROJECT, path), join(folder, path));
}

export function lintPackage(tarball) {
  runTool(`publint --strict ${basename(tarball)}`, dirname(tarball));
  runTool(`attw --profile esm-only --format ascii --no-summary ${basename(tarball)}`, dirname(tarball));
}

export function checkEntryPoints(folder) {
  const { exports } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
  for (const [path, { default: file }] of Object.entries(exports))
    assert(
      !file || PROGRAM.includes(`'viewport3d${path.slice(1)}'`),
      `nothing here uses the entry point ${path}`,
    );

  for (const name of ['program.mjs', 'program.mts']) writeFileSync(join(folder, name), PROGRAM);
  assert.deepEqual(JSON.parse(execFileSync(process.execPath, ['program.mjs'], { cwd: folder, env: {} })), {
    sharesClasses: true,
    stlBytes: PRISM_STL_BYTES,
    areDrawn: [true, true],
    types: ['function', 'function', 'function'],
  });
  // With no skipLibCheck, so that a declaration which names an uninstalled package fails.
  lendTypes('node', folder);
  runTool('tsc --noEmit --strict --module nodenext --target es2023 --types node program.mts', folder);
}
