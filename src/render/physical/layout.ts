// The records that physically based shading adds to a Frame's, as offsets in floats. Colours are linear.
// The kernel imports this file too, so it holds plain integer constants only.

/** The view record holds what all surfaces share. */
export const VIEW_SIZE = 24;
/** The camera in view space, as x, y, z, w. For an orthographic camera, w is 0 and the rest is a direction. */
export const VIEW_EYE = 0;
/** RGB that arrives equally from every direction. */
export const VIEW_AMBIENT = 4;
export const VIEW_EXPOSURE = 7;
/** From view space to the environment's space: three rows, each padded to four words. */
export const VIEW_ROTATION = 8;
/** RGB that multiplies the environment. */
export const VIEW_ENVIRONMENT_COLOR = 20;
/** The index of the environment's last level, or 0 if there is no environment. */
export const VIEW_LAST_LEVEL = 23;

/** A surface record holds the factors of one paint. */
export const SURFACE_SIZE = 48;
/** RGBA. */
export const SURFACE_BASE_COLOR = 0;
export const SURFACE_EMISSIVE = 4;
export const SURFACE_ALPHA_CUTOFF = 7;
/** The share of light that the surface reflects at normal incidence, as a dielectric, before `SURFACE_SPECULAR`. */
export const SURFACE_REFLECTANCE = 8;
export const SURFACE_SPECULAR = 11;
export const SURFACE_SHEEN_COLOR = 12;
export const SURFACE_SHEEN_ROUGHNESS = 15;
export const SURFACE_ABSORPTION = 16;
export const SURFACE_THICKNESS = 19;
export const SURFACE_METALLIC = 20;
export const SURFACE_ROUGHNESS = 21;
export const SURFACE_NORMAL_SCALE = 22;
export const SURFACE_OCCLUSION_STRENGTH = 23;
export const SURFACE_CLEARCOAT = 24;
export const SURFACE_CLEARCOAT_ROUGHNESS = 25;
export const SURFACE_CLEARCOAT_NORMAL_SCALE = 26;
export const SURFACE_TRANSMISSION = 27;
export const SURFACE_IOR = 28;
/** The sum of the surface's features: 2 ** role for each role that has a map, and the flags below. */
export const SURFACE_FEATURES = 29;
/** For each role that has a map, the map's index among the paint's maps. */
export const SURFACE_ROLES = 32;

// The roles of maps, in the order of MAP_ROLES in scene/physical/surface.ts.
export const ROLE_BASE_COLOR = 0;
export const ROLE_METALLIC_ROUGHNESS = 1;
export const ROLE_NORMAL = 2;
export const ROLE_OCCLUSION = 3;
export const ROLE_EMISSIVE = 4;
export const ROLE_TRANSMISSION = 5;
export const ROLE_SPECULAR_COLOR = 6;
export const ROLE_SPECULAR = 7;
export const ROLE_CLEARCOAT = 8;
export const ROLE_CLEARCOAT_ROUGHNESS = 9;
export const ROLE_CLEARCOAT_NORMAL = 10;
export const ROLE_SHEEN_COLOR = 11;
export const ROLE_SHEEN_ROUGHNESS = 12;
export const ROLE_THICKNESS = 13;
/** The picture of what lies behind glass. It is the paint's last map, and its transform starts from device pixels. */
export const ROLE_BACKDROP = 14;

export const IS_UNLIT = 1 << 15;
export const IS_MASKED = 1 << 16;
export const IS_BLENDED = 1 << 17;
export const HAS_CLEARCOAT = 1 << 18;
export const HAS_SHEEN = 1 << 19;
/** The base colour map has premultiplied alpha. */
export const HAS_BRUSH_MAP = 1 << 20;
export const HAS_EMISSION = 1 << 21;
