import { fstatSync, writeFileSync } from 'node:fs';
import { attempting } from './system-error.js';

type Chunks = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

const DESCRIPTOR = 1;

/** Rejects unless every byte was taken. */
export function writeToStandardOutput(chunks: Chunks): Promise<void> {
  return attempting('write to standard output', async () => {
    // Redirected to a file, process.stdout takes a write that a full disk cuts short for a success.
    if (fstatSync(DESCRIPTOR).isFile()) for await (const chunk of chunks) writeFileSync(DESCRIPTOR, chunk);
    else await (await import('node:stream/promises')).pipeline(chunks, process.stdout);
  });
}
