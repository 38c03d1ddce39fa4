// W4 for a page. One material serves all the cubes, which is three.js's best case with a Mesh for each.
import { WORKLOADS } from '../scenes/workloads.js';

/** Small, so that a GPU made of software leaves the main thread a core. */
export const CANVAS = { width: 640, height: 360 };

export const crowd = () => ({ ...WORKLOADS.W4.build(), colour: [255, 153, 77] });
