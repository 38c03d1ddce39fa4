// Small glTF files with motion, variants and every kind of material value.
import { readFileSync } from 'node:fs';
import * as extensions from '@gltf-transform/extensions';
import { io } from '../support/gltf-io.js';
import { flatImage } from '../support/workspace.js';
import { squareGlb } from './support.js';

export const [ETC1S, UASTC] = ['etc1s', 'uastc'].map((name) =>
  readFileSync(new URL(`inputs/${name}.ktx2`, import.meta.url)),
);
export const JPEG = await flatImage('#c86432').jpeg().toBuffer();
const [RED, GREEN] = await Promise.all(['#f00', '#0f0'].map((color) => flatImage(color).png().toBuffer()));

export const eachCorner = (...values) => Array(4).fill(values).flat();
export const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

/** Adds a channel to the animation of that name. */
export function animate(
  { document, accessor },
  node,
  path,
  times,
  values,
  { interpolation = 'LINEAR', name = 'first' } = {},
) {
  const animation =
    document
      .getRoot()
      .listAnimations()
      .find((each) => each.getName() === name) ?? document.createAnimation(name);
  const type = { weights: 'SCALAR', rotation: 'VEC4' }[path] ?? 'VEC3';
  const sampler = document.createAnimationSampler().setInterpolation(interpolation);
  sampler.setInput(accessor('SCALAR', times)).setOutput(accessor(type, values));
  const channel = document
    .createAnimationChannel()
    .setTargetNode(node)
    .setTargetPath(path)
    .setSampler(sampler);
  animation.addSampler(sampler).addChannel(channel);
}

/** The square's top edge follows the joint `upper`, which starts at 0,1,0. Its bottom edge follows `lower`. */
export function addSkin({ document, accessor, primitive, node, scene }) {
  const upper = document.createNode('upper').setTranslation([0, 1, 0]);
  const lower = document.createNode('lower').addChild(upper);
  const bind = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  primitive
    .setAttribute('NORMAL', accessor('VEC3', eachCorner(0, 0, 1)))
    .setAttribute(
      'JOINTS_0',
      accessor(
        'VEC4',
        [0, 0, 1, 1].flatMap((joint) => [joint, 0, 0, 0]),
        Uint8Array,
      ),
    )
    .setAttribute('WEIGHTS_0', accessor('VEC4', eachCorner(1, 0, 0, 0)));
  scene.addChild(lower);
  node.setSkin(
    document
      .createSkin()
      .addJoint(lower)
      .addJoint(upper)
      .setInverseBindMatrices(accessor('MAT4', [...bind(0), ...bind(1)])),
  );
  return { lower, upper };
}

/** Adds a morph target that moves every corner by `step`. */
export function addTarget({ document, accessor, primitive }, ...step) {
  primitive.addTarget(
    document.createPrimitiveTarget('forward').setAttribute('POSITION', accessor('VEC3', eachCorner(...step))),
  );
}

/** The square is blue, and the variants Red and Green each have a texture of their own. */
export function addVariants({ document, primitive, material }) {
  const variants = document.createExtension(extensions.KHRMaterialsVariants);
  const list = variants.createMappingList();
  for (const [name, png] of Object.entries({ Red: RED, Green: GREEN })) {
    const texture = document.createTexture().setImage(png).setMimeType('image/png').setURI(`${name}.png`);
    const own = document.createMaterial(name).setMetallicFactor(0).setBaseColorTexture(texture);
    list.addMapping(variants.createMapping().addVariant(variants.createVariant(name)).setMaterial(own));
  }
  primitive.setExtension('KHR_materials_variants', list);
  material.setBaseColorFactor([0, 0, 1, 1]);
}

