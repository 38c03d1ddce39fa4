// WebGPU's flags. Browsers have them as globals, and Node does not.

export const BufferUsage = { MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, INDEX: 16, UNIFORM: 64, STORAGE: 128 };
export const TextureUsage = { COPY_SRC: 1, COPY_DST: 2, TEXTURE_BINDING: 4, RENDER_ATTACHMENT: 16 };
export const ShaderStage = { VERTEX: 1, FRAGMENT: 2 };
export const MAP_READ = 1;

/** Not an sRGB format: WPF blends and filters gamma-encoded values. */
export const COLOR_FORMAT = 'rgba8unorm';
export const DEPTH_FORMAT = 'depth32float';
