// Sizes that both the kernel and TypeScript need.

/** A triangle as a binary STL file stores it: a normal, three corners of three floats, and two more bytes. */
export const FACET_BYTES = 50;
/** A corner that is being welded: x, y and z as floats, and one more word. */
export const POINT_BYTES = 16;
/** The cache of recent corners has two to this power entries. */
export const RECENT_BITS = 14;
