// Seeded XAML of any size. Each scene fills the picture. Runs in pages too.
import { seededRandom, times } from '../../support/random.js';
import { terrain } from './terrain.js';

export const NAMESPACES = `xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
  xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" xmlns:v="urn:viewport3d"`;
const DAYLIGHT = '<AmbientLight Color="#404040" /><DirectionalLight Direction="-1,-1,-2" />';

const rounded = (value) => Math.round(value * 1e6) / 1e6;
export const numbersIn = (list) => Array.from(list, rounded).join(' ');

const colourOf = (i) => `#${(0x1000000 + ((0x9e3779 * (i + 1)) % 0x1000000)).toString(16).slice(1)}`;
const repeated = (count, make) => times(count, make).join('\n');

export function words(count) {
  const random = seededRandom(11);
  const letter = () => 'eeettaaooiinnsshrdlcumwfgypbvk'[Math.floor(30 * random())];
  return times(count, () => times(2 + Math.floor(7 * random()), letter).join(''));
}

/** The middle of cell `i` of `count` in a square over -1..1, and half its side. */
export function cellOf(i, count) {
  const across = Math.ceil(Math.sqrt(count));
  const [x, y] = [i % across, Math.floor(i / across)].map((place) => rounded((2 * place + 1) / across - 1));
  return { x, y, radius: rounded(1 / across) };
}

const meshOf = ({ positions, normals, uvs, indices }) =>
  `<MeshGeometry3D x:Key="mesh" Positions="${numbersIn(positions)}" Normals="${numbersIn(normals)}"
    TextureCoordinates="${numbersIn(uvs)}" TriangleIndices="${indices.join(' ')}" />`;

export const diffuse = (brush) =>
  `<DiffuseMaterial><DiffuseMaterial.Brush>${brush}</DiffuseMaterial.Brush></DiffuseMaterial>`;
const plain = (i) => `<DiffuseMaterial Brush="${colourOf(i)}" />`;

const tile = ({ x, y, radius }, material, turn = '') => `
<GeometryModel3D Geometry="{StaticResource mesh}">
  <GeometryModel3D.Material>${material}</GeometryModel3D.Material>
  <GeometryModel3D.Transform><Transform3DGroup>${turn}
    <ScaleTransform3D ScaleX="${radius}" ScaleY="${radius}" ScaleZ="${radius}" />
    <TranslateTransform3D OffsetX="${x}" OffsetY="${y}" />
  </Transform3DGroup></GeometryModel3D.Transform>
</GeometryModel3D>`;

/** `count` uses of one mesh of `triangles`, side by side. `material(i)` and `turn(i)` give each one's markup. */
export function tiles(count, parts = {}) {
  const { triangles = 8, material = plain, turn, lights = DAYLIGHT } = parts;
  const { resources = '', storyboard, visuals = '' } = parts;
  const triggers = `<Viewport3D.Triggers><EventTrigger RoutedEvent="Loaded"><BeginStoryboard><Storyboard>
    ${storyboard}</Storyboard></BeginStoryboard></EventTrigger></Viewport3D.Triggers>`;
  return `<Viewport3D ${NAMESPACES}>
<Viewport3D.Resources>${meshOf(terrain(triangles))}${resources}</Viewport3D.Resources>${storyboard ? triggers : ''}
<Viewport3D.Camera><PerspectiveCamera Position="0,0,2.4" FieldOfView="45" /></Viewport3D.Camera>
<ModelVisual3D><ModelVisual3D.Content><Model3DGroup>${lights}
  <Model3DGroup><Model3DGroup.Transform><ScaleTransform3D ScaleY="0.5625" /></Model3DGroup.Transform>
    ${repeated(count, (i) => tile(cellOf(i, count), material(i), turn?.(i)))}
  </Model3DGroup>
</Model3DGroup></ModelVisual3D.Content></ModelVisual3D>${visuals}
</Viewport3D>`;
}

const turnBy = (attributes) =>
  `<RotateTransform3D><RotateTransform3D.Rotation><AxisAngleRotation3D ${attributes} /></RotateTransform3D.Rotation></RotateTransform3D>`;
const spin = (i) =>
  `<DoubleAnimation Storyboard.TargetName="turn${i}" Storyboard.TargetProperty="Angle" To="${10 + (i % 50)}" Duration="0:0:9" />`;
const panel = (type, content) => `<${type} ${NAMESPACES}>${content}</${type}>`;

