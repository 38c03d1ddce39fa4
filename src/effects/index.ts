export { Ripple } from './ripple-element.js';
export { CubeTurn, Flip, Genie } from './sheet-elements.js';
