// The records in a Frame's typed arrays, as offsets in 4-byte words.
// The kernel imports this file too, so it holds plain integer constants only.

/** A pass draws one mesh, placed by one matrix, with one paint. Int32. */
export const PASS_SIZE = 4;
export const PASS_MESH = 0;
export const PASS_MATRIX = 1;
export const PASS_PAINT = 2;
export const PASS_FLAGS = 3;

/** Draws the triangles that run clockwise in the picture; otherwise the counter-clockwise ones. */
export const KEEP_CLOCKWISE = 1;
/** Lights the mesh with its normals reversed, as a BackMaterial does. */
export const NEGATE_NORMALS = 2;
/** Adds RGB to the picture and leaves its alpha; otherwise premultiplied source-over. */
export const BLEND_ADD = 4;
export const WRITE_DEPTH = 8;

// `drawOrderOf` adds these flags, which follow from a pass's mesh, paint and maps.
/** The pass replaces the colour beneath it, wherever it draws. */
export const OPAQUE = 256;
export const TEXTURED = 512;
/** One of the paint's maps is transparent outside a rectangle, MAP_CUT. */
export const CUT = 1024;
/** The pass's paint has SHADE_PHYSICAL. */
export const PHYSICAL = 4096;
/** The pass has holes, and draws neither colour nor depth in them. */
export const MASKED = 8192;
/** The pass has one of WPF's lit paints, and its light is multiplied in at each pixel. */
export const LIT_PER_PIXEL = 16384;
/** With LIT_PER_PIXEL, the light is still WPF's, from the vertices, and the pixels only add shadows. */
export const KEEPS_VERTEX_LIGHT = 32768;
/** A pass with both of these flags hides what is behind it, whatever the order of drawing. */
export const SOLID = OPAQUE | WRITE_DEPTH;

/** A model-to-view matrix for row vectors, row by row. It may be projective. Float32. */
export const MATRIX_SIZE = 16;
/** Takes a model's normals to view space, at some length: three rows, each padded to four words. Float32. */
export const NORMAL_MATRIX_SIZE = 12;

/** A paint is one material layer with its brush. Float32; colours are premultiplied, 0..1. */
export const PAINT_SIZE = 16;
/** RGBA that multiplies the diffuse or specular sum, or is the vertex colour itself if unlit. */
export const PAINT_COLOR = 0;
/** RGB that multiplies the ambient light, for diffuse shading. */
export const PAINT_AMBIENT = 4;
export const PAINT_SPECULAR_POWER = 7;
/** An unlit paint has this in place of a power: the fraction of their depth bias that lines and points go without. */
export const PAINT_BIAS_REDUCTION = 7;
/** RGBA that multiplies the clamped vertex colour: a solid brush, or a texture's opacity. */
export const PAINT_TINT = 8;
export const PAINT_SHADING = 12;
/** Width in device pixels, for meshes of lines or points. */
export const PAINT_WIDTH = 13;
/** The paint's textures are this run of the Frame's maps. WPF's three kinds of shading multiply by each of them. */
export const PAINT_FIRST_MAP = 14;
export const PAINT_MAP_COUNT = 15;
/** The most maps that a paint may have. */
export const MAX_MAPS = 13;

export const SHADE_DIFFUSE = 0;
export const SHADE_SPECULAR = 1;
export const SHADE_UNLIT = 2;
/** The paint's values are in the Frame's `surfaces`. In place of PAINT_COLOR, it has PAINT_SURFACE_FLAGS. */
export const SHADE_PHYSICAL = 3;
/** PHYSICAL, with OPAQUE and MASKED if they apply. */
export const PAINT_SURFACE_FLAGS = 0;

/** A map places one texture on a mesh. Float32. */
export const MAP_SIZE = 12;
/** m11, m12, m21, m22, offsetX, offsetY: from texture coordinates to the texture's 0..1 square. */
export const MAP_TRANSFORM = 0;
/** An index into the Frame's textures. */
export const MAP_TEXTURE = 6;
/** The vertex attribute that holds the map's texture coordinates. */
export const MAP_ATTRIBUTE = 7;
/**
 * Left, top, right and bottom of a rectangle in the texture's square, outside which the map is transparent. The edges
 * may be infinite.
 */
export const MAP_CUT = 8;

// A mesh's vertex attributes, numbered in the order of VERTEX_ATTRIBUTES in frame.ts.
export const ATTRIBUTE_POSITION = 0;
export const ATTRIBUTE_NORMAL = 1;
export const ATTRIBUTE_COLOR = 2;
export const ATTRIBUTE_COORDINATES = 3;
export const ATTRIBUTE_SECOND_COORDINATES = 4;
export const ATTRIBUTE_TANGENT = 5;
export const ATTRIBUTE_COUNT = 6;

/** A light in view space. Ambient lights are summed in the Frame instead. Float32. */
export const LIGHT_SIZE = 24;
export const LIGHT_KIND = 0;
export const LIGHT_COLOR = 1;
export const LIGHT_POSITION = 4;
export const LIGHT_RANGE = 7;
/** The unit vector along which the light travels. */
export const LIGHT_DIRECTION = 8;
/** The cosine of half the outer cone angle. */
export const LIGHT_COS_OUTER = 11;
/** Constant, linear and quadratic. */
export const LIGHT_ATTENUATION = 12;
/** 1 / (cos inner - cos outer); large but finite for a hard edge. */
export const LIGHT_CONE_SLOPE = 15;
/** Linear RGB times the intensity, for physically based paints. */
export const LIGHT_INTENSITY = 16;
/** 1 if the light falls off by glTF's rules on physically based paints, and 0 if by WPF's. */
export const LIGHT_IS_PHYSICAL = 19;
/** The light's shadow maps are this run of the Frame's. */
export const LIGHT_FIRST_SHADOW = 20;
export const LIGHT_SHADOW_COUNT = 21;
/**
 * The first light may stand for the brightest part of the environment, whose shadow then dims the environment. This
 * is that part's light on a surface that faces it, divided by the light from the rest.
 */
export const LIGHT_ENVIRONMENT_RATIO = 22;

export const LIGHT_DIRECTIONAL = 0;
export const LIGHT_POINT = 1;
export const LIGHT_SPOT = 2;
