import { realpathSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';

/** Writes the licence of every package among the files that were bundled. */
export async function writeBundledLicenses(inputs, file) {
  const folders = inputs.flatMap((input) => input.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = await Promise.all(
    [...new Set(folders.map((folder) => realpathSync(folder)))].sort().map(noticeOf),
  );
  await writeFile(file, notices.join(`\n${'-'.repeat(80)}\n\n`));
}

async function noticeOf(folder) {
  const {
    name,
    version,
    license,
    homepage,
    author = `the authors of ${homepage}`,
  } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const own = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  const text = own
    ? await readFile(`${folder}/${own}`, 'utf8')
    : `By ${author.name ?? author}. See https://spdx.org/licenses/${license}.html`;
  return `${name} ${version} (${license})\n\n${text.trim()}\n`;
}
