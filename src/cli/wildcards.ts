// The shells of Windows pass `*.xaml` to a program as it was typed, so the command expands it.
import { existsSync } from 'node:fs';
import { join, parse, sep } from 'node:path';
import type { Command } from 'commander';

/** The options that take a file and may be repeated. */
const FILE_LIST_OPTIONS = ['resources', 'font'];

/**
 * The files that a name with `*` or `?` matches, in any letter case. Like a Unix shell, this gives the name
 * itself if nothing matches. The order is the same on every machine, so that shards agree.
 */
async function expand(name: string): Promise<string[]> {
  if (!/[*?]/.test(name) || name.includes('://') || existsSync(name)) return [name];
  const { escapePath, glob } = await import('tinyglobby');
  const path = name.replaceAll(sep, '/');
  const folder = path.slice(0, path.lastIndexOf('/', path.search(/[*?]/)) + 1) || parse(path).root;
  // Brackets and braces are ordinary characters, as in "Program Files (x86)".
  const pattern = path.slice(folder.length).replace(/[^*?/]+/g, escapePath);
  const found = await glob(pattern, {
    cwd: folder || '.',
    caseSensitiveMatch: false,
    expandDirectories: false,
  });
  return found.length > 0 ? found.sort().map((file) => join(folder, file)) : [name];
}

async function expandAll(names: readonly string[]): Promise<string[]> {
  return (await Promise.all(names.map(expand))).flat();
}

/** Replaces the wildcards in a parsed command's inputs and lists of files by the files that they match. */
export async function expandWildcards(command: Command): Promise<void> {
  const values = command.processedArgs as (string | string[] | undefined)[];
  for (const [index, { variadic }] of command.registeredArguments.entries()) {
    const written = values[index];
    if (written === undefined) continue;
    const files = await expandAll([written].flat());
    if (!variadic && files.length > 1)
      command.error(
        `error: ${String(written)} matches ${files.length} files, but ${command.name()} takes one`,
      );
    values[index] = variadic ? files : files[0];
  }
  for (const option of FILE_LIST_OPTIONS) {
    const written: unknown = command.getOptionValue(option);
    if (Array.isArray(written)) command.setOptionValue(option, await expandAll(written as string[]));
  }
}
