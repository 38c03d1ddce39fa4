export { HelixViewport3D } from './helix-viewport.js';
