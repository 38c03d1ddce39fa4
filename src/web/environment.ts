import { defaultLimits, InputError } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';
import { readEnvironment } from '../formats/environment/read-environment.js';
import type { Environment } from '../render/frame/lighting.js';
import { FetchedFiles } from './files/fetched-files.js';
import type { LoadOptions } from './load.js';

/** Fetches and prefilters an .hdr or .exr file. */
export async function fetchEnvironment(
  reference: string | URL,
  { signal, limits: given }: Pick<LoadOptions, 'signal' | 'limits'>,
): Promise<Environment> {
  if (!URL.canParse(reference, document.baseURI)) throw new InputError(`${quote(reference)} is not a URL`);
  const limits = { ...defaultLimits, ...given };
  const files = new FetchedFiles(new URL(reference, document.baseURI), { signal }, limits);
  const url = await files.open();
  const map = await readEnvironment(await files.readBytes(url), url, limits);
  return { key: url, map: Promise.resolve(map) };
}
