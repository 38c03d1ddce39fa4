export const NAMESPACES =
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"';

const SQUARE =
  '<MeshGeometry3D Positions="-1,-1,0 1,-1,0 1,1,0 -1,1,0" TriangleIndices="0 1 2 0 2 3" TextureCoordinates="0,1 1,1 1,0 0,0"/>';

/** A model that is a square of side 2, which `move` shifts. */
export const squareModel = (material) => `
  <GeometryModel3D>
    <GeometryModel3D.Geometry>${SQUARE}</GeometryModel3D.Geometry>
    <GeometryModel3D.Material>${material}</GeometryModel3D.Material>
    <GeometryModel3D.Transform><TranslateTransform3D x:Name="move"/></GeometryModel3D.Transform>
  </GeometryModel3D>`;

/** A square that takes the middle half of the picture's width. A colour stands for a diffuse material named `paint`. */
export function squareXaml(material = 'Red', more = '') {
  const written = material.startsWith('<')
    ? material
    : `<DiffuseMaterial x:Name="paint" Brush="${material}"/>`;
  return `<Viewport3D ${NAMESPACES}>${more}
    <Viewport3D.Camera><OrthographicCamera Position="0,0,5" Width="4"/></Viewport3D.Camera>
    <ModelVisual3D><ModelVisual3D.Content><Model3DGroup>
      <AmbientLight Color="White"/>${squareModel(written)}
    </Model3DGroup></ModelVisual3D.Content></ModelVisual3D>
  </Viewport3D>`;
}

export const imageMaterial = (uri) =>
  `<DiffuseMaterial><DiffuseMaterial.Brush><ImageBrush ImageSource="${uri}"/></DiffuseMaterial.Brush></DiffuseMaterial>`;

/** An element of 80 by 80 with its scene inside it. */
export const inline = (xaml, attributes = '') =>
  `<viewport-3d ${attributes} style="width:80px;height:80px"><script type="application/xaml+xml">${xaml}</script></viewport-3d>`;
