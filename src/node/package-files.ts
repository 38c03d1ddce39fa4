// Finds this package's files and dependencies at run time, in ways that a bundler does not try to follow. A server
// that is bundled by webpack or Next.js cannot hold native code or worker scripts, so it must use the installed ones.
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

// Bundlers keep `import.meta.url` as the place where the module is installed, which is two folders below the root.
const ROOT = dirname(dirname(dirname(fileURLToPath(import.meta.url))));

/** The URL of a file of this package, from its path below the package's root. */
export function packageFile(path: string): URL {
  return pathToFileURL(join(ROOT, path));
}

/** Loads a dependency, or a file by its path from the package's root. */
export function requireInstalled(specifier: string): unknown {
  return process.getBuiltinModule('module').createRequire(packageFile('package.json'))(specifier);
}
