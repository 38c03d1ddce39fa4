// The manual's programs and XAML, run in Node as a reader would run them.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'viewport3d/node';
import '../render/gpu/swiftshader.js';
import { NAMESPACES } from '../support/workspace.js';
import { readersFolder } from './readers-folder.js';
import { samples, samplesOf } from './samples.js';

test('every sample is of a kind that a test here runs', () => {
  const kinds = ['', 'html', 'node-js', 'page-js', 'sh', 'tsx', 'xml'];
  expect(samples.filter(({ kind }) => !kinds.includes(kind)).map(({ place }) => place)).toEqual([]);
});

test.each(samplesOf('node-js'))('the program at $place prints what its comments say', async ({ code }) => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['sample.mjs'], {
    cwd: readersFolder({ 'sample.mjs': code }).path(),
  });
  const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (\S+)$/gm)].map((match) => match[1]);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  expect(stderr).toBe('');
});

test.each(samplesOf('xml'))(
  'the XAML at $place loads, lacking only resources that it does not show',
  async ({ code }) => {
    const keyed = code.replace(/^<[\w:]+(?![^>]*x:Key)/gm, (tag, offset) => `${tag} x:Key="at${offset}"`);
    const scene = await parse(`<ResourceDictionary ${NAMESPACES}>${keyed}</ResourceDictionary>`, {
      root: readersFolder().path(),
      lenient: true,
    });
    const faults = scene.warnings.filter(({ reason }) => !/^the (resource|binding) /.test(reason));
    expect(faults).toEqual([]);
  },
);
