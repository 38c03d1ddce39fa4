// What the host and the kernel exchange through memory. Offsets and addresses are in bytes.
// The kernel imports this file too, so it holds plain integer constants only.

export const TILE_SHIFT = 6;
export const TILE_SIZE = 1 << TILE_SHIFT;
/** The most tiles drawn at once, which is enough for a 4K picture. A larger picture is drawn in horizontal bands. */
export const MAX_TILES = 2048;
/** The most primitives in a chunk of a mesh, and in a job. */
export const CHUNK_PRIMITIVES = 8192;

// The draw in progress, at fixed addresses.
/** The Frame's projection, with w - z in place of z. */
export const DRAW_PROJECTION = 64;
export const DRAW_AMBIENT = 128;
/** The clip box as floats: left, top, right, bottom. */
export const DRAW_CLIP = 144;
/** The top left corner of the band that is being drawn. */
export const DRAW_LEFT = 160;
export const DRAW_TOP = 164;
/** The band's width - 1 and height - 1. */
export const DRAW_LAST_PIXEL = 168;
export const DRAW_COLUMNS = 176;
export const DRAW_TILE_COUNT = 180;
export const DRAW_MULTISAMPLED = 184;
/** The batch's jobs from this index on are blended far to near instead of in order. */
export const DRAW_FIRST_SORTED_JOB = 188;
export const DRAW_LIGHTS = 192;
export const DRAW_LIGHT_COUNT = 196;
export const DRAW_PASSES = 200;
export const DRAW_MATRICES = 204;
export const DRAW_PAINTS = 208;
/** Tables of addresses, in the order of the Frame's lists. */
export const DRAW_MESHES = 212;
export const DRAW_TEXTURES = 216;
/** The band's RGBA rows, tightly packed, with room below for whole tiles. */
export const DRAW_PIXELS = 220;
export const DRAW_BACKGROUND = 224;
/** Whether tiles start from the background colour. If not, they start from DRAW_PIXELS. */
export const DRAW_CLEARS = 228;
export const DRAW_JOBS = 232;
export const DRAW_JOB_COUNT = 236;
/** For each job and tile, the address of the bin's first entry. */
export const DRAW_BINS = 240;
/** Where tiles are saved between batches, or 0 if there is only one batch. */
export const DRAW_SAVED_TILES = 244;
export const DRAW_FIRST_BATCH = 248;
export const DRAW_LAST_BATCH = 252;
/** The arena, which holds binned triangles, and its size in pages. */
export const DRAW_ARENA = 256;
export const DRAW_ARENA_PAGES = 260;
/** How far a sample lies from its pixel's centre along either axis, in 1/256 pixel. */
export const DRAW_SAMPLE_REACH = 264;
export const DRAW_PASS_COUNT = 268;
/** A buffer for a mesh's arrays while they are split into chunks. */
export const DRAW_STAGING = 272;
export const DRAW_NORMAL_MATRICES = 276;
export const DRAW_MAPS = 280;
/** Whether the pixels receive depths instead of colours. */
export const DRAW_OUTPUTS_DEPTH = 284;
/** The number of pages that threads have asked for. It exceeds DRAW_ARENA_PAGES if the arena ran out. */
export const DRAW_PAGES_TAKEN = 320;
export const ARENA_PAGE = 1 << 17;

// What load-physical.ts adds. ../physical/layout.ts describes the view and surface records.
export const DRAW_SURFACES = 384;
export const DRAW_ENVIRONMENT = 388;
/** The address of the Frame's shadows, or 0 if it has none. */
export const DRAW_SHADOWS = 392;
export const DRAW_PHYSICAL_VIEW = 400;
/** For each level of the environment, its size and the address of its texels. */
export const DRAW_ENVIRONMENT_LEVELS = 512;

/** The kernel's constant tables. */
export const TABLES = 1024;
/** The words of the task queue. */
export const TASK_QUEUE = 8192;
export const HEAP_START = 16384;

/** A job bins a run of chunks, which may continue through later passes. */
export const JOB_SIZE = 16;
export const JOB_PASS = 0;
export const JOB_CHUNK = 4;
export const JOB_CHUNK_COUNT = 8;
/**
 * How many jobs back, and forward, the same chunk of the same model is binned for another pass, in 16 bits each. Zero
 * means that there is no such job. One thread runs all these jobs, so that it transforms the chunk only once.
 */
export const JOB_TO_PREVIOUS = 12;
export const JOB_TO_NEXT = 14;

/** A mesh is this header, then its chunks. */
export const MESH_SIZE = 16;
/** Indices in a primitive: 3, 2 or 1. */
export const MESH_CORNERS = 0;
export const MESH_CHUNK_COUNT = 4;

/** A chunk has its own vertices, in groups of four: four x, then four y, and so on. */
export const CHUNK_GROUP_COUNT = 0;
export const CHUNK_INDEX_COUNT = 4;
/** The address of the indices, which have 16 bits. */
export const CHUNK_INDICES = 8;
/** The address of each vertex attribute, or 0 if the mesh lacks that attribute. */
export const CHUNK_ATTRIBUTES = 12;
/** This leaves room for 13 attributes. */
export const CHUNK_SIZE = 64;

/** A texture is this header, then its levels. */
export const TEXTURE_SIZE = 32;
export const TEXTURE_WRAP_U = 0;
export const TEXTURE_WRAP_V = 4;
export const TEXTURE_LEVEL_COUNT = 8;
export const TEXTURE_LEVELS_BUILT = 12;
/** Whether the texture is enlarged without blending texels. */
export const TEXTURE_NEAREST = 16;
export const WRAP_CLAMP = 0;
export const WRAP_REPEAT = 1;
export const WRAP_MIRROR = 2;

export const LEVEL_SIZE = 16;
export const LEVEL_WIDTH = 0;
export const LEVEL_HEIGHT = 4;
/** The address of the texels, which have a border one texel wide so that filters need not wrap. */
export const LEVEL_TEXELS = 8;
