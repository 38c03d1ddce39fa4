export { check } from './check/check.js';
export { findingOf } from './check/finding.js';
export { overlayHook } from './overlays/overlay-hook.js';
export { probe } from './probe/probe.js';
export * from './results.js';
