// The types that `probe` and `check` return, and the functions that format them. Nothing here draws.
export type { Place } from './format.js';
export { describeProbe } from './probe/describe.js';
export type { Probe, ProbeHit } from './probe/types.js';
export { applyFix } from './check/apply-fix.js';
export type { Edit } from './check/edits.js';
export { describeFinding, type Finding, type Fix, type Severity } from './check/finding.js';
