import { describe, expect, test } from 'vitest';
import {
  AmbientLight,
  DiffuseMaterial,
  fitCamera,
  fullViewCamera,
  GeometryModel3D,
  LineGeometry3D,
  MeshBuilder,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  PerspectiveCamera,
  pick,
  project,
  ScaleTransform3D,
  UnlitMaterial,
  unshare,
} from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { pixelAt, square, viewportOf, whiteLight } from '../support/scenes.js';

const NAMESPACES =
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"';
const box = (options) => new MeshBuilder().addBox(options).toMesh();
const CLEAR = { background: 'transparent' };

/** The empty pixels to the left, above, to the right and below what was drawn on a transparent background. */
function marginsOf({ width, height, data }) {
  const drawn = [...Array(width * height).keys()].filter((i) => data[4 * i + 3] > 0);
  const [xs, ys] = [drawn.map((i) => i % width), drawn.map((i) => Math.floor(i / width))];
  return [Math.min(...xs), Math.min(...ys), width - 1 - Math.max(...xs), height - 1 - Math.max(...ys)];
}

describe('fitting', () => {
  test.each([
    [400, 100, false],
    [100, 400, false],
    [400, 100, true],
    [100, 400, true],
  ])(
    'a 100x1x1 bar in %ix%i (orthographic: %s) is centred with the stated margin',
    async (width, height, orthographic) => {
      const options = { width, height, orthographic, margin: 0.1, shadow: false, ...CLEAR };
      const [left, top, right, bottom] = marginsOf(await render(box({ size: [100, 1, 1] }), options));
      expect(Math.abs(left - right)).toBeLessThanOrEqual(1);
      expect(Math.abs(top - bottom)).toBeLessThanOrEqual(1);
      expect(Math.min(left / width, top / height)).toBeCloseTo(0.1, 1.7);
    },
  );

  test('it is tight on a ball, not on its box, and passes over unused and NaN vertices', async () => {
    const ball = new MeshBuilder().addSphere().toMesh();
    ball.positions.add([50, 0, 0], [NaN, 0, 0]);
    const picture = await render(ball, { size: '100x100', margin: 0, shadow: false, ...CLEAR });
    expect(marginsOf(picture)).toEqual([0, 0, 0, 0]);
  });

  test.each([1e-6, 1e6])('a model of size %d gives the same picture as one of size 1', async (size) => {
    const [unit, scaled] = await Promise.all(
      [1, size].map((side) => render(box({ size: side }), { size: '80x60' })),
    );
    expect(unit.data.filter((byte, i) => Math.abs(byte - scaled.data[i]) > 2)).toHaveLength(0);
  });

  test('fitCamera keeps the direction and aims at the middle', () => {
    const camera = new PerspectiveCamera({ fieldOfView: 90 });
    const model = square('Red', 3);
    fitCamera(camera, [model], { aspectRatio: 1, margin: 0 });
    expect([camera.position.z, camera.lookDirection.z]).toEqual([expect.closeTo(4), expect.closeTo(-1)]);
  });

  test('the full-view camera lays a quad exactly over the viewport', () => {
    const camera = fullViewCamera(4 / 3, 60);
    expect(camera.position.z).toBeCloseTo(1.1547, 4);
    const corner = project(viewportOf([], camera), [2 / 3, -0.5, 0], { size: '400x300' });
    expect([corner.x, corner.y]).toEqual([expect.closeTo(400), expect.closeTo(300)]);
  });
});

