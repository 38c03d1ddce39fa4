import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import * as v from 'viewport3d';
import { load, parse, render } from 'viewport3d/node';
import { differences } from '../support/compare.js';
import { NAMESPACES } from '../support/markup.js';
import { expectNear } from '../support/numbers.js';
import { pixelAt, viewportOf, whiteLight } from '../support/scenes.js';
import { flatImage, workspace } from '../support/workspace.js';

const SIZE = { width: 64, height: 64 };
const colorOf = async (scene, x, y) => pixelAt(await render(scene, SIZE), x, y).slice(0, 3);
const sceneOf = (
  content,
  look = '0,0,-1',
) => `<Viewport3D ${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf">
  <Viewport3D.Camera><PerspectiveCamera Position="0,0,20" LookDirection="${look}" UpDirection="0,1,1" /></Viewport3D.Camera>
  <ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>
  ${content}</Viewport3D>`;

describe('subclasses', () => {
  class Bars extends v.declareClass('Bars', v.MeshElement3D, {
    width: v.property(v.double, 1),
    heights: v.collectionProperty(v.DoubleCollection),
  }) {
    calls = 0;

    tessellate() {
      this.calls++;
      const builder = new v.MeshBuilder();
      for (const height of this.heights) builder.addBox([0, 0, 0], this.width, height, 1);
      return builder.toMesh();
    }
  }

  it('tessellates once for any number of changes, and not for its appearance', async () => {
    const bars = new Bars({ heights: [1], fill: 'Red' });
    const viewport = viewportOf([whiteLight(), bars]);
    expect(await colorOf(viewport, 8, 8)).toEqual([255, 255, 255]);
    bars.width = 3;
    bars.width = 4;
    expect(await colorOf(viewport, 8, 32)).toEqual([255, 0, 0]);
    bars.heights.add(4);
    expect(await colorOf(viewport, 8, 8)).toEqual([255, 0, 0]);
    Object.assign(bars, { fill: 'Lime', transform: new v.TranslateTransform3D(0, 0, -1) });
    expect([await colorOf(viewport, 8, 8), bars.calls]).toEqual([[0, 255, 0], 3]);
  });

  it('calls the tessellate of a subclass of a built-in shape', () => {
    class Dome extends v.SphereVisual3D {
      tessellate() {
        return v.MeshGeometryHelper.removeIsolatedVertices(
          v.MeshGeometryHelper.cut(super.tessellate(), this.center, [0, 0, 1]),
        );
      }
    }
    expectNear(new Dome({ center: [0, 0, 5], radius: 2 }).contentBounds, [-2, -2, 5, 4, 4, 2]);
  });

  it('leaves a hole in a parametric surface where it is undefined', () => {
    class Sheet extends v.declareClass('Sheet', v.ParametricSurface3D, {}) {
      evaluate(s, t) {
        return [new v.Point3D(s, t, s + t === 0 ? NaN : 0), new v.Point(2 * s, 0)];
      }
    }
    const { geometry } = new Sheet({ meshSizeU: 3, meshSizeV: 2 }).model;
    expect([String(geometry.triangleIndices), String(geometry.textureCoordinates.get(5))]).toEqual([
      '2 1 3 2 3 4 4 3 5',
      '2,0',
    ]);
  });
});

