import { dirname, relative, resolve, sep } from 'node:path';
import { explainImportError } from '../code/import-code.js';
import { compileModule, findModule } from '../code/source-files.js';
import type { ServedScene } from './served-scene.js';

/** The quoted specifier of an import, an export from another module, or a dynamic import. */
const SPECIFIER = /(?<=\bfrom\s*|\bimport\s*\(?\s*)(['"])([^'"\n]+)\1/g;

/** The playground's script for each of the package's entry points. A page's `load` and `loadImage` stand in for Node's. */
const ENTRY_POINTS = new Map([
  ['viewport3d', 'index'],
  ['viewport3d/web', 'web'],
  ['viewport3d/node', 'web'],
  ['viewport3d/formats', 'formats'],
]);

/** A file's path in URLs. It is absolute, so that the browser can resolve `..` in `new URL(path, import.meta.url)`. */
function urlPathOf(file: string): string {
  return file.split(sep).filter(Boolean).map(encodeURIComponent).join('/');
}

/** The application's modules, compiled for the playground. Only the files that the entry module imports are served. */
export class ServedCode {
  private readonly entry: string;
  /** The JavaScript of each module, by its path in URLs. */
  private modules = new Map<string, string>();

  /** `home` is the path of the playground's page. */
  constructor(
    entry: string,
    private readonly scene: ServedScene,
    private readonly home: string,
  ) {
    this.entry = resolve(entry);
  }

  /** Compiles the modules as they are now, and returns the entry's path. Throws an InputError at a syntax error. */
  compile(): string {
    const modules = new Map<string, string>();
    const files = new Set([this.entry]);
    try {
      for (const file of files) {
        this.scene.changes.watch(file);
        modules.set(urlPathOf(file), this.link(file, files));
      }
    } catch (error) {
      throw explainImportError(error, this.entry);
    }
    this.modules = modules;
    return urlPathOf(this.entry);
  }

  moduleAt(path: string): string | undefined {
    return this.modules.get(path);
  }

  /** Reads a file that the code names by URL, such as an image. The scene's root limits these files too. */
  readAsset(path: string): Promise<Buffer> {
    return this.scene.readNear(resolve(sep === '/' ? '/' : '', decodeURIComponent(path)));
  }

  /** Compiles one module, points its imports at URLs, and adds the modules that it imports to `files`. */
  private link(file: string, files: Set<string>): string {
    return compileModule(file).replace(SPECIFIER, (quoted, _, specifier: string) => {
      const entryPoint = ENTRY_POINTS.get(specifier);
      if (entryPoint) return JSON.stringify(`${this.home}browser/${entryPoint}.js`);
      const found = specifier.startsWith('.') && findModule(resolve(dirname(file), specifier));
      // Anything else may be prose in a comment. If it is an import, the browser reports it.
      if (!found || !/\.m?[jt]s$/i.test(found)) return quoted;
      files.add(found);
      return JSON.stringify(`./${urlPathOf(relative(dirname(file), found))}`);
    });
  }
}
