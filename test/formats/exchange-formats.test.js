// 3MF, FBX, COLLADA, STEP and IGES.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import sharp from 'sharp';
import { Vector3D } from 'viewport3d';
import { load, saveModel } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';
import {
  binaryFbx,
  collada,
  DAE_BINDING,
  DAE_INPUTS,
  DAE_INSTANCE,
  fbxLayer,
  fbxProperties,
  fbxRecords,
  GEOMETRY_ID,
  meshXml,
  MODEL_ID,
  modelXml,
  packageOf,
  SQUARE,
  textFbx,
  zipOf,
} from './exchange-files.js';
import { flattened, frontView, hueOf, loadFiles, modelsIn, TETRAHEDRON, textStl } from './support.js';

const input = (name) => fileURLToPath(new URL(`inputs/${name}`, import.meta.url));
const reasons = (scene) => scene.warnings.map(({ reason }) => reason).join('\n');
const rounded = (numbers) => numbers.map((number) => Number(number.toFixed(6)) + 0);

/** The least x, y and z, and then the sizes. */
function boxOf(scene) {
  const { x, y, z, sizeX, sizeY, sizeZ } = flattened(scene.root).bounds;
  return rounded([x, y, z, sizeX, sizeY, sizeZ]);
}

function trianglesOf(scene) {
  const points = Array.from(flattened(scene.root).positions, (point) => point.toVector3D());
  return Array.from({ length: points.length / 3 }, (_, i) => points.slice(3 * i, 3 * i + 3));
}

/** Its length is twice the triangle's area. */
const normalOf = (a, b, c) => Vector3D.crossProduct(b.subtract(a), c.subtract(a));
const volumeOf = (scene) =>
  trianglesOf(scene).reduce(
    (sum, [a, b, c]) => sum + Vector3D.dotProduct(a, Vector3D.crossProduct(b, c)) / 6,
    0,
  );
const areaOf = (scene) =>
  trianglesOf(scene).reduce((sum, [a, b, c]) => sum + normalOf(a, b, c).length / 2, 0);

/** The hues at the upper left and the lower right. */
async function huesOf(scene) {
  const pixel = await frontView(scene);
  return hueOf(pixel(6, 8)) + hueOf(pixel(33, 31));
}

/** Green above and blue below. */
const PNG = await sharp(Buffer.from([0, 0, 1, 1].flatMap((low) => [0, 255 * (1 - low), 255 * low])), {
  raw: { width: 1, height: 4, channels: 3 },
})
  .png()
  .toBuffer();

const load3mf = (model, more, options) => loadFiles({ 'a.3mf': zipOf(packageOf(model, more)) }, options);
const objectXml = (mesh, attributes = '', id = 1) => `<object id="${id}" ${attributes}>${mesh}</object>`;
const BASES =
  '<basematerials id="5"><base name="Red" displaycolor="#FF0000"/><base name="Green" displaycolor="#00ff0000"/></basematerials>';
const TEXTURE = `<m:texture2d id="6" path="/3D/t.png"/><m:texture2dgroup id="7" texid="6">${SQUARE.points.map(([x, y]) => `<m:tex2coord u="${(x + 1) / 2}" v="${(y + 1) / 2}"/>`).join('')}</m:texture2dgroup>`;
const CORNERS = ['pid="7" p1="0" p2="1" p3="2"', 'pid="7" p1="0" p2="2" p3="3"'];

