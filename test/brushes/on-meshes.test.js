import {
  AmbientLight,
  Border,
  DiffuseMaterial,
  DrawingBrush,
  DrawingGroup,
  EmissiveMaterial,
  GeometryDrawing,
  GeometryModel3D,
  GradientStop,
  Grid,
  ImageBrush,
  LinearGradientBrush,
  MaterialGroup,
  MeshGeometry3D,
  ModelVisual3D,
  OrthographicCamera,
  RadialGradientBrush,
  Viewport2DVisual3D,
  Viewport3D,
  VisualBrush,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';

const SIDE = 40;
const [RED, LIME, BLUE, WHITE] = ['255,0,0', '0,255,0', '0,0,255', '255,255,255'];

const quad = (textureCoordinates = '0,1 1,1 1,0 0,0', z = 0) =>
  new MeshGeometry3D({
    positions: `-1,-1,${z} 1,-1,${z} 1,1,${z} -1,1,${z}`,
    triangleIndices: '0 1 2 0 2 3',
    textureCoordinates,
  });
const painted = (brush, mesh = quad()) =>
  new ModelVisual3D(new GeometryModel3D(mesh, new DiffuseMaterial(brush)));
/** Drawn last and farthest, so it shows only where nothing before it wrote depth. */
const backdrop = () => painted('Lime', quad('', -1));
const viewportOf = (...visuals) =>
  new Viewport3D({
    camera: new OrthographicCamera({ position: [0, 0, 5] }),
    children: [new ModelVisual3D(new AmbientLight()), ...visuals],
  });
const swatch = (background) => new Border({ width: 10, height: 10, background });
const draw = (root, options) => render(root, { width: SIDE, height: SIDE, ...options });

async function colorOf(root, x = SIDE / 2, y = SIDE / 2) {
  return pixelAt(await draw(root), x, y)
    .slice(0, 3)
    .join();
}

const redThenBlue = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) };

describe('texture coordinates with no extent', () => {
  const trafficLight = (options) =>
    new LinearGradientBrush({
      gradientStops: [
        new GradientStop('Red', 0),
        new GradientStop('Yellow', 0.5),
        new GradientStop('Green', 1),
      ],
      ...options,
    });
  const allEqual = () => quad('0.5,0 0.5,0 0.5,0 0.5,0');

  test('leave an image out altogether, depth and all', async () => {
    expect(await colorOf(viewportOf(painted(new ImageBrush(redThenBlue), quad('')), backdrop()))).toBe(LIME);
  });

  test('leave out a tiled image when u is 0 throughout', async () => {
    const brush = new ImageBrush({ imageSource: redThenBlue, tileMode: 'Tile' });
    expect(await colorOf(viewportOf(painted(brush, quad('0,1 0,1 0,0 0,0')), backdrop()))).toBe(LIME);
  });

  test('still sample an image whose viewport is absolute', async () => {
    const brush = new ImageBrush({ imageSource: redThenBlue, viewportUnits: 'Absolute' });
    expect(await colorOf(viewportOf(painted(brush, quad('0.75,1 0.75,1 0.75,0 0.75,0'))))).toBe(BLUE);
  });

  test('give a padded gradient its last colour, and a repeated one its mean', async () => {
    expect(await colorOf(viewportOf(painted(trafficLight(), allEqual())))).toBe('0,128,0');
    expect(await colorOf(viewportOf(painted(trafficLight({ spreadMethod: 'Repeat' }), allEqual())))).toBe(
      '191,160,0',
    );
  });

  test('make a radial gradient clear, yet hide what is drawn behind it later', async () => {
    const clear = painted(new RadialGradientBrush('Red', 'Blue'), allEqual());
    expect(await colorOf(viewportOf(clear, backdrop()))).toBe(WHITE);
  });
});

test('an image shows new pixels once they are set', async () => {
  const brush = new ImageBrush(redThenBlue);
  const viewport = viewportOf(painted(brush));
  expect(await colorOf(viewport, 2)).toBe(RED);
  brush.imageSource.setBitmap({ width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) });
  expect(await colorOf(viewport, 2)).toBe(LIME);
});

