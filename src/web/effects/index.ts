export type { Box, Deformation, Direction, SheetPoint } from '../../effects/deformation.js';
export { genieDeformation } from '../../effects/genie.js';
export { cubeDeformations, flipDeformations } from '../../effects/turns.js';
export type { EffectAnimation, TimingOptions } from './effect-animation.js';
export { genie, type GenieOptions } from './genie.js';
export { ripple, type RippleEffect, type RippleOptions } from './ripple.js';
export { cube, deform, flip, type TransitionOptions } from './transitions.js';
