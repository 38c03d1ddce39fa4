// Every route by which a file names another, with every way of naming one that is out of bounds.
// The marker outside the root is red, so a picture shows whether it was read.
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { InputError } from 'viewport3d';
import { load, readLayers, render } from 'viewport3d/node';
import { afterAll, expect, test as anyTest } from 'vitest';
import { collada, fbxRecords, textFbx } from '../formats/exchange-files.js';
import { threeDs } from '../formats/support.js';
import { shapefileOf } from '../geo/support/regions.js';
import { startView } from '../playground/support.js';
import { hasLinks } from '../support/systems.js';
import { flatImage, NAMESPACES, texturedScene, workspace } from '../support/workspace.js';

const test = anyTest.runIf(hasLinks);

let connections = 0;
const server = createServer((_, response) => response.end(PNG)).on('connection', () => connections++);
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close());
const HOST = `127.0.0.1:${server.address().port}`;

const PNG = await flatImage('red').png().toBuffer();
const HEADER = `${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf"`;
const RED_BRUSH = `<ResourceDictionary ${HEADER}><SolidColorBrush x:Key="paint" Color="Red" /></ResourceDictionary>`;
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n';
const CORNERS = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);

const grid = (content, attributes = '') => ({ 'a.xaml': `<Grid ${HEADER} ${attributes}>${content}</Grid>` });
const painted = (content = '') => grid(content, 'Background="{DynamicResource paint}"');
const merging = (uri) =>
  `<ResourceDictionary ${HEADER}><ResourceDictionary.MergedDictionaries><ResourceDictionary Source="${uri}" /></ResourceDictionary.MergedDictionaries></ResourceDictionary>`;
const lit = (visual) =>
  grid(
    `<Viewport3D><Viewport3D.Camera><PerspectiveCamera Position="0.3,0.3,3" /></Viewport3D.Camera><h:DefaultLights />${visual}</Viewport3D>`,
  );

function gltf({ buffer = `data:;base64,${CORNERS.toString('base64')}`, image }) {
  const paint = image ? { baseColorTexture: { index: 0 } } : { baseColorFactor: [1, 0, 0, 1] };
  return JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ uri: buffer, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: ['VEC3', 'VEC2'].map((type) => ({ bufferView: 0, count: 3, type, componentType: 5126 })),
    ...(image && { images: [{ uri: image }], textures: [{ source: 0 }] }),
    materials: [{ pbrMetallicRoughness: paint }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    nodes: [{ mesh: 0 }],
  });
}

const ply = (uri) => `ply\nformat ascii 1.0\ncomment TextureFile ${uri}\nelement vertex 3
${[...'xyzst'].map((name) => `property float ${name}\n`).join('')}element face 1\nproperty list uchar int vertex_indices
end_header\n0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n`;

