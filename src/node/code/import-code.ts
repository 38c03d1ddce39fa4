import { readFileSync } from 'node:fs';
import Module from 'node:module';
import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { locateInCode } from '../../diagnostics/code-errors.js';
import { InputError, type SourceLocation } from '../../diagnostics/input-error.js';
import { pathFrom } from '../files/path-from.js';
import { fileIdentity } from '../files/read-file.js';
import { packageFile } from '../package-files.js';
// The application's code may read and write files through Helix's classes.
import '../file-platform.js';

const HOOKS = packageFile('dist/node/code-hooks.js');
const OWN_FOLDER = packageFile('dist/').href;

/** Hooks belong to the process, so they are registered once. */
let registration: Promise<void> | undefined;

async function registerHooks(): Promise<void> {
  // Node 22.15 added registerHooks, which needs no thread, and later versions deprecate register.
  const { registerHooks } = Module as { registerHooks?: (hooks: unknown) => void };
  if (registerHooks) registerHooks(await import(HOOKS.href));
  else Module.register(HOOKS);
}

/**
 * Imports the application's code, a JavaScript or TypeScript module, with no build step. From then on the whole process
 * can import TypeScript, and `viewport3d` always means this copy of the package.
 * @example const scene = await load('MainWindow.xaml', { code: await importCode('MainWindow.ts') })
 */
export async function importCode(file: string | URL): Promise<Record<string, unknown>> {
  const path = pathFrom(file);
  checkCodeFile(path);
  await (registration ??= registerHooks());
  try {
    return (await import(pathToFileURL(path).href)) as Record<string, unknown>;
  } catch (error) {
    throw explainImportError(error, path);
  }
}

/** Throws unless `path` is a file that can be imported as code. */
export function checkCodeFile(path: string): void {
  if (!/\.m?[jt]s$/i.test(path)) {
    throw new InputError(`${path} is not a .ts or .js module`, {
      wayOut: /\.(cs|vb)$/i.test(path)
        ? 'Port it to TypeScript. `viewport3d skeleton` writes the class to start from.'
        : undefined,
    });
  }
  if (!fileIdentity(path)) throw new InputError(`cannot read ${path}: there is no such file`);
}

/** Turns a failure to compile or link a module into an InputError. */
export function explainImportError(error: unknown, entry: string): unknown {
  if (!(error instanceof Error)) return error;
  const { file, line = 1, column = 1, code } = error as Error & Partial<SourceLocation> & { code?: string };
  if (file) return new InputError(error.message, { location: locationIn(file, line, column) });
  // Node puts the place of a missing export on the first line of the stack.
  const [, url, row] = /^(file:.*):(\d+)\n/.exec(error.stack ?? '') ?? [];
  if (url) return new InputError(error.message, { location: locationIn(fileURLToPath(url), Number(row), 1) });
  const isUnresolved = code?.startsWith('ERR_') && /MODULE|PACKAGE|IMPORT|EXTENSION/.test(code);
  return isUnresolved ? new InputError(`cannot import ${entry}: ${error.message}`) : error;
}

function locationIn(path: string, line: number, column: number): SourceLocation {
  const nearby = relative('', path);
  const file = nearby.startsWith(`..${sep}`) || isAbsolute(nearby) ? path : nearby;
  return {
    file,
    line,
    column,
    lineText:
      fileIdentity(path) &&
      readFileSync(path, 'utf8')
        .split(/\r?\n/)
        .at(line - 1),
  };
}

/** An exception from the application's code as an InputError with its file and line. Other errors are unchanged. */
export function explainCodeError(error: unknown): unknown {
  if (!registration) return error;
  return locateInCode(error, (url, line, column) =>
    url.startsWith('file:') && !url.startsWith(OWN_FOLDER) && !url.includes('/node_modules/')
      ? locationIn(fileURLToPath(url), line, column)
      : undefined,
  );
}
