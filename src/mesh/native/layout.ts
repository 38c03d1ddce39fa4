// Sizes that both the kernel and TypeScript need.

/** The bytes of a binary STL file's facet. */
export const FACET = 50;
/** A corner that is being welded: x, y and z as floats, and one more word. */
export const POINT_BYTES = 16;
/** Two to this power is how many corners the weld remembers outside its table. */
export const RECENT_BITS = 14;

/** A triangle's unit normal, and its angles at the first two corners, as doubles. */
export const FACE_BYTES = 40;

/** Along each side of the shadow's square of ground. */
export const CELLS = 128;
/** Darkness is counted in 64ths of a level of alpha. */
export const FRACTION_BITS = 6;
/** x and z in cells and y as a share of the model's size, as floats; then the row and the column that follow. */
export const CORNER_BYTES = 16;
