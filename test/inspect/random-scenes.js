// Random scenes in which each part is usually sound, and sometimes has one of the faults that users make.
import fc from 'fast-check';
import {
  CUBE,
  diffuse,
  file,
  gradient,
  model,
  painted,
  QUAD,
  quadAt,
  ROUND_CUBE,
  tag,
  unlit,
  UVS,
} from './scenes.js';

const anyOf = fc.constantFrom;
/** The first value four times in five. */
const usually = (sound, ...faults) =>
  fc.oneof({ arbitrary: fc.constant(sound), weight: 4 }, { arbitrary: anyOf(...faults), weight: 1 });
const some = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });
const element = (name, attributes) => fc.record(attributes).map((values) => tag(name, values));

const ODD_COLORS = ['Black', 'White', 'Transparent', 'Blue', '#030303', '#02FFFFFF', '#80FF0000'];
const color = usually('Red', ...ODD_COLORS);
const filter = usually(undefined, ...ODD_COLORS);
const each = (value) => `${value} `.repeat(8);

const mesh = fc
  .record({
    shape: anyOf(QUAD, QUAD, quadAt(1, 2), CUBE, ROUND_CUBE),
    fault: usually(
      {},
      quadAt(9),
      quadAt(0, 0.001),
      { TriangleIndices: '0 2 1 0 3 2' },
      { TriangleIndices: '1 9 4' },
      { Positions: '-1,0,1 1,0,1 1,0,-1 -1,0,-1' },
    ),
    normals: usually(
      {},
      ...['0,0,0', 'NaN,0,1', '0,0,-1', '1,0,0', '0,-1,0'].map((normal) => ({ Normals: each(normal) })),
    ),
    Colors: usually(undefined, ...ODD_COLORS.map(each)),
    TextureCoordinates: usually(UVS, undefined, each('0,0')),
  })
  .map(({ shape, fault, normals, ...lists }) => ({ ...shape, ...fault, ...normals, ...lists }));

const brush = fc.oneof(
  element('SolidColorBrush', { Color: color, Opacity: usually(undefined, 0, 0.004, 0.5) }),
  element('ImageBrush', {
    ImageSource: anyOf('a.png', 'black.png', 'clear.png'),
    Opacity: usually(undefined, 0),
  }),
  fc.constant(gradient()),
);
const layer = fc.oneof(
  { weight: 3, arbitrary: element('DiffuseMaterial', { Brush: color, Color: filter, AmbientColor: filter }) },
  { weight: 2, arbitrary: brush.map(painted) },
  { weight: 1, arbitrary: element('EmissiveMaterial', { Brush: color, Color: filter }) },
  {
    weight: 1,
    arbitrary: anyOf(
      unlit('White'),
      unlit('Black'),
      tag('SpecularMaterial', { Brush: 'White' }),
      diffuse('White'),
    ),
  },
);
const material = some(layer, 1, 2).map((layers) =>
  layers.length > 1 ? tag('MaterialGroup', {}, ...layers) : layers[0],
);
const transform = usually(
  undefined,
  ...[{ ScaleX: -1 }, { ScaleZ: 0 }, { ScaleX: 0 }].map((values) => tag('ScaleTransform3D', values)),
  tag('TranslateTransform3D', { OffsetX: 40 }),
);
const geometryModel = fc
  .tuple(mesh, material, usually(undefined, diffuse('Green')), transform)
  .map(([lists, front, back, moved]) =>
    model(
      lists,
      front,
      back ? tag('GeometryModel3D.BackMaterial', {}, back) : '',
      moved ? tag('GeometryModel3D.Transform', {}, moved) : '',
    ),
  );

