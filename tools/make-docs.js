// Writes the generated pages of the manual. With --check it changes nothing, and fails if one is out of date.
import { mkdir, readFile } from 'node:fs/promises';
import { formatted, writeFormatted } from './generated.js';
import { referencePages } from './reference/pages.js';
import { compatibilityPage } from './wpf-api/compatibility.js';

const { texts, undocumented } = await referencePages();
const faults = undocumented.map((name) => `${name} has no TSDoc`);
await mkdir('docs/api', { recursive: true });
for (const [path, text] of Object.entries({ ...texts, 'docs/compatibility.md': compatibilityPage() })) {
  if (!process.argv.includes('--check')) await writeFormatted(path, text);
  else if ((await readFile(path, 'utf8').catch(() => '')) !== (await formatted(path, text)))
    faults.push(`${path} is out of date: run npm run docs`);
}
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
