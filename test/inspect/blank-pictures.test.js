// For a long run: FUZZ_SEED=1000 FUZZ_COUNT=3000 npx vitest run test/inspect/blank-pictures --testTimeout 0
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { applyFix, Color, describeFinding } from 'viewport3d';
import { check, load, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { RANDOM_SCENES } from './random-scenes.js';
import { IMAGES } from './scenes.js';

const SAMPLING = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_COUNT ?? 40) };
const MAX_FIXES = 16;
const XAML_TERMS = /<\w|Brush|[a-z]Material|Normals|Coordinates|Direction=|Position=/;

/** Whether every pixel is the background, black, or a mix of the two as the four samples at an edge make. */
function isBlankOrBlack({ data }, background) {
  const { r, g, b } = Color.from(background);
  const isMix = (at, quarters) =>
    [r, g, b].every((level, i) => Math.abs(data[at + i] - (level * quarters) / 4) < 1);
  for (let at = 0; at < data.length; at += 4)
    if (![4, 0, 1, 2, 3].some((quarters) => isMix(at, quarters))) return false;
  // Darkening with no black pixel is a translucent or grey model.
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  return pixels.includes(0xff000000) || pixels.every((_, index) => isMix(4 * index, 4));
}

/** Applies the first fix that has edits until none is left. Returns what went wrong on the way, if anything did. */
async function faultIn({ name, files, options: given, background }, folder) {
  const options = { size: '48x36', ...given };
  for (const [each, text] of Object.entries(files)) writeFileSync(folder.path(each), text);
  let text = files[name];
  for (let round = 0; round < MAX_FIXES; round++) {
    const scene = await load(folder.path(name));
    const findings = await check(scene, options);
    const report = (fault) =>
      [fault, JSON.stringify(options), ...findings.map(describeFinding), text].join('\n');
    const picture = findings.length === 0 && (await render(scene, options));
    if (picture && isBlankOrBlack(picture, background)) return report('Nothing was found');
    if (findings.some(({ rule }) => rule === 'blank-viewport')) return report('No cause was found');
    if (scene.model && findings.some(({ message }) => XAML_TERMS.test(message)))
      return report('The advice is XAML');
    const fixable = findings.find(({ severity, fix }) => severity !== 'note' && fix?.edits.length);
    if (!fixable) return undefined;
    if (round === MAX_FIXES - 1) return report('The fixes do not end');
    writeFileSync(folder.path(name), (text = applyFix(text, fixable.fix)));
  }
}

test.each(Object.keys(RANDOM_SCENES))(
  'a blank or black picture has a cause, and fixes end, in random %s',
  async (kind) => {
    const folder = workspace(IMAGES);
    const faults = [];
    for (const scene of fc.sample(RANDOM_SCENES[kind], SAMPLING))
      faults.push(
        await faultIn(scene, folder).catch((error) => `${error.stack}\n${scene.files[scene.name]}`),
      );
    expect(faults.filter(Boolean)).toEqual([]);
  },
);
