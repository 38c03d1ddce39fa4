// W4 for a page. The page says in `window.variant` whether the cubes have one colour, and are animated.
import { WORKLOADS } from '../scenes/workloads.js';

/** Small and drawn aliased, so that a GPU made of software leaves the main thread a core. */
export const CANVAS = { width: 640, height: 360 };

export const crowd = () => ({ ...WORKLOADS.W4.build(), colour: window.variant.oneColour && [255, 153, 77] });
