export { drawPicture as default } from './render/picture.js';
