export { probe } from './probe/probe.js';
export * from './results.js';