describe('3MF', () => {
  test('a cube is a cube, with Z up', async () => {
    const scene = await load(input('cube.3mf'));
    expect([boxOf(scene), scene.model.up]).toEqual([[0, 0, 0, 1, 1, 1], 'z']);
    expect(volumeOf(scene)).toBeCloseTo(1);
  });

  test('components nest across parts whose ids clash, and inches become millimetres', async () => {
    const component =
      '<component p:path="/3D/Objects/b.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>';
    const root = modelXml(
      objectXml(`<components>${component}</components>`, 'name="Set"'),
      '<item objectid="1" transform="1 0 0 0 1 0 0 0 1 10 0 0"/>',
      'inch',
    );
    const scene = await load3mf(root, { '3D/Objects/b.model': modelXml(objectXml(meshXml()), '', 'inch') });
    expect(boxOf(scene)).toEqual(rounded([7, 0, 0, 3, 2, 4].map((inches) => 25.4 * inches)));
    expect(scene.findName('Set')).toBeDefined();
  });

  test.each([
    ["base materials, with the object's as the default", BASES, ['p1="1"'], 'pid="5" pindex="0"', 'rg'],
    [
      'a colour group',
      '<m:colorgroup id="5"><m:color color="#0000FF10"/><m:color color="#00FF00"/></m:colorgroup>',
      ['pid="5" p1="0"', 'pid="5" p1="1"'],
      '',
      'gb',
    ],
    [
      'colours at corners',
      '<m:colorgroup id="7"><m:color color="#00FF00"/><m:color color="#FF0000"/><m:color color="#00FF00"/><m:color color="#0000FF"/></m:colorgroup>',
      CORNERS,
      '',
      null,
    ],
    ['a texture, whose v runs up', TEXTURE, CORNERS, '', 'gb'],
    [
      'a composite',
      `${BASES}<m:compositematerials id="8" matid="5" matindices="1 0"><m:composite values="1 0"/></m:compositematerials>`,
      [],
      'pid="8" pindex="0"',
      'gg',
    ],
    [
      'a texture over a base',
      `${BASES}${TEXTURE}<m:multiproperties id="8" pids="5 7">${[0, 1, 2, 3].map((i) => `<m:multi pindices="0 ${i}"/>`).join('')}</m:multiproperties>`,
      CORNERS.map((each) => each.replace('7', '8')),
      '',
      'gb',
    ],
  ])('%s is drawn, and is the same after writing', async (_, resources, extras, attributes, hues) => {
    const scene = await load3mf(modelXml(resources + objectXml(meshXml(SQUARE, extras), attributes)), {
      '3D/t.png': PNG,
    });
    const pixel = await frontView(scene);
    if (hues) expect(await huesOf(scene)).toBe(hues);
    else expect([pixel(0, 0), pixel(39, 39), pixel(39, 0)].map(hueOf)).toEqual(['b', 'r', 'g']);
    const path = workspace().path('b.3mf');
    expect(await saveModel(scene, path)).toEqual([]);
    const again = await frontView(await load(path));
    for (const [x, y] of [
      [6, 8],
      [33, 31],
      [20, 5],
    ])
      expect(again(x, y)).toEqual(pixel(x, y));
  });

  const BAMBU = {
    'Metadata/project_settings.config': JSON.stringify({
      filament_colour: ['#FF0000', '#00FF00', '#0000FFFF'],
    }),
  };
  const setting = (key, value) => `<metadata key="${key}" value="${value}"/>`;

  test("a Bambu project's parts take their filaments, and its modifiers are reported", async () => {
    const half = (id, at) => objectXml(meshXml({ ...SQUARE, faces: [SQUARE.faces[at]] }), '', id);
    const components = [2, 3, 4].map((id) => `<component objectid="${id}"/>`).join('');
    const parts = `<part id="2" subtype="normal_part">${setting('extruder', 3)}</part><part id="3">${setting('extruder', 0)}</part>
      <part id="4" subtype="negative_part">${setting('name', 'Hole')}</part>`;
    const scene = await load3mf(
      modelXml(
        half(2, 0) +
          half(3, 1) +
          objectXml(meshXml(), '', 4) +
          objectXml(`<components>${components}</components>`),
      ),
      {
        ...BAMBU,
        'Metadata/model_settings.config': `<config><object id="1">${setting('extruder', 2)}${parts}</object></config>`,
      },
    );
    expect([await huesOf(scene), areaOf(scene)]).toEqual(['gb', 4]);
    expect(reasons(scene)).toContain('the holes that negative parts cut (Hole)');
  });

  test("a Prusa project's volumes take their extruders' colours, or else their filaments'", async () => {
    const volume = (at, more) => `<volume firstid="${at}" lastid="${at}">${more}</volume>`;
    const scene = await load3mf(
      modelXml(objectXml(meshXml({ ...SQUARE, faces: [...SQUARE.faces, [0, 1, 3]] }))),
      {
        'Metadata/Slic3r_PE.config':
          '; extruder_colour = "";#0000FF\r\n; filament_colour = #00FF00;#FF0000\r\n',
        'Metadata/Slic3r_PE_model.config': `<config><object id="1">${volume(0, setting('extruder', 2))}${volume(1, '')}${volume(2, setting('volume_type', 'SupportBlocker'))}</object></config>`,
      },
    );
    expect([await huesOf(scene), areaOf(scene)]).toEqual(['gb', 4]);
  });

  // The triangle has its corners at the lower left, the lower right and the upper right.
  test.each([
    ['8', 'ggg'],
    ['0C', 'bbb'],
    ['801', 'ggr'],
    ['80C003', 'gbr'],
    ['80C46', 'rgb'],
  ])('the paint %s gives %s near the corners', async (code, hues) => {
    const scene = await load3mf(modelXml(objectXml(meshXml(SQUARE, [`paint_color="${code}"`]))), BAMBU);
    const pixel = await frontView(scene);
    expect([pixel(9, 38), pixel(37, 37), pixel(38, 9)].map(hueOf).join('')).toBe(hues);
    expect(areaOf(scene)).toBeCloseTo(4);
  });

  test('a written solid is closed, and keeps the unit and names of its source', async () => {
    const { path } = workspace({
      'a.stl': textStl(),
      'a.dae': collada({ nodes: `<node name="a &lt;&quot;b">${DAE_INSTANCE}</node>` }),
    });
    const written = async (name) => {
      await saveModel(await load(path(name)), path('b.3mf'));
      return strFromU8(unzipSync(readFileSync(path('b.3mf')))['3D/3dmodel.model']);
    };
    const model = await written('a.stl');
    expect([model.match(/<vertex /g).length, /unit="(\w+)"/.exec(model)[1]]).toEqual([4, 'millimeter']);
    expect(volumeOf(await load(path('b.3mf')))).toBeCloseTo(4);
    expect(await written('a.dae')).toContain('unit="meter"');
    expect((await load(path('b.3mf'))).findName('a <"b')).toBeDefined();
  });

  const good = packageOf(modelXml(objectXml(meshXml())));
  const changed = (bytes, change) => (change(bytes), bytes);
  const lastHeader = (bytes) => bytes.lastIndexOf('PK\x01\x02');

  test.each([
    ['a cut archive', zipOf(good).subarray(0, 200), 'its zip archive is damaged or cut short'],
    [
      'a changed digit',
      changed(zipOf(good, { level: 0 }), (bytes) => bytes.write('x="7"', bytes.indexOf('x="2"'))),
      /its entry .* is damaged/,
    ],
    [
      'an entry that is larger than it says',
      changed(zipOf(good), (bytes) => bytes.writeUInt32LE(9, lastHeader(bytes) + 24)),
      'is damaged',
    ],
    [
      'entries that are too large together',
      zipOf({ ...good, a: ' '.repeat(60_000), b: ' '.repeat(60_000) }),
      'once unpacked, has more than the limit of 100,000 bytes',
    ],
    ['a missing part', zipOf({ a: '' }), 'it has no entry "3D/3dmodel.model"'],
    [
      'a wrong index',
      zipOf(packageOf(modelXml(objectXml(meshXml({ ...SQUARE, faces: [[0, 1, 4]] }))))),
      /part\.model:10:1: there is no vertex 4/,
    ],
    [
      'an object within itself',
      zipOf(packageOf(modelXml(objectXml('<components><component objectid="1"/></components>')))),
      'the object 1 contains itself',
    ],
    [
      'cut paint',
      zipOf(packageOf(modelXml(objectXml(meshXml(SQUARE, ['paint_color="3"']))), BAMBU)),
      'the paint of triangle 0 is damaged',
    ],
    [
      'only beams',
      zipOf(packageOf(modelXml(objectXml('<mesh><beamlattice/></mesh>')))),
      'only parts that are not read: beam lattices',
    ],
  ])('%s is refused', async (_, bytes, message) => {
    await expect(loadFiles({ 'a.3mf': bytes }, { limits: { fileBytes: 100_000 } })).rejects.toThrow(message);
  });

  test('components that double at each level are refused before they are copied', async () => {
    const level = (id) =>
      objectXml(`<components>${`<component objectid="${id + 1}"/>`.repeat(2)}</components>`, '', id);
    const levels = Array.from({ length: 60 }, (_, i) => level(i + 1)).join('');
    await expect(load3mf(modelXml(levels + objectXml(meshXml(), '', 61)))).rejects.toThrow(
      'more than the limit',
    );
  });
});

