// three.js in Chromium, on SwiftShader.
import { writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { REVISION } from 'three';
import { readPicture } from '../../test/support/pictures.js';
import { benchPath, outputPath } from '../support/paths.js';
import { findProgram, nodeCommand } from '../support/processes.js';
import { dataUrlBytes, openPage } from './chromium.js';

/** Bundles a script of pages/, whose exports become the page's `peer`, and returns the HTML file. */
export async function buildPage(name, options) {
  await build({
    entryPoints: [benchPath('peers/pages', `${name}.js`)],
    outfile: outputPath(`three-${name}.js`),
    bundle: true,
    minify: true,
    globalName: 'peer',
    logLevel: 'error',
    ...options,
  });
  const html = outputPath(`three-${name}.html`);
  await writeFile(html, `<!doctype html><meta charset="utf-8"><script src="three-${name}.js"></script>`);
  return html;
}

export async function openThree() {
  const { browser, page } = await openPage(await findProgram('chromium'), await buildPage('workload'));
  return {
    name: 'three.js',
    async time(job) {
      await page.reload();
      const { time, png } = await page.evaluate((sent) => window.peer.time(sent), job);
      const version = `r${REVISION} in Chromium ${browser.version()}`;
      return { time, version, picture: await readPicture(dataUrlBytes(png)) };
    },
    close: () => browser.close(),
  };
}

/** A command that starts the headless shell and saves what the page's `snapshot(job)` draws. */
export async function threeSnapshotCommand(pageName, job, output) {
  const browser = await findProgram('chromium-headless-shell');
  return nodeCommand(
    'peers/three-snapshot.js',
    browser,
    await buildPage(pageName),
    JSON.stringify(job),
    output,
  );
}
