// Physically based shading, checked by arithmetic. Both back ends run these tests.
import * as v from 'viewport3d';
import { expect, it } from 'vitest';
import { pixelAt } from '../../support/pictures.js';
import { byteOf, draw, modelOf, SIDE, square, stripes, uniform } from './support.js';

const [RED, GREEN, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [255, 255, 255, 255],
];
const grey = (level) => v.Color.fromScRgb(1, level, level, level);
const map = (texels, more) => new v.MaterialMap({ ...stripes(...texels), ...more });
const ball = () => new v.MeshBuilder().addSphere({ radius: 1.5 }).toMesh();

function expectNear(actual, expected, tolerance = 1) {
  const errors = [expected].flat().map((level, channel) => Math.abs(actual[channel] - level));
  expect(Math.max(...errors), `${actual} should be ${expected}`).toBeLessThanOrEqual(tolerance);
}

export function testShading(backend) {
  const picture = (children, options) => draw(children, { backend, ...options });
  const centre = async (children, options) => pixelAt(await picture(children, options), SIDE / 2, SIDE / 2);
  const halves = async (children, options) => {
    const drawn = await picture(children, options);
    return [pixelAt(drawn, SIDE / 4, SIDE / 2), pixelAt(drawn, (3 * SIDE) / 4, SIDE / 2)];
  };
  /** A surface with no specular reflection, which follows Lambert's law exactly. */
  const matte = (more, ...rest) => modelOf({ color: grey(0.5), specular: 0, ...more }, ...rest);

  it.each([
    { metallic: 0, roughness: 0.1 },
    { metallic: 0, roughness: 1, ior: 2.4 },
    { metallic: 1, roughness: 0.3 },
    { metallic: 1, roughness: 1 },
    { metallic: 0.5, roughness: 0.7 },
    { clearcoat: 1, clearcoatRoughness: 0.3, sheenColor: 'White', sheenRoughness: 0.6 },
  ])('makes a white ball of %o vanish in a white furnace', async (properties) => {
    const { data } = await picture([modelOf(properties, ball())], { environment: uniform(0.5) });
    const reds = data.filter((_, at) => at % 4 === 0);
    expectNear([Math.min(...reds), Math.max(...reds)], [byteOf(0.5), byteOf(0.5)]);
  });

  it('follows Lambert, the inverse square and the range', async () => {
    const sun = new v.PhysicalDirectionalLight({ direction: [0, -Math.sqrt(3), -1], intensity: 4 });
    expectNear(await centre([matte(), sun]), byteOf((0.5 / Math.PI) * 4 * 0.5));
    const lamp = new v.PhysicalPointLight({ position: '0,0,3', intensity: 27, range: 4 });
    expectNear(await centre([matte(), lamp]), byteOf((0.5 / Math.PI) * (27 / 9) * (1 - 0.75 ** 4)));
  });

  it("squares a spot light's fade between its cones", async () => {
    const [inner, outer, angle] = [10, 40, 30].map((degrees) => (degrees * Math.PI) / 180);
    const direction = [Math.sin(angle), 0, -Math.cos(angle)];
    const spot = { position: '0,0,100', direction, intensity: 1e5, innerConeAngle: 20, outerConeAngle: 80 };
    const fade = (Math.cos(angle) - Math.cos(outer)) / (Math.cos(inner) - Math.cos(outer));
    expectNear(await centre([matte(), new v.PhysicalSpotLight(spot)]), byteOf((5 / Math.PI) * fade ** 2));
  });

  it("gives a metal GGX's highlight", async () => {
    // Head on, the distribution is 1 / (pi alpha ** 2) and the visibility is 1/4. Light that bounces again adds 3%.
    const sun = new v.PhysicalDirectionalLight({ intensity: 0.1 });
    const expected = (1.03 * 0.1) / (4 * Math.PI * 0.4 ** 4);
    expectNear(await centre([modelOf({ metallic: 1, roughness: 0.4 }), sun]), byteOf(expected), 2);
  });

  it("takes WPF's white lights as one unit of light", async () => {
    expectNear(await centre([matte(), new v.DirectionalLight('White')]), byteOf(0.5));
    expectNear(await centre([matte(), new v.AmbientLight('White')]), byteOf(0.5));
  });

  it('tone maps emission, after the exposure', async () => {
    for (const level of [0.01, 0.3, 1, 4]) {
      const glow = matte({ emissiveColor: 'White', emissiveStrength: level });
      expectNear(await centre([glow], { exposure: 2 }), byteOf(2 * level));
    }
  });

  it('shows an unlit colour exactly', async () => {
    for (const level of [0, 1, 10, 11, 60, 128, 254, 255]) {
      const texel = [level, 255 - level, 77, 255];
      expect(await centre([modelOf({ isUnlit: true, baseColorMap: map([texel]) })])).toEqual(texel);
    }
  });

  it("dims only the environment's light by occlusion", async () => {
    const occluded = matte({ occlusionMap: map([[0, 255, 255, 255]]), occlusionStrength: 0.75 });
    const sun = new v.PhysicalDirectionalLight({ intensity: 1 });
    expectNear(
      await centre([occluded, sun], { environment: uniform(1) }),
      byteOf(0.5 * 0.25 + 0.5 / Math.PI),
    );
  });

  it('gives each map its own coordinates and transform', async () => {
    const geometry = square(0, { secondTextureCoordinates: '1,1 0,1 0,0 1,0' });
    const sides = (more) =>
      halves([modelOf({ isUnlit: true, baseColorMap: map([RED, GREEN], more) }, geometry)]);
    expect(await sides({})).toEqual([RED, GREEN]);
    expect(await sides({ coordinateSet: 1 })).toEqual([GREEN, RED]);
    expect(await sides({ transform: new v.TranslateTransform(0.5, 0) })).toEqual([GREEN, RED]);
    expect(await sides({ transform: new v.TranslateTransform(0.5, 0), wrapU: 'Clamp' })).toEqual([
      GREEN,
      GREEN,
    ]);
  });

  it.each([
    ['derived tangents', {}, undefined],
    ['given tangents', { tangents: Array(4).fill([1, 0, 0, 1]).flat() }, undefined],
    ['derived tangents in a mirror', {}, new v.ScaleTransform3D(-1, 1, 1)],
    [
      'given tangents in a mirror',
      { tangents: Array(4).fill([1, 0, 0, 1]).flat() },
      new v.ScaleTransform3D(-1, 1, 1),
    ],
  ])('leans a normal right and up the image, with %s', async (_, mesh, transform) => {
    const leaning = matte(
      { normalMap: map([[204, 204, 195, 255]]) },
      square(0, mesh),
      transform && { transform },
    );
    const direction = [transform ? 0.6 : -0.6, -0.6, -0.53];
    expectNear(await centre([leaning, new v.DirectionalLight('White', direction)]), byteOf(0.5));
  });

  it('reverses the whole normal on a back side', async () => {
    const { geometry, material } = matte({ normalMap: map([[204, 204, 195, 255]]) });
    const transform = new v.RotateTransform3D(new v.AxisAngleRotation3D([0, 1, 0], 180));
    const back = new v.GeometryModel3D({ geometry, backMaterial: material, transform });
    expectNear(await centre([back, new v.DirectionalLight('White', [-0.6, 0.6, -0.53])]), byteOf(0.5));
  });

  it('ignores, cuts by or blends by alpha, and a hole hides nothing', async () => {
    const behind = new v.GeometryModel3D(square(-1), new v.UnlitMaterial('Lime'));
    const baseColorMap = map([RED, [255, 0, 0, 51]]);
    const over = (alphaMode) => modelOf({ isUnlit: true, baseColorMap, alphaMode });
    expect(await halves([over('Opaque'), behind])).toEqual([RED, RED]);
    expect(await halves([over('Mask'), behind])).toEqual([RED, GREEN]);
    expect(await halves([behind, over('Mask')])).toEqual([RED, GREEN]);
    expect(await halves([behind, over('Blend')])).toEqual([RED, [51, 204, 0, 255]]);
    expect(await halves([over('Blend'), behind], { transparency: 'correct' })).toEqual([
      RED,
      [51, 204, 0, 255],
    ]);
  });

  it('multiplies the base colour by vertex colours and by any brush', async () => {
    const painted = modelOf({ isUnlit: true, color: 'Yellow' }, square(0, { colors: 'Cyan Cyan Cyan Cyan' }));
    expect(await centre([painted])).toEqual(GREEN);
    const brush = new v.ImageBrush({ imageSource: { ...stripes(RED, WHITE).source, filter: 'nearest' } });
    expect(await halves([modelOf({ isUnlit: true, color: 'Cyan', brush })])).toEqual([
      [0, 0, 0, 255],
      [0, 255, 255, 255],
    ]);
  });

  it("shows what is behind glass, tinted by Beer's law and shifted by Snell's", async () => {
    const wall = modelOf({ isUnlit: true, baseColorMap: map([RED, WHITE]) }, square(-2));
    const glass = (more, geometry) =>
      modelOf({ transmission: 1, roughness: 0, specular: 0, ...more }, geometry);
    expect(await halves([glass({ color: 'Yellow' }), wall])).toEqual([RED, [255, 255, 0, 255]]);
    const smoked = glass({ thickness: 2, attenuationColor: grey(0.5), attenuationDistance: 1 });
    expectNear((await halves([smoked, wall]))[1], [137, 137, 137]);
    // These normals lean left by 45 degrees, so rays bend 17 degrees to the right, and move 0.87 in three units.
    const prism = square(0, { normals: Array(4).fill([-1, 0, 1]).flat() });
    expect(await halves([glass({ thickness: 3 }, prism), wall])).toEqual([WHITE, WHITE]);
  });

  it('leaves clear glass clear on a transparent background', async () => {
    const glass = modelOf({ transmission: 1, roughness: 0, specular: 0 });
    expect((await centre([glass], { background: 'Transparent' }))[3]).toBe(0);
  });
}
