// Adds a job for worker.js: `node enqueue.js part.stl part.png`. Every machine must see the files at the same paths.
import { resolve } from 'node:path';
import { Queue } from 'bullmq';
import { connection, QUEUE } from './queue.js';

const [input, output] = process.argv.slice(2).map((path) => resolve(path));
if (!output) throw new Error('Usage: node enqueue.js INPUT OUTPUT');

const queue = new Queue(QUEUE, { connection });
// The later attempts serve a job whose drawing process was killed, or whose picture could not be written.
const options = { attempts: 3, backoff: { type: 'exponential', delay: 1000 }, removeOnComplete: 1000 };
console.log((await queue.add('thumbnail', { input, output }, options)).id);
await queue.close();
