import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { formatted } from '../../tools/generated.js';
import { compatibilityPage } from '../../tools/wpf-api/compatibility.js';

test('every member of WPF is implemented or explained, as the compatibility page says; npm run docs rewrites it', async () => {
  const path = 'docs/compatibility.md';
  expect(await readFile(path, 'utf8')).toBe(await formatted(path, compatibilityPage()));
});
