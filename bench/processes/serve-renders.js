// node serve-renders.js COUNT KIND...: answers that many requests, several at a time, and prints its figures as JSON.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { crc32 } from 'node:zlib';
import { requestKinds } from '../../test/support/requests.js';
import { outputPath } from '../support/paths.js';

const CLIENTS = 16;
/** Primes, so that they fall on every kind. */
const [ABANDONED_EVERY, CHECKED_EVERY] = [23, 97];

const [count, ...names] = process.argv.slice(2);
const kinds = await requestKinds(outputPath());

async function answer(number, signal) {
  const picture = await kinds[names[number % names.length]](number, { size: '320x240', signal });
  return crc32(await picture.encode());
}

// Libraries and fonts load once, which a server can have done before it listens.
for (const number of names.keys()) await answer(number);

const answers = new Map();
const memory = [];
const numbers = Array(Number(count)).keys();
async function client() {
  for (const number of numbers) {
    const signal = number % ABANDONED_EVERY === 1 ? AbortSignal.timeout(number % 50) : undefined;
    try {
      answers.set(number, await answer(number, signal));
    } catch (error) {
      if (error !== signal?.reason) throw error;
    }
    memory.push(process.memoryUsage.rss());
  }
}

const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
const start = performance.now();
await Promise.all(Array.from({ length: CLIENTS }, client));
const seconds = (performance.now() - start) / 1000;
delay.disable();

for (const [number, checksum] of answers) {
  if (number % CHECKED_EVERY === 0 && checksum !== (await answer(number)))
    throw new Error(`Request ${number} got another picture than it does alone.`);
}

const fifth = memory.length / 5;
const peaks = [0, 1, 2, 3, 4].map((i) => Math.max(...memory.slice(i * fifth, (i + 1) * fifth)));
console.log(
  JSON.stringify({ seconds, peaks, usualDelay: delay.percentile(99) / 1e6, worstDelay: delay.max / 1e6 }),
);
