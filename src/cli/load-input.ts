import { checkCodeFile, importCode } from '../node/code/import-code.js';
import { load, type LoadOptions } from '../node/load.js';
import type { Scene } from '../xaml/index.js';
import { type LoadFlags, loadOptionsFrom } from './shared-options.js';

/** How a command loads each of its inputs, as plain data that can be sent to a worker. */
export interface Loading {
  readonly load: LoadOptions;
  /** The path of the application's module, which the process that loads the input must import. */
  readonly code?: string;
}

/** Reads the --data file once for all the inputs. */
export async function loadingFrom({ code, ...flags }: LoadFlags): Promise<Loading> {
  if (code !== undefined) checkCodeFile(code);
  return { load: await loadOptionsFrom(flags), code };
}

/** Loads one input, with the application's code if there is any. */
export async function loadInput(input: string, { load: options, code }: Loading): Promise<Scene> {
  return load(input, { ...options, code: code === undefined ? undefined : await importCode(code) });
}
