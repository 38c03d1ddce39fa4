// Finds the placeholders of a query, so that each query is given only the parameters that it uses.
import { InputError } from '../../../diagnostics/index.js';

/** The values of placeholders: a list, or an object whose keys are names or positions from 1. */
export type Params = readonly unknown[] | Readonly<Record<string, unknown>>;

const COMMENTS_AND_QUOTES = String.raw`--.*|/\*[^]*?\*/|'[^']*'|"[^"]*"`;
const NAME = String.raw`(?<name>[\p{L}_][\p{L}\p{N}_]*)`;

/** For each kind of database: the text that holds no placeholder, the placeholders, and what starts a numbered one. */
const DIALECTS = {
  sqlite: {
    skipped: String.raw`${COMMENTS_AND_QUOTES}|\[[^\]]*\]|\x60[^\x60]*\x60`,
    placeholder: String.raw`\?(?!\d)|[?:@$](?<number>\d+)|[:@$]${NAME}`,
    prefix: '?',
  },
  postgres: {
    skipped: String.raw`[Ee]'(?:[^'\\]|\\[^]|'')*'|${COMMENTS_AND_QUOTES}|(?<tag>\$(?:[\p{L}_]\w*)?\$)[^]*?\k<tag>|::`,
    placeholder: String.raw`\$(?<number>\d+)|:${NAME}`,
    prefix: '$',
  },
  mssql: {
    skipped: String.raw`${COMMENTS_AND_QUOTES}|\[(?:[^\]]|\]\])*\]|::|@@`,
    placeholder: String.raw`@[Pp](?<number>\d+)\b|[:@]${NAME}`,
    prefix: '@p',
  },
};
/** An identifier may have a sign within it, as `price$1` has. */
const WORD = String.raw`[\p{L}_][\p{L}\p{N}_$]*`;

/** A kind of database. */
export type Dialect = keyof typeof DIALECTS;

/** The kind of database that a source names. */
export function dialectOf(source: string): Dialect {
  const scheme = /^\s*(?:jdbc:)?(\w+):\/\//i.exec(source)?.[1];
  return scheme === undefined ? 'sqlite' : /^post/i.test(scheme) ? 'postgres' : 'mssql';
}

/**
 * Replaces each placeholder by what `replace` returns for its key, which is its name in lower case or its position.
 * A name that is not in `names` is left alone, as it may be a variable. In SQLite it takes the next position instead.
 */
function replacePlaceholders(
  sql: string,
  dialect: Dialect,
  names: ReadonlySet<string>,
  replace: (key: string, written: string) => string,
): string {
  const { skipped, placeholder } = DIALECTS[dialect];
  const positions = new Map<string, number>();
  let last = 0;
  const pattern = new RegExp(`(?<skipped>${skipped}|${WORD})|${placeholder}`, 'gu');
  return sql.replace(pattern, (written, ...details: unknown[]) => {
    const { skipped, number, name } = details.at(-1) as Partial<Record<string, string>>;
    if (name && names.has(name.toLowerCase())) return replace(name.toLowerCase(), written);
    if (skipped !== undefined || (name && dialect !== 'sqlite')) return written;
    const position = number ? Number(number) : ((name ? positions.get(name) : undefined) ?? last + 1);
    if (name) positions.set(name, position);
    last = Math.max(last, position);
    return replace(String(position), written);
  });
}

function keysUsedBy(sql: string, dialect: Dialect, names: ReadonlySet<string>): Map<string, string> {
  const keys = new Map<string, string>();
  replacePlaceholders(sql, dialect, names, (key, written) => (keys.set(key, written), written));
  return keys;
}

function checkAllUsed(keys: Iterable<string>, isUsed: (key: string) => boolean): void {
  const unused = [...keys].find((key) => !isUsed(key));
  if (unused !== undefined)
    throw new InputError(`no query uses the parameter ${/^\d+$/.test(unused) ? 'number ' : ''}${unused}`, {
      wayOut: 'Write ?, $1 or @p1 in a query for a plain value, or :name for name=value, outside any quotes.',
    });
}

/** Numbers a query's placeholders from 1, and lists their values. A missing value, or one that is not used, is an error. */
export function bindParams(
  sql: string,
  dialect: Dialect,
  params: Params = [],
): { sql: string; values: unknown[] } {
  const given = new Map<string, unknown>(
    Object.entries(params).map(([key, value]) => [
      Array.isArray(params) ? String(Number(key) + 1) : key.toLowerCase(),
      value,
    ]),
  );
  const keys: string[] = [];
  const numbered = replacePlaceholders(sql, dialect, new Set(given.keys()), (key, written) => {
    if (!given.has(key))
      throw new InputError(`the query has no value for ${written === '?' ? `? number ${key}` : written}`, {
        wayOut: 'Give one with --param VALUE, or for a name with --param NAME=VALUE.',
      });
    if (!keys.includes(key)) keys.push(key);
    return DIALECTS[dialect].prefix + String(keys.indexOf(key) + 1);
  });
  checkAllUsed(given.keys(), (key) => keys.includes(key));
  return { sql: numbered, values: keys.map((key) => given.get(key)) };
}

/**
 * Shares the texts of `--param` among queries, and returns the parameters of each. `a=b` is a plain value if no query
 * has the name `a` and some query takes plain values.
 */
export function shareParams(
  texts: readonly string[],
  queries: readonly { readonly sql: string; readonly dialect: Dialect }[],
): Params[] {
  const pairs = texts.map((text) => new RegExp(`^${NAME}=(.*)$`, 'su').exec(text));
  const names = new Set(pairs.flatMap((pair) => pair?.[1].toLowerCase() ?? []));
  const used = queries.map(({ sql, dialect }) => keysUsedBy(sql, dialect, names));
  const isUsed = (key: string) => used.some((keys) => keys.has(key));
  const takesPlainValues = used.some((keys) =>
    [...keys.values()].some((written) => /^(\?|.[Pp]?\d)/.test(written)),
  );
  const given = new Map<string, string>();
  let position = 0;
  pairs.forEach((pair, i) => {
    const name = pair?.[1].toLowerCase() ?? '';
    if (given.has(name)) throw new InputError(`--param ${name} is given twice`);
    if (pair && (isUsed(name) || !takesPlainValues)) given.set(name, pair[2]);
    else given.set(String(++position), texts[i]);
  });
  checkAllUsed(given.keys(), isUsed);
  return used.map((keys) => Object.fromEntries([...given].filter(([key]) => keys.has(key))));
}
