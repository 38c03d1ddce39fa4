// Sizes that both the kernel and TypeScript need.

/** A triangle's unit normal, and its angles at the first two corners, as doubles. */
export const FACE_BYTES = 40;
