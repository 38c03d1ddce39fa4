import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const ON_CPU = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const FLAGS = [
  '--allow-file-access-from-files',
  '--disable-background-networking',
  '--disable-component-update',
];

/** Opens a local page in a new browser, which draws on the CPU unless given other flags. */
export async function openPage(executablePath, htmlFile, drawingFlags = ON_CPU) {
  const browser = await chromium.launch({ executablePath, args: [...drawingFlags, ...FLAGS] });
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.goto(pathToFileURL(htmlFile).href);
  return { browser, page };
}

export const dataUrlBytes = (url) => Buffer.from(url.slice(url.indexOf(',') + 1), 'base64');
