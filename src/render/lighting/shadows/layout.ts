// The records of a Frame's shadows, as offsets in floats. The array starts with a record for each shadow map, and the
// maps' depths follow. The kernel imports this file too, so it holds plain constants only.

export const SHADOW_SIZE = 32;
/** From view space to the map, for row vectors: x/w and y/w are in texels, and z/w is the depth. Nearer is greater. */
export const SHADOW_MATRIX = 0;
/** The light's position and 1, or the direction towards the light and 0. */
export const SHADOW_EYE = 16;
/**
 * On a plane with normal n, the depth changes by (n . SLOPE_X) / (n . toLight) from one column of texels to the next,
 * and likewise from row to row.
 */
export const SHADOW_SLOPE_X = 20;
export const SHADOW_SLOPE_Y = 24;
export const SHADOW_WIDTH = 23;
export const SHADOW_HEIGHT = 27;
/** Where the map's rows start in the array. */
export const SHADOW_START = 28;
/** Moving towards the light by the width of a texel adds STEP + depth * STEP_PER_DEPTH to the depth. */
export const SHADOW_STEP = 29;
export const SHADOW_STEP_PER_DEPTH = 30;
/** At a point, a texel is this times w wide. */
export const SHADOW_TEXEL = 31;

/** The filter is a tent that reaches this many texels to each side. */
export const FILTER_RADIUS = 4;
/** Along its edges, a map fades into the light's next map over this many texels. */
export const FADE_TEXELS = 16;
/** The filter's centre moves towards the camera by up to this many texels. */
export const SLIDE_TEXELS = 3;
/** On a triangle that faces away from the light, the centre also rises by this many texels. */
export const LIFT_TEXELS = 6;

// These are depths, in steps. cpu/kernel/physical/shadows.ts describes their use.
export const BIAS = 0.5;
export const CONE_SLOPE = 2;
export const STEEPEST_SLOPE = 64;
