// The manual's markup and scripts for a page, run in Chromium.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, MODULES, screenshotOf, serve, untilShown } from '../support/browser.js';
import { readersFolder } from './readers-folder.js';
import { PROJECT, samplesOf } from './samples.js';

/** An element's id is a global, so these are the samples' undeclared names. */
const NAMED_ELEMENTS = ['panel', 'dockIcon', 'front', 'back', 'form', 'card', 'preview', 'container']
  .map((id) => `<div id="${id}" ${id === 'back' ? 'hidden' : ''} style="width:160px;height:90px">${id}</div>`)
  .join('');

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function open(html, files) {
  const site = await serve({
    folder: readersFolder({ 'index.html': `<!doctype html>${html}`, ...files }).path(),
  });
  const page = await browser.newPage({ viewport: { width: 400, height: 900 } });
  onTestFinished(() => Promise.all([page.close(), site.close()]));
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`${site.origin}/index.html`);
  return { page, errors };
}

async function expectPicture(page) {
  await untilShown(page);
  expect(new Set((await screenshotOf(page)).data).size).toBeGreaterThan(4);
}

test.each(samplesOf('html'))('the markup at $place shows its scene', async ({ code }) => {
  const { page, errors } = await open(code.includes('<script') ? code : MODULES + code);
  await expectPicture(page);
  expect(errors).toEqual([]);
});

/** The examples in the API reference import nothing. */
const fragments = samplesOf('page-fragment').map(({ code, place }) => ({
  place,
  code: `Object.assign(window, window.viewport3d, await import('viewport3d/effects'));
    const viewport = new Viewport3D();
    ${code}`,
}));

test.each([...samplesOf('page-js'), ...fragments])(
  'the script at $place runs to its end',
  async ({ code }) => {
    const view = '<viewport-3d id="element" src="house.xaml" style="width:80px"></viewport-3d>';
    const { page, errors } = await open(MODULES + view + NAMED_ELEMENTS, { 'sample.js': code });
    await untilShown(page);
    await page.evaluate("import('/sample.js').then(() => undefined)");
    await page.locator('viewport-3d').dispatchEvent('load');
    expect(errors).toEqual([]);
  },
);

test.each(samplesOf('tsx'))(
  'the React component at $place passes its data and hears of the load',
  async ({ code }) => {
    const { outputFiles } = await build({
      stdin: {
        contents: `${code}
        import { createRoot } from 'react-dom/client';
        createRoot(document.querySelector('main')).render(<Chart sales={[3, 1, 2]} />);`,
        loader: 'tsx',
        resolveDir: fileURLToPath(PROJECT),
      },
      bundle: true,
      format: 'esm',
      jsx: 'automatic',
      external: ['viewport3d'],
      write: false,
    });
    const { page, errors } = await open(`${MODULES}<main></main>`, { 'sample.js': outputFiles[0].text });
    const shown = page.waitForEvent('console', (message) => message.text() === 'shown');
    await page.evaluate("import('/sample.js').then(() => undefined)");
    await shown;
    await expectPicture(page);
    expect(await page.locator('viewport-3d').evaluate(({ scene }) => scene.data)).toEqual({
      sales: [3, 1, 2],
    });
    expect(errors).toEqual([]);
  },
);
