// Good files that use as much of each format as the readers do.
import * as extensions from '@gltf-transform/extensions';
import { topology } from 'topojson-server';
import { RICH_GLB } from '../formats/gltf-samples.js';
import * as exchange from '../formats/exchange-files.js';
import { binaryStl, obj, ply, squareGlb, textStl, threeDs } from '../formats/support.js';
import { geoJson, kmlOf, pointRows, REGIONS, shapefileOf, wkbOf, wktOf } from '../geo/support/regions.js';
import { io } from '../support/gltf-io.js';
import { bmp, ico } from '../support/image-files.js';
import { flatImage } from '../support/workspace.js';

export const PNG = await flatImage('red').png().toBuffer();

export const IMAGES = [
  PNG,
  bmp(),
  ico(PNG),
  ico(bmp().subarray(14)),
  await flatImage('red').withMetadata({ density: 96 }).jpeg().toBuffer(),
];

/** Two by two pixels of 24 bits, in one run. */
export const TGA = Buffer.of(0, 0, 10, ...Array(9).fill(0), 2, 0, 2, 0, 24, 0, 0x83, 0, 0, 255);

export const URIS = [
  'b.xaml',
  '.\\in\\..\\B%2Examl',
  'pack://application:,,,/App;v1.0;component/b.xaml',
  'pack://siteoforigin:,,,/b.xaml',
];

export const MTL =
  'newmtl red\nKd 1 0 0\nKs 1 1 1\nNs 20\nKe 0.1\nd 0.5\nillum 2\nmap_Kd -s 2 2 1 -o 0.5 0 -clamp on a.png\n';

export const RICH_OBJ = `mtllib a.mtl\no part\nv 0 0 0 1 0 0\nv 2 0 0\nv 1 1 0\nv 2 2 0\nv 0 2 1\nvt 0 0\nvt 1 1\nvn 0 0 1
usemtl red\nf 1/1/1 2/2/1 3/1/1 4/2/1 -1/1/1\ng other\nf 1//1 2//1 \\\n 3//1\nl 1 2 3\np 4\n`;

const plyWith = (element, rows) => `ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4
${['x', 'y', 'z', 's', 't'].map((name) => `property float ${name}\n`).join('')}${element}\nend_header
0 0 0 0 0\n1 0 0 1 0\n1 1 0 1 1\n0 1 1 0 1\n${rows}\n`;

export const TEXT_MODELS = [
  ['a.stl', textStl()],
  ['a.obj', obj()],
  ['a.obj', RICH_OBJ],
  ['a.ply', ply('ascii')],
  ['a.ply', plyWith('element tristrips 1\nproperty list int int vertex_indices', '8 0 1 2 3 -1 1 2 3')],
  ['a.ply', plyWith('element edge 1\nproperty int vertex1\nproperty int vertex2', '0 1')],
  [
    'a.ply',
    plyWith(
      'element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue',
      '4 0 1 2 3 8 0 0 1 0 1 1 0 1 255 0 0',
    ),
  ],
];

function enrich({ document, accessor, material, primitive, node, scene }) {
  const make = (extension) => document.createExtension(extension);
  material
    .setBaseColorTexture(document.createTexture().setImage(PNG).setMimeType('image/png'))
    .setAlphaMode('MASK');
  const transform = make(extensions.KHRTextureTransform).createTransform().setScale([2, 2]).setRotation(1);
  material.getBaseColorTextureInfo().setWrapS(33071).setExtension('KHR_texture_transform', transform);
  const steps = accessor('VEC3', [...Array(11).fill(0), 1]).setSparse(true);
  primitive
    .addTarget(document.createPrimitiveTarget().setAttribute('POSITION', steps))
    .setAttribute('COLOR_0', accessor('VEC4', Array(16).fill(1)))
    .setAttribute('JOINTS_0', accessor('VEC4', Array(16).fill(0), Uint8Array))
    .setAttribute('WEIGHTS_0', accessor('VEC4', Array(16).fill(0.25)));
  const joint = document
    .createNode('joint')
    .setTranslation([0, 1, 0])
    .setMesh(node.getMesh().setWeights([0.5]));
  const instances = make(extensions.EXTMeshGPUInstancing).createInstancedMesh();
  joint.setExtension(
    'EXT_mesh_gpu_instancing',
    instances.setAttribute('SCALE', accessor('VEC3', [1, 1, 1, 2, 2, 2])),
  );
  node.setSkin(document.createSkin().addJoint(joint));
  scene.addChild(document.createNode().setRotation([0, 1, 0, 0]).addChild(joint));
}

const packedWith = (extension) =>
  squareGlb(({ document }) => document.createExtension(extension).setRequired(true), io);
const GLBS = [
  await squareGlb(enrich, io),
  RICH_GLB,
  await packedWith(extensions.KHRDracoMeshCompression),
  await packedWith(extensions.EXTMeshoptCompression),
];

/** Each one's JSON, and the bytes of the a.bin that it names. */
export const GLTFS = await Promise.all(
  GLBS.map(async (glb) => {
    const { json, resources } = await io.binaryToJSON(glb);
    json.buffers[0].uri = 'a.bin';
    return [json, resources['@glb.bin']];
  }),
);

export const BINARY_MODELS = [
  ['a.stl', binaryStl()],
  ['a.stl', binaryStl('COLOR=abcd')],
  ['a.ply', ply('binary_little_endian')],
  ['a.ply', ply('binary_big_endian')],
  ['a.3ds', threeDs()],
  ['a.3ds', threeDs(undefined, 'a.png')],
  ...GLBS.map((glb) => ['a.glb', glb]),
];

