import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** A built file of dist/browser with all that it imports at once. */
function codeOf(entry) {
  const files = new Set([entry]);
  let code = '';
  for (const file of files) {
    const text = readFileSync(new URL(`../../dist/browser/${file}`, import.meta.url), 'utf8');
    for (const [, imported] of text.matchAll(/(?:from|import)"\.\/([^"]+)"/g)) files.add(imported);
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
  for (const name of ['AdornedElementPlaceholder', 'RowDefinitionCollection', 'RadialGradientBrush']) {
    expect(codeOf('index.js').includes(name), name).toBe(true);
    expect(codeOf('web.js').includes(name), name).toBe(false);
  }
});

test('every bundled font has its address in a page', () => {
  const code = readFileSync(new URL('../../src/web/platform/font-files.ts', import.meta.url), 'utf8');
  const fonts = readdirSync(new URL('../../fonts', import.meta.url), { recursive: true }).filter((file) =>
    /\.(ttf|woff2)$/.test(file),
  );
  expect(fonts.filter((file) => !code.includes(`'../../fonts/${file}'`))).toEqual([]);
});
