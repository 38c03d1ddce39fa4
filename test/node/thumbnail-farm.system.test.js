// The BullMQ worker of examples/thumbnails/, on a real Redis.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { Queue } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { QUEUE } from '../../examples/thumbnails/queue.js';
import { binaryStl } from '../formats/support.js';
import { slices } from '../support/heavy-scenes.js';
import { freePort } from '../support/ports.js';
import { descendantsOf, stillRunning } from '../support/processes.js';
import { startExample, thumbnailOf } from '../support/thumbnails.js';
import { workspace } from '../support/workspace.js';

const SOON = { timeout: 60_000, interval: 10 };

async function startFarm(files) {
  const folder = workspace(files);
  const port = String(await freePort());
  const redis = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], {
    cwd: folder.path(),
  });
  onTestFinished(() => redis.kill() && once(redis, 'close'));
  for await (const output of redis.stdout.iterator({ destroyOnReturn: false }))
    if (String(output).includes('Ready to accept')) break;
  const environment = { REDIS_URL: `redis://127.0.0.1:${port}`, WORKERS: '1', LOCK_SECONDS: '2' };
  const queue = new Queue(QUEUE, { connection: { url: environment.REDIS_URL } });
  onTestFinished(() => queue.close());
  return {
    ...folder,
    async enqueue(input, output) {
      const { child } = startExample('enqueue.js', environment, folder.path(input), folder.path(output));
      return (await text(child.stdout)).trim();
    },
    startWorker() {
      const worker = startExample('worker.js', environment);
      onTestFinished(() => worker.stop());
      return worker;
    },
    async until(id, state) {
      await expect.poll(() => queue.getJobState(id), SOON).toBe(state);
      return queue.getJob(id);
    },
  };
}

test('a bad file fails once, and the next job is drawn', async () => {
  const farm = await startFarm({ 'bad.stl': binaryStl().subarray(0, 100), 'good.stl': binaryStl() });
  const worker = farm.startWorker();
  const [bad, good] = [await farm.enqueue('bad.stl', 'bad.png'), await farm.enqueue('good.stl', 'good.png')];
  await farm.until(good, 'completed');
  expect(await farm.until(bad, 'failed')).toMatchObject({
    attemptsStarted: 1,
    failedReason: expect.stringContaining('bad.stl'),
  });
  expect(farm.list()).toEqual(['bad.stl', 'good.png', 'good.stl']);
  expect(readFileSync(farm.path('good.png'))).toEqual(await thumbnailOf(farm.path('good.stl')));
  expect(await worker.stop('SIGTERM')).toEqual([0, null]);
});

test.each(['worker', 'drawing process'])(
  'killing the %s during a job loses no job, and leaves no partial file',
  async (victim) => {
    const farm = await startFarm({ 'first.stl': binaryStl(), 'slow.xaml': slices(5000) });
    const worker = farm.startWorker();
    await farm.until(await farm.enqueue('first.stl', 'first.png'), 'completed');
    const [before, drawing] = [farm.list(), descendantsOf(worker.child.pid)];
    const id = await farm.enqueue('slow.xaml', 'slow.png');
    await farm.until(id, 'active');
    process.kill(victim === 'worker' ? worker.child.pid : drawing[0], 'SIGKILL');
    await expect.poll(() => stillRunning(drawing), SOON).toEqual([]);
    expect(farm.list()).toEqual(before);

    if (victim === 'worker') farm.startWorker();
    expect((await farm.until(id, 'completed')).attemptsStarted).toBe(2);
    expect(farm.list()).toEqual([...before, 'slow.png'].sort());
    expect(readFileSync(farm.path('slow.png'))).toEqual(await thumbnailOf(farm.path('slow.xaml')));
  },
);
