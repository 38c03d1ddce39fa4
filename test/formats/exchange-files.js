// Small 3MF, FBX and COLLADA files, written from their specifications.
import { strToU8, zipSync, zlibSync } from 'fflate';
import { TETRAHEDRON } from './support.js';

/** From -1 to 1 in X and Y, facing +Z. The first triangle is the lower right. */
export const SQUARE = {
  points: [
    [-1, -1, 0],
    [1, -1, 0],
    [1, 1, 0],
    [-1, 1, 0],
  ],
  faces: [
    [0, 1, 2],
    [0, 2, 3],
  ],
};

export function zipOf(entries, options) {
  const bytes = Object.entries(entries).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(bytes), { mtime: '2020-01-01', ...options }));
}

/** `extras` holds further attributes for each triangle. */
export function meshXml({ points, faces } = TETRAHEDRON, extras = []) {
  const vertices = points.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>\n`);
  const triangles = faces.map(
    ([a, b, c], i) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${extras[i] ?? ''}/>\n`,
  );
  return `<mesh><vertices>\n${vertices.join('')}</vertices><triangles>\n${triangles.join('')}</triangles></mesh>`;
}

export function modelXml(resources, build = '<item objectid="1"/>', unit = 'millimeter') {
  const schemas = 'http://schemas.microsoft.com/3dmanufacturing';
  return `<?xml version="1.0" encoding="UTF-8"?>
<model unit="${unit}" xmlns="${schemas}/core/2015/02" xmlns:m="${schemas}/material/2015/02" xmlns:p="${schemas}/production/2015/06">
<resources>\n${resources}\n</resources>\n<build>${build}</build></model>`;
}

/** The entries of a 3MF package. */
export function packageOf(model, more = {}) {
  const link =
    '<Relationship Id="a" Target="/3D/Main%20part.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>';
  return { '_rels/.rels': `<Relationships>${link}</Relationships>`, '3D/Main part.model': model, ...more };
}

const isArray = (value) => ArrayBuffer.isView(value) && !(value instanceof Uint8Array);

/** An FBX record is [name, values, ...children]. A BigInt is an id, and a Buffer is an embedded file. */
export function textFbx(records, indent = '') {
  const valueText = (value) => {
    if (isArray(value)) return `*${value.length} {\n${indent}\ta: ${value.join()}\n${indent}}`;
    if (value instanceof Uint8Array) return `,\n "${value.toString('base64')}"`;
    return typeof value === 'string' ? `"${value}"` : value;
  };
  const recordText = ([name, values, ...children]) =>
    `${indent}${name}: ${values.map(valueText).join(', ')}${children.length ? ` {\n${textFbx(children, `${indent}\t`)}${indent}}` : ''}\n`;
  return (indent ? '' : '; FBX 7.4.0 project file\n') + records.map(recordText).join('');
}

