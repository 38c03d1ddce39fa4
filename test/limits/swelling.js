// Small files that ask for far more than their size.
import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { shapefileOf } from '../geo/support/regions.js';
import { flatImage } from '../support/workspace.js';
import {
  dictionary,
  gltf,
  levels,
  model,
  multiplied,
  nested,
  page,
  showing,
  started,
  use,
  viewport,
  visualOf,
} from './markup.js';

const VERY_MANY = 2 ** 40;
const PARTS = '1,000,000 parts';
const UNPACKED = 'has more than the limit of 500,000,000 bytes';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const doubled = (group, leaf, content, attributes) =>
  page(multiplied(group, leaf, VERY_MANY, attributes), content);
const LONG_PATH = `M0,0 ${'1,2 3,1 '.repeat(5000)}`;
const AS_PATH = '<Path Stroke="Red" Data="{StaticResource all}" />';
const AS_IMAGE =
  '<Image><Image.Source><DrawingImage Drawing="{StaticResource all}" /></Image.Source></Image>';
const drawing = (path) => `<GeometryDrawing Brush="Red" Geometry="${path}" />`;
const primitives = (count) => many(count, () => ({ attributes: { POSITION: 0 } }));
const templates = (content) =>
  page(
    `<ControlTemplate x:Key="k0"><Grid>${content}</Grid></ControlTemplate>` +
      levels(
        40,
        (key, inner) =>
          `<ControlTemplate ${key}><Grid>${`<Control Template="{StaticResource ${inner}}" />`.repeat(2)}</Grid></ControlTemplate>`,
      ),
    '<Control Template="{StaticResource k40}" />',
  );
const tiles = (key, inner) =>
  `<DrawingBrush ${key} TileMode="Tile"><DrawingBrush.Drawing><DrawingGroup>${`<GeometryDrawing Geometry="M0,0 9,0 9,9" Brush="{StaticResource ${inner}}" />`.repeat(9)}</DrawingGroup></DrawingBrush.Drawing></DrawingBrush>`;

function swellingZip() {
  const zip = Buffer.from(zipSync({ 'a.csv': randomBytes(600_000) }));
  const UNPACKED_SIZE = 24;
  zip.writeUInt32LE(500_000_001, zip.lastIndexOf('PK\x01\x02') + UNPACKED_SIZE);
  return { 'a.zip': zip };
}

function swellingShapefile() {
  const { shp, dbf } = shapefileOf();
  dbf.writeUInt32LE(4e9, 4);
  return { 'a.shp': shp, 'a.dbf': dbf };
}

/**
 * Each is a name, its files, and a part of its refusal, or none if it is drawn. With `lowered`, the limit is one that is
 * counted as the work goes, and those are limits at which that is quick.
 */
