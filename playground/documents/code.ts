// The application's code, which `viewport3d view --code` serves.
import { locateInCode } from '../../src/diagnostics/code-errors.js';
import { InputError } from '../../src/diagnostics/index.js';
import { requestJson } from './requests.js';

/** Imports the code as it is on disk now. Each import has URLs of its own, so the modules start afresh. */
export async function importServedCode(): Promise<object> {
  const { entry } = await requestJson<{ entry: string }>('code.json');
  const url = new URL(`code/${crypto.randomUUID()}/${entry}`, location.href);
  try {
    return (await import(url.href)) as object;
  } catch (error) {
    if (!(error instanceof Error) || explainCodeError(error) !== error) throw error;
    throw new InputError(`cannot import the code: ${error.message}`, {
      wayOut:
        "Check its imports. Here it can import viewport3d and the application's own files, but no other package.",
    });
  }
}

/** An exception from the application's code as an InputError with its file and line. Other errors are unchanged. */
export function explainCodeError(error: unknown): unknown {
  return locateInCode(error, (url, line, column) => {
    const path = /\/code\/[\da-f-]{36}(\/.*)/.exec(url)?.[1];
    return path === undefined ? undefined : { file: decodeURIComponent(path), line, column };
  });
}
