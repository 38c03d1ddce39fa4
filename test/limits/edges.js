// For each limit, input that asks for a given amount of what it counts.
import { flatImage } from '../support/workspace.js';
import {
  dictionary,
  gltf,
  inBatches,
  levels,
  merging,
  model,
  multiplied,
  nested,
  page,
  showing,
  times,
  use,
  viewport,
} from './markup.js';

const png = (width, height) => flatImage('red', width, height).png({ compressionLevel: 3 }).toBuffer();
const models = (count, leaf) => page(multiplied('Model3DGroup', leaf, count), showing('all'));
const painted = (key) => `<Border Width="9" Height="9" Background="{StaticResource ${key}}" />`;
const control = (key) => `<Control Template="{StaticResource ${key}}" />`;
const template = (key, content) => `<ControlTemplate ${key}><Grid>${content}</Grid></ControlTemplate>`;
const TRIANGLE = '<GeometryDrawing x:Key="one" Brush="Red" Geometry="M0,0 5,0 5,5" />';

/**
 * `files` and `options` take the amount: a round number, or one more. `small` is a limit at which to try
 * it quickly. `isLong` says that the work at the default limit takes minutes, or more memory than the benchmark allows.
 */
export const EDGES = [
  {
    limit: 'fileBytes',
    small: 1000,
    files: (bytes) => ({ 'a.xaml': Buffer.alloc(bytes, ' ').fill('<Grid />', 0, 8) }),
  },
  { limit: 'elementDepth', small: 9, files: (depth) => page('', nested(depth - 1, '<Border>', '</Border>')) },
  {
    limit: 'dictionaryDepth',
    small: 3,
    files: (depth) => ({
      ...page('<ResourceDictionary Source="1.xaml" />'),
      ...Object.fromEntries(
        Array.from({ length: depth }, (_, i) => [
          `${i + 1}.xaml`,
          dictionary(i + 1 < depth ? merging(`${i + 2}.xaml`, `${i + 2}.xaml`) : ''),
        ]),
      ),
    }),
  },
  {
    limit: 'brushDepth',
    small: 3,
    files(depth) {
      const brush = (key, inner) =>
        `<VisualBrush ${key}><VisualBrush.Visual><Grid>${painted(inner).repeat(2)}</Grid></VisualBrush.Visual></VisualBrush>`;
      return page(`<SolidColorBrush x:Key="k0" Color="Red" />${levels(depth, brush)}`, painted(`k${depth}`));
    },
  },
  {
    limit: 'templateDepth',
    small: 3,
    files: (depth) =>
      page(
        template('x:Key="k0"', '') + levels(depth - 1, (key, inner) => template(key, control(inner))),
        control(`k${depth - 1}`),
      ),
  },
  {
    limit: 'templateUses',
    small: 300,
    files(uses) {
      const hundred = template('x:Key="many"', control('one').repeat(99));
      const all = template('x:Key="all"', inBatches(uses - 1, 100, control('many'), control('one')));
      return page(template('x:Key="one"', '') + hundred + all, control('all'));
    },
  },
  {
    limit: 'templateObjects',
    small: 3000,
    isLong: true,
    files: (objects) =>
      page(
        template('x:Key="one"', '') + template('x:Key="many"', '<Border />'.repeat(999)),
        inBatches(objects, 1000, control('many'), control('one')),
      ),
  },
  {
    limit: 'copies',
    small: 300,
    files: (objects) =>
      page(
        `<Grid x:Key="one" x:Shared="False" /><Grid x:Key="many" x:Shared="False">${'<Border />'.repeat(99)}</Grid>`,
        inBatches(objects, 100, use('many'), use('one')),
      ),
  },
  {
    limit: 'drawings',
    small: 300,
    files: (parts) =>
      page(
        `${TRIANGLE}<DrawingGroup x:Key="many">${use('one').repeat(99)}</DrawingGroup>
        <DrawingGroup x:Key="all">${inBatches(parts - 1, 100, use('many'), use('one'))}</DrawingGroup>`,
        '<Image Width="9"><Image.Source><DrawingImage Drawing="{StaticResource all}" /></Image.Source></Image>',
      ),
  },
  { limit: 'models', small: 100, isLong: true, files: (count) => models(count, model()) },
  {
    limit: 'models',
    of: 'glTF instances',
    small: 100,
    isLong: true,
    files: (count) =>
      gltf({
        extensionsUsed: ['EXT_mesh_gpu_instancing'],
        accessors: [3, count].map((items) => ({ count: items, type: 'VEC3', componentType: 5126 })),
        nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } }],
      }),
  },
  {
    limit: 'triangles',
    small: 3000,
    isLong: true,
    files: (count) => models(Math.ceil(count / 1000), model({ triangles: 1000 })),
  },
  { limit: 'lights', small: 9, files: (count) => models(count, '<PointLight />') },
  {
    limit: 'shapeTriangles',
    small: 4000,
    files: (count) =>
      page('', viewport(`<v:TorusVisual3D PhiDiv="500" ThetaDiv="${Math.ceil(count / 1000)}" />`)),
  },
  {
    limit: 'pictureSide',
    small: 50,
    files: () => page(''),
    options: (side) => ({ size: `${side}x${side}` }),
  },
  {
    limit: 'pictureSide',
    of: 'an image',
    small: 50,
    files: async (side) => ({ ...page('', '<Image Source="a.png" />'), 'a.png': await png(side, 4) }),
  },
  {
    limit: 'pixels',
    small: 30_000,
    isLong: true,
    async files(pixels) {
      // The file's own pixels count too.
      const rows = Math.ceil(pixels / 10_000) - 1;
      const image = (i) =>
        `<Image><Image.Source><BitmapImage UriSource="a.png" DecodePixelWidth="10000" DecodePixelHeight="${Math.min(rows - 1e4 * i, 1e4)}" /></Image.Source></Image>`;
      return { ...page('', times(Math.ceil(rows / 1e4), image)), 'a.png': await png(100, 100) };
    },
  },
  {
    limit: 'filmFrames',
    small: 3,
    files: () => page(''),
    options: (frames) => ({ duration: frames, fps: 1, size: '1x1' }),
  },
].map((edge) => ({ name: edge.limit + (edge.of ? `, by ${edge.of}` : ''), options: () => ({}), ...edge }));