/** The marker's name and content, and the files that name it, of which the first is loaded. */
// prettier-ignore
const ROUTES = {
  'an ImageBrush': ['red.png', PNG, (uri) => ({ 'a.xaml': texturedScene(uri) })],
  'a BitmapImage': ['red.png', PNG, (uri) => grid(`<Image><Image.Source><BitmapImage UriSource="${uri}" /></Image.Source></Image>`)],
  'a bound image': ['red.png', PNG, (uri) => grid('<Image Source="{Binding}" />', `DataContext="${uri}"`)],
  "a style's image": ['red.png', PNG, (uri) => grid(`<Image><Image.Style><Style TargetType="Image"><Setter Property="Source" Value="${uri}" /></Style></Image.Style></Image>`)],
  "Helix's ImageMaterial": ['red.png', PNG, (uri) => lit(`<h:BoxVisual3D Material="{h:ImageMaterial '${uri}'}" />`)],
  "Helix's FileModelVisual3D": ['red.gltf', gltf({}), (uri) => lit(`<h:FileModelVisual3D Source="${uri}" />`)],
  'a merged dictionary': ['red.xaml', RED_BRUSH, (uri) => painted(`<Grid.Resources>${merging(uri)}</Grid.Resources>`)],
  "a dictionary's dictionary": ['red.xaml', RED_BRUSH, (uri) => ({ ...painted(`<Grid.Resources>${merging('b.xaml')}</Grid.Resources>`), 'b.xaml': merging(uri) })],
  "App.xaml's dictionary": ['red.xaml', RED_BRUSH, (uri) => ({ ...painted(), 'a.csproj': '', 'App.xaml': `<Application ${HEADER}><Application.Resources>${merging(uri)}</Application.Resources></Application>` })],
  "OBJ's material library": ['red.mtl', 'newmtl paint\nKd 1 0 0', (uri) => ({ 'a.obj': `mtllib ${uri}\n${TRIANGLE}` })],
  "MTL's texture": ['red.png', PNG, (uri) => ({ 'a.obj': `mtllib a.mtl\n${TRIANGLE}`, 'a.mtl': `newmtl paint\nmap_Kd ${uri}` })],
  "PLY's texture": ['red.png', PNG, (uri) => ({ 'a.ply': ply(uri) })],
  "3DS's texture": ['red.png', PNG, (uri) => ({ 'a.3ds': threeDs(undefined, uri) })],
  "FBX's texture": ['red.png', PNG, (uri) => ({ 'a.fbx': textFbx(fbxRecords({ texture: uri, material: { DiffuseColor: [0, 0, 1] } })) })],
  "COLLADA's texture": ['red.png', PNG, (uri) => ({ 'a.dae': collada({ texture: uri }) })],
  "glTF's buffer": ['red.bin', CORNERS, (uri) => ({ 'a.gltf': gltf({ buffer: uri }) })],
  "glTF's image": ['red.png', PNG, (uri) => ({ 'a.gltf': gltf({ image: uri }) })],
};

/** A root, with the marker in a folder beside it whose name begins the same, and links from one to the other. */
function confinement(marker, content) {
  const { path } = workspace({ [`root-2/${marker}`]: content });
  mkdirSync(path('root/inner'), { recursive: true });
  addLinks(path, marker);
  return path;
}

function addLinks(path, marker) {
  symlinkSync(path('root-2', marker), path(`root/link-${marker}`));
  symlinkSync(`link-${marker}`, path(`root/chain-${marker}`));
  symlinkSync('../root-2', path('root/door'));
  symlinkSync(path('root-2/absent'), path(`root/broken-${marker}`));
}

const waysOut = (name, path) => [
  ...[
    `../root-2/${name}`,
    `..\\root-2\\${name}`,
    `inner/../../root-2/${name}`,
    `../ROOT-2/${name.toUpperCase()}`,
  ],
  ...[`%2e%2e/root-2/${name}`, `..%2Froot-2%2f${name}`, `..%5croot-2%5c${name}`, `%252e%252e/root-2/${name}`],
  ...[
    `link-${name}`,
    `LINK-${name}`,
    `chain-${name}`,
    `door/${name}`,
    `DOOR/${name}`,
    `door/../root-2/${name}`,
  ],
  ...[
    path('root-2', name),
    `${path('root')}/../root-2/${name}`,
    path('root/door', name),
    `/../root-2/${name}`,
  ],
  ...['file://', 'file:', 'FILE://localhost', 'file:///'].map(
    (scheme) => scheme + pathToFileURL(path('root-2', name)).pathname,
  ),
  ...['application', 'siteoforigin'].map((authority) => `pack://${authority}:,,,/../root-2/${name}`),
  ...[`/App;component/../root-2/${name}`, `/..;component/root-2/${name}`, `../root-2/${name}%00`],
  ...['http://', 'HTTP://', 'https://', 'ftp://', '//', '\\\\', 'file://'].map(
    (start) => `${start}${HOST}/${name}`,
  ),
];

