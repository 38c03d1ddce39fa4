import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const textOf = (file) => readFileSync(new URL(`../../dist/browser/${file}`, import.meta.url), 'utf8');

/** A built file of dist/browser with all that it imports at once. */
function codeOf(entry) {
  const files = new Set([entry]);
  let code = '';
  for (const file of files) {
    const text = textOf(file);
    for (const [, imported] of text.matchAll(/(?:from|import)"(\.\.?\/[^"]+)"/g))
      files.add(posix.join(file, '..', imported));
    code += text;
  }
  return code;
}

test("viewport3d holds none of a platform's code, which viewport3d/web does", () => {
  const platform = /customElements|OffscreenCanvas|requestAnimationFrame|navigator\.|\bfetch\(|["`]node:/;
  expect(codeOf('index.js').match(platform)?.[0]).toBeUndefined();
  expect(codeOf('web.js')).toMatch(platform);
});

test("a page's first download leaves out WPF's catalogue and the 2D elements", () => {
  const everything = readdirSync(new URL('../../dist/browser', import.meta.url))
    .concat('../playground/libraries/wpf-names.js')
    .map(textOf)
    .join();
  for (const name of ['AdornedElementPlaceholder', 'RowDefinitionCollection', 'RadialGradientBrush']) {
    expect(everything.includes(name), name).toBe(true);
    expect(codeOf('web.js').includes(name), name).toBe(false);
  }
});

test('the code for browsers is ASCII, so that a page with no charset reads it correctly', () => {
  expect(/[^\0-\x7f]/.exec(codeOf('web.js') + codeOf('index.js'))?.[0]).toBeUndefined();
});

test('every bundled font has its address in a page', () => {
  const code = readFileSync(new URL('../../src/web/platform/font-files.ts', import.meta.url), 'utf8');
  const fonts = readdirSync(new URL('../../fonts', import.meta.url), { recursive: true }).filter((file) =>
    /\.(ttf|woff2)$/.test(file),
  );
  expect(fonts.filter((file) => !code.includes(`'../../fonts/${file}'`))).toEqual([]);
});
