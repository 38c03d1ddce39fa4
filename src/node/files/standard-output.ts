import { fstatSync, writeFileSync } from 'node:fs';
import { attempting } from './system-error.js';

type Chunks = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

const DESCRIPTOR = 1;

/** Writes to standard output, and rejects unless every byte was written. */
export function writeToStandardOutput(chunks: Chunks): Promise<void> {
  return attempting('write to standard output', async () => {
    // When it is redirected to a file, process.stdout reports success for a write that a full disk cut short.
    if (fstatSync(DESCRIPTOR).isFile()) for await (const chunk of chunks) writeFileSync(DESCRIPTOR, chunk);
    else await (await import('node:stream/promises')).pipeline(chunks, process.stdout);
  });
}