describe("a shape's model", () => {
  const tilted = { point1: [1, 0, -1], point2: [-1, 1, 0.5], diameter: 0.4, thetaDiv: 5 };

  it.each([
    ['PipeVisual3D', { ...tilted, innerDiameter: 0.2 }],
    ['ArrowVisual3D', tilted],
    ['TruncatedConeVisual3D', { normal: [0, 3, 0.01], height: -1.5, topRadius: 0.3, thetaDiv: 5 }],
    ['EllipsoidVisual3D', { radiusX: 1.7, radiusZ: 0.4, thetaDiv: 7, phiDiv: 4 }],
    ['RectangleVisual3D', { normal: [1, 1, 2], length: 2, width: 1 }],
    ['BoxVisual3D', { center: [0.5, 0.5, 0], length: 2, topFace: false }],
    ['TorusVisual3D', { tubeDiameter: 0.5 }],
  ])('of a %s has real vertices, and looks like the shared mesh', async (name, properties) => {
    const shape = new v[name]({ ...properties, fill: v.GradientBrushes.rainbow });
    const viewport = viewportOf([new v.DefaultLights(), shape]);
    const [shared, bounds, drawn] = [await render(viewport, SIZE), shape.contentBounds, shape.visual3DModel];
    expect(shape.content).toBe(drawn);
    expectNear(shape.model.geometry.bounds, bounds);
    expect(
      differences(shared, await render(viewport, SIZE)).filter((levels) => levels > 2).length,
    ).toBeLessThan(4);
  });

  it('gets the material of a fill, and keeps a material that code gives it', () => {
    const cube = new v.CubeVisual3D({ fill: 'Red' });
    expect([cube.model.material, cube.backMaterial]).toEqual([cube.material, cube.material]);
    expect(String(cube.material.children.get(0).brush.color)).toBe('#FFFF0000');
    cube.model.material = v.Materials.gold;
    cube.sideLength = 4;
    expect([cube.model.material === v.Materials.gold, cube.model.geometry.bounds.sizeX]).toEqual([true, 4]);
  });

  it("moves an arrow's ends by its origin and direction", async () => {
    const { root } = await parse(
      sceneOf(
        '<h:ArrowVisual3D Origin="1,1,1" Direction="0,2,0" Material="{x:Static h:Materials.Yellow}" />',
      ),
    );
    const arrow = root.children.get(1);
    expect([String(arrow.point2), arrow.material === v.Materials.yellow]).toEqual(['1,3,1', true]);
  });
});

describe('composite visuals', () => {
  it.each([
    ['LinesVisual3D', { points: '-9,0,-0.2 9,0,-0.2', thickness: 4 }],
    ['PointsVisual3D', { points: '0,0,-0.2', size: 4 }],
  ])('brings a %s through a surface by its depth offset', async (name, properties) => {
    for (const camera of [
      new v.PerspectiveCamera([0, 0, 3], [0, 0, -1]),
      new v.OrthographicCamera({ position: [0, 0, 3], farPlaneDistance: 100 }),
    ]) {
      const marks = new v[name](properties);
      const viewport = viewportOf([whiteLight(), new v.RectangleVisual3D({ fill: 'Red' }), marks], camera);
      expect(await colorOf(viewport)).toEqual([255, 0, 0]);
      marks.depthOffset = 0.02;
      expect([await colorOf(viewport), await colorOf(viewport, 32, 35)]).toEqual([
        [0, 0, 0],
        [255, 0, 0],
      ]);
      expect(marks.contentBounds.z).toBe(-0.2);
    }
  });

  it('draws the faces, vertices and edges of a Mesh3D', async () => {
    const mesh = new v.Mesh3D(['-1,-1,0', '1,-1,0', '1,1,0', '-1,1,0']);
    mesh.addFace(0, 1, 2, 3);
    const visual = new v.MeshVisual3D({ mesh, vertexRadius: 0.3, edgeDiameter: 0.3 });
    const picture = await render(viewportOf([whiteLight(), visual]), SIZE);
    expect([32, 16].flatMap((x) => [32, 16].map((y) => pixelAt(picture, x, y)[0]))).toEqual([
      0, 128, 128, 255,
    ]);
    expect(visual.triangleIndexToFaceIndex).toEqual([0, 0]);
  });

  it('points arrows along normals and along a field', () => {
    const mesh = new v.MeshGeometry3D({ positions: '0,0,0 1,0,0 0,1,0' });
    expect(new v.MeshNormalsVisual3D({ mesh }).contentBounds.sizeZ).toBe(1);
    const field = new v.VectorFieldVisual3D({
      positions: '0,0,0 0,0,5',
      directions: '1,0,0 0,0,0',
      diameter: 0.1,
      thetaDiv: 4,
    });
    expectNear(field.contentBounds, [0, -0.1, -0.1, 1, 0.2, 0.2]);
    field.directions.set(1, [0, 0, 1]);
    expect(field.contentBounds.sizeZ).toBeCloseTo(6.1);
  });

  it('explodes its content once the expansion changes, and leaves the models alone', () => {
    const part = (x) =>
      new v.GeometryModel3D(new v.MeshBuilder().addBox([x, 0, 0, 1, 1, 1]).toMesh(), v.Materials.red);
    const expander = new v.Expander3D({ content: new v.Model3DGroup([part(-3), part(-1)]) });
    expect(expander.contentBounds.sizeX).toBe(3);
    expander.expandTo(4, 500);
    v.clockOf(expander).seek(1);
    expect([expander.contentBounds.sizeX, expander.content.bounds.sizeX]).toEqual([9, 3]);
  });

  it('marks lights and clones visuals', () => {
    expectNear(
      new v.SunLight({ altitude: 0, azimuth: 0, showLights: true }).contentBounds,
      [-21, -1, -1, 21.5, 2, 21.5],
    );
    const light = new v.PointLight('Red', [5, 0, 0]);
    const marker = new v.LightVisual3D({ light });
    expect(marker.contentBounds.x).toBe(4);
    light.position = [7, 0, 0];
    expect(new v.ClonedVisual3D({ source: marker }).contentBounds.x).toBe(6);
  });

  it('draws the same particles at a time, whatever was drawn before', async () => {
    const smoke = () =>
      parse(sceneOf('<h:ParticleSystem Texture="Red" Acceleration="0" EmitRate="10" LifeTime="2" />'));
    const [first, second] = [await smoke(), await smoke()];
    const early = await render(first, { ...SIZE, time: 0.5 });
    const late = await render(first, { ...SIZE, time: 5.05 });
    expect(Math.max(...differences(early, late))).toBeGreaterThan(100);
    expect(Math.max(...differences(late, await render(second, { ...SIZE, time: 5.05 })))).toBe(0);
  });
});