describe('the studio', () => {
  const SIDES = { '+x': [1, 0, 0], '-x': [-1, 0, 0], '+y': [0, 1, 0], '-y': [0, -1, 0], '+z': [0, 0, 1] };

  test.each([
    ['front', 'y', '+z'],
    ['right', 'y', '+x'],
    ['top', 'y', '+y'],
    ['front', 'z', '-y'],
    ['top', '+Z', '+z'],
    ['-90,0', 'z', '-x'],
  ])('view %s with up %s faces the %s side', (view, up, side) => {
    const [hit] = pick(box(), [51, 50], { size: '100x100', view, up });
    expect(hit.normal.toArray()).toEqual(SIDES[side].map((part) => expect.closeTo(part)));
  });

  test('it lights three sides of a cube in three clear shades, unless the content has lights', async () => {
    const model = new GeometryModel3D(box(), new DiffuseMaterial('White'));
    const shades = async (content) => {
      const picture = await render(content, { size: '100x100' });
      return [
        [50, 20],
        [35, 60],
        [75, 55],
      ].map(([x, y]) => pixelAt(picture, x, y)[1]);
    };
    const [top, front, right] = await shades(model);
    expect([top - front > 20, front - right > 20, right > 100]).toEqual([true, true, true]);
    expect(await shades(new Model3DGroup([model, new AmbientLight('#808080')]))).toEqual([128, 128, 128]);
  });

  test('the shadow is soft, fades before the edge, and cannot be picked', async () => {
    const ball = new MeshBuilder().addSphere().toMesh();
    const options = { size: '200x200', ...CLEAR };
    const picture = await render(ball, options);
    const alphas = [186, 190, 194, 199].map((y) => pixelAt(picture, 100, y)[3]);
    expect(alphas).toEqual(alphas.toSorted((a, b) => b - a));
    expect([alphas[0] > 20, alphas[3] < 3]).toEqual([true, true]);
    expect(pick(ball, [100, 188], options)).toEqual([]);
  });

  test('color, edges and grid change the picture and leave the scene as it was', async () => {
    const visual = new ModelVisual3D(new GeometryModel3D(box(), new DiffuseMaterial('Blue')));
    const draw = (options) => render(visual, { size: '100x100', view: 'front', ...options });
    const before = await draw();
    const [red, , blue] = pixelAt(await draw({ color: 'Red' }));
    expect(red - blue).toBeGreaterThan(150);
    for (const option of ['edges', 'grid'])
      expect((await draw({ [option]: true })).data).not.toEqual(before.data);
    expect((await draw()).data).toEqual(before.data);
    expect(() => viewportOf([visual])).not.toThrow();
  });

  test("a dictionary shows each model once, without the models' own parts", async () => {
    const scene = await parse(`<ResourceDictionary ${NAMESPACES}>
      <MeshGeometry3D x:Key="part" Positions="0,0,0 1,0,0 0,1,0" />
      <GeometryModel3D x:Key="a" Geometry="{StaticResource part}"><GeometryModel3D.Material><DiffuseMaterial Brush="Red" /></GeometryModel3D.Material></GeometryModel3D>
      <GeometryModel3D x:Key="b" Geometry="{StaticResource part}"><GeometryModel3D.Material><DiffuseMaterial Brush="Lime" /></GeometryModel3D.Material></GeometryModel3D>
    </ResourceDictionary>`);
    const { data } = await render(scene, { size: '120x60', aliased: true, ...CLEAR });
    const used = [0, 1, 2].map((channel) => data.some((byte, i) => i % 4 === channel && byte > 0));
    expect(used).toEqual([true, true, false]);
  });

  test('a dictionary shows the 3D content of its styles, templates and elements', async () => {
    const visual = (color) => `<ModelVisual3D><ModelVisual3D.Content>
      <GeometryModel3D Geometry="{StaticResource part}"><GeometryModel3D.Material><DiffuseMaterial Brush="${color}" /></GeometryModel3D.Material></GeometryModel3D>
    </ModelVisual3D.Content></ModelVisual3D>`;
    const scene = await parse(`<ResourceDictionary ${NAMESPACES}>
      <MeshGeometry3D x:Key="part" Positions="0,0,0 1,0,0 0,1,0" />
      <Style TargetType="Button"><Setter Property="Template"><Setter.Value><ControlTemplate TargetType="Button">
        <Grid Background="{TemplateBinding Background}"><Viewport3D /><Viewport3D>${visual('Red')}</Viewport3D></Grid>
      </ControlTemplate></Setter.Value></Setter></Style>
      <DataTemplate x:Key="item">${visual('Lime')}</DataTemplate>
      <Border x:Key="icon"><Viewport3D>${visual('Blue')}</Viewport3D></Border>
    </ResourceDictionary>`);
    const { data } = await render(scene, { size: '120x60', aliased: true, ...CLEAR });
    const hues = new Set();
    for (let i = 0; i < data.length; i += 4)
      if (data[i + 3]) hues.add([...data.subarray(i, i + 3)].map(Math.sign).join(''));
    expect([...hues].sort()).toEqual(['001', '010', '100']);
  });

  test("a view shows a window's 3D content from there, and follows its changes", async () => {
    const model = square('Red');
    const viewport = viewportOf([whiteLight(), model]);
    const options = { size: '100x100', view: 'front', margin: 0, ...CLEAR };
    expect(marginsOf(await render(viewport, options))).toEqual([0, 0, 0, 0]);
    model.transform = new ScaleTransform3D(2, 1, 1);
    expect(marginsOf(await render(viewport, options))).toEqual([0, 25, 0, 25]);
  });

  test('a wrong view says what a right one is', async () => {
    await expect(render(box(), { view: 'side' })).rejects.toThrow('front, back, left, right');
  });
});