/** Files that are heavy in one thing, by how many of it they have. */
export const HEAVY_IN = {
  numbers: (triangles) => tiles(1, { triangles }),
  elements: (count) => tiles(count),
  resources: (count) =>
    tiles(count, {
      resources: repeated(count, (i) => `<SolidColorBrush x:Key="brush${i}" Color="${colourOf(i)}" />`),
      material: (i) => `<DiffuseMaterial Brush="{${i % 2 ? 'Static' : 'Dynamic'}Resource brush${i}}" />`,
    }),
  bindings: (count) =>
    tiles(count, {
      turn: (i) =>
        turnBy(`x:Name="turn${i}" Angle="${i ? `{Binding Angle, ElementName=turn${(i - 1) >> 2}}` : 10}"`),
    }),
  animations: (count) =>
    tiles(count, { turn: (i) => turnBy(`x:Name="turn${i}"`), storyboard: repeated(count, spin) }),
  styles: (count) => {
    const style = (i) => `
      <Style x:Key="style${i}" TargetType="Border" ${i ? `BasedOn="{StaticResource style${(i - 1) >> 2}}"` : ''}>
        <Setter Property="Background" Value="${colourOf(i)}" /><Setter Property="Opacity" Value="1" />
        <Style.Triggers><Trigger Property="Tag" Value="${i}"><Setter Property="Margin" Value="0.1" /></Trigger></Style.Triggers>
      </Style>`;
    const border = (i) => `<Border Style="{StaticResource style${i}}" Tag="${i}" />`;
    const resources = `<UniformGrid.Resources>${repeated(count, style)}</UniformGrid.Resources>`;
    return panel('UniformGrid', resources + repeated(count, border));
  },
  shapes: (count) => {
    const shape = (i) => {
      const { x, y, radius } = cellOf(i, count);
      return `<v:SphereVisual3D Center="${x},${y},0" Radius="${radius}" ThetaDiv="12" PhiDiv="6" Fill="${colourOf(i)}" />`;
    };
    return tiles(0, { visuals: repeated(count, shape) });
  },
};

const stops = (i) => repeated(3, (n) => `<GradientStop Offset="${n / 2}" Color="${colourOf(3 * i + n)}" />`);

/** Materials by their number, all different. The images are `photograph.png`. */
export const BRUSHES = {
  solid: plain,
  linear: (i) => diffuse(`<LinearGradientBrush>${stops(i)}</LinearGradientBrush>`),
  radial: (i) => diffuse(`<RadialGradientBrush GradientOrigin="0.3,0.4">${stops(i)}</RadialGradientBrush>`),
  image: (i) => diffuse(`<ImageBrush ImageSource="photograph.png" Viewbox="${(i % 97) / 200},0,0.5,1" />`),
  tiled: (i) =>
    diffuse(
      `<ImageBrush ImageSource="photograph.png" TileMode="FlipXY" Stretch="UniformToFill" Viewport="0,0,${0.2 + (i % 97) / 500},0.3" />`,
    ),
  drawing: (i) =>
    diffuse(`<DrawingBrush><DrawingBrush.Drawing><DrawingGroup>
      <GeometryDrawing Brush="${colourOf(i)}" Geometry="M0,0 H10 V10 H0 Z" />
      <GeometryDrawing Brush="${colourOf(i + 1)}" Geometry="M1,1 C9,0 0,9 9,9 A5,5 0 0 1 1,1" />
    </DrawingGroup></DrawingBrush.Drawing></DrawingBrush>`),
  visual: (i) =>
    diffuse(`<VisualBrush><VisualBrush.Visual>
      <Border Background="${colourOf(i)}" Padding="8"><Button Content="Button ${i}" /></Border>
    </VisualBrush.Visual></VisualBrush>`),
};

export const layered = (i) => `<MaterialGroup>${plain(i)}
  <DiffuseMaterial Brush="#60FFFFFF" /><EmissiveMaterial Brush="#201000" /><SpecularMaterial Brush="White" SpecularPower="30" />
</MaterialGroup>`;

/** Lights of each kind, by their place. */
const LIGHTS = {
  ambient: () => '<AmbientLight Color="#304050" />',
  directional: ({ x, y }) => `<DirectionalLight Color="#403830" Direction="${x},${y},-1" />`,
  point: ({ x, y }) => `<PointLight Color="#807060" Position="${x},${y},1" QuadraticAttenuation="1" />`,
  spot: ({ x, y }) =>
    `<SpotLight Position="${x},${y},1" Direction="0,0,-1" InnerConeAngle="30" OuterConeAngle="70" />`,
};
export const LIGHT_KINDS = Object.keys(LIGHTS);
export const lightsOf = (kind, count) => repeated(count, (i) => LIGHTS[kind](cellOf(i, count)));

export const paragraph = (count) =>
  panel('Grid', `<TextBlock TextWrapping="Wrap" FontSize="14">${words(count).join(' ')}</TextBlock>`);

export function labels(count) {
  const label = (text, i) => {
    const { x, y } = cellOf(i, count);
    return `<v:BillboardTextVisual3D Text="${text}" FontSize="14" Position="${0.8 * x},${0.45 * y},0.3" />`;
  };
  return tiles(1, { visuals: words(count).map(label).join('\n') });
}
