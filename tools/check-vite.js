// For check-install.js: a fresh Vite project in a folder that has the package installed.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer } from 'vite';
import { ISOLATED, launchChromium, screenshotOf, serve, untilShown } from '../test/support/browser.js';
import { pixelAt } from '../test/support/pictures.js';
import { lendTypes, PRISM_STL_BYTES, runTool } from './check-package.js';

const PROJECT = join(import.meta.dirname, '..');

// The first element is only ever named by the bare import. The second needs shared classes and a font.
const FILES = {
  'index.html': `<!doctype html><script type="module" src="/main.js"></script>
    <viewport-3d id="cube" src="/cube.xaml" autoplay style="width:200px"></viewport-3d>
    <viewport-3d id="text" style="width:200px"></viewport-3d>
    <p id="front">Front</p><p id="back" hidden>Back</p>`,
  'main.js': `import 'viewport3d/web';
    import { TextBlock } from 'viewport3d';
    import { flip } from 'viewport3d/effects';
    import { writeModel } from 'viewport3d/formats';
    import { boundaryMesh } from 'viewport3d/geo';
    window.useTheOtherEntryPoints = async () => {
      await flip(document.querySelector('#front'), document.querySelector('#back'), { duration: 1 }).finished;
      const { files } = await writeModel(boundaryMesh([[0, 0, 1, 0, 0, 1]]), { format: 'stl', name: 'a.stl' });
      return [document.querySelector('#back').hidden, files[0].content.size];
    };
    document.querySelector('#text').scene = new TextBlock({ text: 'Hello', background: 'Red' });`,
  'types.tsx': `import 'viewport3d/web';
    import type {} from 'viewport3d/web/react';
    export const blob: Promise<Blob> | undefined = document.querySelector('viewport-3d')?.toBlob();
    export const tag = <viewport-3d src="a.xaml" controls style={{ height: 9 }} onerror={(event) => event.lineno} />;
    // @ts-expect-error
    export const wrong = <viewport-3d src={1} />;`,
};

async function checkPage(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  for (const selector of ['#cube', '#text']) await untilShown(page, selector);
  const [red, , blue] = pixelAt(await screenshotOf(page, '#cube'), 100, 75);
  assert(blue > red + 50, 'the cube is not there');
  assert.deepEqual(pixelAt(await screenshotOf(page, '#text'), 100, 75), [255, 0, 0, 255]);
  assert(
    await page.evaluate(() => [...document.fonts].some(({ status }) => status === 'loaded')),
    'no font came',
  );
  assert(
    (await page.evaluate(() => navigator.hardwareConcurrency === 1)) || page.workers().length > 0,
    'no thread started',
  );
  assert.deepEqual(await page.evaluate('useTheOtherEntryPoints()'), [false, PRISM_STL_BYTES]);
  await page.close();
}

function checkTypes(root) {
  lendTypes('react', root);
  runTool(
    'tsc --noEmit --strict --skipLibCheck --jsx react-jsx --module preserve --target es2023 types.tsx',
    root,
  );
}

export async function checkVite(root) {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
  cpSync(join(PROJECT, 'examples/cube.xaml'), join(root, 'public/cube.xaml'));
  checkTypes(root);
  const config = { root, configFile: false, logLevel: 'warn' };
  await build(config);
  const [browser, built, live] = await Promise.all([
    launchChromium(),
    serve({ folder: join(root, 'dist'), headers: ISOLATED }),
    createServer({ ...config, server: { host: '127.0.0.1', port: 0, headers: ISOLATED } }).then((server) =>
      server.listen(),
    ),
  ]);
  try {
    await checkPage(browser, `${built.origin}/index.html`);
    await checkPage(browser, live.resolvedUrls.local[0]);
  } finally {
    await Promise.all([browser, built, live].map((part) => part.close()));
  }
}
