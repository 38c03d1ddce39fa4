export { solidTint } from '../../paint/textures/brush-paint.js';
