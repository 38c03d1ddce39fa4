import { crc32 } from 'node:zlib';
import { afterAll, beforeAll } from 'vitest';
import { screenshotOf, startBrowser } from '../support/browser.js';
import { pixelAt } from '../support/pictures.js';

export const [RED, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];

/** A browser and server for the tests of a file or a `describe`. */
export function useBrowser(options) {
  const site = {};
  beforeAll(async () => void Object.assign(site, await startBrowser(options)));
  afterAll(() => site.close());
  return site;
}

/** An element of 80 by 80, with the XAML inside it if there is any. It lists its events in `window.events`. */
export const tag = (attributes = '', xaml = '') =>
  `<script>window.events = []; for (const type of ['load', 'progress', 'error'])
     document.addEventListener(type, (event) => event.target.localName === 'viewport-3d' && events.push(event), true)</script>
   <viewport-3d id="view" ${attributes} style="width:80px;height:80px">${xaml && `<script type="application/xaml+xml">${xaml}</script>`}</viewport-3d>`;

/** Waits for the nth event of a type, and gives its fields. */
export async function eventOf(page, type, nth = 1) {
  const event = await page.waitForFunction(
    ([type, nth]) => window.events.filter((event) => event.type === type)[nth - 1],
    [type, nth],
  );
  return event.evaluate(({ message, lineno, filename, loaded, total }) => ({
    message,
    lineno,
    filename,
    loaded,
    total,
  }));
}

export const frames = (page, count = 3) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

/** Runs `change` in the page, and waits for the picture that follows from it. */
export async function afterChange(page, change, argument) {
  await page.evaluate(() => {
    window.drawn = new Promise((resolve) =>
      window.view.presenter.addEventListener('draw', () => resolve(), { once: true }),
    );
  });
  await page.evaluate(change, argument);
  await page.evaluate(() => window.drawn);
}

export const colorAt = async (page, x = 40, y = 40) => pixelAt(await screenshotOf(page), x, y);

export const messageIn = (page) => page.locator('[part=error]').textContent();

/** A sharp image as a PNG with one more chunk. */
export async function withChunk(image, type, data) {
  const png = await image.png().toBuffer();
  const chunk = Buffer.alloc(12 + data.length);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4);
  chunk.set(data, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  const afterHeader = 33;
  return Buffer.concat([png.subarray(0, afterHeader), chunk, png.subarray(afterHeader)]);
}

export const ROTATED_EXIF = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');
