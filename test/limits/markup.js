// Pieces from which a short file asks for a great deal.
import { NAMESPACES } from '../support/workspace.js';

export const HEADER = `${NAMESPACES} xmlns:v="urn:viewport3d"`;

export const times = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('\n');
export const nested = (count, open, close, middle = '') => open.repeat(count) + middle + close.repeat(count);
export const use = (key) => `<StaticResource ResourceKey="${key}" />`;

/** A file with these resources and children. */
export const page = (resources, content = '') => ({
  'a.xaml': `<Grid ${HEADER}><Grid.Resources>${resources}</Grid.Resources>${content}</Grid>`,
});

/** Resources k1 to k`levels`, each of which `write` makes from its key and the key before. */
export const levels = (count, write) => times(count, (i) => write(`x:Key="k${i + 1}"`, `k${i}`));

/** Groups that double at every level, and the group `all`, which comes to `count` uses of the leaf. */
export function multiplied(group, leaf, count, attributes = '') {
  const bits = [...count.toString(2)].reverse();
  const pair = (key, inner) => `<${group} ${key} ${attributes}>${use(inner)}${use(inner)}</${group}>`;
  const parts = times(bits.length, (i) => (bits[i] === '1' ? use(`k${i}`) : ''));
  return `${leaf.replace(/^<[\w:]+/, '$& x:Key="k0"')}${levels(bits.length - 1, pair)}<${group} x:Key="all">${parts}</${group}>`;
}

/** `count` of something, as whole batches and then single ones. */
export const inBatches = (count, size, batch, single) =>
  batch.repeat(Math.floor(count / size)) + single.repeat(count % size);

export const viewport = (visuals) =>
  `<Viewport3D><Viewport3D.Camera><PerspectiveCamera Position="0,0,500" /></Viewport3D.Camera>${visuals}</Viewport3D>`;

export const showing = (key) => viewport(`<ModelVisual3D Content="{StaticResource ${key}}" />`);

/** A model of that many small triangles. */
export const model = ({
  triangles = 1,
  material = '<DiffuseMaterial Brush="Red" />',
  attributes = '',
} = {}) =>
  `<GeometryModel3D ${attributes}><GeometryModel3D.Material>${material}</GeometryModel3D.Material><GeometryModel3D.Geometry>
<MeshGeometry3D Positions="0,0,0 1,0,0 0,1,0" TextureCoordinates="0,0 1,0 0,1" TriangleIndices="${'0 1 2 '.repeat(triangles)}" />
</GeometryModel3D.Geometry></GeometryModel3D>`;

export const visualOf = (content) =>
  `<ModelVisual3D><ModelVisual3D.Content>${content}</ModelVisual3D.Content></ModelVisual3D>`;

export const started = (storyboard) =>
  `<Grid.Triggers><EventTrigger RoutedEvent="Loaded"><BeginStoryboard>${storyboard}</BeginStoryboard></EventTrigger></Grid.Triggers>`;

export const dictionary = (content) => `<ResourceDictionary ${HEADER}>${content}</ResourceDictionary>`;
export const merging = (...names) =>
  `<ResourceDictionary.MergedDictionaries>${names.map((name) => `<ResourceDictionary Source="${name}" />`).join('')}</ResourceDictionary.MergedDictionaries>`;

/** A glTF file of one mesh, whose accessor has `vertices` zeros and no bytes. */
export const gltf = (parts, vertices = 3) => ({
  'a.gltf': JSON.stringify({
    asset: { version: '2.0' },
    accessors: [{ count: vertices, type: 'VEC3', componentType: 5126 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
    ...parts,
  }),
});
