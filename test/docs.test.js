// The samples in the README and the manual, run as a reader would run them.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'viewport3d/node';
import { squareGlb } from './formats/support.js';
import { flatImage, NAMESPACES, workspace } from './support/workspace.js';

const PROJECT = new URL('..', import.meta.url);
const read = (path) => readFileSync(new URL(path, PROJECT), 'utf8');
const pages = readdirSync(new URL('docs', PROJECT)).filter((name) => name.endsWith('.md'));

const samples = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((page) => {
  const text = read(page);
  return [...text.matchAll(/^```(\w+)\r?\n(.*?)^```/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
  }));
});

/** A sample stands alone if it has its imports, and does not need a page or a database. */
const programs = samples.filter(
  ({ language, code }) =>
    language === 'js' && code.startsWith('import ') && !/viewport3d\/(web|effects)|:\/\/\w*[:@]/.test(code),
);
const markup = samples.filter(({ language }) => language === 'xml');

/** The files that the samples speak of. */
async function readersFiles() {
  return {
    'cube.xaml': read('examples/cube.xaml'),
    'form.xaml': `<TextBox ${NAMESPACES} x:Name="title" />`,
    'wood.jpg': await flatImage('brown').jpeg().toBuffer(),
    'brick.png': await flatImage('red').png().toBuffer(),
    'robot.glb': await squareGlb(({ document }) => document.getRoot().listNodes()[0].setName('Head')),
  };
}

test('the manual has samples of both kinds', () => {
  expect(Math.min(programs.length, markup.length)).toBeGreaterThan(5);
});

test.each(programs)('the program at $place runs, and prints what its comments say', async ({ code }) => {
  const { path } = workspace({ ...(await readersFiles()), 'sample.mjs': code });
  mkdirSync(path('node_modules'));
  symlinkSync(fileURLToPath(PROJECT), path('node_modules/viewport3d'), 'junction');
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['sample.mjs'], { cwd: path() });
  const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (\S+)$/gm)].map((match) => match[1]);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  expect(stderr).toBe('');
});

test.each(markup)(
  'the XAML at $place loads, lacking only resources that it does not show',
  async ({ code }) => {
    const keyed = code.replace(/^<[\w:]+(?![^>]*x:Key)/gm, (tag, offset) => `${tag} x:Key="at${offset}"`);
    const scene = await parse(`<ResourceDictionary ${NAMESPACES}>${keyed}</ResourceDictionary>`, {
      root: workspace(await readersFiles()).path(),
      lenient: true,
    });
    const faults = scene.warnings.filter(({ reason }) => !/^the (resource|binding) /.test(reason));
    expect(faults).toEqual([]);
  },
);
