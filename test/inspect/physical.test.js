import * as v from 'viewport3d';
import { check, probe } from 'viewport3d/node';
import { describe, expect, it } from 'vitest';
import { byteOf, modelOf, square, stripes, uniform, viewportOf } from '../render/physical/support.js';

const SIZE = { width: 32, height: 32 };
const map = (...texels) => new v.MaterialMap(stripes(...texels));
const stepsOf = async (children, options) =>
  (await probe(viewportOf(children), [24, 20], { ...SIZE, ...options })).viewports[0].steps;
const rulesOf = async (children) => (await check(viewportOf(children), SIZE)).map(({ rule }) => rule);

describe('probe on a PhysicalMaterial', () => {
  it('gives its values after its maps', async () => {
    const packed = map([0, 0, 0, 255], [51, 102, 204, 255]);
    const model = modelOf({
      color: 'Yellow',
      baseColorMap: packed,
      metallic: 0.5,
      roughness: 1,
      metallicRoughnessMap: packed,
      occlusionMap: packed,
    });
    const [{ shading }] = await stepsOf([model]);
    expect(shading.physical).toMatchObject({
      baseColor: [51, 102, 0, 255],
      metallic: 0.4,
      roughness: 0.4,
      occlusion: 0.8,
    });
    expect(shading.source).toEqual(shading.after);
  });

  it('separates the sources of light', async () => {
    const model = modelOf({ specular: 0, emissiveColor: 'White', emissiveStrength: 0.1 });
    const lights = [
      new v.PhysicalDirectionalLight({ intensity: 1 }),
      new v.DirectionalLight('White', '0,0,1'),
    ];
    const [{ shading }] = await stepsOf([model, ...lights], { environment: uniform(0.25) });
    const { sources } = shading.physical;
    expect(sources.map(({ source }) => source)).toEqual([
      'the environment',
      'PhysicalDirectionalLight',
      'its own emission',
    ]);
    [0.25, 1 / Math.PI, 0.1].forEach((light, index) =>
      expect(Math.abs(sources[index].color[0] - byteOf(light))).toBeLessThan(1),
    );
  });

  it('explains a blended surface under correct transparency', async () => {
    const film = modelOf({ color: '#80FF0000', alphaMode: 'Blend', isUnlit: true });
    const [{ shading }] = await stepsOf([film], { transparency: 'correct' });
    expect(shading.source).toEqual([128, 0, 0, 128]);
  });

  it('sees through holes and glass', async () => {
    const wall = modelOf({ color: 'Red', isUnlit: true }, square(-1));
    const holed = await stepsOf([modelOf({ color: 'Transparent', alphaMode: 'Mask' }), wall]);
    expect(holed.map(({ outcome }) => outcome)).toEqual(['masked', 'drawn']);
    const [{ shading }] = await stepsOf([modelOf({ transmission: 1, specular: 0, roughness: 0 }), wall]);
    expect(shading.physical.sources).toEqual([{ source: 'what is behind the glass', color: [255, 0, 0] }]);
  });
});

describe('check on a PhysicalMaterial', () => {
  it.each([
    [{ color: 'Gold', metallic: 1 }, []],
    [{ color: 'Black', emissiveColor: 'Red' }, []],
    [{ brush: '#00FF0000' }, []],
    [{ brush: 'Black', isUnlit: true }, ['black-brush']],
    [{ color: 'Black', isUnlit: true }, ['black-material-color']],
    [{ color: '#20FF0000', alphaMode: 'Mask' }, ['invisible-material']],
    [{ baseColorMap: map([255, 0, 0, 0]), alphaMode: 'Blend' }, ['transparent-texture']],
  ])('finds in %o the faults %o', async (properties, rules) => {
    expect(await rulesOf([modelOf(properties)])).toEqual(rules);
  });

  it('does not say that glass hides what is behind it', async () => {
    expect(await rulesOf([modelOf({ transmission: 1 }), modelOf({ color: 'Red' }, square(-1))])).toEqual([]);
  });
});
