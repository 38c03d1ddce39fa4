// Debian's Chromium, and a server on the loopback address for the project's files and for pages made by tests.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { readPicture } from './pictures.js';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

const QUIET = ['--disable-background-networking', '--disable-component-update', '--js-flags=--expose-gc'];
/** WebGPU without a GPU. Without these there is no adapter. */
const WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-angle=swiftshader',
  '--use-vulkan=swiftshader',
];

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

/** The headers with which a page may share memory between threads. */
export const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

export const STRICT_POLICY = {
  'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'",
};

/** All that a page needs for the element. */
export const SCRIPT_TAG = '<script type="module" src="/dist/browser/web.js"></script>';

/** The package's entry points by their names, and the element registered. */
export const MODULES = `
  <script type="importmap">{ "imports": {
    "viewport3d": "/dist/browser/index.js", "viewport3d/web": "/dist/browser/web.js",
    "viewport3d/formats": "/dist/browser/formats.js", "viewport3d/effects": "/dist/browser/effects.js",
    "viewport3d/geo": "/dist/browser/geo.js"
  } }</script>
  <script type="module">
    import * as core from 'viewport3d';
    import * as web from 'viewport3d/web';
    window.viewport3d = { ...core, ...web };
  </script>`;

function findChromium() {
  const found =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. Install it, or name it in CHROMIUM.');
  return found;
}

export function launchChromium({ webgpu = false, args = [] } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...QUIET, ...(webgpu ? WEBGPU : []), ...args],
  });
}

/**
 * Serves a folder, by default the project's. `files` maps more paths to a string, bytes or `(request, response) => {}`.
 * `requests` lists every path asked for.
 */
export async function serve({ folder = PROJECT, headers = {} } = {}) {
  const files = new Map();
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
    requests.push(path);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const file = join(folder, path);
    const body =
      files.get(path) ?? (file.startsWith(folder) ? await readFile(file).catch(() => undefined) : undefined);
    if (typeof body === 'function') return body(request, response);
    response.statusCode = body === undefined ? 404 : 200;
    response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream');
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, files, requests, close };
}

/**
 * A browser and a server for one test file. Close it in `afterAll`.
 *
 * `open(body, options)` gives a Playwright page with that HTML, in which `window.viewport3d` has the exports of
 * `viewport3d` and `viewport3d/web`. Its `errors` lists what it threw and did not catch. The options are `head`,
 * in place of those modules, and Playwright's for a context, such as `deviceScaleFactor`. It closes the last page.
 */
export async function startBrowser({ webgpu, args, folder, headers } = {}) {
  const [browser, server] = await Promise.all([launchChromium({ webgpu, args }), serve({ folder, headers })]);
  let last;
  return {
    ...server,
    browser,
    async open(body = '', { head = MODULES, ...options } = {}) {
      await last?.close();
      const page = (last = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options }));
      page.errors = [];
      page.on('pageerror', (error) => page.errors.push(error.message));
      server.files.set(
        '/page.html',
        `<!doctype html><meta charset="utf-8">${head}<body marginwidth="0" marginheight="0">${body}`,
      );
      await page.goto(`${server.origin}/page.html`);
      return page;
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Waits until a <viewport-3d> shows a picture, and throws its message if it shows one instead. */
export async function untilShown(page, selector = 'viewport-3d') {
  // Playwright's waitForFunction needs eval, which a page's policy may forbid.
  const message = await page.evaluate(async (selector) => {
    for (;;) {
      const element = document.querySelector(selector);
      const message = element?.shadowRoot?.querySelector('[part=error]').textContent;
      if (message || element?.presenter?.source) return message || true;
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }, selector);
  if (message !== true) throw new Error(message);
}

/** What the user sees of an element, as { width, height, data }. */
export async function screenshotOf(page, selector = 'viewport-3d') {
  return readPicture(await page.locator(selector).first().screenshot());
}
