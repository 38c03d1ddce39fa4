import { InputError, type SourceLocation } from './input-error.js';

/** The URL, line and column at the end of a stack frame, as V8, Firefox and Safari write it. */
const FRAME = /[ (@]((?:file|https?|blob):.*?):(\d+):(\d+)\)?$/;

/**
 * Turns an exception that passed through the application's code into an InputError at the innermost line of that
 * code. `locate` gives the place for a frame's URL, or undefined if the URL is not the application's.
 */
export function locateInCode(
  error: unknown,
  locate: (url: string, line: number, column: number) => SourceLocation | undefined,
): unknown {
  if (!(error instanceof Error)) return error;
  const known = error instanceof InputError ? error : undefined;
  for (const frame of error.stack?.split('\n') ?? []) {
    // An error inside initializeComponent is in the XAML, and is located there already.
    if (known?.location && frame.includes('initializeComponent')) break;
    const [, url, line, column] = FRAME.exec(frame) ?? [];
    const location = url && locate(url, Number(line), Number(column));
    if (location) return new InputError(known?.reason ?? String(error), { location, wayOut: known?.wayOut });
  }
  return error;
}
