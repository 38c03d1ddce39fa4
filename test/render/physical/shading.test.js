import * as v from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { describe, expect, it } from 'vitest';
import { pixelAt } from '../../support/pictures.js';
import { testShading } from './shading.js';
import { draw, modelOf, square, stripes, uniform, viewportOf } from './support.js';

describe('physically based shading on the CPU', () => testShading('cpu'));

describe('deferred shading', () => {
  const COLORS = ['Red', 'Lime', 'Blue', 'Orange', 'Purple'];

  /** Balls that cut into one another, some behind the near plane. `materialOf` takes a colour and an index. */
  function crowd(materialOf) {
    const geometry = new v.MeshBuilder().addSphere({ radius: 0.5 }).toMesh();
    return Array.from({ length: 20 }, (_, index) => {
      const material = materialOf(COLORS[index % 5], index);
      const transform = new v.TranslateTransform3D(
        Math.sin(5 * index),
        Math.cos(3 * index),
        index % 7 ? index / 30 : 4.7,
      );
      return new v.GeometryModel3D({ geometry, material, backMaterial: material, transform });
    });
  }

  it.each([{}, { aliased: true }, { transparency: 'correct' }, { background: '#80FF8000' }])(
    "gives every sample the colour that WPF's path gives, among WPF's own models, with %o",
    async (options) => {
      const plain = (color, index) =>
        new v.UnlitMaterial(new v.SolidColorBrush({ color, opacity: index % 6 === 3 ? 0.5 : 1 }));
      const mixed = (color, index) =>
        index % 3 ? new v.PhysicalMaterial({ color, isUnlit: true }) : plain(color, index);
      const size = { width: 150, height: 130, ...options };
      const [expected, actual] = [await draw(crowd(plain), size), await draw(crowd(mixed), size)];
      expect(Buffer.compare(actual.data, expected.data)).toBe(0);
    },
  );

  it('gives the same bytes on any number of threads', async () => {
    const normalMap = stripes([200, 128, 230, 255], [60, 90, 230, 255]).source;
    const models = crowd(
      (color, index) => new v.PhysicalMaterial({ color, metallic: index % 2, normalMap, clearcoat: 1 }),
    );
    const options = { width: 300, height: 200, environment: undefined };
    const viewport = viewportOf(models);
    const alone = await render(viewport, { ...options, threads: 1 });
    // Workers start after a few pictures.
    for (let picture = 0; picture < 12; picture++)
      expect(Buffer.compare((await render(viewport, { ...options, threads: 3 })).data, alone.data)).toBe(0);
  });

  it('survives numbers that are not finite', async () => {
    const bad = [NaN, Infinity, -Infinity, 1e38];
    const geometry = square(0, {
      normals: [...bad, ...bad, ...bad],
      textureCoordinates: [...bad, ...bad],
      tangents: [...bad, ...bad, ...bad, ...bad],
    });
    const image = stripes([1, 2, 3, 4], [5, 6, 7, 8]).source;
    const material = {
      normalMap: image,
      baseColorMap: image,
      roughness: NaN,
      ior: -1,
      transmission: 9,
      thickness: Infinity,
    };
    const { data } = await draw([modelOf(material, geometry)], { environment: uniform(1) });
    expect(data.filter((_, at) => at % 4 === 3).every((alpha) => alpha === 255)).toBe(true);
  });

  it('averages a map that is much smaller than a pixel', async () => {
    const data = Uint8Array.from({ length: 4 * 96 * 96 }, (_, at) =>
      at % 4 === 3 || (at >> 2) % 2 ? 255 : 0,
    );
    const baseColorMap = new v.MaterialMap({
      source: { width: 96, height: 96, data },
      transform: new v.ScaleTransform(3.3, 3.3),
    });
    const picture = await draw([modelOf({ isUnlit: true, baseColorMap })]);
    expect(new Set(picture.data)).toEqual(new Set([128, 255]));
  });
});

describe('a PhysicalMaterial in XAML', () => {
  it('follows changes of its properties', async () => {
    const scene = await parse(`
      <Viewport3D xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
          xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" xmlns:v="urn:viewport3d">
        <Viewport3D.Camera><OrthographicCamera Position="0,0,5" Width="1" /></Viewport3D.Camera>
        <ModelVisual3D><ModelVisual3D.Content><GeometryModel3D>
          <GeometryModel3D.Geometry><MeshGeometry3D Positions="-2,-2,0 2,-2,0 0,2,0" /></GeometryModel3D.Geometry>
          <GeometryModel3D.Material><v:PhysicalMaterial x:Name="paint" Brush="Red" IsUnlit="True" /></GeometryModel3D.Material>
        </GeometryModel3D></ModelVisual3D.Content></ModelVisual3D>
      </Viewport3D>`);
    const centre = async () => pixelAt(await render(scene, { width: 8, height: 8 }), 4, 4);
    expect(await centre()).toEqual([255, 0, 0, 255]);
    const paint = scene.findName('paint');
    paint.brush = 'White';
    paint.baseColorMap = stripes([0, 0, 255, 255], [0, 255, 0, 255]).source;
    paint.baseColorMap.wrapU = 'Clamp';
    expect(await centre()).toEqual([0, 0, 255, 255]);
    paint.baseColorMap.transform = new v.TranslateTransform(1, 0);
    expect(await centre()).toEqual([0, 255, 0, 255]);
  });
});
