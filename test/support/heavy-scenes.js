import { NAMESPACES } from './markup.js';

/** Translucent squares that each fill the picture. The time to draw them grows with its size, and nothing can be skipped. */
export function slices(count) {
  const slice = '<GeometryModel3D Geometry="{StaticResource mesh}" Material="{StaticResource paint}" />';
  return `<Viewport3D ${NAMESPACES}>
    <Viewport3D.Resources>
      <MeshGeometry3D x:Key="mesh" Positions="-9,-9,0 9,-9,0 9,9,0 -9,9,0" TriangleIndices="0 1 2 0 2 3" />
      <DiffuseMaterial x:Key="paint" Brush="#08FF8040" />
    </Viewport3D.Resources>
    <Viewport3D.Camera><PerspectiveCamera Position="0,0,5" /></Viewport3D.Camera>
    <ModelVisual3D><ModelVisual3D.Content><Model3DGroup>
      <PointLight Position="0,0,3" />${slice.repeat(count)}
    </Model3DGroup></ModelVisual3D.Content></ModelVisual3D>
  </Viewport3D>`;
}

/** At `ENDLESS_SIZE`, this takes minutes to draw. */
export const endlessScene = slices(20_000);
export const ENDLESS_SIZE = '2000x2000';
