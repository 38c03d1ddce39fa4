import type { ReadOptions } from '../xaml/index.js';

/** Lets XAML name model files, which are read by the same rules as its images. */
export function withLinkedModels(options: ReadOptions): ReadOptions {
  const { files, lenient, limits, encoding } = options;
  return {
    ...options,
    async readModel(file, account) {
      const { readModel } = await import('./read-model.js');
      return readModel(await files.readBytes(file), { file, files, lenient, limits, encoding, account });
    },
  };
}
