import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { COMMAND, workspace } from '../support/workspace.js';

/** Runs `viewport3d view` in a folder with these files, until the test ends. */
export async function startView(files, ...args) {
  const folder = workspace(files);
  const child = spawn(process.execPath, [COMMAND, 'view', ...args], { cwd: folder.path() });
  onTestFinished(() => void child.kill());
  const [url] = await once(createInterface(child.stdout), 'line');
  return { ...folder, url, stop: () => child.kill() };
}

/** The colour at the middle of the playground's picture, as red, green and blue. */
export function middleColor(page) {
  return page.locator('#picture canvas').evaluate((canvas) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(canvas, -(canvas.width >> 1), -(canvas.height >> 1));
    return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  });
}

export async function editorText(page) {
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

/** Selects the first `old` in the editor, and types `text` over it. */
export async function typeOver(page, old, text) {
  await page.locator('.cm-content').evaluate(async (content, old) => {
    content.focus();
    const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(old));
    const [node, at] = [walker.currentNode, walker.currentNode.data.indexOf(old)];
    getSelection().setBaseAndExtent(node, at, node, at + old.length);
    await new Promise((done) => document.addEventListener('selectionchange', done, { once: true }));
  }, old);
  await page.keyboard.type(text);
}
