import { expect, test } from 'vitest';
import { JobQueue } from '../../src/render/job-queue.js';

test('jobs run in order after a failure, and a job that is aborted while it waits never runs', async () => {
  const [queue, waiting, log] = [new JobQueue(), new AbortController(), []];
  let fail;
  const first = queue.run(() => new Promise((_, reject) => (fail = reject)));
  const second = queue.run(() => log.push('second'), waiting.signal);
  const third = queue.run(() => log.push('third'));
  waiting.abort(new Error('not wanted'));
  await expect(second).rejects.toThrow('not wanted');
  expect(log).toEqual([]);
  fail(new Error('broken'));
  await expect(first).rejects.toThrow('broken');
  await third;
  expect(log).toEqual(['third']);
});
