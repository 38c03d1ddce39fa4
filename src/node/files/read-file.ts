import { createReadStream, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit } from '../../diagnostics/limits.js';
import { decodeFile } from '../../diagnostics/text-encoding.js';
import { attempting } from './system-error.js';

/** The path that means standard input or output. */
export const STANDARD_STREAM = '-';

/** A key that is the same for every name of one file, links included. Undefined if there is no such file. */
export function fileIdentity(path: string): string | undefined {
  if (path === STANDARD_STREAM) return undefined;
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a file that the caller named, which may be a pipe or standard input. */
export function readBytes(path: string, limits: Limits): Promise<Buffer> {
  return attempting(`read ${path}`, async () => {
    if (path === STANDARD_STREAM) return readStream(process.stdin, 'standard input', limits);
    const stats = await stat(path);
    if (stats.isDirectory())
      throw new InputError(`cannot read ${path}: it is a folder`, { wayOut: 'Name the files in it.' });
    if (!stats.isFile()) return readStream(createReadStream(path), path, limits);
    checkFileLimit(limits, 'fileBytes', stats.size, path);
    return readFile(path);
  });
}

/** Reads a text file that the caller named. */
export async function readText(path: string, limits: Limits, encoding?: string): Promise<string> {
  return decodeFile(await readBytes(path, limits), path, encoding);
}

/** Reads a stream to its end, within the limit on a file's size. */
export async function readStream(
  stream: AsyncIterable<Buffer>,
  name: string,
  limits: Limits,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkFileLimit(limits, 'fileBytes', (size += chunk.length), name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
