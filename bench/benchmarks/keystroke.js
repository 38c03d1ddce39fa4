import { fileURLToPath } from 'node:url';
import { ISOLATED, startBrowser } from '../../test/support/browser.js';
import { readGallery } from '../../tools/gallery.js';
import { atMost, milliseconds, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'the playground at 1440x900: from a keystroke to its picture, for each example';

const MOST_MILLISECONDS = 50;
const [WARM_UP, KEYSTROKES] = [4, 11];

/** Runs in the page. Its promise is of the time from the next key's event until a new scene is on the canvas. */
function awaitKeystroke() {
  const next = (target, type) =>
    new Promise((done) => target.addEventListener(type, done, { once: true, capture: true }));
  window.timed = next(window, 'keydown').then(async ({ timeStamp }) => {
    await next(document.querySelector('viewport-3d'), 'load');
    return performance.now() - timeStamp;
  });
}

/** A space before the root element costs what any key does: the whole text is read and drawn again. */
async function timeKeystroke(page) {
  await page.evaluate(awaitKeystroke);
  await page.keyboard.press('Space');
  return page.evaluate(() => window.timed);
}

export async function run() {
  const folder = fileURLToPath(new URL('../../dist/playground/', import.meta.url));
  const site = await startBrowser({ folder, headers: ISOLATED });
  try {
    const page = await site.browser.newPage({ viewport: { width: 1440, height: 900 } });
    const rows = [];
    for (const { name, text } of await readGallery()) {
      await page.goto(`${site.origin}/index.html#example=${name}`);
      await page.locator('.cm-line', { hasText: text.slice(0, 40) }).waitFor();
      await page.locator('#findings li').first().waitFor();
      await page.locator('.cm-content').focus();
      await medianOf(WARM_UP, () => timeKeystroke(page));
      const time = await medianOf(KEYSTROKES, () => timeKeystroke(page));
      rows.push({
        Example: name,
        Median: milliseconds(time),
        'Of 50 ms': atMost(time / MOST_MILLISECONDS, 1),
      });
    }
    printTable(rows);
  } finally {
    await site.close();
  }
}