const lightColor = usually(undefined, 'Black', 'Blue', '#020202');
const direction = usually('0.2,-0.3,-1', '0,0,1', '0,0,0', '1,0,0');
const local = {
  Color: lightColor,
  Position: usually('0,0,4', '0,0,-3', '0,0,0'),
  Range: usually(undefined, 0, 1),
  QuadraticAttenuation: usually(undefined, 500),
};
const light = fc.oneof(
  element('DirectionalLight', { Color: lightColor, Direction: direction }),
  element('AmbientLight', { Color: lightColor }),
  element('PointLight', local),
  element('SpotLight', { ...local, Direction: direction, OuterConeAngle: usually(90, 5) }),
);
const camera = fc
  .tuple(
    anyOf('PerspectiveCamera', 'OrthographicCamera'),
    usually(
      {},
      { LookDirection: '0,0,1' },
      { Position: '3,3,6', LookDirection: '-1,-1,-2' },
      { Position: '0,0,0.5' },
      { FarPlaneDistance: 2 },
      { UpDirection: '0,0,1' },
    ),
  )
  .map(([name, fault]) => tag(name, { Position: '0,0,6', ...fault }));

const wpfViewport = fc
  .tuple(camera, some(light, 0, 2), some(geometryModel, 1, 2))
  .map(([lens, lights, models]) =>
    tag(
      'Viewport3D',
      {},
      tag('Viewport3D.Camera', {}, lens),
      tag(
        'ModelVisual3D',
        {},
        tag('ModelVisual3D.Content', {}, tag('Model3DGroup', {}, ...lights, ...models)),
      ),
    ),
  );

const helixVisual = fc.oneof(
  element('h:CubeVisual3D', {
    Fill: color,
    SideLength: usually(6, 0.0001),
    Visible: usually(undefined, 'False'),
    Center: usually(undefined, '0,90,90'),
  }),
  element('h:SphereVisual3D', {
    Material: color.map((name) => `{h:Material ${name}}`),
    Radius: fc.constant(4),
    ThetaDiv: fc.constant(12),
    PhiDiv: fc.constant(8),
  }),
  element('h:LinesVisual3D', {
    Points: usually('0,0,0 5,0,0', '', '0,90,90 5,90,90'),
    Color: color,
    Thickness: usually(2, 0),
  }),
  element('h:PointsVisual3D', {
    Points: usually('0,0,0 5,0,0', '', '0,90,90'),
    Color: color,
    Size: usually(3, 0),
  }),
);
const helixLights = usually(
  tag('h:DefaultLights'),
  '',
  tag('h:SunLight', { Brightness: 0, Ambient: 0 }),
  tag('h:SunLight', { Altitude: -60, Ambient: 0 }),
  tag('h:SunLight', { Ambient: 1 }),
);
const helixViewport = fc
  .tuple(helixLights, some(helixVisual, 0, 2), fc.boolean())
  .map(([lights, visuals, fits]) =>
    tag(
      'h:HelixViewport3D',
      { 'xmlns:h': 'http://helix-toolkit.org/wpf', ZoomExtentsWhenLoaded: fits, ShowViewCube: false },
      lights,
      ...visuals,
    ),
  );

const inWindow = (viewport) =>
  fc
    .tuple(
      viewport,
      usually('Grid', 'StackPanel', 'Canvas'),
      usually(
        {},
        { Opacity: 0 },
        { Opacity: 0.003 },
        { Visibility: 'Hidden' },
        { Visibility: 'Collapsed' },
        { OpacityMask: 'Transparent' },
        { RenderTransform: '0,0,0,1,0,0' },
        { Margin: '500,0,-500,0' },
      ),
      usually(undefined, 'Black', 'Red', 'SteelBlue'),
      usually('', ...['White', 'Black', '#40000000'].map((Background) => tag('Border', { Background }))),
    )
    .map(([content, panel, hiding, Background, cover]) => ({
      name: 'scene.xaml',
      files: { 'scene.xaml': file(tag('Grid', { Background }, tag(panel, hiding, content), cover)) },
      options: {},
      background: Background ?? 'White',
    }));

const SQUARE = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];
const rgb = usually([1, 0, 0], [0, 0, 0], [1, 1, 1], [0, 0, 1]);
const alpha = usually(1, 0, 0.004, 0.5);
const vertexColor = fc.option(rgb, { freq: 2 });
const image = fc.option(anyOf('a.png', 'black.png', 'clear.png'), { freq: 2 });

