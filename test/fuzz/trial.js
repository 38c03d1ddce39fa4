// The process in which cases run, so that one that hangs or runs out of memory can be ended and named.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { InputError } from 'viewport3d';
import { Dice } from './dice.js';
import { SUBJECTS } from './subjects.js';

const LONGEST_MESSAGE = 2000;
/** What the engine says of a fault in code, which is no use to whoever has the file. */
const ENGINE_WORDS =
  /Cannot (read|set|destructure|convert)|is not (a function|iterable)|call stack|Invalid (typed )?array|\[object Object\]/;

function faultIn(error) {
  if (!(error instanceof InputError)) return String(error?.stack ?? error);
  if (error.message.length > LONGEST_MESSAGE)
    return `a message of ${error.message.length} characters: ${error.message.slice(0, 60)} ... ${error.message.slice(-120)}`;
  return ENGINE_WORDS.test(error.reason) ? `an unclear message: ${error.reason}` : undefined;
}

async function attempt({ subject, seed, folder }) {
  const { files, options, use } = SUBJECTS[subject](new Dice(`${subject} ${seed}`));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  if (options) writeFileSync(join(folder, 'options.txt'), inspect(options));
  return use(join(folder, Object.keys(files)[0])).then(
    () => ({}),
    (error) => ({ refusal: error?.reason, fault: faultIn(error) }),
  );
}

process.on('message', async (job) => process.send(await attempt(job)));
process.send(Object.keys(SUBJECTS));
