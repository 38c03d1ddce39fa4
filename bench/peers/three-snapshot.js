// The whole process that makes a PNG with three.js. threeSnapshotCommand gives it its arguments.
import { writeFile } from 'node:fs/promises';
import { dataUrlBytes, openPage } from './chromium.js';

const [executable, htmlFile, job, output, driver] = process.argv.slice(2);
const { browser, page } = await openPage(executable, htmlFile, undefined, driver);
try {
  const png = await page.evaluate((parsed) => window.peer.snapshot(parsed), JSON.parse(job));
  await writeFile(output, dataUrlBytes(png));
  const found = driver && (await page.evaluate(() => window.peer.driver()));
  if (found && !found.includes(driver))
    throw new Error(`Chromium drew with ${found}, and not with ${driver}.`);
} finally {
  await browser.close();
}
