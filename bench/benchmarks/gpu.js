import { readPicture } from '../../test/support/pictures.js';
import { dataUrlBytes, openPage } from '../peers/chromium.js';
import { buildPage } from '../peers/three.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { benchPath } from '../support/paths.js';
import { findProgram } from '../support/processes.js';
import { milliseconds, printTable } from '../support/report.js';

export const title = 'a moving 1920x1080 frame on a graphics card, beside three.js';
export const workloads = ['W1', 'W2', 'W3', 'W4', 'W5', 'W6'].map((name) => WORKLOADS[name]);

const ON_CARD = ['--enable-gpu', '--ignore-gpu-blocklist', '--enable-unsafe-webgpu'];
const ON_LINUX = ['--enable-features=Vulkan', '--use-angle=vulkan', '--disable-vulkan-surface'];

/** The back end is not exported, so the page takes the scene's classes from the source too. */
export const buildGpuPage = () => buildPage('gpu', { alias: { viewport3d: benchPath('../src/index.ts') } });

async function timeIn(page, job) {
  await page.reload();
  const { time, png } = await page.evaluate((job) => window.peer.time(job), job);
  return { time, picture: await readPicture(dataUrlBytes(png)) };
}

export async function measure(page, { workloads, quick, frames }) {
  const rows = [];
  for (const { name, description } of workloads) {
    const ours = await timeIn(page, { name, frames, ours: true });
    const row = { Workload: `${name}, ${description}`, viewport3d: milliseconds(ours.time) };
    rows.push(row);
    if (quick) continue;
    const three = await timeIn(page, { name, frames });
    await checkAgreement(`${name}, three.js`, three.picture, ours.picture);
    Object.assign(row, {
      'three.js': milliseconds(three.time),
      Lead: `${(three.time / ours.time).toFixed(2)}x`,
    });
  }
  printTable(rows);
}

export async function run(options) {
  const flags = process.platform === 'linux' ? [...ON_CARD, ...ON_LINUX] : ON_CARD;
  const { browser, page } = await openPage(await findProgram('chromium'), await buildGpuPage(), flags);
  try {
    const card = await page.evaluate(() => window.peer.cardName());
    if (!card) return console.log('Not run: Chromium finds no graphics card for WebGPU on this machine.');
    await measure(page, options);
    console.log(`\n${card}, in Chromium ${browser.version()}, with 4x multisampling.`);
  } finally {
    await browser.close();
  }
}
