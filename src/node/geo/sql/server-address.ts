// Reads the URL of a database server. In a mistyped URL any part may be a piece of the password, so no message here
// quotes the URL, and a URL is refused unless every part of it is what it should be. Only then is a host looked up.
import { InputError } from '../../../diagnostics/index.js';

/** The settings of a connection, by their names in lower case with no spaces or underscores. */
export type Settings = Partial<Record<string, string>>;

/** A database on a server, and the table that is named after a #. */
export interface ServerAddress {
  readonly scheme: string;
  readonly settings: Settings;
  readonly table: string | undefined;
}

/** The spellings of true in connection strings. */
export const YES = ['true', 'yes', 'on', '1'];
/** The spellings of false in connection strings. */
export const NO = ['false', 'no', 'off', '0'];

const SCHEME = /^(?:jdbc:)?(postgres(?:ql)?|mssql|sqlserver)(?:\+\w+)?:\/\//i;
const COMMON = 'host port database user password timeout applicationname';
const POSTGRES = `${COMMON} options ssl sslmode sslrootcert sslcert sslkey sslpassword sslcrl sslnegotiation sslminprotocolversion channelbinding`;
const SQL_SERVER = `${COMMON} instance domain encrypt trustservercertificate hostnameincertificate applicationintent integratedsecurity`;
/** Settings of other clients, which make no difference to reading one table. */
const IGNORED =
  /^(driver|schema|pgbouncer|connectionlimit|pooltimeout|sockettimeout|keepalives.*|clientencoding|targetsessionattrs|uselibpqcompat|multipleactiveresultsets|multisubnetfailover|persistsecurityinfo)$/;
// prettier-ignore
const ALIASES = new Map(Object.entries({
  server: 'host', servername: 'host', portnumber: 'port', dbname: 'database', databasename: 'database',
  initialcatalog: 'database', username: 'user', userid: 'user', uid: 'user', pwd: 'password', instancename: 'instance',
  connecttimeout: 'timeout', connectiontimeout: 'timeout', logintimeout: 'timeout', trustedconnection: 'integratedsecurity',
}));

/** What each setting may hold. A value with other punctuation has probably run into the next setting. */
const FORMS: Partial<Record<string, RegExp>> = {
  host: /^([\p{L}\p{N}_.-]+|[\da-f:.]*:[\da-f:.]*:[\da-f:.]*|\/[^=;&@]*)$/iu,
  port: /^\d{1,5}$/,
  timeout: /^\d+$/,
  database: /^[^=;&@:]*$/,
  user: /^[^=;&:]*$/,
  password: /^/,
  sslpassword: /^/,
  options: /^(?!.*(password|pwd)\s*=)/is,
};
const PLAIN_VALUE = /^[^=;]*$/;
const PASSWORD_SETTING = /\b(password|passwd|pass|pwd)\s*[=:]/i;

/** Whether a source that is not a file might be a connection string or a mistyped URL. */
export function mayHoldPassword(source: string): boolean {
  if (PASSWORD_SETTING.test(source) || /^\W*(jdbc|odbc|pg|postg\w*|m[sy]sql|sqlserver)\s*:/i.test(source))
    return true;
  const isFileName = /\.(\w*json[ls]?|shp|zip|km[lz]|wkt|[ct]sv|txt|db|sqlite3?|gpkg)(#[^@=]*)?$/i.test(
    source,
  );
  return /[@=]/.test(source) && !isFileName;
}

/** Returns a setting's value in lower case, or throws without quoting it. */
export function choiceOf(name: string, value: string, choices: readonly string[]): string {
  if (choices.includes(value.toLowerCase())) return value.toLowerCase();
  throw new InputError(`the database's ${name} must be one of ${choices.join(', ')}`);
}

function invalid(cause: string): InputError {
  return new InputError(`the database's URL is not valid: ${cause}`, {
    wayOut:
      'Write scheme://user:password@host:port/database?name=value, with any / ? # @ & ; or % in a password as %2F %3F %23 %40 %26 %3B or %25. In sqlserver://host;name=value, put such a password in {braces}.',
  });
}

function unescaped(text: string | undefined): string | undefined {
  try {
    return text && decodeURIComponent(text);
  } catch {
    throw invalid('it has a % that is not followed by the code of a character');
  }
}

/** Reads host, host:port, host,port, host\instance:port and [IPv6]:port. */
function serverSettings(server: string): Settings {
  const match = /^(?:\[(.*)\]|([^:,\\]*))(?:\\([\w$]+))?(?:[:,](\d*))?$/s.exec(server) as
    (string | undefined)[] | null;
  if (!match) throw invalid('its host or port is malformed');
  return { host: match[1] ?? match[2], instance: match[3], port: match[4] };
}