/** Whether the picture has red in it, and all that was said on the way. */
async function outcomeOf(path, files, options) {
  for (const [name, content] of Object.entries(files)) writeFileSync(path('root', name), content);
  try {
    const scene = await load(path('root', Object.keys(files)[0]), options);
    const { data } = await render(scene, { size: '16x16', threads: 1 });
    const isRed = data.some((red, at) => at % 4 === 0 && red > data[at + 1] + 60);
    return { isRed, said: scene.warnings.map(({ reason }) => reason).join() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { isRed: false, said: error.reason };
  }
}

test.each(Object.entries(ROUTES))(
  '%s reaches nothing outside the root',
  async (_, [marker, content, naming]) => {
    const path = confinement(marker, content);
    for (const uri of [`../root-2/${marker}`, `link-${marker}`])
      expect(await outcomeOf(path, naming(uri), { root: path() }), `${uri}, allowed`).toMatchObject({
        isRed: true,
      });
    for (const [index, uri] of waysOut(marker, path).entries()) {
      const outcome = await outcomeOf(path, naming(uri), { root: path('root'), lenient: index % 2 === 0 });
      expect(outcome.isRed, uri).toBe(false);
    }
    expect(connections).toBe(0);
  },
);

test.each([
  ['../root-2/red.png', '../root-2/absent'],
  ['door/red.png', 'door/absent'],
  ['link-red.png', 'broken-red.png'],
  ['ROOT/link-red.png', 'ROOT/broken-red.png'],
])('the refusal of %s does not tell that it exists', async (...uris) => {
  const path = confinement('red.png', PNG);
  const refusals = [];
  for (const uri of uris.map((each) => each.replace('ROOT', path('root'))))
    refusals.push((await outcomeOf(path, { 'a.xaml': texturedScene(uri) })).said.replace(uri, 'it'));
  expect(refusals[0]).toContain(`it is outside ${path('root')}`);
  expect(refusals[1]).toBe(refusals[0]);
});

test('an address is refused by name', async () => {
  const { said } = await outcomeOf(confinement('red.png', PNG), {
    'a.xaml': texturedScene(`http://${HOST}/red.png`),
  });
  expect(said).toContain('is not fetched');
});

test('an App.xaml above the root, or linked from outside, is not read', async () => {
  const application = `<Application ${HEADER}><Application.Resources>${RED_BRUSH}</Application.Resources></Application>`;
  const path = confinement('App.xaml', application);
  writeFileSync(path('a.csproj'), '');
  symlinkSync(path('root-2/App.xaml'), path('App.xaml'));
  symlinkSync(path('root-2/App.xaml'), path('root/App.xaml'));
  expect((await outcomeOf(path, painted(), { root: path() })).isRed).toBe(true);
  expect((await outcomeOf(path, painted(), { root: path('root') })).isRed).toBe(false);
});

test('fonts, XML data and media are never read or fetched', async () => {
  const path = confinement('red.png', PNG);
  const uri = `http://${HOST}/red`;
  const content = `<Grid.Resources><XmlDataProvider x:Key="a" Source="${uri}" /></Grid.Resources>
    <TextBlock Text="a" FontFamily="${uri}/#Red" Cursor="${uri}" /><MediaElement Source="${uri}" /><Frame Source="${uri}" />`;
  expect((await outcomeOf(path, grid(content))).said).toMatch(/XmlDataProvider is left out.*is not bundled/s);
  expect(connections).toBe(0);
});

test.each(['dbf', 'cpg', 'prj'])(
  "a shapefile's .%s may be a link to elsewhere only if the shapefile is",
  async (extension) => {
    const { shp, dbf } = shapefileOf();
    const content = { dbf, cpg: 'UTF-8', prj: 'EPSG:4326' }[extension];
    const { path } = workspace({ 'root/a.shp': shp, 'root-2/marker': content });
    symlinkSync('a.shp', path('root/b.shp'));
    for (const stem of 'ab') symlinkSync(path('root-2/marker'), path(`root/${stem}.${extension}`));
    await expect(readLayers(path('root/a.shp'))).rejects.toThrow('is outside its folder');
    await expect(readLayers(path('root/b.shp'))).resolves.toHaveLength(1);
  },
);

test('the server of the view command gives nothing outside the root', async () => {
  const files = { 'root/a.xaml': '<Grid />', 'root/inner/b.txt': 'inside', 'root-2/red.txt': 'marker' };
  const { url, path } = await startView(files, 'root/a.xaml');
  addLinks(path, 'red.txt');
  const get = (route, query) => fetch(`${url}${route}?${new URLSearchParams(query)}`);
  async function read(name) {
    const { file = name } = await (await get('locate', { path: name, from: 'root/a.xaml' })).json();
    return (await get('linked', { file })).text();
  }
  expect(await read('inner/b.txt')).toBe('inside');
  for (const uri of [...waysOut('red.txt', path), 'root-2/red.txt'])
    expect(await read(uri), uri).toMatch(/^\{"reason"/);
  expect(connections).toBe(0);
});
