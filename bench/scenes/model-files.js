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

export async function writeGlb(file, { positions, normals, uvs, indices }, { data, ...size }) {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const accessor = (type, array) => gltf.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const png = await sharp(data, { raw: { ...size, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
  const texture = gltf.createTexture().setImage(png).setMimeType('image/png');
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('NORMAL', accessor('VEC3', normals))
    .setAttribute('TEXCOORD_0', accessor('VEC2', uvs))
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(gltf.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0));
  const node = gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive));
  gltf.getRoot().setDefaultScene(gltf.createScene().addChild(node));
  await new NodeIO().write(file, gltf);
}
