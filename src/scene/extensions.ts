// The scene's types that WPF does not have. XAML finds them in our own namespace.
export { ColorCollection } from '../properties/number-collections.js';
export { fitCamera, type FitOptions, fullViewCamera } from './fit.js';
export { CameraLight } from './lights.js';
export { LineGeometry3D, PointGeometry3D } from './lines.js';
export { UnlitMaterial } from './materials.js';
export { PointMaterial } from './point-material.js';
