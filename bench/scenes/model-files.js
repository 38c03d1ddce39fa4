// Meshes as model files, written by other people's exporters.
import { writeFile } from 'node:fs/promises';
import { Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';

export async function writeStl(file, { positions, indices }) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
  await writeFile(file, new STLExporter().parse(new Mesh(geometry), { binary: true }));
}

/** Adds a node to a scene of a document that has a buffer. Returns the node and its primitive. */
export function addMesh(
  gltf,
  { positions, normals, uvs, indices },
  material,
  translation = [0, 0, 0],
  scene = gltf.getRoot().getDefaultScene(),
) {
  const [buffer] = gltf.getRoot().listBuffers();
  const accessor = (type, array) => gltf.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('NORMAL', accessor('VEC3', normals))
    .setAttribute('TEXCOORD_0', accessor('VEC2', uvs))
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(material);
  const node = gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive));
  scene.addChild(node.setTranslation(translation));
  return { node, primitive };
}

export async function writeGlb(file, mesh, { data, ...size }) {
  const gltf = new Document();
  gltf.createBuffer();
  gltf.getRoot().setDefaultScene(gltf.createScene());
  const png = await sharp(data, { raw: { ...size, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
  const texture = gltf.createTexture().setImage(png).setMimeType('image/png');
  addMesh(gltf, mesh, gltf.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0));
  await new NodeIO().write(file, gltf);
}
