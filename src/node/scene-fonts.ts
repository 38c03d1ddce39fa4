import { stat } from 'node:fs/promises';
import { InputError } from '../diagnostics/index.js';
import { FontSet, processFonts } from '../paint/text/fonts.js';
import type { ConfinedFiles } from './files/confined-files.js';
import { fileIdentity } from './files/read-file.js';

/** The canvas keeps a font for the life of the process, so scenes that name the same files share one set. */
const fontSets = new Map<string, FontSet>();

/** Reads the font files that were given for one scene. */
export async function readFonts(paths: readonly string[], files: ConfinedFiles): Promise<FontSet> {
  for (const path of paths) files.read.add(fileIdentity(path));
  const versions = await Promise.all(paths.map(versionOf));
  const key = versions.join();
  const known = fontSets.get(key);
  if (known) return known;
  const fonts = new FontSet(processFonts);
  for (const path of paths) {
    const bytes = await files.readBytes(path);
    try {
      fonts.add(bytes);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}: ${error.reason}`, error) : error;
    }
  }
  if (!versions.includes(undefined)) fontSets.set(key, fonts);
  return fonts;
}

/** A text that changes when the file is replaced or written. Undefined for a pipe or a missing file. */
async function versionOf(path: string): Promise<string | undefined> {
  const identity = fileIdentity(path);
  return identity && `${identity}:${(await stat(path, { bigint: true })).ctimeNs}`;
}
