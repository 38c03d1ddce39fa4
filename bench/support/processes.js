// A command here is an array: the program, then its arguments.
import { execFile } from 'node:child_process';
import { constants, watch } from 'node:fs';
import { access, readFile, rm } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { benchPath, outputPath } from './paths.js';
import { medianOf } from './timing.js';

// Node reads those certificates at every start, which takes tens of milliseconds.
const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** The full path of a program on the PATH. If there is none, the error names the Debian packages to install. */
export async function findProgram(name, packages = name) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  for (const path of candidates) {
    if (
      await access(path, constants.X_OK).then(
        () => true,
        () => false,
      )
    )
      return path;
  }
  throw new Error(`${name} is not installed. On Debian: apt-get install ${packages}`);
}

/** Resolves to the standard output. Any status but 0 rejects, quoting the standard error. */
export async function execute([program, ...args], environment = {}) {
  const { stdout } = await promisify(execFile)(program, args, { env: { ...ENVIRONMENT, ...environment } });
  return stdout;
}

export const nodeCommand = (script, ...args) => [process.execPath, benchPath(script), ...args];

/** `viewport3d render`, as a user's shell would start it. */
export const renderCommand = (inputs, output, { width, height }) =>
  nodeCommand('../dist/cli/main.js', 'render', ...inputs, '-o', output, '--size', `${width}x${height}`);

/** Runs a command, and gives its `stdout`, its `peakBytes` of resident memory and the mean of its `busyCores`. */
export async function measureProcess(command) {
  const report = outputPath('resources.txt');
  const stdout = await execute([await findProgram('time'), '-o', report, '-f', '%M %e %U %S', ...command]);
  const [kibibytes, wall, user, system] = (await readFile(report, 'utf8')).split(' ').map(Number);
  return { stdout, peakBytes: kibibytes * 1024, seconds: wall, busyCores: (user + system) / wall };
}

/** The median milliseconds from a command's start to its last write to `file`. Shutting down is not counted. */
export function timeToFile(command, file, runs) {
  return medianOf(runs, async () => {
    await rm(file, { force: true });
    let writtenAt;
    const watcher = watch(dirname(file), (_, name) => {
      if (name === basename(file)) writtenAt = performance.now();
    });
    // The call returns once the program has started. Copying this large process first is no part of its time.
    const running = execute(command);
    const start = performance.now();
    await running.finally(() => watcher.close());
    if (writtenAt === undefined) throw new Error(`${command.join(' ')} did not write ${file}`);
    return writtenAt - start;
  });
}
