// The layout of a thread's private memory. Each thread also has its own instance of the kernel, so globals are
// private too.
import { ARENA_PAGE, CHUNK_PRIMITIVES, MAX_TILES, TILE_SIZE } from '../records';

/** A vertex on the screen. x and y are in 1/256 pixel, from the centre of the band's first pixel. */
export const BASIC_VERTEX_SIZE = 32;
export const VERTEX_X = 0;
export const VERTEX_Y = 4;
/** 1 - z/w, so nearer is greater. Floats are most precise near 0, which is where distant depths crowd together. */
export const VERTEX_DEPTH = 8;
export const VERTEX_INVERSE_W = 12;
/** RGBA as 16-bit numbers, with COLOR_UNIT to a colour step. */
export const VERTEX_COLOR = 16;
/** Floats that are interpolated across triangles. Two fit in the basic size, and a pass with more has larger vertices. */
export const VERTEX_VARYINGS = 24;
export const MAX_VARYINGS = 26;
const MAX_VERTEX_SIZE = VERTEX_VARYINGS + 4 * MAX_VARYINGS;
export const COLOR_UNIT: f32 = 128;

/** The bytes in one row of a plane, which holds a vector for each quad. */
export const QUAD_ROW = (TILE_SIZE / 2) * 16;
const QUAD_COUNT = (TILE_SIZE / 2) * (TILE_SIZE / 2);
/** The padding keeps a quad's planes out of each other's cache sets. */
export const PLANE = QUAD_COUNT * 16 + 1024;
/** A tile is four planes of colour, four planes of depth, and the records that blocks.ts keeps. */
export const TILE_DEPTHS = 4 * PLANE;
export const TILE_BLOCKS = 8 * PLANE;
export const TILE_BYTES = TILE_BLOCKS + 2048;

const CHUNK_VERTICES = 3 * CHUNK_PRIMITIVES;

// Binning.
/** The x, y, depth and 1/w of each of a chunk's vertices. */
export const SCREEN_POSITIONS = 0;
export const SCREEN_POSITION_SIZE = 16;
/** Clip-space positions in groups: four x, four y, four w - z and four w. */
export const CLIP_POSITIONS = SCREEN_POSITIONS + CHUNK_VERTICES * SCREEN_POSITION_SIZE;
/**
 * A word for each group of vertices. It is 0 unless a visible primitive uses the group; after shading it is the
 * group's address.
 */
export const GROUPS = CLIP_POSITIONS + CHUNK_VERTICES * 16;
/** Two lists of triangles, one for each side of the chunk. */
export const KEPT_TRIANGLES = GROUPS + CHUNK_VERTICES;
export const KEPT_LIST_SIZE = CHUNK_PRIMITIVES * 16;
export const BIN_ENDS = KEPT_TRIANGLES + 2 * KEPT_LIST_SIZE;
export const SPARE_PAGE = BIN_ENDS + MAX_TILES * 8;
/** Clipping adds a point to a triangle at each plane. Rounding may add more, and any beyond this are dropped. */
export const MAX_POLYGON_POINTS = 16;
/** While a vertex is clipped, its position, colour and varyings are doubles. */
export const CLIP_POINT_SIZE = 8 * (8 + MAX_VARYINGS);
export const POLYGONS = SPARE_PAGE + ARENA_PAGE;
export const CLIPPED_VERTICES = POLYGONS + 2 * (MAX_POLYGON_POINTS + 1) * CLIP_POINT_SIZE;

// Drawing.
/** The current triangle's interpolant for each varying, divided by w. */
export const VARYING_INTERPOLANTS = CLIPPED_VERTICES + (MAX_POLYGON_POINTS + 1) * MAX_VERTEX_SIZE;
/** The records that triangles.ts describes, which have 79 words each. */
export const TRIANGLES = (VARYING_INTERPOLANTS + 16 * MAX_VARYINGS + 63) & ~63;
export const TRIANGLES_AT_ONCE = 16;
export const OWN_TILE = TRIANGLES + TRIANGLES_AT_ONCE * 79 * 4;
/**
 * The listed quads of the current triangle, as offsets into a plane. MASKS and COLORS have a matching item for
 * each.
 */
export const QUADS = OWN_TILE + TILE_BYTES;
export const MASKS = QUADS + QUAD_COUNT * 4 + 64;
export const COLORS = MASKS + QUAD_COUNT * 64 + 64;
export const LOOKUPS = COLORS + QUAD_COUNT * 16 + 64;
export const EDGE_PIXELS = LOOKUPS + QUAD_COUNT * 96;
// Correct transparency.
/** A copy of the tile after its solid surfaces were drawn. */
export const SOLID_TILE = EDGE_PIXELS + TILE_SIZE * TILE_SIZE * 4;
/** A plane that marks the pixels whose translucent triangles arrived out of order. */
export const MISORDERED = SOLID_TILE + TILE_BYTES;
export const FRAGMENT_COUNTS = MISORDERED + PLANE;
export const FRAGMENTS = FRAGMENT_COUNTS + 64;
/** The most fragments that each quad of a block can hold. A fragment has a depth and a colour for each sample. */
export const MAX_FRAGMENTS = 1024;
export const FRAGMENT_SIZE = 128;
// Physically based shading.
export const MAP_SLOTS = FRAGMENTS + 16 * MAX_FRAGMENTS * FRAGMENT_SIZE;
export const WAITING = MAP_SLOTS + 1024;
export const WORKSPACE_BYTES = WAITING + 128;

export let workspace: usize = 0;

export function useWorkspace(address: usize): void {
  workspace = address;
}

// The layout of the vertices of the pass that is being binned.
export let varyingCount = 0;
export let vertexSize = BASIC_VERTEX_SIZE;

/** Sets the layout. Sizes are multiples of the basic size, so that the arena stays aligned. */
// @inline
export function useVaryings(count: i32): void {
  varyingCount = count;
  vertexSize = (VERTEX_VARYINGS + 4 * count + BASIC_VERTEX_SIZE - 1) & -BASIC_VERTEX_SIZE;
}

/** The address of the shaded vertex for one of the current chunk's indices. */
// @inline
export function vertexAt(index: usize): usize {
  return load<usize>(workspace + GROUPS + (index & ~3)) + (index & 3) * vertexSize;
}
