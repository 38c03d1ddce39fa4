export { CategorizedColorAxis, ColorAxis, RangeColorAxis } from './color-axes.js';
