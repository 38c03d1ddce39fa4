import { Document, NodeIO } from '@gltf-transform/core';
import { GeometryModel3D, Matrix3D, MeshGeometry3D } from 'viewport3d';
import { load, render } from 'viewport3d/node';
import { pixelAt } from '../support/pictures.js';
import { workspace } from '../support/workspace.js';

/** Wound outwards, with a volume of 4. */
export const TETRAHEDRON = {
  points: [
    [0, 0, 0],
    [2, 0, 0],
    [0, 3, 0],
    [0, 0, 4],
  ],
  faces: [
    [0, 2, 1],
    [0, 1, 3],
    [0, 3, 2],
    [1, 2, 3],
  ],
};

export function textStl({ points, faces } = TETRAHEDRON) {
  const facet = (face) =>
    `facet normal 0 0 0\nouter loop\n${face.map((i) => `vertex ${points[i].join(' ')}\n`).join('')}endloop\nendfacet\n`;
  return `solid part\n${faces.map(facet).join('')}endsolid part\n`;
}

export function binaryStl(header = '', { points, faces } = TETRAHEDRON) {
  const bytes = Buffer.alloc(84 + 50 * faces.length);
  bytes.write(header, 'latin1');
  bytes.writeUInt32LE(faces.length, 80);
  faces.forEach((face, f) =>
    face.flatMap((i) => points[i]).forEach((part, i) => bytes.writeFloatLE(part, 96 + 50 * f + 4 * i)),
  );
  return bytes;
}

export function ply(format, { points, faces } = TETRAHEDRON) {
  const header = `ply\nformat ${format} 1.0\nelement vertex ${points.length}\nproperty float x\nproperty float y\nproperty float z
element face ${faces.length}\nproperty list uchar int vertex_indices\nend_header\n`;
  if (format === 'ascii')
    return (
      header + [...points, ...faces.map((face) => [3, ...face])].map((row) => `${row.join(' ')}\n`).join('')
    );
  const ordered = (array) =>
    format.includes('big') ? Buffer.from(array.buffer).swap32() : Buffer.from(array.buffer);
  const lists = faces.flatMap((face) => [Buffer.of(3), ordered(Int32Array.from(face))]);
  return Buffer.concat([Buffer.from(header), ordered(Float32Array.from(points.flat())), ...lists]);
}

export function obj({ points, faces } = TETRAHEDRON) {
  return [
    ...points.map((point) => `v ${point.join(' ')}\n`),
    ...faces.map((face) => `f ${face.map((i) => i + 1).join(' ')}\n`),
  ].join('');
}

export const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);

/** One chunk of a 3DS file. */
export function chunk(id, ...parts) {
  const bytes = Buffer.concat([shorts(id, 0, 0), ...parts.map((part) => Buffer.from(part))]);
  bytes.writeUInt32LE(bytes.length, 2);
  return bytes;
}

/** An object named part, all of one material: red, or the image in the file `texture`. Any `more` chunks follow the objects. */
export function threeDs(
  { points, faces, groups, redFaces = [...faces.keys()] } = TETRAHEDRON,
  texture = '',
  ...more
) {
  const paint = texture
    ? chunk(0xa200, chunk(0xa300, `${texture}\0`))
    : chunk(0xa020, chunk(0x11, [255, 0, 0]));
  const material = chunk(0xafff, chunk(0xa000, 'red\0'), paint);
  const uvs = texture && chunk(0x4140, shorts(points.length), new ArrayBuffer(8 * points.length));
  const use = chunk(0x4130, 'red\0', shorts(redFaces.length, ...redFaces));
  const smoothing = groups ? chunk(0x4150, Uint32Array.from(groups).buffer) : [];
  const vertices = chunk(0x4110, shorts(points.length), Float32Array.from(points.flat()).buffer);
  const triangles = chunk(
    0x4120,
    shorts(faces.length, ...faces.flatMap((face) => [...face, 0])),
    use,
    smoothing,
  );
  return chunk(
    0x4d4d,
    chunk(0x3d3d, material, chunk(0x4000, 'part\0', chunk(0x4100, vertices, uvs, triangles))),
    ...more,
  );
}

/** A GLB of a square from -1 to 1 that faces +Z, after `change` has had its parts. */
export async function squareGlb(change = () => undefined, io = new NodeIO()) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values, Numbers = Float32Array) =>
    document.createAccessor().setType(type).setArray(Numbers.from(values)).setBuffer(buffer);
  const material = document.createMaterial().setMetallicFactor(0);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]))
    .setAttribute('TEXCOORD_0', accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]))
    .setIndices(accessor('SCALAR', [0, 1, 2, 0, 2, 3], Uint16Array))
    .setMaterial(material);
  const node = document.createNode('square').setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(node);
  await change({ document, accessor, material, primitive, node, scene });
  return io.writeBinary(document);
}

/** Loads the first of these files. */
export function loadFiles(files, options) {
  return load(workspace(files).path(Object.keys(files)[0]), options);
}

/** Every model under a Model3D, with its matrix. */
export function modelsIn(model, outer = Matrix3D.identity) {
  const matrix = model.transformMatrix.append(outer);
  return model instanceof GeometryModel3D
    ? [{ model, matrix }]
    : [...(model.children ?? [])].flatMap((child) => modelsIn(child, matrix));
}

/** All the triangles as one mesh, with the front of each as it is drawn. */
export function flattened(root) {
  const positions = modelsIn(root).flatMap(({ model: { geometry }, matrix }) => {
    const points = Array.from(geometry.triangleIndices, (i) => matrix.transform(geometry.positions.get(i)));
    return matrix.determinant < 0 ? points.reverse() : points;
  });
  return new MeshGeometry3D({ positions });
}

/** From the front, filling 40 pixels square. Gives a function from X and Y to red, green, blue and alpha. */
export async function frontView(scene) {
  const picture = await render(scene, {
    size: '40x40',
    view: 'front',
    up: 'y',
    orthographic: true,
    margin: 0,
    background: 'transparent',
  });
  return (x, y) => pixelAt(picture, x, y);
}

/** 'r', 'g' or 'b' for a pixel with much of one and little of the others; '-' for a clear one. */
export function hueOf([red, green, blue, alpha]) {
  const [least, middle, most] = [red, green, blue].sort((a, b) => a - b);
  if (alpha === 0) return '-';
  return most > 100 && middle < 60 && least < 60 ? 'rgb'[[red, green, blue].indexOf(most)] : '?';
}

/** Points spread evenly over the unit sphere. */
export function spherePoints(count) {
  return Array.from({ length: count }, (_, i) => {
    const [y, angle] = [1 - (2 * i + 1) / count, i * Math.PI * (3 - Math.sqrt(5))];
    return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
  });
}

/** A PLY file of points. Each row is a position, or a position and a normal. */
export function cloudPly(rows) {
  const names = ['x', 'y', 'z', 'nx', 'ny', 'nz'].slice(0, rows[0].length);
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex ${rows.length}\n${names.map((name) => `property float ${name}\n`).join('')}end_header\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(Float32Array.from(rows.flat()).buffer)]);
}