const FBX_RECORDS = [
  exchange.fbxRecords({
    texture: 'a.png',
    content: PNG,
    settings: { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, CoordAxis: 0 },
    model: {
      RotationActive: 1,
      RotationOrder: 2,
      InheritType: 2,
      PostRotation: [1, 2, 3],
      'Lcl Scaling': [1, 2, 1],
      GeometricRotation: [4, 5, 6],
    },
    material: { Opacity: 0.5, ShininessExponent: 9 },
    layers: [
      exchange.fbxLayer(
        'Normal',
        'ByPolygon',
        ['Normals', Float64Array.of(0, 0, 1)],
        ['NormalsIndex', new Int32Array(4)],
      ),
      exchange.fbxLayer('Color', 'AllSame', ['Colors', Float64Array.of(1, 0.5, 0, 1)]),
      exchange.fbxLayer('Material', 'ByPolygon', ['Materials', new Int32Array(4)]),
    ],
    links: [[4n, 3n, 'TransparentColor']],
  }),
  exchange.fbxRecords({ texture: 'a.png' }),
];
export const TEXT_FBX = FBX_RECORDS.map((records) => exchange.textFbx(records));
export const BINARY_FBX = FBX_RECORDS.map((records, i) => exchange.binaryFbx(records, 7400 + 100 * i));

export const COLLADA = exchange.collada({
  texture: 'a.png',
  asset: '<unit meter="2"/><up_axis>Z_UP</up_axis>',
  shading:
    '<specular><color>1 1 1 1</color></specular><shininess><float>9</float></shininess><transparency><float>0.5</float></transparency>',
  primitives: [
    ['polylist', '<vcount>4 3</vcount><p>0 1 2 3 0 2 1</p>'],
    ['tristrips', '<p>0 1 3 2</p>'],
    ['linestrips', '<p>0 1 2</p>'],
  ]
    .map(([name, lists], i) => `<${name} material="${'aba'[i]}">${exchange.DAE_INPUTS}${lists}</${name}>\n`)
    .join(''),
  libraries: `<library_nodes><node id="n"><scale>1 2 1</scale>${exchange.DAE_INSTANCE}</node></library_nodes>
<library_controllers><controller id="c"><skin source="#shape"><bind_shape_matrix>1 0 0 1 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin></controller></library_controllers>`,
  nodes: '<node><rotate>0 1 0 30</rotate>\n<instance_node url="#n"/>\n<instance_controller url="#c"/></node>',
});

/** A slicer's project, with each kind of property group. */
export const PACKAGE = exchange.packageOf(
  exchange.modelXml(
    `<basematerials id="5"><base name="a" displaycolor="#FF000080"/></basematerials>
<m:colorgroup id="6"><m:color color="#00FF00"/><m:color color="#0000FF"/></m:colorgroup>
<m:texture2d id="7" path="/3D/a.png" tilestyleu="clamp"/>
<m:texture2dgroup id="8" texid="7"><m:tex2coord u="0" v="0"/><m:tex2coord u="2" v="1"/></m:texture2dgroup>
<m:compositematerials id="9" matid="5" matindices="0 0"><m:composite values="0.5 0.5"/></m:compositematerials>
<m:multiproperties id="10" pids="9 8"><m:multi pindices="0 1"/></m:multiproperties>
<object id="2" pid="5" pindex="0">${exchange.meshXml(undefined, ['pid="6" p1="0" p2="1" p3="1"', 'pid="8" p1="0" p2="1" p3="0"', 'pid="10" p1="0"'])}</object>
<object id="1"><components><component objectid="2"/>
<component p:path="/3D/b.model" objectid="3" transform="1 0 0 0 1 0 0 0 1 3 0 0"/></components></object>`,
  ),
  {
    '3D/b.model': exchange.modelXml(
      `<object id="3">${exchange.meshXml(undefined, ['paint_color="80C003"', 'paint_color="801"'])}</object>`,
      '',
    ),
    'Metadata/project_settings.config': '{"filament_colour": ["#FF0000", "#00FF00"]}',
    'Metadata/model_settings.config':
      '<config><object id="1"><part id="3"><metadata key="extruder" value="2"/></part></object><object id="2"><volume firstid="0" lastid="1"/></object></config>',
  },
);

const table = (header, rows, delimiter = ',') =>
  [header, ...rows].map((row) => `${row.join(delimiter)}\n`).join('');

export const JSON_MAPS = [geoJson, topology({ regions: geoJson }, 100)];
export const SHAPEFILE = shapefileOf();
export const PRJ =
  'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]';
/** Plain, and after a GeoPackage's header with an envelope. */
export const WKBS = [
  wkbOf(REGIONS[1]),
  Buffer.concat([Buffer.from('47500003e6100000', 'hex'), Buffer.alloc(32), wkbOf(REGIONS[0])]),
];
export const VALUES =
  'Sizes, by region\n"","name","value"\n"1", "West",="007"\n"2",East County,"1,234.5-"\nTotal,,9\n';
export const TEXT_MAPS = [
  kmlOf(),
  JSON.stringify(geoJson),
  `SRID=4326;${wktOf(REGIONS[0])}\nGEOMETRYCOLLECTION(POINT Z (-90 45 2),${wktOf(REGIONS[1])})\n`,
  table(['name', 'ring', 'sequence', 'latitude', 'longitude'], pointRows),
  table(
    ['name', 'lat', 'lon', 'value'],
    [
      ['A', '44,9 N', '93,2°W', '1.234,5'],
      ['B', 'N45°1′2″', '-94', ' "(7)"'],
    ],
    ';',
  ),
  table(
    ['name', 'value', 'shape'],
    REGIONS.map((region, i) => [region.name, i + 1, `"${wktOf(region)}"`]),
  ),
];
