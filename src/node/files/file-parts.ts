import { readSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit } from '../../diagnostics/limits.js';
import type { FileParts } from '../../formats/read/model-file.js';
import { readBytes, STANDARD_STREAM } from './read-file.js';
import { attempting } from './system-error.js';

/** A file smaller than this is read whole. */
const LARGE_FILE = 4 << 20;
const LONGEST_READ = 1 << 30;

/** Opens a file for the length of `use`. Of a large file, only the parts that `use` asks for are read. */
export async function withFileParts<Result>(
  path: string,
  limits: Limits,
  use: (parts: FileParts) => Promise<Result>,
): Promise<Result> {
  const stats = path === STANDARD_STREAM ? undefined : await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size < LARGE_FILE) return use(await readBytes(path, limits));
  checkFileLimit(limits, 'fileBytes', stats.size, path);
  return attempting(`read ${path}`, async () => {
    const file = await open(path);
    return use(partsOf(file.fd, stats.size, path)).finally(() => file.close());
  });
}

function partsOf(descriptor: number, length: number, path: string): FileParts {
  let buffer = Buffer.alloc(0);
  return {
    length,
    subarray(start, end) {
      const wanted = Math.min(end, length) - start;
      if (buffer.length < wanted) buffer = Buffer.alloc(wanted);
      for (let at = 0, read; at < wanted; at += read) {
        read = readSync(descriptor, buffer, at, Math.min(wanted - at, LONGEST_READ), start + at);
        if (read === 0)
          throw new InputError(`cannot read ${path}: it shrank while it was being read`, {
            wayOut: 'Try again once it has been written.',
          });
      }
      return buffer.subarray(0, wanted);
    },
  };
}
