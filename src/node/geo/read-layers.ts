import { existsSync } from 'node:fs';
import { lstat, open, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, relative } from 'node:path';
import { InputError, type Limits } from '../../diagnostics/index.js';
import type { Table } from '../../geo/layers/table.js';
import { READ_OPTIONS } from '../../geo/read/options.js';
import { parseLayers, parseTable } from '../../geo/read/parse-layers.js';
import type { MapLayer } from '../../geo/style/options.js';
import { checkOptions, IMAGE_OPTIONS, limitsFrom, type Rule, typeRule } from '../../pipeline/options.js';
import { findInAnyCase, LEADS_OUT } from '../files/find-within.js';
import { pathFrom } from '../files/path-from.js';
import { readBytes, readText, STANDARD_STREAM } from '../files/read-file.js';
import { attempting } from '../files/system-error.js';

import type { ReadLayersOptions } from './index.js';
import { mayHoldPassword } from './sql/server-address.js';

const OPTIONS = {
  ...READ_OPTIONS,
  ...IMAGE_OPTIONS,
  query: typeRule('string'),
  params: typeRule('object', 'an array, or an object of named values'),
} satisfies Record<keyof ReadLayersOptions, Rule>;

const SQLITE_START = 'SQLite format 3\0';

async function isSqlite(path: string): Promise<boolean> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  const file = await attempting(`read ${path}`, () => open(path));
  const { buffer } = await file.read(Buffer.alloc(SQLITE_START.length)).finally(() => file.close());
  return buffer.toString() === SQLITE_START;
}

function splitPart(source: string): [path: string, part?: string] {
  const hash = existsSync(source) ? -1 : source.lastIndexOf('#');
  return hash > 0 ? [source.slice(0, hash), source.slice(hash + 1)] : [source];
}

/** A source that looks like a connection string, even a mistyped one, must never be quoted as a missing file. */
function isServer(source: string): boolean {
  return source.includes('://') || (mayHoldPassword(source) && !existsSync(splitPart(source)[0]));
}

/** Whether a source can be queried. */
export async function isDatabase(source: string): Promise<boolean> {
  return isServer(source) || isSqlite(splitPart(source)[0]);
}

/**
 * Reads the file beside `path` that has another extension, in any letter case, as such files often come from Windows.
 * The companion may be a link to another folder only if `path` is a link too.
 */
async function companionOf(path: string, extension: string, limits: Limits): Promise<Uint8Array | undefined> {
  const name = basename(path).replace(/\.[^.]*$|$/, `.${extension}`);
  const folder = await realpath(dirname(path));
  const isLink = (await lstat(path).catch(() => undefined))?.isSymbolicLink();
  const root = isLink ? parse(folder).root : folder;
  const found = await findInAnyCase(root, relative(root, join(folder, name)));
  if (found === undefined) return undefined;
  if (found !== LEADS_OUT && (await stat(found)).isFile()) return readBytes(found, limits);
  throw new InputError(`the ${name} of ${path} is outside its folder, or is not a file`, {
    wayOut: 'Copy the file itself there.',
  });
}

/** Implements `readLayers` of ./index.ts. */
export async function readLayers(given: string | URL, givenOptions: ReadLayersOptions): Promise<MapLayer[]> {
  const limits = limitsFrom(checkOptions(givenOptions, OPTIONS).limits);
  const { crs } = givenOptions;
  const options = {
    ...givenOptions,
    limits,
    crs: crs && /\.prj$/i.test(crs) ? await readText(crs, limits) : crs,
  };
  const source = given instanceof URL && given.protocol !== 'file:' ? given.href : pathFrom(given);
  if (isServer(source)) return (await import('./sql/read-database.js')).readServer(source, options);
  const [path, part] = splitPart(source);
  if (await isSqlite(path)) return (await import('./sql/read-database.js')).readSqlite(path, part, options);
  const isBundled =
    /^(us|world)($|[:/])/i.test(source) && !(await stat(source).catch(() => undefined))?.isFile();
  if (options.query !== undefined && (isBundled || existsSync(path)))
    throw new InputError(`${path} is not an SQLite database, so it cannot be queried`, {
      wayOut: 'Filter it with --where.',
    });
  if (isBundled && /^world/i.test(source)) return (await import('./bundled/read-world.js')).readWorld(source);
  if (isBundled) return (await import('./bundled/read-us.js')).readUs(source);
  const name = path === STANDARD_STREAM ? 'standard input' : path;
  const companion = (extension: string) => companionOf(path, extension, limits);
  return parseLayers(await readBytes(path, limits), {
    ...options,
    name,
    part,
    companion,
  });
}

/** Implements `readTable` of ./index.ts. */
export async function readTable(
  file: string | URL,
  options: Pick<ReadLayersOptions, 'decimal' | 'encoding' | 'limits'>,
): Promise<Table> {
  const rules = { decimal: OPTIONS.decimal, encoding: OPTIONS.encoding, limits: OPTIONS.limits };
  const { decimal, encoding } = checkOptions(options, rules);
  const limits = limitsFrom(options.limits);
  if (file instanceof URL ? file.protocol !== 'file:' : isServer(pathFrom(file)))
    throw new InputError(
      'the table is not a file, and its name is not shown because it may hold a password',
      {
        wayOut: 'Save the rows as CSV or JSON, and name that file.',
      },
    );
  const name = pathFrom(file);
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(name))
    throw new InputError(`${name} is a workbook, and a table must be CSV or JSON`, {
      wayOut: 'Save the workbook as "CSV UTF-8".',
    });
  return parseTable(await readText(name, limits, encoding), name, { decimal, limits });
}
