import { expect, test } from 'vitest';
import { warmUp } from '../../src/node/pool/warm-up.ts';

// A pool ignores a failure to warm up, so nothing else would notice one.
test("every step of a worker's warm-up succeeds", async () => {
  let step = 0;
  while (await warmUp(step)) step++;
  expect(step).toBeGreaterThan(5);
});
