export type { ModelFormat, WrittenFormat } from './model-formats.js';
export { readModel, type ReadModelOptions } from './read-model.js';
export type { ImageTools, WrittenFile } from './write/context.js';
export { writeModel, type WriteModelOptions, type WrittenModel } from './write-model.js';
