// Pieces of XAML that the tests in Node and in the browser share.
const LIGHT =
  '<ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>';

/** From -1 to 1, facing +Z. */
function square(z = 0) {
  return `<MeshGeometry3D Positions="-1 -1 ${z} 1 -1 ${z} 1 1 ${z} -1 1 ${z}" TriangleIndices="0 1 2 0 2 3"
    TextureCoordinates="0 1 1 1 1 0 0 0" />`;
}

export function squareModel(z, color = 'Red') {
  const material = `<DiffuseMaterial Brush="${color}" />`;
  return `<GeometryModel3D><GeometryModel3D.Geometry>${square(z)}</GeometryModel3D.Geometry>
    <GeometryModel3D.Material>${material}</GeometryModel3D.Material>
    <GeometryModel3D.BackMaterial>${material}</GeometryModel3D.BackMaterial></GeometryModel3D>`;
}

export function pane(name, z, attributes = '', color = undefined) {
  return `<ModelUIElement3D x:Name="${name}" ${attributes}>${squareModel(z, color)}</ModelUIElement3D>`;
}

export const PERSPECTIVE = '<PerspectiveCamera x:Name="camera" Position="0 0 6" />';

export function viewport(children, camera = PERSPECTIVE) {
  return `<Viewport3D x:Name="view"><Viewport3D.Camera>${camera}</Viewport3D.Camera>${LIGHT}${children}</Viewport3D>`;
}

const TURN = 40;

/** A Canvas of 200 by 200 on a square that is turned about Y. */
export function surface(content) {
  return `<Viewport2DVisual3D x:Name="surface">
    <Viewport2DVisual3D.Transform><RotateTransform3D><RotateTransform3D.Rotation>
      <AxisAngleRotation3D Axis="0 1 0" Angle="${TURN}" />
    </RotateTransform3D.Rotation></RotateTransform3D></Viewport2DVisual3D.Transform>
    <Viewport2DVisual3D.Geometry>${square()}</Viewport2DVisual3D.Geometry>
    <Viewport2DVisual3D.Material><DiffuseMaterial Viewport2DVisual3D.IsVisualHostMaterial="True" /></Viewport2DVisual3D.Material>
    <Canvas Width="200" Height="200" Background="Wheat">${content}</Canvas>
  </Viewport2DVisual3D>`;
}

/** Where a point of that Canvas is in world space. */
export function onSurface(x, y) {
  const [across, angle] = [x / 100 - 1, (TURN * Math.PI) / 180];
  return [across * Math.cos(angle), 1 - y / 100, -across * Math.sin(angle)];
}
