export { Camera, MatrixCamera, OrthographicCamera, PerspectiveCamera, ProjectionCamera } from './cameras.js';
export {
  GeneralTransform3D,
  GeneralTransform3DCollection,
  GeneralTransform3DGroup,
} from './general-transforms.js';
export { AmbientLight, DirectionalLight, Light, PointLight, PointLightBase, SpotLight } from './lights.js';
export {
  DiffuseMaterial,
  EmissiveMaterial,
  Material,
  MaterialCollection,
  MaterialGroup,
  SpecularMaterial,
} from './materials.js';
export { Geometry3D, MeshGeometry3D } from '../mesh/mesh-geometry.js';
export { GeometryModel3D, Model3D, Model3DCollection, Model3DGroup } from './models.js';
export { AxisAngleRotation3D, QuaternionRotation3D, Rotation3D } from './rotations.js';
export {
  AffineTransform3D,
  MatrixTransform3D,
  RotateTransform3D,
  ScaleTransform3D,
  Transform3D,
  Transform3DCollection,
  Transform3DGroup,
  TranslateTransform3D,
} from './transforms.js';
export { ContainerUIElement3D, ModelUIElement3D, UIElement3D } from './ui-elements-3d.js';
export { ModelVisual3D, Visual3D, Visual3DCollection } from './visuals.js';
