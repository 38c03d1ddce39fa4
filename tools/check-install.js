// Installs the package into empty folders as a user would, and renders a scene there with the command
// and the library, and with Vite, webpack and Next.js. It needs the npm registry. Usage: node tools/check-install.js [pack] [git]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

/**
 * The most mebibytes of this package's own files. The native dependencies differ in size between platforms, so the limit
 * on a whole install is checked only on Linux for Arm64, where it was set.
 */
const MOST_OWN_SIZE = 23.1;
const MOST_INSTALLED_SIZE = 75;

/** The mebibytes that a folder takes on a disk with blocks of 4 KiB, which is what `du` reports there. */
function sizeOf(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((name) => lstatSync(join(folder, name)));
  return (
    entries.reduce((sum, entry) => sum + (entry.isDirectory() ? 1 : Math.ceil(entry.size / 4096)), 1) / 256
  );
}

function checkSize(folder) {
  const [all, own] = ['node_modules', 'node_modules/viewport3d'].map((path) => sizeOf(join(folder, path)));
  console.log(`The install takes ${all.toFixed(2)} MiB, of which this package has ${own.toFixed(2)}.`);
  assert(own <= MOST_OWN_SIZE, `the package is larger than ${MOST_OWN_SIZE} MiB`);
  if (process.platform === 'linux' && process.arch === 'arm64')
    assert(all <= MOST_INSTALLED_SIZE, `the install is larger than ${MOST_INSTALLED_SIZE} MiB`);
}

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
    checkSize(folder);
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
