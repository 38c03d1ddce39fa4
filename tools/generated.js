// Files that a tool writes and the repository keeps.
import { writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';

export async function formatted(path, text) {
  return format(text, { ...(await resolveConfig(path)), filepath: path });
}

export async function writeFormatted(path, text) {
  await writeFile(path, await formatted(path, text));
}
