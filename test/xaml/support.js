import { posix } from 'node:path';
import { InputError, readXaml } from 'viewport3d';
import { expect } from 'vitest';
import { NAMESPACES } from '../support/workspace.js';

export const PREFIXES = `${NAMESPACES} xmlns:sys="clr-namespace:System;assembly=mscorlib" xmlns:local="clr-namespace:App"`;

/** The children start on line 2, column 1. */
export const grid = (children, attributes = '') => `<Grid ${PREFIXES} ${attributes}>\n${children}\n</Grid>`;
export const withResources = (entries, children = '') =>
  grid(`<Grid.Resources>${entries}</Grid.Resources>${children}`);
export const dictionary = (entries) => `<ResourceDictionary ${PREFIXES}>\n${entries}\n</ResourceDictionary>`;
export const merging = (...sources) =>
  `<ResourceDictionary.MergedDictionaries>${sources.map((source) => `<ResourceDictionary Source="${source}" />`).join('')}</ResourceDictionary.MergedDictionaries>`;

/** Reads `/views/scene.xaml` among files that are kept in memory. An image is given by its width. */
export function read(text, { files = {}, ...options } = {}) {
  const access = {
    locate: async (path, from) => [posix.resolve(posix.dirname(from), path)].find((file) => file in files),
    readText: async (file) => files[file],
    readImage: async (file) => ({ width: files[file], height: 1, data: new Uint8Array(4 * files[file]) }),
  };
  return readXaml(text, { file: '/views/scene.xaml', files: access, ...options });
}

/** The resource with the key `it`. */
export async function resource(entries, options) {
  return (await read(withResources(entries), options)).root.resources.get('it');
}

/** The fault in a text, with `at`: the source from its place onwards. */
export async function faultIn(text, options) {
  const error = await read(text, options).then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return { ...error, at: error.location?.lineText.slice(error.location.column - 1) };
}

export const reasons = (scene) => scene.warnings.map(({ reason }) => reason);
