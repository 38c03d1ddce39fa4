// Each thread has its own instance of the kernel, so its own globals, and this much memory to itself.
import { ARENA_PAGE, CHUNK_PRIMITIVES, MAX_TILES, TILE_SIZE } from '../records';

/** A vertex on the screen. x and y are in 1/256 pixel, from the centre of the slab's first pixel. */
export const BASIC_VERTEX_SIZE = 32;
export const VERTEX_X = 0;
export const VERTEX_Y = 4;
/** 1 - z/w, so nearer is greater: floats are densest towards 0, where distant depths crowd. */
export const VERTEX_DEPTH = 8;
export const VERTEX_INVERSE_W = 12;
/** RGBA as 16-bit numbers, COLOR_UNIT to a level. */
export const VERTEX_COLOR = 16;
/** Floats that are interpolated across triangles. Two fit in the basic size, and a pass with more has larger vertices. */
export const VERTEX_VARYINGS = 24;
export const MAX_VARYINGS = 26;
const MAX_VERTEX_SIZE = VERTEX_VARYINGS + 4 * MAX_VARYINGS;
export const COLOR_UNIT: f32 = 128;

/** Pixels are drawn in quads of 2x2, one to a lane. A plane holds a vector for each quad of a tile. */
export const QUAD_ROW = (TILE_SIZE / 2) * 16;
const QUAD_COUNT = (TILE_SIZE / 2) * (TILE_SIZE / 2);
/** The padding keeps a quad's planes out of each other's cache sets. */
export const PLANE = QUAD_COUNT * 16 + 1088;
/** A tile is four planes of colour, four of depth, and what is known of its blocks. */
export const TILE_DEPTHS = 4 * PLANE;
export const TILE_BLOCKS = 8 * PLANE;
export const TILE_BYTES = TILE_BLOCKS + 2048;

const CHUNK_VERTICES = 3 * CHUNK_PRIMITIVES;

// Binning.
/** The first half of each of a chunk's vertices. */
export const PLACES = 0;
export const PLACE_SIZE = 16;
/** Groups of four x, y, w - z and w. */
export const CLIP_POSITIONS = PLACES + CHUNK_VERTICES * PLACE_SIZE;
/** A word for each group of vertices: 0 unless a visible primitive uses it, and in the end its address. */
export const GROUPS = CLIP_POSITIONS + CHUNK_VERTICES * 16;
export const SURVIVORS = GROUPS + CHUNK_VERTICES;
export const BIN_ENDS = SURVIVORS + CHUNK_PRIMITIVES * 16;
export const SPARE_PAGE = BIN_ENDS + MAX_TILES * 8;
/** Clipping adds a point to a triangle at each plane. Rounding may add more, and any beyond this are dropped. */
export const MAX_POLYGON_POINTS = 16;
/** While a vertex is clipped, its position, colour and varyings are doubles. */
export const CLIP_POINT_SIZE = 8 * (8 + MAX_VARYINGS);
export const POLYGONS = SPARE_PAGE + ARENA_PAGE;
export const CORNERS = POLYGONS + 2 * (MAX_POLYGON_POINTS + 1) * CLIP_POINT_SIZE;

// Drawing.
/** The current triangle's interpolant for each varying, divided by w. */
export const VARYING_INTERPOLANTS = CORNERS + (MAX_POLYGON_POINTS + 1) * MAX_VERTEX_SIZE;
export const OWN_TILE = (VARYING_INTERPOLANTS + 16 * MAX_VARYINGS + 63) & ~63;
/** The quads that a triangle touches, as offsets into a plane; then their masks and colours. */
export const QUADS = OWN_TILE + TILE_BYTES;
/** At most four runs of blocks in each row of quads. */
export const SPANS = QUADS + QUAD_COUNT * 4 + 64;
export const MASKS = SPANS + 4 * (TILE_SIZE / 2) * 4 + 64;
export const COLORS = MASKS + QUAD_COUNT * 64 + 64;
export const LOOKUPS = COLORS + QUAD_COUNT * 16 + 64;
export const EDGE_PIXELS = LOOKUPS + QUAD_COUNT * 96;
// Correct transparency.
/** The tile as its solid surfaces left it. */
export const SOLID_TILE = EDGE_PIXELS + TILE_SIZE * TILE_SIZE * 4;
/** A plane that marks the pixels whose surfaces came in the wrong order. */
export const DISORDER = SOLID_TILE + TILE_BYTES;
export const LAYER_COUNTS = DISORDER + PLANE;
export const LAYERS = LAYER_COUNTS + 64;
/** For each quad of a block. A layer is a depth and a colour for each sample. */
export const MOST_LAYERS = 1024;
export const LAYER_SIZE = 128;
export const WORKSPACE_BYTES = LAYERS + 16 * MOST_LAYERS * LAYER_SIZE;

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

/** The finished vertex for one of the current chunk's indices. */
// @inline
export function vertexAt(index: usize): usize {
  return load<usize>(workspace + GROUPS + (index & ~3)) + (index & 3) * vertexSize;
}
