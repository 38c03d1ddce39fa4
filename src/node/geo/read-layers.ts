import { existsSync } from 'node:fs';
import { lstat, open, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, relative } from 'node:path';
import { InputError, type Limits } from '../../diagnostics/index.js';
import type { Table } from '../../geo/layers/table.js';
import { READ_OPTIONS } from '../../geo/read/options.js';
import { parseLayers } from '../../geo/read/parse-layers.js';
import type { MapLayer } from '../../geo/style/options.js';
import { checkOptions, IMAGE_OPTIONS, limitsFrom, type Rule, typeRule } from '../../pipeline/options.js';
import { findInAnyCase, LEADS_OUT } from '../files/find-within.js';
import { pathFrom } from '../files/path-from.js';
import { readBytes, readText, STANDARD_STREAM } from '../files/read-file.js';
import { attempting } from '../files/system-error.js';
import { decodeText } from '../files/text.js';
import type { ReadLayersOptions } from './index.js';

const OPTIONS = {
  ...READ_OPTIONS,
  ...IMAGE_OPTIONS,
  query: typeRule('string'),
  params: { expected: 'an array', accepts: Array.isArray },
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

export async function isDatabase(source: string): Promise<boolean> {
  return source.includes('://') || isSqlite(splitPart(source)[0]);
}

/** In any letter case, as such files often come from Windows. It may be a link to elsewhere only if the file at `path` is. */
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

export async function readLayers(given: string | URL, givenOptions: ReadLayersOptions): Promise<MapLayer[]> {
  const limits = limitsFrom(checkOptions(givenOptions, OPTIONS).limits);
  const { crs } = givenOptions;
  const options = {
    ...givenOptions,
    limits,
    crs: crs && /\.prj$/i.test(crs) ? await readText(crs, limits) : crs,
  };
  const source = given instanceof URL && given.protocol !== 'file:' ? given.href : pathFrom(given);
  if (source.includes('://')) return (await import('./sql/read-database.js')).readServer(source, options);
  if (/\b(password|pwd)\s*=/i.test(source))
    throw new InputError('a database is named by a URL, not by a connection string', {
      wayOut: 'Write postgres://user:password@host/database or mssql://user:password@host/database.',
    });
  const [path, part] = splitPart(source);
  if (await isSqlite(path)) return (await import('./sql/read-database.js')).readSqlite(path, part, options);
  const isBundled = /^us($|[:/])/i.test(source) && !(await stat(source).catch(() => undefined))?.isFile();
  if (options.query !== undefined && (isBundled || existsSync(path)))
    throw new InputError(`${path} is not an SQLite database, so it cannot be queried`, {
      wayOut: 'Filter it with --where.',
    });
  if (isBundled) return (await import('./us/read-us.js')).readUs(source);
  const name = path === STANDARD_STREAM ? 'standard input' : path;
  const companion = (extension: string) => companionOf(path, extension, limits);
  return parseLayers(await readBytes(path, limits), {
    ...options,
    name,
    part,
    companion,
    decode: decodeText,
  });
}

export async function readTable(
  file: string | URL,
  options: Pick<ReadLayersOptions, 'decimal' | 'limits'>,
): Promise<Table> {
  const { decimal } = checkOptions(options, { decimal: OPTIONS.decimal, limits: OPTIONS.limits });
  const limits = limitsFrom(options.limits);
  const name = pathFrom(file);
  const { parseCsv } = await import('../../geo/read/csv.js');
  return parseCsv(await readText(name, limits), { name, decimal, limits });
}
