// Whatever the input, the result is a picture or a clear InputError.
// For a long run: FUZZ_SEED=1000 FUZZ_COUNT=5000 npx vitest run test/fuzz. A fault's files stay in test/output/.
import { cpSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import { Trials } from './trials.js';

const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0);
const COUNT = Number(process.env.FUZZ_COUNT ?? 30);
const SECONDS_TO_HANG = 60;

const trials = new Trials(SECONDS_TO_HANG);
afterAll(() => trials.stop());

test.each(await trials.start())('%s: each case is drawn or refused', { timeout: 0 }, async (subject) => {
  const folder = workspace().path('case');
  const faults = [];
  let refusals = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
    const { refusal, fault } = await trials.run(subject, seed, folder);
    if (refusal) refusals++;
    if (!fault) continue;
    faults.push(`seed ${seed}: ${fault}`);
    cpSync(folder, new URL(`../output/fuzz/${subject} ${seed}`, import.meta.url), { recursive: true });
  }
  expect(faults).toEqual([]);
  // Cases that were all good, or all hopeless, would try little.
  expect(refusals).toBeGreaterThan(0);
  expect(refusals).toBeLessThan(COUNT);
});