function addEveryValue({ document, accessor, material, primitive }) {
  const make = (name) => document.createExtension(extensions[name]);
  const texture = document.createTexture().setImage(JPEG).setMimeType('image/jpeg');
  primitive
    .setAttribute('TEXCOORD_1', accessor('VEC2', [0, 0, 0, 1, 1, 1, 1, 0]))
    .setAttribute('TANGENT', accessor('VEC4', eachCorner(0, 1, 0, -1)));
  material.setName('rich').setBaseColorFactor([0.5, 0.25, 1, 0.75]).setAlphaMode('MASK').setAlphaCutoff(0.25);
  material
    .setMetallicFactor(0.25)
    .setRoughnessFactor(0.75)
    .setEmissiveFactor([0.125, 0, 0])
    .setDoubleSided(true);
  material.setBaseColorTexture(texture).setMetallicRoughnessTexture(texture).setEmissiveTexture(texture);
  material
    .setNormalTexture(texture)
    .setNormalScale(0.5)
    .setOcclusionTexture(texture)
    .setOcclusionStrength(0.5);
  const transform = make('KHRTextureTransform')
    .createTransform()
    .setScale([2, -3])
    .setRotation(0.5)
    .setOffset([0.25, 0.5]);
  material
    .getOcclusionTextureInfo()
    .setTexCoord(1)
    .setWrapS(33071)
    .setWrapT(33648)
    .setMagFilter(9728)
    .setMinFilter(9728);
  material.getNormalTextureInfo().setExtension('KHR_texture_transform', transform);
  for (const part of [
    make('KHRMaterialsEmissiveStrength').createEmissiveStrength().setEmissiveStrength(3),
    make('KHRMaterialsIOR').createIOR().setIOR(1.25),
    make('KHRMaterialsSpecular')
      .createSpecular()
      .setSpecularFactor(0.5)
      .setSpecularColorFactor([2, 1, 0.5])
      .setSpecularColorTexture(texture),
    make('KHRMaterialsClearcoat')
      .createClearcoat()
      .setClearcoatFactor(1)
      .setClearcoatRoughnessFactor(0.25)
      .setClearcoatNormalTexture(texture)
      .setClearcoatNormalScale(2),
    make('KHRMaterialsSheen').createSheen().setSheenColorFactor([0, 0.5, 0]).setSheenRoughnessFactor(0.5),
    make('KHRMaterialsTransmission').createTransmission().setTransmissionFactor(0.25),
    make('KHRMaterialsVolume')
      .createVolume()
      .setThicknessFactor(2)
      .setAttenuationColor([1, 0.5, 0.5])
      .setAttenuationDistance(4),
  ])
    material.setExtension(part.extensionName, part);
}

/** A skinned, morphed and animated square with a rich material, variants, a light and two cameras. */
export const RICH_GLB = await squareGlb((parts) => {
  const { document, node, scene } = parts;
  const { upper } = addSkin(parts);
  addTarget(parts, 0, 0, 1);
  node.getMesh().setWeights([0.25]);
  addVariants(parts);
  addEveryValue(parts);
  animate(parts, upper, 'rotation', [0, 1], [0, 0, 0, 1, ...quarterTurn]);
  animate(parts, node, 'weights', [0, 1], [0, 1], { interpolation: 'STEP' });
  animate(parts, upper, 'scale', [0, 2], [0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 2, 1, 1, 0, 0, 0], {
    interpolation: 'CUBICSPLINE',
    name: 'grow',
  });
  const light = document.createExtension(extensions.KHRLightsPunctual).createLight().setType('spot');
  light.setColor([1, 0.5, 0.25]).setIntensity(20).setRange(9).setInnerConeAngle(0.25).setOuterConeAngle(0.5);
  const eye = document.createNode('eye').setTranslation([0, 0, 5]).setExtension('KHR_lights_punctual', light);
  const flat = document
    .createCamera('flat')
    .setType('orthographic')
    .setXMag(3)
    .setYMag(2)
    .setZNear(1)
    .setZFar(9);
  scene.addChild(eye.setCamera(document.createCamera('lens').setYFov(0.75).setZNear(0.5).setZFar(50)));
  scene.addChild(document.createNode().setTranslation([0, 0, 4]).setCamera(flat));
  document.getRoot().getAsset().copyright = 'CC0';
}, io);

/** An unlit square with this KTX2 file as its only texture. */
export const ktx2Glb = (bytes) =>
  squareGlb(({ document, material }) => {
    document.createExtension(extensions.KHRTextureBasisu).setRequired(true);
    const unlit = document.createExtension(extensions.KHRMaterialsUnlit).createUnlit();
    material.setExtension('KHR_materials_unlit', unlit).setAlphaMode('BLEND');
    material.setBaseColorTexture(document.createTexture().setImage(bytes).setMimeType('image/ktx2'));
  }, io);