export function binaryFbx(records, version = 7400) {
  const raw = (array) => Buffer.from(array.buffer);
  const words = (...numbers) => raw(Uint32Array.from(numbers));
  const sizes = (...numbers) =>
    version < 7500 ? words(...numbers) : raw(BigUint64Array.from(numbers, BigInt));
  const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const valueBytes = (value) => {
    if (typeof value === 'bigint') return join('L', raw(BigInt64Array.of(value)));
    if (typeof value === 'number') return join('D', raw(Float64Array.of(value)));
    if (value instanceof Uint8Array) return join('R', words(value.length), value);
    if (isArray(value)) {
      const packed = zlibSync(raw(value));
      return join(value instanceof Int32Array ? 'i' : 'd', words(value.length, 1, packed.length), packed);
    }
    const text = Buffer.from(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
    return join('S', words(text.length), text);
  };
  const terminator = join(sizes(0, 0, 0), [0]);
  const listBytes = (list, start) => {
    const parts = list.map(([name, values, ...children]) => {
      const data = join(...values.map(valueBytes));
      const bodyStart = start + terminator.length + name.length + data.length;
      const body = children.length ? listBytes(children, bodyStart) : '';
      start = bodyStart + body.length;
      return join(sizes(start, values.length, data.length), [name.length], name, data, body);
    });
    return join(...parts, terminator);
  };
  return join('Kaydara FBX Binary  \0\x1a\0', words(version), listBytes(records, 27));
}

export const fbxProperties = (properties) => [
  'Properties70',
  [],
  ...Object.entries(properties).map(([name, value]) => ['P', [name, '', '', 'A', ...[value].flat()]]),
];

export const fbxLayer = (kind, mapping, ...arrays) => [
  `LayerElement${kind}`,
  [0],
  ['MappingInformationType', [mapping]],
  ['ReferenceInformationType', [arrays.length > 1 ? 'IndexToDirect' : 'Direct']],
  ...arrays.map(([name, values]) => [name, [values]]),
];

/** Two ids that differ only beyond a double's precision. */
export const [MODEL_ID, GEOMETRY_ID] = [2n ** 60n, 2n ** 60n + 1n];

/** The records of one red model named part, in metres. `texture` is a path, and `content` embeds its file. */
export function fbxRecords(options = {}) {
  const {
    shape = TETRAHEDRON,
    settings,
    model = {},
    material,
    layers = [],
    texture,
    content,
    objects = [],
    links = [],
  } = options;
  const corners = shape.faces.flatMap((face) =>
    face.map((index, at) => (at === face.length - 1 ? ~index : index)),
  );
  const uvs = Float64Array.from(shape.points.flatMap(([x, y]) => [(x + 1) / 2, (y + 1) / 2]));
  const textures = texture
    ? [
        ['Texture', [4n, 'Texture::map', ''], ['RelativeFilename', [texture]]],
        [
          'Video',
          [5n, 'Video::map', 'Clip'],
          ['RelativeFilename', [texture]],
          ...(content ? [['Content', [content]]] : []),
        ],
      ]
    : [];
  const connections = [
    [MODEL_ID, 0n],
    [GEOMETRY_ID, MODEL_ID],
    [3n, MODEL_ID],
    [4n, 3n, 'DiffuseColor'],
    [5n, 4n],
  ];
  return [
    ['FBXHeaderExtension', [], ['FBXVersion', [options.version ?? 7400]]],
    ['GlobalSettings', [], fbxProperties({ UnitScaleFactor: 100, ...settings })],
    [
      'Objects',
      [],
      ['Model', [MODEL_ID, 'Model::part', 'Mesh'], fbxProperties(model)],
      [
        'Geometry',
        [GEOMETRY_ID, 'Geometry::', 'Mesh'],
        ['Vertices', [Float64Array.from(shape.points.flat())]],
        ['PolygonVertexIndex', [Int32Array.from(corners)]],
        fbxLayer('UV', 'ByPolygonVertex', ['UV', uvs], ['UVIndex', Int32Array.from(shape.faces.flat())]),
        ...layers,
      ],
      ['Material', [3n, 'Material::red', ''], fbxProperties({ DiffuseColor: [1, 0, 0], ...material })],
      ...textures,
      ...objects,
    ],
    ['Connections', [], ...[...connections, ...links].map((link) => ['C', [link[2] ? 'OP' : 'OO', ...link]])],
  ];
}

const source = (
  id,
  rows,
) => `<source id="${id}"><float_array id="${id}-array">${rows.flat().join(' ')}</float_array>
<technique_common><accessor source="#${id}-array" count="${rows.length}" stride="${rows[0].length}"/></technique_common></source>`;

export const DAE_INPUTS =
  '<input semantic="VERTEX" source="#vertices" offset="0"/><input semantic="TEXCOORD" source="#uv" offset="0" set="0"/>';
export const DAE_BINDING =
  '<bind_material><technique_common><instance_material symbol="a" target="#red"/><instance_material symbol="b" target="#green"/></technique_common></bind_material>';
export const DAE_INSTANCE = `<instance_geometry url="#shape">${DAE_BINDING}</instance_geometry>`;

/** One red node named part. The symbols a and b are bound to red and green. */
export function collada(options = {}) {
  const { shape = TETRAHEDRON, asset = '', texture, shading = '', libraries = '' } = options;
  const {
    primitives = `<triangles material="a">${DAE_INPUTS}<p>${shape.faces.flat().join(' ')}</p></triangles>`,
  } = options;
  const { nodes = `<node name="part">${DAE_INSTANCE}</node>` } = options;
  const effect = (id, diffuse) => `<effect id="${id}"><profile_COMMON>
<newparam sid="surface"><surface type="2D"><init_from>image</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
<technique><phong><diffuse>${diffuse}</diffuse>${shading}</phong></technique></profile_COMMON></effect>`;
  const material = (id) => `<material id="${id}"><instance_effect url="#${id}"/></material>`;
  return `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>${asset}</asset>
<library_images><image id="image"><init_from>${texture ?? ''}</init_from></image></library_images>
<library_effects>${effect('red', texture ? '<texture texture="sampler" texcoord="uv"/>' : '<color>1 0 0 1</color>')}
${effect('green', '<color>0 1 0 1</color>')}</library_effects>
<library_materials>${material('red')}${material('green')}</library_materials>
<library_geometries><geometry id="shape"><mesh>${source('xyz', shape.points)}
${source(
  'uv',
  shape.points.map(([x, y]) => [(x + 1) / 2, (y + 1) / 2]),
)}
<vertices id="vertices"><input semantic="POSITION" source="#xyz"/></vertices>
${primitives}</mesh></geometry></library_geometries>${libraries}
<library_visual_scenes><visual_scene id="scene">${nodes}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;
}