// prettier-ignore
export const SWELLING = [
  ['models', () => doubled('Model3DGroup', model(), showing('all')), '5,000,000 models'],
  ['models on a turntable', () => doubled('Model3DGroup', model(), showing('all')), '5,000,000 models', { options: { turntable: true } }],
  ['models in a studio', () => ({ 'a.xaml': dictionary(multiplied('Model3DGroup', model(), VERY_MANY)) }), '5,000,000 models'],
  ['models in many viewports', () => page(multiplied('Model3DGroup', model(), 2 ** 13), showing('all').repeat(620)), '5,000,000 models'],
  ['triangles in many viewports', () => page(multiplied('Model3DGroup', model({ triangles: 1000 }), 2 ** 17), showing('all').repeat(2)), '200,000,000 triangles'],
  ['empty groups', () => doubled('Model3DGroup', '<Model3DGroup />', showing('all')), '5,000,000 models'],
  ['lights', () => doubled('Model3DGroup', '<PointLight />', showing('all')), '10,000 lights'],
  ['positions that no triangle uses', () => page(multiplied('Model3DGroup', model().replace('Positions="', `$&${'1,1,1 '.repeat(9000)}`), 1e6), showing('all')), '200,000,000 triangles'],
  ['visuals', () => doubled('ModelVisual3D', '<ModelVisual3D x:Shared="False" />', viewport(use('all')), 'x:Shared="False"'), 'objects copied'],
  ['copies of a large mesh', () => page(model({ triangles: 20_000, attributes: 'x:Key="mesh" x:Shared="False"' }), viewport(visualOf(use('mesh')).repeat(1800))), 'objects copied', { lowered: { copies: 2000 } }],
  ['materials', () => doubled('MaterialGroup', '<DiffuseMaterial Brush="Red" />', viewport(visualOf(model({ material: use('all') })))), '5,000,000 models'],
  ['3D transforms', () => doubled('Transform3DGroup', '<TranslateTransform3D />', viewport(visualOf(model({ attributes: 'Transform="{StaticResource all}"' }))))],
  ['2D transforms', () => doubled('TransformGroup', '<TranslateTransform />', '<Border Background="Red" RenderTransform="{StaticResource all}" />')],
  ['geometries', () => doubled('GeometryGroup', '<LineGeometry />', AS_PATH), PARTS],
  ['a long path in geometries', () => page(multiplied('GeometryGroup', `<StreamGeometry>${LONG_PATH}</StreamGeometry>`, 1e5), AS_PATH), PARTS],
  ['drawings', () => doubled('DrawingGroup', drawing('M0,0 5,0 5,5'), AS_IMAGE), PARTS],
  ['a long path in drawings', () => page(multiplied('DrawingGroup', drawing(LONG_PATH), 1e5), AS_IMAGE), PARTS],
  ['tiles of tiles', () => page(`<SolidColorBrush x:Key="k0" Color="Red" />${levels(8, tiles)}`, '<Border Background="{StaticResource k8}" />'), 'bytes of memory', { options: { size: '800x600' }, lowered: { memory: 1e8 } }],
  ['layers', () => page('', nested(300, '<Border Opacity="0.99" Background="Red">', '</Border>')), 'pixels held', { options: { size: '2000x2000' } }],
  ['storyboards', () => doubled('Storyboard', '<DoubleAnimation Storyboard.TargetProperty="Opacity" To="0" />', started(use('all'))), PARTS],
  ['dictionaries', () => page(`<ResourceDictionary x:Key="k0" />${levels(40, (key, inner) => `<ResourceDictionary ${key}><ResourceDictionary.MergedDictionaries>${use(inner).repeat(2)}</ResourceDictionary.MergedDictionaries></ResourceDictionary>`)}`, '<Border Resources="{StaticResource k40}" Background="{DynamicResource absent}" />')],
  ['styles', () => page(`<Style x:Key="k0" TargetType="Border" />${levels(40, (key, inner) => `<Style ${key} TargetType="Border" BasedOn="{StaticResource ${inner}}"><Setter Property="Tag" Value="{StaticResource ${inner}}" /></Style>`)}`, '<Border Style="{StaticResource k40}" />')],
  ['templates', () => templates(''), 'uses of templates'],
  ['large templates', () => templates('<Border />'.repeat(1000)), ' templates '],
  ['arrays', () => doubled('x:Array', '<x:String>a</x:String>', '<Border Visibility="{StaticResource all}" />'), 'is not a Visibility'],
  ['keys', () => page(`<x:String x:Key="k0">a</x:String>${levels(40, (key, inner) => `<ComponentResourceKey ${key} TypeInTargetAssembly="{StaticResource ${inner}}" ResourceId="{StaticResource ${inner}}" />`)}`), '500 characters'],
  ["a shape's divisions", () => page('', viewport('<v:GridLinesVisual3D MinorDistance="1e-9" />')), 'triangles made for shapes'],
  ['dashes', () => page('', '<Line X2="1e9" Y2="5" Stroke="Red" StrokeDashArray="1e-6 1e-6" />')],
  ['ticks', () => page('', '<Slider Maximum="1e12" TickFrequency="1e-3" TickPlacement="Both" />')],
  ['crops of an image', async () => ({ ...page('', '<Image><Image.Source><CroppedBitmap Source="a.png" SourceRect="0,0,999,999" /></Image.Source></Image>'.repeat(1100)), 'a.png': await flatImage('red', 1000, 1000).png().toBuffer() }), 'bytes of memory'],
  ['glTF nodes', () => gltf({ nodes: many(40, (i) => (i < 39 ? { children: [i + 1, i + 1] } : { mesh: 0 })) }), 'two parents'],
  ['glTF meshes', () => gltf({ meshes: [{ primitives: primitives(3000) }], nodes: many(3000, () => ({ mesh: 0 })) }), 'bytes of memory'],
  ['glTF accessors', () => gltf({ meshes: [{ primitives: primitives(500) }] }, 999_999), UNPACKED],
  ['glTF poses', () => gltf({ meshes: [{ primitives: many(1000, () => ({ attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] })) }], nodes: many(1000, () => ({ mesh: 0, weights: [1] })) }), 'bytes of memory'],
  ['glTF morph targets', () => gltf({ meshes: [{ primitives: [{ attributes: { POSITION: 0 }, targets: many(500, () => ({ POSITION: 0 })) }] }] }, 999_999), UNPACKED],
  ['meshopt', () => gltf({ buffers: [{ byteLength: 4e9, extensions: { EXT_meshopt_compression: {} } }], bufferViews: [{ buffer: 0, byteLength: 4e9, extensions: { EXT_meshopt_compression: { count: 3e8, byteStride: 12 } } }] }), UNPACKED],
  ['a zip', swellingZip, UNPACKED],
  ["a .dbf's rows", swellingShapefile, '4000000000 rows'],
  ["TopoJSON's arcs", () => ({ 'a.json': JSON.stringify({ type: 'Topology', arcs: [many(9000, (i) => [i, i % 7])], objects: { a: { type: 'Polygon', arcs: [many(9000, () => 0)] } } }) }), UNPACKED],
  ["a table's empty cells", () => ({ 'a.csv': `lat,lon,${many(30_000, (i) => `c${i}`)}\n${'1,2\n'.repeat(30_000)}` }), UNPACKED],
].map(([name, files, refusal, more]) => ({ name, files, refusal, ...more }));
