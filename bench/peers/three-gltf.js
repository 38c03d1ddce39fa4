// three.js drawing glTF files, in Chromium on either software driver.
// A job is { model, environment, width, height, camera, time }, with the paths of a GLB and an .hdr file.
import { pathToFileURL } from 'node:url';
import { readPicture } from '../../test/support/pictures.js';
import { findProgram } from '../support/processes.js';
import { dataUrlBytes, openPage } from './chromium.js';
import { buildPage, threeSnapshotCommand } from './three.js';

const withUrls = (job) => ({
  ...job,
  model: pathToFileURL(job.model).href,
  environment: pathToFileURL(job.environment).href,
});

/** `driver` is 'SwiftShader' or 'llvmpipe'. */
export async function openGltfPeer(driver) {
  const program = await findProgram('chromium');
  const { browser, page } = await openPage(program, await buildPage('gltf'), undefined, driver);
  const call = (name, job) => page.evaluate(([key, sent]) => window.peer[key](sent), [name, job]);
  const found = await call('driver');
  if (!found.includes(driver)) {
    await browser.close();
    throw new Error(`Chromium draws with ${found}, and not with ${driver}.`);
  }
  return {
    snapshot: async (job) => dataUrlBytes(await call('snapshot', withUrls(job))),
    async time(job) {
      await page.reload();
      const { time, png } = await call('time', withUrls(job));
      return { time, picture: await readPicture(dataUrlBytes(png)) };
    },
    close: () => browser.close(),
  };
}

/** A command that starts a browser and saves three.js's picture. */
export async function gltfSnapshotCommand(job, output, driver) {
  return [...(await threeSnapshotCommand('gltf', withUrls(job), output)), driver];
}
