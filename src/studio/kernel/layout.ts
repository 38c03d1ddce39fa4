// Sizes that both the kernel and TypeScript need.

/** The number of cells along each side of the shadow's square of ground. */
export const CELLS = 128;
/** Darkness is alpha from 0 to 255, with this many bits after the binary point. */
export const FRACTION_BITS = 6;
/** A vertex as floats: x in cells, y as a fraction of the model's size, and z in cells. Then z and x rounded up, in 16 bits each. */
export const CORNER_BYTES = 16;
