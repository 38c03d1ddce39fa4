// The samples in the README and the manual.
import { readdirSync, readFileSync } from 'node:fs';

export const PROJECT = new URL('../..', import.meta.url);
export const read = (path, encoding = 'utf8') => readFileSync(new URL(path, PROJECT), encoding);

const manual = readdirSync(new URL('docs', PROJECT), { recursive: true }).filter((name) =>
  name.endsWith('.md'),
);
export const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...manual.map((name) => `docs/${name}`),
];

/** Who runs a sample. A `text` block is what the commands before it print, and a bare one is no code. */
function kindOf(language, code, page, entry) {
  if (language !== 'js') return language;
  if (page.startsWith('docs/api/'))
    return /viewport3d\/(web|effects)/.test(entry) ? 'page-fragment' : 'node-fragment';
  return /viewport3d\/(web|effects)|\bdocument\./.test(code) ? 'page-js' : 'node-js';
}

export const samples = pages.flatMap((page) => {
  const text = read(page);
  const blocks = text.matchAll(/^```(\w*)\r?\n(.*?)^```(?:\s*```text\r?\n(.*?)^```)?/gms);
  return [...blocks].map(({ 1: language, 2: code, 3: printed, index }) => ({
    kind: kindOf(language, code, page, text.slice(text.lastIndexOf('\n#', index), index)),
    code,
    printed,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
  }));
});

export function samplesOf(kind) {
  const found = samples.filter((sample) => sample.kind === kind);
  if (found.length === 0) throw new Error(`The manual has no sample of the kind ${kind}.`);
  return found;
}
