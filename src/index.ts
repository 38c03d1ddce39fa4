export * from './diagnostics/index.js';
export * from './math/index.js';
export * from './properties/index.js';
export * from './brushes/index.js';
export * from './brushes/drawing/index.js';
export * from './scene/index.js';
export * from './scene/hit-testing/index.js';
export * from './animation/index.js';
