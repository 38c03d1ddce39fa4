// Node's module hooks for the application's code. They await nothing, so both `registerHooks` and `register` take them.
import { readFileSync } from 'node:fs';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { compileModule, findModule } from './source-files.js';

const OWN_FOLDER = new URL('..', import.meta.url).href;

/** Other packages are left alone, but TypeScript counts anywhere, as in the examples of an installed package. */
function isApplication(url: string | undefined): url is string {
  if (url?.startsWith('file:') && /\.m?ts$/.test(url)) return true;
  return url?.startsWith('file:') === true && !url.includes('/node_modules/') && !url.startsWith(OWN_FOLDER);
}

/** Makes `viewport3d` mean this very copy of the package, whether or not another is installed beside the code. */
export const resolve: ResolveHook = (specifier, context, next) => {
  if (/^viewport3d($|\/)/.test(specifier)) return next(specifier, { ...context, parentURL: import.meta.url });
  const isRelative = specifier.startsWith('.') && isApplication(context.parentURL);
  const file = isRelative && findModule(fileURLToPath(new URL(specifier, context.parentURL)));
  // A path that is found as written is left to Node, which also resolves `require`.
  return file && !file.endsWith(specifier.replace(/^.*\//, ''))
    ? { url: pathToFileURL(file).href, shortCircuit: true }
    : next(specifier, context);
};

/** Strips types, and reads a .js file with imports or exports as a module whatever package.json says. */
export const load: LoadHook = (url, context, next) => {
  const file = isApplication(url) ? fileURLToPath(url) : '';
  const isModule =
    /\.(m?ts|mjs)$/i.test(file) ||
    (/\.js$/i.test(file) && /^\s*(import\s|export\s)/m.test(readFileSync(file, 'utf8')));
  return isModule
    ? { format: 'module', source: compileModule(file), shortCircuit: true }
    : next(url, context);
};