describe('visuals that read files', () => {
  /** Eight by eight heights over 14 by 14 units. One half is level, and the other is steep. */
  function terrainFile() {
    const file = Buffer.alloc(256 + 2 * 64);
    file.write('binterr1.3');
    for (const [at, value] of [
      [10, 8],
      [14, 8],
      [18, 2],
    ])
      file.writeInt16LE(value, at);
    for (const at of [36, 52]) file.writeDoubleLE(14, at);
    for (let i = 0; i < 64; i++) file.writeInt16LE(i % 8 > 4 ? -8 : 0, 256 + 2 * i);
    return file;
  }

  it.each([
    ['hill.bt', terrainFile()],
    ['hill.btz', gzipSync(terrainFile())],
  ])('shows the terrain in %s, painted by its slope', async (name, bytes) => {
    const folder = workspace({ [name]: bytes, 'a.xaml': sceneOf(`<h:TerrainVisual3D Source="${name}" />`) });
    const scene = await load(folder.path('a.xaml'));
    expectNear(scene.root.children.get(1).contentBounds, [-7, -7, -4, 14, 14, 8]);
    expect([await colorOf(scene, 4, 32), await colorOf(scene, 50, 32)]).toEqual([
      [0, 0, 255],
      [255, 0, 0],
    ]);
  });

  it.each([
    [Buffer.from('heights'), 'not a Binary Terrain file'],
    [terrainFile().subarray(0, 300), 'ends before'],
    [gzipSync(terrainFile()).subarray(0, 30), 'damaged'],
  ])('refuses a broken terrain file at its line (%#)', async (bytes, cause) => {
    const folder = workspace({
      'hill.bt': bytes,
      'a.xaml': sceneOf('<h:TerrainVisual3D Source="hill.bt" />'),
    });
    await expect(load(folder.path('a.xaml'))).rejects.toThrow(new RegExp(`a.xaml:4:.*${cause}`));
  });

  it('shows each image of a panorama on its own side, also after code changes the source', async () => {
    const files = { 'a.xaml': sceneOf('<h:PanoramaCube3D Source="sky\\" />', '1,0,0') };
    for (const side of 'flrbud') {
      files[`sky/cube_${side}.jpg`] = await flatImage(side === 'r' ? 'red' : 'black')
        .png()
        .toBuffer();
      files[`sea_${side}.jpg`] = await flatImage('blue').png().toBuffer();
    }
    const scene = await load(workspace(files).path('a.xaml'));
    expect(await colorOf(scene)).toEqual([255, 0, 0]);
    scene.root.children.get(1).source = 'sea';
    expect(await colorOf(scene)).toEqual([0, 0, 255]);
  });

  it('reads the image of a material that code makes', async () => {
    const folder = workspace({
      'a.xaml': sceneOf('<h:CubeVisual3D SideLength="9" />'),
      'green.png': await flatImage('lime').png().toBuffer(),
    });
    const scene = await load(folder.path('a.xaml'));
    scene.root.children.get(1).material = v.MaterialHelper.createImageMaterial('green.png');
    expect(await colorOf(scene)).toEqual([0, 255, 0]);
  });
});
