import { Rect } from 'viewport3d';
import { parse, render } from 'viewport3d/node';

const NAMESPACES =
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"';

export const sceneOf = (xaml) => parse(xaml.replace(/<\w+/, `$& ${NAMESPACES}`));

export const pictureOf = async (xaml, options) => render(await sceneOf(xaml), { size: '40x40', ...options });

/** An element's x, y, width and height in the picture. */
export function boxOf(element) {
  const { width, height } = element.renderSize;
  return element
    .transformToAncestor()
    .transformBounds(new Rect(0, 0, width, height))
    .toArray();
}

/** The boxes of the named elements, after layout in 300 by 200. */
export async function boxesOf(xaml, ...names) {
  const scene = await sceneOf(xaml);
  scene.root.layOut([300, 200]);
  return names.map((name) => boxOf(scene.findName(name)));
}

/** A viewport whose view, from -2 to 2 across, has a square of that side in the middle. */
export function viewportXaml(material, attributes = '', side = 2) {
  const h = side / 2;
  return `<Viewport3D ${attributes}>
    <Viewport3D.Camera><OrthographicCamera x:Name="camera" Position="0,0,5" Width="4" /></Viewport3D.Camera>
    <ModelVisual3D><ModelVisual3D.Content><Model3DGroup><AmbientLight />
      <GeometryModel3D>
        <GeometryModel3D.Geometry>
          <MeshGeometry3D Positions="-${h},-${h},0 ${h},-${h},0 ${h},${h},0 -${h},${h},0" TriangleIndices="0 1 2 0 2 3" />
        </GeometryModel3D.Geometry>
        <GeometryModel3D.Material>${material}</GeometryModel3D.Material>
      </GeometryModel3D>
    </Model3DGroup></ModelVisual3D.Content></ModelVisual3D>
  </Viewport3D>`;
}