describe('a model with no paint', () => {
  const modelWith = (material) => `<GeometryModel3D x:Name="model">
    <GeometryModel3D.Geometry><MeshGeometry3D Positions="-1,-1,0 1,-1,0 0,1,0" TextureCoordinates="0,1 1,1 0.5,0" /></GeometryModel3D.Geometry>
    ${material && `<GeometryModel3D.Material>${material}</GeometryModel3D.Material>`}</GeometryModel3D>`;
  const fragmentWith = (material) =>
    parse(`<Model3DGroup ${NAMESPACES}>\n${modelWith(material)}</Model3DGroup>`);
  const IMAGE =
    '<DiffuseMaterial><DiffuseMaterial.Brush><ImageBrush x:Name="brush" /></DiffuseMaterial.Brush></DiffuseMaterial>';
  const options = { size: '40x40', view: 'front', ...CLEAR };

  test.each([
    ['no Material', ''],
    ['a material with no Brush', '<MaterialGroup><DiffuseMaterial Color="Red" /></MaterialGroup>'],
    ['an ImageBrush with nothing to show', IMAGE],
  ])('with %s looks like its bare mesh in the studio, which says why', async (cause, material) => {
    const scene = await fragmentWith(material);
    const model = scene.findName('model');
    const before = model.material;
    expect((await render(scene, options)).data).toEqual((await render(model.geometry, options)).data);
    expect(scene.warnings).toMatchObject([{ reason: expect.stringContaining(cause), location: { line: 2 } }]);
    expect([model.material, model.backMaterial]).toEqual([before, null]);
  });

  test('is lit even if its two sides share their vertices', async () => {
    const scene = await fragmentWith(IMAGE);
    const oneSided = await render(scene, options);
    scene.findName('model').geometry.triangleIndices = '0 1 2 0 2 1';
    expect(pixelAt(await render(scene, options))).toEqual(pixelAt(oneSided));
  });

  test('shows its own paint, and no warning, once code has given it', async () => {
    const scene = await fragmentWith(IMAGE);
    await render(scene, options);
    scene.findName('brush').imageSource = { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 128) };
    expect(pixelAt(await render(scene, options)).slice(1)).toEqual([0, 0, 128]);
    expect(scene.warnings).toEqual([]);
  });

  test('is shown among the exhibits of a dictionary', async () => {
    const scene = await parse(
      `<ResourceDictionary ${NAMESPACES}>${modelWith('').replace('x:Name', 'x:Key')}</ResourceDictionary>`,
    );
    expect(pixelAt(await render(scene, options))[3]).toBe(255);
  });

  test('stays undrawn in a Viewport3D, from any view, and so does a transparent one anywhere', async () => {
    const window = await parse(`<Viewport3D ${NAMESPACES}>
      <Viewport3D.Camera><PerspectiveCamera Position="0,0,5" /></Viewport3D.Camera>
      <ModelVisual3D><ModelVisual3D.Content>${modelWith(IMAGE)}</ModelVisual3D.Content></ModelVisual3D></Viewport3D>`);
    const clear = await fragmentWith('<DiffuseMaterial Brush="Transparent" />');
    for (const [scene, view] of [[window], [window, 'front'], [clear, 'front']]) {
      expect((await render(scene, { ...options, view })).data.some(Boolean)).toBe(false);
      expect(scene.warnings).toEqual([]);
    }
  });
});

test('a line keeps its width in units at any distance and scale', async () => {
  const lines = new GeometryModel3D(
    new LineGeometry3D({ positions: '-9,0,0 9,0,-6' }),
    new UnlitMaterial('Red', 3),
  );
  const viewport = viewportOf([lines], new PerspectiveCamera({ position: [0, 0, 5] }));
  for (const scale of [1, 2]) {
    const picture = await render(viewport, { size: '100x40', scale, ...CLEAR });
    const widthAt = (x) =>
      Array.from({ length: picture.height }, (_, y) => pixelAt(picture, x, y)[3] / 255).reduce(
        (a, b) => a + b,
      );
    expect([widthAt(5), widthAt(90 * scale)]).toEqual([
      expect.closeTo(3 * scale, 1),
      expect.closeTo(3 * scale, 1),
    ]);
  }
});

test('the fit is the same whatever the order of the vertices', async () => {
  const ball = unshare(new MeshBuilder().addEllipsoid({ radii: [1, 2, 3], axis: [1, 2, 3] }).toMesh());
  const corners = [...ball.positions];
  const triangles = corners.length / 3;
  const scattered = new MeshGeometry3D({
    positions: corners.map((_, i) => corners[3 * ((Math.floor(i / 3) * 1009) % triangles) + (i % 3)]),
  });
  const [first, second] = [ball, scattered].map((mesh) => {
    const camera = new PerspectiveCamera({ lookDirection: [-1, -2, -0.5] });
    fitCamera(camera, [new GeometryModel3D(mesh, new DiffuseMaterial('Red'))], { aspectRatio: 2 });
    return camera.position.toArray();
  });
  expect(second).toEqual(first.map((part) => expect.closeTo(part, 9)));
});