describe.each([
  ['text', textFbx],
  ['binary', binaryFbx],
  ['64-bit binary', (records) => binaryFbx(records, 7500)],
])('%s FBX', (_, write) => {
  const loadFbx = (options, more) => loadFiles({ 'a.fbx': write(fbxRecords(options)), ...more });

  test('keeps its shape and names', async () => {
    const scene = await loadFbx();
    expect(volumeOf(scene)).toBeCloseTo(4);
    expect([
      scene.findName('part').children.count,
      scene.findName('red') !== undefined,
      scene.warnings,
    ]).toEqual([1, true, []]);
  });

  const Z_UP = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 2.54 };

  test.each([
    ['Z up in inches', { settings: Z_UP }, [0, 0, -3, 2, 4, 3].map((inches) => 0.0254 * inches)],
    ['X and then Y', { model: { 'Lcl Rotation': [90, 90, 0] } }, [0, -4, -2, 3, 4, 2]],
    [
      'Y and then X',
      { model: { 'Lcl Rotation': [90, 90, 0], RotationOrder: 5, RotationActive: 1 } },
      [0, 0, 0, 4, 2, 3],
    ],
    [
      'a pivot',
      { model: { 'Lcl Rotation': [0, 0, 180], RotationPivot: [1, 0, 0], 'Lcl Translation': [0, 0, 5] } },
      [0, -3, 5, 2, 3, 4],
    ],
    [
      'rotations before and after',
      { model: { PreRotation: [0, 0, 90], PostRotation: [90, 0, 0], RotationActive: 1 } },
      [-4, 0, -3, 4, 2, 3],
    ],
    [
      'a geometric transform',
      { model: { GeometricTranslation: [1, 0, 0], 'Lcl Scaling': [2, 1, 1] } },
      [2, 0, 0, 4, 3, 4],
    ],
  ])('is placed by %s', async (_, options, box) => {
    expect(boxOf(await loadFbx(options))).toEqual(rounded(box));
  });

  test('has a material for each face', async () => {
    const layers = [fbxLayer('Material', 'ByPolygon', ['Materials', Int32Array.of(1, 0)])];
    const objects = [
      [
        'Material',
        [6n, 'Material::green', ''],
        fbxProperties({ DiffuseColor: [0, 1, 0], TransparencyFactor: 1 }),
      ],
    ];
    expect(await huesOf(await loadFbx({ shape: SQUARE, layers, objects, links: [[6n, MODEL_ID]] }))).toBe(
      'rg',
    );
  });

  test.each([
    ['embedded', 'C:\\Art\\t.png', PNG, {}],
    ['beside the file', '..\\..\\Art\\T.png', undefined, { 't.png': PNG }],
    ['in its last folder', 'D:\\Art\\a.fbm\\t.png', undefined, { 'a.fbm/t.png': PNG }],
  ])('finds a texture that is %s', async (_, texture, content, files) => {
    expect(await huesOf(await loadFbx({ shape: SQUARE, texture, content }, files))).toBe('gb');
  });

  test('shares a geometry between models, survives a cycle, and reports what is left out', async () => {
    const objects = [
      ['Model', [7n, 'Model::copy', 'Mesh']],
      ['Model', [8n, 'Model::eye', 'Camera']],
      ['Deformer', [9n, '', 'Skin']],
    ];
    const scene = await loadFbx({
      objects,
      links: [
        [7n, MODEL_ID],
        [GEOMETRY_ID, 7n],
        [3n, 7n],
        [MODEL_ID, 7n],
      ],
    });
    const [first, second] = modelsIn(scene.root);
    expect(first.model.geometry).toBe(second.model.geometry);
    expect(reasons(scene)).toContain('left out: cameras; skins');
  });

  test('is refused if it is cut, old, or names a vertex that it lacks', async () => {
    await expect(loadFiles({ 'a.fbx': write(fbxRecords()).slice(0, 500) })).rejects.toThrow('cut short');
    await expect(loadFbx({ version: 6100 })).rejects.toThrow('its version, 6.1, is older than 7');
    await expect(loadFbx({ shape: { ...SQUARE, faces: [[0, 1, 9]] } })).rejects.toThrow(
      'there is no vertex 9',
    );
  });
});

