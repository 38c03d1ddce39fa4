// The types of physically based shading. WPF has none of them, so XAML finds them in our own namespace.
export { PhysicalDirectionalLight, PhysicalPointLight, PhysicalSpotLight } from './lights.js';
export { PhysicalMaterial } from './material.js';
export { MaterialMap } from './material-map.js';
