// For check-install.js: a page and a server, built by the common bundlers in a folder that has the package installed.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import * as currentVite from 'vite';
import { ISOLATED, launchChromium, screenshotOf, serve, untilShown } from '../test/support/browser.js';
import { pixelAt } from '../test/support/pictures.js';
import { lendTypes, PRISM_STL_BYTES, runTool } from './check-package.js';

const PROJECT = join(import.meta.dirname, '..');

/** What the folder needs besides the package. The project itself has the current Vite. */
export const BUNDLERS = ['vite@7', 'webpack@5', 'next@16', 'react@19', 'react-dom@19'];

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
    export const wrong = <viewport-3d controls="yes" />;`,
  // This needs the kernel, the canvas, a font, the image codec, the map data, shared classes and a worker process.
  'draw.js': `import { TextBlock } from 'viewport3d';
    import { buildMap } from 'viewport3d/geo';
    import { createPool, loadImage, readLayers, render } from 'viewport3d/node';
    export async function draw() {
      const scenes = [new TextBlock({ text: 'Hello' }), buildMap(await readLayers('us:CO'))];
      const pictures = await Promise.all(scenes.map((scene) => render(scene, { size: '400x300' })));
      const { width } = await loadImage(await pictures[0].encode({ format: 'jpeg' }));
      pictures.push(await createPool({ size: 1 }).render('node_modules/viewport3d/examples/cube.xaml'));
      return [...pictures.map(({ data }) => new Set(data).size > 9), Math.round(width) > 0];
    }`,
  'server.js': `import { draw } from './draw.js';
    draw().then((result) => console.log(JSON.stringify(result)));`,
  'app/api/route.js': `import { draw } from '../../draw.js';
    export const GET = async () => Response.json(await draw());`,
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>;',
  'app/page.js': `'use client';
    import 'viewport3d/web';
    export default function Page() { return <viewport-3d src="/cube.xaml" style={{ width: 200 }} />; }`,
};

const DRAWN = [true, true, true, true];

async function checkPage(browser, url, { hasThreads = true } = {}) {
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
    !hasThreads ||
      (await page.evaluate(() => navigator.hardwareConcurrency === 1)) ||
      page.workers().length > 0,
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

async function checkBuiltPage(browser, folder) {
  const server = await serve({ folder, headers: ISOLATED });
  await checkPage(browser, `${server.origin}/index.html`).finally(server.close);
}

async function checkVite(browser, root) {
  const config = { root, configFile: false, logLevel: 'error' };
  await currentVite.build(config);
  await checkBuiltPage(browser, join(root, 'dist'));
  // Vite 7's dev server moves the package's code away from its files, and so cannot start the worker threads.
  for (const vite of [currentVite, createRequire(join(root, 'package.json'))('vite')]) {
    const server = await vite.createServer({
      ...config,
      server: { host: '127.0.0.1', port: 0, headers: ISOLATED },
      cacheDir: `node_modules/.vite-${vite.version}`,
    });
    await server.listen();
    await checkPage(browser, server.resolvedUrls.local[0], { hasThreads: vite === currentVite }).finally(() =>
      server.close(),
    );
  }
}

async function checkWebpack(browser, root) {
  const webpack = promisify(createRequire(join(root, 'package.json'))('webpack'));
  const folder = join(root, 'webpack');
  const stats = await webpack([
    { context: root, mode: 'production', entry: './main.js', output: { path: folder }, performance: false },
    {
      context: root,
      mode: 'none',
      entry: './server.js',
      target: 'node',
      output: { path: join(folder, 'node'), filename: '[name].cjs' },
    },
  ]);
  assert(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
  const { stdout } = await promisify(execFile)(process.execPath, [join(folder, 'node/main.cjs')], {
    cwd: root,
  });
  assert.deepEqual(JSON.parse(stdout), DRAWN);

  cpSync(join(root, 'public'), folder, { recursive: true });
  const server = await serve({ folder, headers: ISOLATED });
  // A classic script in a page with no charset is decoded as windows-1252.
  const html = FILES['index.html'].replace('type="module"', 'defer');
  server.files.set('/index.html', (_, response) => response.setHeader('content-type', 'text/html').end(html));
  await checkPage(browser, `${server.origin}/index.html`).finally(server.close);
}

async function checkNext(browser, root) {
  const next = join(root, 'node_modules/next/dist/bin/next');
  const options = { cwd: root, env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' } };
  await promisify(execFile)(process.execPath, [next, 'build'], options);
  const server = spawn(process.execPath, [next, 'start', '--hostname', '127.0.0.1', '--port', '0'], options);
  try {
    let origin;
    for await (const text of server.stdout.iterator({ destroyOnReturn: false }))
      if ((origin = /http:\/\/127\.0\.0\.1:\d+/.exec(text)?.[0])) break;
    server.stderr.pipe(process.stderr);
    assert.deepEqual(await (await fetch(`${origin}/api`)).json(), DRAWN);
    const page = await browser.newPage();
    await page.goto(origin);
    await untilShown(page);
  } finally {
    if (server.kill()) await once(server, 'exit');
  }
}

export async function checkBundlers(root) {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  cpSync(join(PROJECT, 'examples/cube.xaml'), join(root, 'public/cube.xaml'));
  checkTypes(root);
  const browser = await launchChromium();
  try {
    // Each check waits for other processes much of the time, so they run side by side.
    const results = await Promise.allSettled(
      [checkVite, checkWebpack, checkNext].map((check) => check(browser, root)),
    );
    const failures = results.flatMap(({ reason }) => reason ?? []);
    if (failures.length > 0) throw new AggregateError(failures, 'the package fails with a bundler');
  } finally {
    await browser.close();
  }
}
