import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const ON_CPU = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const ON_LLVMPIPE = ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'];
const LLVMPIPE_ENVIRONMENT = { ...process.env, EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' };
const FLAGS = [
  '--allow-file-access-from-files',
  '--disable-background-networking',
  '--disable-component-update',
];

/** Opens a local page in a new browser, which draws with SwiftShader unless given other flags or the driver 'llvmpipe'. */
export async function openPage(executablePath, htmlFile, drawingFlags = ON_CPU, driver = 'SwiftShader') {
  const drawing =
    driver === 'llvmpipe'
      ? { args: [...ON_LLVMPIPE, ...FLAGS], env: LLVMPIPE_ENVIRONMENT }
      : { args: [...drawingFlags, ...FLAGS] };
  const browser = await chromium.launch({ executablePath, ...drawing });
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.goto(pathToFileURL(htmlFile).href);
  return { browser, page };
}

export const dataUrlBytes = (url) => Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