type Parts = [settings: Settings, pairs: [string, string][], table: string | undefined];

/** Splits user:password@host:port/database?name=value&name=value#table. */
function splitUrl(rest: string): Parts {
  const pattern = /^(?:([^/?#]*)@)?([^/?#]*)(?:\/([^?#]*))?(?:\?([^#]*))?(?:#(.*))?$/s;
  const [, login = '', server = '', path, query = '', table] = pattern.exec(rest) as (string | undefined)[];
  const [user, password] = login.split(/:(.*)/s) as (string | undefined)[];
  if (/^\d+[;&, ]/.test(password ?? '') && PASSWORD_SETTING.test(login))
    throw invalid('its settings are misplaced');
  if (table !== undefined && (/[@=]/.test(table) || /(password|pwd)=[^&]*$/i.test(query)))
    throw invalid('its # may be part of a password');
  const pairs = query
    .split('&')
    .filter(Boolean)
    .map((pair): [string, string] => {
      const [name, value] = pair.split(/=(.*)/s) as [string, string?];
      if (value === undefined) throw invalid('one of its settings has no =');
      return [name, unescaped(value) ?? ''];
    });
  const settings = { user: unescaped(user), password: unescaped(password), database: unescaped(path) };
  return [{ ...serverSettings(unescaped(server) ?? ''), ...settings }, pairs, unescaped(table)];
}

/** Splits host:port;name=value;name={value}#table, as JDBC and Prisma write it. Braces quote, and }} is a brace. */
function splitProperties(rest: string): Parts {
  const server = rest.slice(0, rest.indexOf(';'));
  const property = /[;\s]+([\w ]+)=\s*((?:\{(?:[^}]|\}\})*\}|[^;{])*)|[;\s]+(#[^;=]*)?$/gy;
  const matches = [...rest.slice(server.length).matchAll(property)] as (string | undefined)[][];
  if (server + matches.map(([whole]) => whole).join('') !== rest)
    throw invalid('one of its settings is malformed');
  let table = matches.at(-1)?.[3]?.slice(1);
  const pairs = matches.flatMap(([, name, written = ''], i): [string, string][] => {
    if (name === undefined) return [];
    // A # in a password is part of the password.
    const isTableNext = i === matches.length - 1 && !/password|pwd/i.test(name);
    const [value, fragment] = (isTableNext ? written.split(/#([^}]*)$/) : [written]) as [string, string?];
    table ??= fragment;
    return [
      [
        name,
        value.trim().replace(/\{((?:[^}]|\}\})*)\}/g, (_, quoted: string) => quoted.replaceAll('}}', '}')),
      ],
    ];
  });
  return [serverSettings(server), pairs, table];
}

/** Reads a postgres:// or mssql:// URL, or JDBC's and Prisma's sqlserver://host;name=value. Refuses anything else. */
export function parseServerAddress(source: string): ServerAddress {
  const [prefix, written] = SCHEME.exec(source) ?? [];
  if (!prefix || !written)
    throw new InputError(
      'the source is not a file or a postgres:// or mssql:// URL, and is not shown because it may hold a password',
      {
        wayOut:
          'A database is named by a URL: postgres://user:password@host/database or mssql://user:password@host/database. Nothing is downloaded: save a file first, and name that.',
      },
    );
  const scheme = written.toLowerCase();
  const rest = source.slice(prefix.length);
  const isPostgres = scheme.startsWith('post');
  const hasProperties = /^[^;@/?#]*;+\s*[\w ]+=/.test(rest) && !/^[^;]*:[^;]*[^\d;\]][^;\]]*;/.test(rest);
  if (isPostgres && hasProperties) throw invalid('PostgreSQL takes its settings after a ?, not after a ;');
  const [given, pairs, table] = hasProperties ? splitProperties(rest) : splitUrl(rest);
  const known = (isPostgres ? POSTGRES : SQL_SERVER).split(' ');
  for (const [written, value] of pairs) {
    const plain = written.toLowerCase().replace(/[ _]|%20|\+/g, '');
    const name = ALIASES.get(plain) ?? plain;
    if (known.includes(name)) given[name] = value;
    else if (!IGNORED.test(name) || !PLAIN_VALUE.test(value))
      throw invalid(`it has a setting other than ${known.join(', ')}`);
  }
  const settings = Object.entries(given).filter(([, value]) => value);
  for (const [name, value = ''] of settings)
    if (!(FORMS[name] ?? PLAIN_VALUE).test(value)) throw invalid(`its ${name} is malformed`);
  return { scheme, settings: Object.fromEntries(settings), table: table || undefined };
}
