export { describeProblem, InputError, type Problem, type SourceLocation } from './input-error.js';
export { defaultLimits, type Limits } from './limits.js';