const obj = fc
  .tuple(rgb, alpha, vertexColor, image, usually('f 1/1 2/2 3/3 4/4', 'l 1 2 3', 'p 1 2 3'))
  .map(([kd, d, colors, map, part]) => ({
    'model.obj': [
      'mtllib model.mtl',
      ...SQUARE.flatMap((at) => [`v ${[...at, ...(colors ?? [])].join(' ')}`, `vt ${at[0]} ${at[1]}`]),
      'usemtl paint',
      part,
      '',
    ].join('\n'),
    'model.mtl': `newmtl paint\nKd ${kd.join(' ')}\nd ${d}\n${map ? `map_Kd ${map}\n` : ''}`,
  }));

const ply = fc.tuple(rgb, alpha, fc.boolean()).map(([colors, opacity, hasFace]) => ({
  'model.ply': [
    'ply\nformat ascii 1.0\nelement vertex 4',
    ...['x', 'y', 'z'].map((name) => `property float ${name}`),
    ...['red', 'green', 'blue', 'alpha'].map((name) => `property uchar ${name}`),
    ...(hasFace ? ['element face 1\nproperty list uchar int vertex_indices'] : []),
    'end_header',
    ...SQUARE.map((at) => [...at, ...[...colors, opacity].map((level) => Math.round(255 * level))].join(' ')),
    hasFace ? '4 0 1 2 3\n' : '',
  ].join('\n'),
}));

/** A square as glTF, with an optional vertex colour and texture. */
export function gltfSquare({ baseColorFactor, vertexColors, texture, isUnlit }) {
  const corners = [0, 1, 2, 0, 2, 3].map((index) => SQUARE[index]);
  const numbers = Float32Array.from(
    [
      ...corners,
      ...corners.map((at) => at.slice(0, 2)),
      ...corners.map(() => vertexColors ?? [1, 1, 1]),
    ].flat(),
  );
  const accessor = (byteOffset, type) => ({ bufferView: 0, byteOffset, type, componentType: 5126, count: 6 });
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_materials_unlit'],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [
      {
        primitives: [
          { attributes: { POSITION: 0, TEXCOORD_0: 1, ...(vertexColors && { COLOR_0: 2 }) }, material: 0 },
        ],
      },
    ],
    materials: [
      {
        alphaMode: 'BLEND',
        pbrMetallicRoughness: { baseColorFactor, ...(texture && { baseColorTexture: { index: 0 } }) },
        extensions: isUnlit ? { KHR_materials_unlit: {} } : {},
      },
    ],
    ...(texture && { textures: [{ source: 0 }], images: [{ uri: texture }] }),
    accessors: [accessor(0, 'VEC3'), accessor(72, 'VEC2'), accessor(120, 'VEC3')],
    bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
    buffers: [
      {
        byteLength: numbers.byteLength,
        uri: `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString('base64')}`,
      },
    ],
  });
}
const gltf = fc
  .record({
    baseColorFactor: fc.tuple(rgb, alpha).map((parts) => parts.flat()),
    vertexColors: vertexColor,
    texture: image,
    isUnlit: fc.boolean(),
  })
  .map((values) => ({ 'model.gltf': gltfSquare(values) }));

const studioOptions = fc.record({
  view: usually(undefined, 'front', 'back', 'top'),
  background: usually(undefined, 'black', 'red'),
});

/** For each kind: the `files`, the `name` of the one to load, the `options` to draw it with, and its `background`. */
export const RANDOM_SCENES = {
  XAML: inWindow(wpfViewport),
  Helix: inWindow(helixViewport),
  'model files': fc.tuple(fc.oneof(obj, ply, gltf), studioOptions).map(([files, options]) => ({
    name: Object.keys(files)[0],
    files,
    options,
    background: options.background ?? 'White',
  })),
};
