export { premultiplied, type Rgba } from '../../paint/pixels.js';
export { paintBrush, solidTint } from '../../paint/textures/brush-paint.js';
export type { BrushPaint, BrushTarget } from '../../paint/textures/mapping.js';
