import { readdir, readFile } from 'node:fs/promises';

const COMMENT = String.raw`(?:/\*\*((?:(?!\*/)[^])*)\*/\s*)?`;
const CLASS = String.raw`(?:export )?(?:abstract )?class (\w+) extends`;
const PROPERTY = String.raw`(\w+): \w*[pP]roperty\(`;
const DECLARATION = new RegExp(`${COMMENT}\\b(?:${CLASS}|${PROPERTY})`, 'g');

/** The TSDoc of each declared class and property, by `Class` and `Class.property`, for the editor's help. */
export async function declarationDocs() {
  const docs = {};
  for (const name of await readdir('src', { recursive: true })) {
    const source = name.endsWith('.ts') ? await readFile(`src/${name}`, 'utf8') : '';
    if (!source.includes('declareClass(')) continue;
    let owner;
    for (const [, comment, className, property] of source.matchAll(DECLARATION)) {
      owner = className ?? owner;
      const text = comment?.split('@example')[0].replace(/\s*\n\s*\*?\s*/g, ' ');
      if (text) docs[property ? `${owner}.${property}` : owner] = text.trim();
    }
  }
  return docs;
}
