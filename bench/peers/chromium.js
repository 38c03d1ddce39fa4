import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--allow-file-access-from-files',
  '--disable-background-networking',
  '--disable-component-update',
];

/** Opens a local page in a new browser, which draws on the CPU. */
export async function openPage(executablePath, htmlFile) {
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.goto(pathToFileURL(htmlFile).href);
  return { browser, page };
}

export const dataUrlBytes = (url) => Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
