// Installs the package into empty folders as a user would, and renders a scene there with the command
// and the library, and with Vite, webpack and Next.js. It needs the npm registry. Usage: node tools/check-install.js [pack] [git]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { comparePictures } from '../test/support/compare.js';
import { readPicture } from '../test/support/pictures.js';
import { ruleCases, rulePath } from '../test/support/rule-cases.js';
import { BUNDLERS, checkBundlers } from './check-bundlers.js';
import { checkEntryPoints, lintPackage } from './check-package.js';

const PROJECT = join(import.meta.dirname, '..');
// It needs the kernel, an image decoder, and WPF's picture to be right.
const SCENE = ruleCases.find(({ name }) => name === 'brush/image-back');
const LIBRARY_USE = `
  import { load, render } from 'viewport3d/node';
  const scene = await load(process.argv[1], { root: process.argv[2] });
  process.stdout.write((await render(scene, { size: process.argv[3] })).png());`;

const npm = (folder, ...args) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'], {
    cwd: folder,
    encoding: 'utf8',
  });

const INSTALLERS = {
  /** What is built now, with no script run. */
  pack(folder) {
    const tarball = npm(PROJECT, 'pack', '--ignore-scripts', '--pack-destination', folder)
      .trim()
      .split('\n')
      .at(-1);
    lintPackage(join(folder, tarball));
    npm(folder, 'install', '--ignore-scripts', `./${tarball}`);
  },
  /** The last commit, which npm builds. */
  git: (folder) => npm(folder, 'install', `git+${pathToFileURL(PROJECT).href}`),
};

async function check(way) {
  const folder = mkdtempSync(join(tmpdir(), 'viewport3d-install-'));
  try {
    writeFileSync(join(folder, 'package.json'), '{}');
    INSTALLERS[way](folder);
    // With no environment, there is no display, compiler or browser to find.
    const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, env: {} });
    const [scene, root, size] = [rulePath(SCENE.xaml), rulePath('.'), `${SCENE.width}x${SCENE.height}`];
    node('node_modules/.bin/viewport3d', 'render', scene, '--root', root, '--size', size, '-o', 'scene.png');
    const png = readFileSync(join(folder, 'scene.png'));
    assert.equal(
      comparePictures(await readPicture(rulePath(SCENE.png)), await readPicture(png), {})?.reason,
      undefined,
    );
    assert(
      png.equals(node('--input-type=module', '-e', LIBRARY_USE, scene, root, size)),
      'the library drew another picture',
    );
    if (way === 'pack') {
      checkEntryPoints(folder);
      npm(folder, 'install', '--ignore-scripts', ...BUNDLERS);
      await checkBundlers(folder);
    }
    console.log(`Installed by ${way}, it renders.`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALLERS)) await check(way);
