import { existsSync } from 'node:fs';
import GithubSlugger from 'github-slugger';
import { expect, test } from 'vitest';
import { pages, PROJECT, read } from './samples.js';

const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  const text = proseOf(page);
  return [
    ...[...text.matchAll(/^#+ (.*)$/gm)].map(([, heading]) => slugger.slug(heading)),
    ...[...text.matchAll(/<a id="(.*?)"/g)].map(([, id]) => id),
  ];
}

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(
    ([, link]) => new URL(link, new URL(page, PROJECT)),
  );

test.each(pages)('every link in %s leads to a file, and to a heading in it', (page) => {
  const anchors = new Map();
  const leadsSomewhere = (url) => {
    if (!existsSync(url)) return false;
    if (url.hash && !anchors.has(url.pathname)) anchors.set(url.pathname, anchorsOf(url));
    return !url.hash || anchors.get(url.pathname).includes(url.hash.slice(1));
  };
  expect(
    linksOf(page)
      .filter((url) => !leadsSomewhere(url))
      .map(String),
  ).toEqual([]);
});

test('every page can be reached from the README', () => {
  const reached = new Set([new URL('README.md', PROJECT).pathname]);
  for (const path of reached)
    if (path.endsWith('.md')) for (const url of linksOf(`file://${path}`)) reached.add(url.pathname);
  expect(pages.filter((page) => !reached.has(new URL(page, PROJECT).pathname))).toEqual([]);
});
