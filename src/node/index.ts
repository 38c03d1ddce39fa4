import './file-platform.js';

export { importCode } from './code/import-code.js';
export { type FilmOptions, renderFilm, renderFrames } from './film/index.js';
export type { FrameOptions } from './film/frames.js';
export { readLayers, type ReadLayersOptions, readTable, saveMap, type SaveMapOptions } from './geo/index.js';
export type { EncodeOptions } from './images/encode.js';
export { check, probe, probeAll } from './inspect.js';
export { load, loadImage, type LoadOptions, parse } from './load.js';
export { Picture } from './picture.js';
export { BoundError } from './pool/bound-error.js';
export { createPool, type Pool, type PoolPicture } from './pool/index.js';
export type { PoolOptions, PoolRenderOptions } from './pool/options.js';
export { render, type RenderOptions } from './render.js';
export { saveModel, type SaveModelOptions } from './save-model.js';
export type { DrawOptions } from '../pipeline/draw-options.js';
export type { Renderable } from '../pipeline/renderable.js';
