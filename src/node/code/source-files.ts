// Finds and compiles the application's modules, for Node's module hooks and for the playground's server.
import { readFileSync, statSync } from 'node:fs';
import { transform } from 'sucrase';
import { decodeFile } from '../../diagnostics/text-encoding.js';

const TYPESCRIPT = /\.m?ts$/i;

/** The file that an import means. As in TypeScript, `./a.js` may mean a.ts, and the extension may be left out. */
export function findModule(path: string): string | undefined {
  const candidates = [
    path,
    path.replace(/\.(m?)js$/, '.$1ts'),
    ...['.ts', '.js', '/index.ts', '/index.js'].map((end) => path + end),
  ];
  return candidates.find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * The JavaScript of a module. Every statement stays on its line, so stack traces need no source map. A syntax error
 * is thrown with the fields `file`, `line` and `column`, which survive the way from the thread that runs the hooks.
 */
export function compileModule(file: string): string {
  const text = decodeFile(readFileSync(file), file);
  const fail = (message: string, line: number, column: number) =>
    Object.assign(new SyntaxError(message), { file, line, column });
  // Sucrase would drop a namespace and everything in it without a word.
  const namespace = TYPESCRIPT.test(file) && /^[ \t]*(export\s+)?namespace\s+[\w.]+\s*\{/m.exec(text);
  if (namespace) {
    const line = text.slice(0, namespace.index).split('\n').length;
    throw fail('a namespace is not supported: export its classes from the module itself', line, 1);
  }
  try {
    // JavaScript is parsed too, because Node does not tell where a module's syntax error is.
    return transform(text, {
      transforms: TYPESCRIPT.test(file) ? ['typescript'] : [],
      disableESTransforms: true,
    }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    throw loc ? fail(message.replace(/ \(\d+:\d+\)$/, ''), loc.line, loc.column) : error;
  }
}
