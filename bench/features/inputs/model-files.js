// A mesh in each format, by three.js's exporters where it has one. Runs in pages too.
import { BufferAttribute, BufferGeometry, Mesh, Points } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { times } from '../../support/random.js';
import { cellOf } from './markup.js';
import { terrain } from './terrain.js';

export function threeMesh({ positions, normals, uvs, indices }) {
  return new Mesh(
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(normals, 3))
      .setAttribute('uv', new BufferAttribute(uvs, 2))
      .setIndex(new BufferAttribute(indices, 1)),
  );
}

const chunk = (id, ...parts) => {
  const body = new Blob(parts);
  return new Blob([Uint16Array.of(id), Uint32Array.of(6 + body.size), body]);
};

/** An object in a 3DS file has at most 65,535 triangles, so these are several, one above another. */
function threeDs(triangles) {
  const count = Math.ceil(triangles / 50_000);
  const objects = times(count, (i) => {
    const { positions, indices } = terrain(triangles / count, i + 1);
    const raised = positions.map((value, at) => value + (at % 3 === 2 ? i / count : 0));
    const faces = new Uint16Array((4 * indices.length) / 3).map((_, at) =>
      at % 4 === 3 ? 0 : indices[at - (at >> 2)],
    );
    const vertexList = chunk(0x4110, Uint16Array.of(positions.length / 3), raised);
    const faceList = chunk(0x4120, Uint16Array.of(faces.length / 4), faces);
    return chunk(0x4000, `part${i}\0`, chunk(0x4100, vertexList, faceList));
  });
  return chunk(0x4d4d, chunk(0x3d3d, ...objects));
}

/** `count` nodes, each with its own material and its own copy of the mesh. */
async function gltfOf({ positions, normals, uvs, indices }, count) {
  const arrays = times(count, () => [positions, normals, uvs, indices]).flat();
  let end = 0;
  const bounds = { min: [-1, -1, -1], max: [1, 1, 1] };
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: times(count, (i) => i) }],
    nodes: times(count, (mesh) => {
      const { x, y, radius } = cellOf(mesh, count);
      return { mesh, name: `part${mesh}`, translation: [x, y, 0], scale: [radius, radius, radius] };
    }),
    meshes: times(count, (i) => {
      const attributes = { POSITION: 4 * i, NORMAL: 4 * i + 1, TEXCOORD_0: 4 * i + 2 };
      return { primitives: [{ attributes, indices: 4 * i + 3, material: i }] };
    }),
    materials: times(count, (i) => ({ pbrMetallicRoughness: { baseColorFactor: [i / count, 0.5, 0.2, 1] } })),
    accessors: arrays.map(({ length }, i) => ({
      bufferView: i,
      componentType: i % 4 === 3 ? 5125 : 5126,
      type: ['VEC3', 'VEC3', 'VEC2', 'SCALAR'][i % 4],
      count: length / [3, 3, 2, 1][i % 4],
      ...(i % 4 === 0 && bounds),
    })),
    bufferViews: arrays.map(({ byteLength }) => ({
      buffer: 0,
      byteOffset: (end += byteLength) - byteLength,
      byteLength,
    })),
    buffers: [{ byteLength: end }],
  };
  return { json, data: new Uint8Array(await new Blob(arrays).arrayBuffer()) };
}

function glbOf({ json, data }) {
  const bare = JSON.stringify(json);
  const text = bare.padEnd(4 * Math.ceil(bare.length / 4));
  const header = ['glTF', Uint32Array.of(2, 28 + text.length + data.length)];
  return new Blob([
    ...header,
    Uint32Array.of(text.length),
    'JSON',
    text,
    Uint32Array.of(data.length),
    'BIN\0',
    data,
  ]);
}

function embedded({ json, data }) {
  const pieces = times(Math.ceil(data.length / 8192), (i) => data.subarray(8192 * i, 8192 * (i + 1)));
  const base64 = btoa(pieces.map((piece) => String.fromCharCode.apply(null, piece)).join(''));
  json.buffers[0].uri = `data:application/octet-stream;base64,${base64}`;
  return JSON.stringify(json);
}

const hills = (triangles) => threeMesh(terrain(triangles));

/** By a file's name: from a number of triangles, or for `parts.glb` of nodes, to what a Blob takes. */
export const MODEL_FILES = {
  'binary.stl': (size) => new STLExporter().parse(hills(size), { binary: true }),
  'text.stl': (size) => new STLExporter().parse(hills(size)),
  'hills.obj': (size) => new OBJExporter().parse(hills(size)),
  'binary.ply': (size) => new PLYExporter().parse(hills(size), null, { binary: true, littleEndian: true }),
  'text.ply': (size) => new PLYExporter().parse(hills(size), null),
  'points.ply': (count) =>
    new PLYExporter().parse(new Points(hills(2 * count).geometry), null, {
      binary: true,
      littleEndian: true,
    }),
  'hills.3ds': threeDs,
  'hills.gltf': async (size) => embedded(await gltfOf(terrain(size), 1)),
  'hills.glb': async (size) => glbOf(await gltfOf(terrain(size), 1)),
  'parts.glb': async (count) => glbOf(await gltfOf(terrain(8), count)),
};
