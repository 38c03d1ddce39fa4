import { once } from 'node:events';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { descendantsOf, runningProcesses } from '../../test/support/processes.js';
import { startService, thumbnailOf } from '../../test/support/thumbnails.js';
import { damagedCopy, hugeUploads, smallUploads } from '../scenes/uploads.js';
import { outputPath } from '../support/paths.js';
import { seededRandom, times } from '../support/random.js';
import { atMost, FLAT_MEMORY, megabytes, milliseconds, printTable } from '../support/report.js';

export const title = '5,000 good, damaged and huge uploads to the example thumbnail service';

const [UPLOADS, QUICK_UPLOADS] = [5000, 500];
const DAMAGED_SHARE = 0.2;
/** The run has this many equal parts, and each has every kind of huge upload. */
const [PARTS, QUICK_PARTS] = [5, 2];
/** A huge job's worker is replaced. A second huge job during that time would leave no worker free. */
const REPLACEMENT_MILLISECONDS = 1000;
/** Each small file is timed alone this often, after as many rounds to warm up. */
const ROUNDS_ALONE = 20;
const MOST_SLOWDOWN = 3;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

async function addExpectedPictures(uploads) {
  for (const upload of uploads.filter(({ statuses }) => statuses.includes(200))) {
    await writeFile(outputPath(upload.name), upload.bytes);
    upload.expected = await thumbnailOf(outputPath(upload.name));
  }
}

/** Sends one upload, checks the answer, and resolves to the milliseconds that it took. */
async function send(service, { name, bytes, statuses, expected }) {
  const start = performance.now();
  // fetch would copy a huge body first, and so delay the other client's answer.
  const [response] = await once(request(service.url + name, { method: 'PUT' }).end(bytes), 'response');
  const [status, body] = [response.statusCode, await buffer(response)];
  const time = performance.now() - start;
  if (!statuses.includes(status)) throw new Error(`${name} got ${status}. ${status === 200 ? '' : body}`);
  if (expected && !body.equals(expected)) throw new Error(`${name} got the wrong picture.`);
  if (status !== 200 && body.includes('thumbnail-')) throw new Error(`${name} was told a path: ${body}`);
  return time;
}

function memoryOf({ child }) {
  const all = runningProcesses();
  const family = [child.pid, ...descendantsOf(child.pid, all)];
  return all.reduce((sum, { pid, bytes }) => sum + (family.includes(pid) ? bytes : 0), 0);
}

/** Timings of the small files in a warm service that has nothing else to do. */
async function timeAlone(service, small) {
  const timings = [];
  for (let round = 0; round < 2 * ROUNDS_ALONE; round++)
    for (const upload of small) timings.push({ upload, time: await send(service, upload) });
  return timings.slice(timings.length / 2);
}

/** One client sends the huge files while another sends small ones, so one of the two workers is always free. */
async function runPart(service, { small, huge, count, random }) {
  const [timings, memory] = [[], []];
  async function sendHuge() {
    for (const upload of huge) await send(service, upload).then(() => setTimeout(REPLACEMENT_MILLISECONDS));
  }
  async function sendSmall() {
    for (let i = huge.length; i < count; i++) {
      const upload = small[Math.floor(random() * small.length)];
      if (random() < DAMAGED_SHARE) await send(service, damagedCopy(upload, random));
      else timings.push({ upload, time: await send(service, upload) });
      if (i % 25 === 0) memory.push(memoryOf(service));
    }
  }
  await Promise.all([sendHuge(), sendSmall()]);
  return { timings, peak: Math.max(...memory), settled: memoryOf(service) };
}

export async function run({ quick }) {
  const [total, partCount] = quick ? [QUICK_UPLOADS, QUICK_PARTS] : [UPLOADS, PARTS];
  const [small, huge, folder] = [await smallUploads(), await hugeUploads(), outputPath('uploads')];
  await addExpectedPictures([...small, ...huge]);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder);
  const service = await startService(folder, { WORKERS: '2', TIMEOUT_SECONDS: '3' });
  try {
    const alone = await timeAlone(service, small);
    const parts = [];
    for (const random of times(partCount, (i) => seededRandom(1e6 * (i + 1))))
      parts.push(await runPart(service, { small, huge, count: total / partCount, random }));
    if ((await readdir(folder)).length > 0) throw new Error(`Uploads were left in ${folder}.`);
    report(parts, alone);
  } finally {
    await service.stop();
  }
}

function report(parts, alone) {
  const timesIn = (timings) => timings.map(({ time }) => time);
  printTable(
    parts.map(({ timings, peak, settled }, i) => ({
      Part: i + 1,
      'Good small files': timings.length,
      Median: milliseconds(quantile(timesIn(timings), 0.5)),
      '99th percentile': milliseconds(quantile(timesIn(timings), 0.99)),
      'Peak memory': megabytes(peak),
      'Memory at the end': megabytes(settled),
    })),
  );
  const byFile = (file) => alone.filter(({ upload }) => upload === file);
  const medians = new Map(alone.map(({ upload }) => [upload, quantile(timesIn(byFile(upload)), 0.5)]));
  const slowdown = (timings) =>
    quantile(
      timings.map(({ upload, time }) => time / medians.get(upload)),
      0.99,
    );
  const mixed = parts.flatMap(({ timings }) => timings);
  console.log(`\nA small file alone: ${milliseconds(quantile(timesIn(alone), 0.5))}`);
  console.log(
    `99th percentile against each file's median alone, with nothing else to do: ${slowdown(alone).toFixed(2)}x`,
  );
  console.log(`The same among the other uploads: ${atMost(slowdown(mixed), MOST_SLOWDOWN)}`);
  console.log(
    `Growth in memory, first part to last: ${atMost(parts.at(-1).settled / parts[0].settled, FLAT_MEMORY)}`,
  );
}
