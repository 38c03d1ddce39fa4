import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { packageFile } from '../../package-files.js';

/** Reads one of the files in data/, which tools/make-map-data.js writes. */
export function readData(name: string): unknown {
  return JSON.parse(brotliDecompressSync(readFileSync(packageFile(`data/${name}.json.br`))).toString());
}
