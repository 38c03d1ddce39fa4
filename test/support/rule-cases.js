// The scenes in test/rules, with what real WPF made of them. tools/wpf-oracle/README.md describes the list.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const RULES_FOLDER = fileURLToPath(new URL('../rules', import.meta.url));

/** The full path of a file that a case names. */
export const rulePath = (file) => join(RULES_FOLDER, file);

/** The oracle's jobs, with its defaults filled in and a `name` such as "animation/repeat@7". */
export const ruleCases = JSON.parse(readFileSync(rulePath('cases.json'), 'utf8')).map((job) => ({
  name: job.png.replace(/\.png$/, ''),
  width: 300,
  height: 300,
  time: 0,
  aliased: false,
  ...job,
}));