describe('a visual brush', () => {
  test('shows another viewport as it was when render was called', async () => {
    const inner = painted('Red');
    const shown = Object.assign(viewportOf(inner), { width: 10, height: 10 });
    const viewport = viewportOf(painted(new VisualBrush(shown)));
    const first = colorOf(viewport);
    inner.content.material.brush = 'Blue';
    expect(await Promise.all([first, colorOf(viewport)])).toEqual([RED, BLUE]);
  });

  test('follows an element whose size changes because its neighbour did', async () => {
    const shown = new Border({ background: 'Red' });
    const neighbour = new Border({ width: 10, height: 10 });
    const corner = new Grid({
      horizontalAlignment: 'Left',
      verticalAlignment: 'Top',
      children: [neighbour, shown],
    });
    const brush = new VisualBrush({ visual: shown, viewboxUnits: 'Absolute', viewbox: '0,0,20,10' });
    const root = new Grid({ children: [viewportOf(painted(brush)), corner] });
    expect(await colorOf(root, 30, 30)).toBe(WHITE);
    neighbour.width = 20;
    expect(await colorOf(root, 30, 30)).toBe(RED);
  });

  test('is clear within the element that it shows, as in WPF', async () => {
    const brush = new VisualBrush();
    const root = new Grid({
      background: 'Blue',
      children: [viewportOf(painted(brush), backdrop()), swatch(brush)],
    });
    brush.visual = root;
    expect(await colorOf(root)).toBe(BLUE);
  });

  test('may be nested only as deep as the limit allows', async () => {
    const nest = (depth) =>
      depth
        ? Object.assign(viewportOf(painted(new VisualBrush(nest(depth - 1)))), { width: 10, height: 10 })
        : swatch('Red');
    expect(await colorOf(new Border({ child: nest(8) }))).toBe(RED);
    await expect(draw(nest(9))).rejects.toThrow('limit of 8 levels of brushes');
  });
});

test('a drawing whose shared parts multiply past the limit is refused', async () => {
  let drawing = new GeometryDrawing('Red', null, 'M0,0 H1 V1 H0 Z');
  for (let level = 0; level < 12; level++) drawing = new DrawingGroup(Array(10).fill(drawing));
  await expect(
    draw(viewportOf(painted(new DrawingBrush(drawing))), { limits: { drawings: 1000 } }),
  ).rejects.toThrow('parts in a brush');
});

describe('a Viewport2DVisual3D', () => {
  function marked(material) {
    Viewport2DVisual3D.setIsVisualHostMaterial(material, true);
    return material;
  }

  test('shares a material with another, follows its changes and leaves it as it was', async () => {
    const material = marked(new DiffuseMaterial());
    const hosts = ['Red', 'White'].map(
      (color) => new Viewport2DVisual3D({ geometry: quad(), material, visual: swatch(color) }),
    );
    const viewports = hosts.map((host) => viewportOf(host));
    expect(await colorOf(viewports[0])).toBe(RED);
    material.ambientColor = 'Lime';
    expect(await colorOf(viewports[1])).toBe(LIME);
    material.ambientColor = 'Blue';
    expect(await colorOf(viewports[1])).toBe(BLUE);
    hosts[1].visual.background.color = 'Red';
    expect(await colorOf(viewports[1])).toBe('0,0,0');
    expect(material.brush).toBeNull();
  });

  test('finds the elements at a texture coordinate', () => {
    const button = new Border({ width: 10, background: 'Red', horizontalAlignment: 'Right' });
    const visual = new Grid({ width: 100, height: 10, background: 'Blue', children: [button] });
    const host = new Viewport2DVisual3D({ visual });
    expect(host.hitTestVisual([0.95, 0.5])[0]).toBe(button);
    expect(host.hitTestVisual([0.85, 0.5])[0]).toBe(visual);
  });

  test('refuses two marked materials, and a marked group', () => {
    const twice = new MaterialGroup([marked(new DiffuseMaterial()), marked(new EmissiveMaterial())]);
    for (const material of [twice, marked(new MaterialGroup())])
      expect(() => new Viewport2DVisual3D({ material }).visual3DModel).toThrow('only one material');
  });
});
