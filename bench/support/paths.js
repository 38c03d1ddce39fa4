import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BENCH_FOLDER = fileURLToPath(new URL('..', import.meta.url));

export const benchPath = (...parts) => join(BENCH_FOLDER, ...parts);

/** For built peers, generated inputs and pictures. Git ignores it. */
export const outputPath = (...parts) => benchPath('output', ...parts);
