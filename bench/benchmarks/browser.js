import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { SCRIPT_TAG, screenshotOf, startBrowser, untilShown } from '../../test/support/browser.js';
import { checkAgreement } from '../support/agreement.js';
import { benchPath } from '../support/paths.js';
import { atMost, milliseconds, printTable } from '../support/report.js';

export const title = '<viewport-3d> against three.js in Chromium: main-thread time, idleness and download';
export const workloads = [
  { name: 'crowd', measure: measureCrowd },
  { name: 'idle', measure: measureIdle },
  { name: 'download', measure: measureDownload },
];

const MOST_MAIN_THREAD = 0.333;
const MOST_DOWNLOAD = 0.9;
const WARM_UP_FRAMES = 15;
const IDLE_MILLISECONDS = 2000;

/** One material for all is three.js's best case. It moves its cubes by script in each. */
const CROWDS = {
  'own colours, by script (W4)': {},
  'one colour, by script': { oneColour: true },
  'one colour, by animations': { oneColour: true, animated: true },
};

const cube = (attributes = '') => `<viewport-3d src="/bench/pages/cube.xaml" ${attributes}></viewport-3d>`;

/** The package stays outside, so that the page runs the files that users get. */
async function bundle(script) {
  const options = { bundle: true, minify: true, format: 'esm', write: false, external: ['viewport3d'] };
  return (await build({ ...options, entryPoints: [benchPath(script)] })).outputFiles[0].text;
}

/** The main thread's own processor time during `work`, in milliseconds: waiting for the GPU does not count. */
async function mainThreadTime(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async () =>
    Object.fromEntries(
      (await session.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, 1000 * value]),
    );
  const before = await read();
  await work();
  const after = await read();
  return {
    all: after.TaskDuration - before.TaskDuration,
    script: after.ScriptDuration - before.ScriptDuration,
  };
}

async function timeCrowd(site, script, variant, frames) {
  site.files.set('/crowd.js', await bundle(script));
  const page = await site.open(
    `<script>window.variant = ${JSON.stringify(variant)}</script><script type="module" src="/crowd.js"></script>`,
  );
  const draw = (first, last) =>
    page.evaluate(
      async ([first, last]) => {
        for (let frame = first; frame <= last; frame++) await window.drawFrame(frame);
      },
      [first, last],
    );
  await draw(-WARM_UP_FRAMES, 0);
  const { all } = await mainThreadTime(page, () => draw(1, frames));
  return { time: all / frames, picture: await screenshotOf(page, 'canvas') };
}

async function measureCrowd(site, { quick, frames }) {
  const rows = [];
  for (const [label, variant] of Object.entries(CROWDS)) {
    const ours = await timeCrowd(site, 'pages/crowd-viewport3d.js', variant, frames);
    const row = { Measure: `Main thread, 10,000 cubes, ${label}`, viewport3d: milliseconds(ours.time) };
    rows.push(row);
    if (quick) continue;
    const three = await timeCrowd(site, 'peers/pages/crowd.js', variant, frames);
    await checkAgreement(`${label}, three.js`, three.picture, ours.picture);
    row['three.js'] = milliseconds(three.time);
    row.Ratio = atMost(ours.time / three.time, MOST_MAIN_THREAD);
  }
  return rows;
}

async function measureIdle(site) {
  const page = await site.open(cube('autoplay'), { head: SCRIPT_TAG });
  await untilShown(page);
  await setTimeout(IDLE_MILLISECONDS / 4);
  const { script } = await mainThreadTime(page, () => setTimeout(IDLE_MILLISECONDS));
  if (script > 0) throw new Error(`An idle scene ran ${script} ms of script.`);
  return [
    { Measure: `Script in ${IDLE_MILLISECONDS / 1000} idle seconds`, viewport3d: milliseconds(script) },
  ];
}

/** Each file is compressed by itself, as a server sends it. */
async function measureDownload(site) {
  const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
  const three = gzipped(await bundle('peers/pages/minimal.js'));
  const rows = [];
  for (const [backend, label] of Object.entries({ gpu: 'with WebGPU', cpu: 'without WebGPU' })) {
    site.requests.length = 0;
    await untilShown(await site.open(cube(`backend="${backend}"`), { head: SCRIPT_TAG }));
    const files = [...new Set(site.requests)].filter((path) => /^\/(dist|fonts|bench)\//.test(path));
    let ours = 0;
    for (const path of files) ours += gzipped(await readFile(benchPath('..', path)));
    rows.push({
      Measure: `Download for a lit cube, ${label}`,
      viewport3d: kilobytes(ours),
      'three.js': kilobytes(three),
      Ratio: atMost(ours / three, MOST_DOWNLOAD),
    });
  }
  return rows;
}

export async function run({ workloads, ...options }) {
  const site = await startBrowser({ webgpu: true, args: ['--enable-unsafe-swiftshader'] });
  try {
    const rows = [];
    for (const { measure } of workloads) rows.push(...(await measure(site, options)));
    printTable(rows.map((row) => ({ Measure: '', viewport3d: '', 'three.js': '', Ratio: '', ...row })));
  } finally {
    await site.close();
  }
}
