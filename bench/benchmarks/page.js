import { mkdir } from 'node:fs/promises';
import { relative } from 'node:path';
import { startBrowser } from '../../test/support/browser.js';
import { BRUSHES, tiles } from '../features/inputs/markup.js';
import { IN_PAGE } from '../features/page.js';
import { growthOf, listed, pathOf, printRanked } from '../features/support.js';
import { checkNotBlank } from '../support/agreement.js';
import { UNCAPPED_WITHOUT_GPU } from '../support/browser.js';
import { benchPath } from '../support/paths.js';
import { atMost, FLAT_MEMORY, megabytes, milliseconds, printTable } from '../support/report.js';
import { timeFirstAndNext } from '../support/timing.js';

export const title = 'every feature in a page with no GPU, beside the same work in Node; and its memory';
const CHURN = { name: 'churn' };
export const workloads = [...IN_PAGE, CHURN];

/** A few controls cover little of a window. */
const LEAST_COVERAGE = 0.001;
/** Memory is read after the first so many scenes, and after all. */
const [FEW_SCENES, MANY_SCENES] = [200, 1200];

const urlOf = (file) => file && `/${relative(benchPath('..'), file)}`;

/** The package's code is fetched and compiled within the first picture's time, unless `viewport3d` itself brings it. */
async function timeInPage(site, { file, ...job }) {
  const viewport = { width: Math.max(job.size.width, 1280), height: Math.max(job.size.height, 720) };
  const page = await site.open('', { viewport });
  const times = await page.evaluate(
    async (job) => {
      const { TASKS } = await import('/bench/pages/features.js');
      const { timeFirstAndNext } = await import('/bench/support/timing.js');
      return timeFirstAndNext(await TASKS[job.task](job));
    },
    {
      ...job,
      url: urlOf(file),
      options: { ...job.options, environment: urlOf(job.options?.environment) ?? '' },
    },
  );
  await page.screenshot({ path: pathOf('page.png'), clip: { x: 0, y: 0, ...job.size } });
  await checkNotBlank(pathOf('page.png'), LEAST_COVERAGE);
  await page.close();
  return times;
}

async function measure(site, { name, unit, sizes: [small, large], prepare }, quick) {
  const [first, next] = [[], []];
  let inNode, job;
  for (const size of [small, large, 10 * large]) {
    ({ inNode, ...job } = await prepare(size));
    const times = await timeInPage(site, job);
    first.push(times.first);
    next.push(times.next);
  }
  const node = inNode && !quick ? await timeFirstAndNext(await inNode()) : undefined;
  const distances = node ? [first[2] / node.first, next[2] / node.next] : [];
  const row = {
    Feature: name,
    'Ten times': `${(10 * large).toLocaleString('en-US')} ${unit}`,
    'First picture, ms': listed(first),
    Growth: growthOf(first),
    'Next, ms': listed(next),
    'Its growth': growthOf(next),
    Node: node && [node.first, node.next].map(milliseconds).join(', '),
    Distance: distances.map((distance) => `${distance.toFixed(1)}x`).join(', '),
  };
  return { row, distance: Math.max(0, ...distances) };
}

/** Objects, array buffers and the DOM, after a collection. */
async function memoryOf(page) {
  const session = await page.context().newCDPSession(page);
  for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return usedSize + embedderHeapUsedSize + backingStorageSize;
}

async function measureChurn(site) {
  site.files.set('/churn.xaml', tiles(2, { triangles: 200, material: BRUSHES.visual }));
  const rows = [];
  for (const name of ['elements added and removed', 'changes of src']) {
    const page = await site.open();
    const churn = async (count) => {
      await page.evaluate(
        async ([name, count]) => {
          const { CHURNS } = await import('/bench/pages/features.js');
          while (count--) await CHURNS[name](`/churn.xaml?${count}`);
        },
        [name, count],
      );
      return memoryOf(page);
    };
    const [before, after] = [await churn(FEW_SCENES), await churn(MANY_SCENES - FEW_SCENES)];
    rows.push({
      Memory: name,
      [`After ${FEW_SCENES}`]: megabytes(before),
      [`After ${MANY_SCENES}`]: megabytes(after),
      Growth: atMost(after / before, FLAT_MEMORY),
    });
  }
  return rows;
}

export async function run({ workloads, quick }) {
  await mkdir(pathOf(''), { recursive: true });
  const site = await startBrowser({ args: UNCAPPED_WITHOUT_GPU });
  try {
    const features = workloads.filter((workload) => workload !== CHURN);
    await printRanked(features, (feature) => measure(site, feature, quick));
    if (!workloads.includes(CHURN)) return;
    console.log();
    printTable(await measureChurn(site));
  } finally {
    await site.close();
  }
}
