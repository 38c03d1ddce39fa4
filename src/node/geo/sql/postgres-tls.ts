// PostgreSQL's TLS settings, with the meanings that libpq gives them. The pg driver has different meanings for the
// same names, and connects in the clear by default.
import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  checkServerIdentity,
  type ConnectionOptions,
  type PeerCertificate,
  type SecureVersion,
} from 'node:tls';
import { InputError } from '../../../diagnostics/index.js';
import { choiceOf, NO, type Settings, YES } from './server-address.js';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const DEFAULT_FILES = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
};

/** A setting in the URL wins over its variable, such as PGSSLMODE for sslmode. */
function setting(settings: Settings, name: string): string | undefined {
  return settings[name] ?? (process.env[`PG${name.toUpperCase()}`] || undefined);
}

/** Reads the file that a setting names, or else libpq's default file. A missing file counts as not set. */
function fileOf(settings: Settings, name: keyof typeof DEFAULT_FILES): Buffer | undefined {
  const folder =
    process.platform === 'win32'
      ? join(process.env.APPDATA ?? '', 'postgresql')
      : join(homedir(), '.postgresql');
  const path = setting(settings, name) ?? join(folder, DEFAULT_FILES[name]);
  return existsSync(path) ? readFileSync(path) : undefined;
}

function modeOf(settings: Settings, usesSystemRoots: boolean): string {
  // JDBC and pg write ssl=true, and pg has no-verify for libpq's require.
  const ssl = settings.ssl && choiceOf('ssl', settings.ssl, [...YES, ...NO, 'require', 'no-verify']);
  const fromSsl = ssl && (NO.includes(ssl) ? 'disable' : 'require');
  const isRequired = process.env.PGREQUIRESSL === '1' || setting(settings, 'channelbinding') === 'require';
  const fallback = usesSystemRoots ? 'verify-full' : isRequired ? 'require' : 'prefer';
  const mode = settings.sslmode ?? fromSsl ?? setting({}, 'sslmode') ?? fallback;
  return choiceOf('sslmode', mode.replace('no-verify', 'require'), usesSystemRoots ? ['verify-full'] : MODES);
}

/** Unlike Node, libpq accepts an address in the common name of a certificate that lists no addresses. */
function checkHost(host: string, certificate: PeerCertificate): Error | undefined {
  const isNamed =
    isIP(host) && certificate.subject.CN === host && !certificate.subjectaltname?.includes('IP Address');
  return isNamed ? undefined : checkServerIdentity(host, certificate);
}

/** Returns the ways to connect, in the order to try them. False is a connection without TLS. */
export function tlsAttempts(settings: Settings): (ConnectionOptions | false)[] {
  const usesSystemRoots = setting(settings, 'sslrootcert') === 'system';
  const mode = modeOf(settings, usesSystemRoots);
  const isLocalSocket = setting(settings, 'host')?.startsWith('/');
  if (mode === 'disable' || isLocalSocket) return [false];
  const ca = usesSystemRoots ? undefined : fileOf(settings, 'sslrootcert');
  if (mode.startsWith('verify') && !ca && !usesSystemRoots)
    throw new InputError(`sslmode=${mode} needs a root certificate, and its file was not found`, {
      wayOut: 'Name the file with sslrootcert=FILE, or trust the public authorities with sslrootcert=system.',
    });
  const cert = fileOf(settings, 'sslcert');
  const tls: ConnectionOptions = {
    ca,
    crl: fileOf(settings, 'sslcrl'),
    cert,
    key: cert && fileOf(settings, 'sslkey'),
    passphrase: settings.sslpassword,
    minVersion: setting(settings, 'sslminprotocolversion') as SecureVersion | undefined,
    // In every mode, the server's certificate is verified if there is a root certificate.
    rejectUnauthorized: usesSystemRoots || ca !== undefined,
    checkServerIdentity: mode === 'verify-full' ? checkHost : () => undefined,
  };
  if (mode === 'allow') return [false, tls];
  return mode === 'prefer' ? [tls, false] : [tls];
}
