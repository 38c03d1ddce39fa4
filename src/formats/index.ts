export type { ModelFormat } from './model-formats.js';
export { readModel, type ReadModelOptions } from './read-model.js';
