// A workload of one object as a XAML file.
import { writeFile } from 'node:fs/promises';
import { writePicture } from '../../test/support/pictures.js';
import { outputPath } from '../support/paths.js';
import { BACKGROUND, turnAt } from './workloads.js';
import { degrees, hexColour, WPF_CAMERA, WPF_LIGHTS } from './wpf-terms.js';

const SPIN = `
  <Page.Triggers>
    <EventTrigger RoutedEvent="Page.Loaded">
      <BeginStoryboard>
        <Storyboard>
          <DoubleAnimation Storyboard.TargetName="rotation1" Storyboard.TargetProperty="Angle"
                           By="360" Duration="0:0:31" RepeatBehavior="Forever" />
        </Storyboard>
      </BeginStoryboard>
    </EventTrigger>
  </Page.Triggers>`;

/** To six decimals, as exporters write them. */
export const roundedNumbers = (numbers) => Array.from(numbers, (value) => Math.round(value * 1e6) / 1e6);

/** With commas inside a tuple and spaces between tuples. */
const tuples = (numbers, width) =>
  roundedNumbers(numbers)
    .map((value, i) => (i === 0 ? '' : i % width ? ',' : ' ') + value)
    .join('');

const attributes = (properties) =>
  Object.entries(properties)
    .map(([name, value]) => `${name[0].toUpperCase()}${name.slice(1)}="${value}"`)
    .join(' ');

function rotateTransform(object, { axis, radians }, index) {
  const angle = degrees(radians(turnAt(object, 0)));
  return `
                <RotateTransform3D>
                  <RotateTransform3D.Rotation>
                    <AxisAngleRotation3D x:Name="rotation${index}" Axis="${axis}" Angle="${angle}" />
                  </RotateTransform3D.Rotation>
                </RotateTransform3D>`;
}

function page({ mesh, objects: [object], rotations }, brush, triggers) {
  return `<Page xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
      xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" Background="${hexColour(BACKGROUND)}">${triggers}
  <Viewport3D>
    <Viewport3D.Camera><PerspectiveCamera ${attributes(WPF_CAMERA)} /></Viewport3D.Camera>
    <ModelVisual3D>
      <ModelVisual3D.Content>
        <Model3DGroup>
          <AmbientLight ${attributes(WPF_LIGHTS.ambient)} />
          <DirectionalLight ${attributes(WPF_LIGHTS.directional)} />
          <GeometryModel3D>
            <GeometryModel3D.Geometry>
              <MeshGeometry3D Positions="${tuples(mesh.positions, 3)}"
                              Normals="${tuples(mesh.normals, 3)}"
                              TextureCoordinates="${tuples(mesh.uvs, 2)}"
                              TriangleIndices="${mesh.indices.join(' ')}" />
            </GeometryModel3D.Geometry>
            <GeometryModel3D.Material>
              <DiffuseMaterial><DiffuseMaterial.Brush>${brush}</DiffuseMaterial.Brush></DiffuseMaterial>
            </GeometryModel3D.Material>
            <GeometryModel3D.Transform>
              <Transform3DGroup>${rotations.map((rotation, i) => rotateTransform(object, rotation, i)).join('')}
              </Transform3DGroup>
            </GeometryModel3D.Transform>
          </GeometryModel3D>
        </Model3DGroup>
      </ModelVisual3D.Content>
    </ModelVisual3D>
  </Viewport3D>
</Page>
`;
}

/** Writes the scene at frame 0, and its texture, and returns the file. A `spinning` one has a storyboard. */
export async function writeXaml(name, scene, { spinning = false } = {}) {
  const image = `${name}-texture.png`;
  if (scene.texture) await writePicture(outputPath(image), scene.texture);
  const brush = scene.texture
    ? `<ImageBrush ImageSource="${image}" />`
    : `<SolidColorBrush Color="${hexColour(scene.objects[0].colour)}" />`;
  const file = outputPath(`${name}.xaml`);
  await writeFile(file, page(scene, brush, spinning ? SPIN : ''));
  return file;
}
