// Draws the jobs of a BullMQ queue. Run `node worker.js` on each machine of a farm, all with the same REDIS_URL.
import { UnrecoverableError, Worker } from 'bullmq';
import { InputError } from 'viewport3d';
import { createPool } from 'viewport3d/node';
import { connection, QUEUE } from './queue.js';

const { WORKERS, TIMEOUT_SECONDS = 30, LOCK_SECONDS = 30 } = process.env;
const pool = createPool({ size: WORKERS && Number(WORKERS), timeout: Number(TIMEOUT_SECONDS) });

async function draw({ data: { input, output } }) {
  const picture = await pool.render(input, { size: '256x256', lenient: true }).catch((error) => {
    // A bad file, or a job past its bounds, would only fail again.
    throw error instanceof InputError ? new UnrecoverableError(error.message) : error;
  });
  // The file appears whole or not at all, so a job can safely run twice.
  await picture.save(output);
  return { warnings: picture.warnings.map(({ reason }) => reason) };
}

// This process does no drawing, so it renews its locks on time. If it dies, they lapse and other machines take its jobs.
const worker = new Worker(QUEUE, draw, {
  connection,
  concurrency: pool.size,
  lockDuration: 1000 * LOCK_SECONDS,
  stalledInterval: 1000 * LOCK_SECONDS,
  maxStalledCount: 3,
});
worker.on('failed', (job, error) => console.error(`Job ${job?.id} failed: ${error.message}`));
worker.on('error', (error) => console.error(error.message));
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => worker.close().then(() => pool.close()));