test("an FBX file's packed arrays stay under fileBytes together", async () => {
  const layers = [1, 2].map(() => ['Edges', [new Int32Array(20_000)]]);
  await expect(
    loadFiles({ 'a.fbx': binaryFbx(fbxRecords({ layers })) }, { limits: { fileBytes: 100_000 } }),
  ).rejects.toThrow('once unpacked, has more than the limit');
});

test('the copies of an FBX mesh for different materials are limited together', async () => {
  const shape = { ...SQUARE, faces: Array(500).fill([0, 1, 2]) };
  const ids = Array.from({ length: 50 }, (_, i) => BigInt(100 + 2 * i));
  const objects = ids.flatMap((id) => [
    ['Model', [id, '', 'Mesh']],
    ['Material', [id + 1n, '', '']],
  ]);
  const links = ids.flatMap((id) => [
    [id, 0n],
    [GEOMETRY_ID, id],
    [id + 1n, id],
  ]);
  await expect(
    loadFiles(
      { 'a.fbx': binaryFbx(fbxRecords({ shape, objects, links })) },
      { limits: { fileBytes: 100_000 } },
    ),
  ).rejects.toThrow('with its meshes unpacked, has more than the limit');
});

describe('COLLADA', () => {
  const loadDae = (options, more) => loadFiles({ 'a.dae': collada(options), ...more });
  const primitive = (name, content, material = 'a') =>
    `<${name} material="${material}">${DAE_INPUTS}${content}</${name}>`;

  test.each([
    ['polylist', '<vcount>4</vcount><p>0 1 2 3</p>'],
    ['polygons', '<p>0 1 2</p><p>0 2 3</p>'],
    ['tristrips', '<p>0 1 3 2</p>'],
    ['trifans', '<p>0 1 2 3</p>'],
  ])('<%s> covers a square, facing forwards', async (name, content) => {
    const scene = await loadDae({ shape: SQUARE, primitives: primitive(name, content) });
    expect(trianglesOf(scene).map(([a, b, c]) => normalOf(a, b, c).z)).toEqual([4, 4]);
    expect(await huesOf(scene)).toBe('rr');
  });

  test('a concave quadrilateral keeps its hollow', async () => {
    const shape = {
      points: [
        [0, 0, 0],
        [2, 1, 0],
        [4, 0, 0],
        [2, 3, 0],
      ],
      faces: [],
    };
    expect(areaOf(await loadDae({ shape, primitives: primitive('polygons', '<p>0 1 2 3</p>') }))).toBe(4);
  });

  const node = (steps, content = DAE_INSTANCE) => `<node>${steps}${content}</node>`;

  test.each([
    [
      'Z up in centimetres, with a decimal comma',
      { asset: '<unit meter="0,01"/><up_axis>Z_UP</up_axis>' },
      [0, 0, -0.03, 0.02, 0.04, 0.03],
    ],
    ['X up', { asset: '<up_axis>X_UP</up_axis>' }, [-3, 0, 0, 3, 2, 4]],
    [
      'steps, the last first',
      { nodes: node('<translate>5 0 0</translate><rotate>0 0 1 90</rotate><scale>2 1 1</scale>') },
      [2, 0, 0, 3, 4, 4],
    ],
    ['a matrix', { nodes: node('<matrix>1 0 0 7 0 1 0 8 0 0 1 9 0 0 0 1</matrix>') }, [7, 8, 9, 2, 3, 4]],
    [
      'an instance of a node',
      {
        nodes: node('<translate>0 1 0</translate>', '<instance_node url="#n"/>'),
        libraries: `<library_nodes><node id="n">${DAE_INSTANCE}</node></library_nodes>`,
      },
      [0, 1, 0, 2, 3, 4],
    ],
    [
      "a skin's joint, and not the skin's node",
      {
        nodes: `<node id="j" sid="bone"><translate>0 0 6</translate></node>${node('<translate>9 9 9</translate>', `<instance_controller url="#c"><skeleton>#j</skeleton>${DAE_BINDING}</instance_controller>`)}`,
        libraries: `<library_controllers><controller id="c"><skin source="#shape"><source id="names"><Name_array>bone</Name_array></source>
          <source id="binds"><float_array>1 0 0 0 0 1 0 0 0 0 1 -1 0 0 0 1</float_array></source>
          <joints><input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints></skin></controller></library_controllers>`,
      },
      [0, 0, 5, 2, 3, 4],
    ],
  ])('a mesh is placed by %s', async (_, options, box) => {
    expect(boxOf(await loadDae(options))).toEqual(box);
  });

  test('each of two opposite faces shows from its own side', async () => {
    const primitives = primitive('polygons', '<p>0 1 2 3</p>', 'b') + primitive('polygons', '<p>3 2 1 0</p>');
    expect(await huesOf(await loadDae({ shape: SQUARE, primitives }))).toBe('gg');
  });

  test.each([
    [
      '<transparent opaque="A_ONE"><color>0 0 0 0.5</color></transparent><transparency><float>0.5</float></transparency>',
      64,
    ],
    ['<transparent opaque="RGB_ZERO"><color>0.25 0.25 0.25 1</color></transparent>', 191],
    ['<transparency><float>0</float></transparency><specular/><shininess/>', 255],
  ])('%s gives an alpha of %i', async (shading, alpha) => {
    expect((await frontView(await loadDae({ shape: SQUARE, shading })))(6, 8)[3]).toBe(alpha);
  });

  test('a texture is found beside the file, and in a ZAE archive', async () => {
    const texture = 'file:///C:/My%20art/t%201.png';
    expect(await huesOf(await loadDae({ shape: SQUARE, texture }, { 't 1.png': PNG }))).toBe('gb');
    const entries = {
      'models/a.dae': collada({ shape: SQUARE, texture: '../images/t%201.png' }),
      'images/T 1.png': PNG,
    };
    expect(await huesOf(await loadFiles({ 'a.zae': zipOf(entries) }))).toBe('gb');
  });

  test.each([
    [{ nodes: '<node id="n"><instance_node url="#n"/></node>' }, 'this node contains itself'],
    [{ nodes: node('', '<instance_geometry url="b.dae#shape"/>') }, 'Export the model as a single file'],
    [{ shape: { ...TETRAHEDRON, faces: [[0, 1, 4]] } }, /a\.dae:\d+:\d+: <triangles> uses position 4/],
    [{ primitives: primitive('polylist', '<vcount>2000000000</vcount><p>0 1 2</p>') }, 'counts more corners'],
    [{ asset: '<a>' }, 'does not close the <a>'],
  ])('a fault is refused: %#', async (options, message) => {
    await expect(loadDae(options)).rejects.toThrow(message);
  });
});

describe('CAD files', () => {
  test('a STEP sphere of 1 inch has its size in millimetres and its colour', async () => {
    const scene = await load(input('red-ball.step'));
    expect(volumeOf(scene) / ((4 / 3) * Math.PI * 25.4 ** 3)).toBeCloseTo(1, 1);
    expect([hueOf((await frontView(scene))(20, 20)), scene.findName('Ball') !== undefined]).toEqual([
      'r',
      true,
    ]);
  });

  test('an IGES surface has its area', async () => {
    expect(areaOf(await load(input('sheet.igs')))).toBeCloseTo(6);
  });

  test.each(['red-ball.step', 'sheet.igs'])('a cut %s is refused, with nothing printed', async (name) => {
    const { stdout, stderr } = await workspace({ [name]: readFileSync(input(name)).subarray(0, 600) }).run(
      `convert ${name} -o a.stl`,
    );
    expect(`${stdout}${stderr}`.trim().split('\n')).toEqual([
      expect.stringContaining('cut short'),
      expect.stringContaining('Export'),
    ]);
  });
});
