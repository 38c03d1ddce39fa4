import { describe, expect, it } from 'vitest';
import * as v from 'viewport3d';
import { render } from 'viewport3d/node';
import { differences } from '../support/compare.js';
import { expectNear } from '../support/numbers.js';
import { pixelAt, viewportOf, whiteLight } from '../support/scenes.js';
import { openEdges, volumeOf } from '../support/solids.js';

const SIZE = { width: 64, height: 64 };
const meshOf = (visual) => visual.visual3DModel.geometry;
const volume = (visual) => volumeOf(meshOf(visual)) * visual.visual3DModel.transformMatrix.determinant;
const colorOf = async (viewport, x, y) => pixelAt(await render(viewport, SIZE), x, y).slice(0, 3);

describe('closed shapes', () => {
  it.each([
    [new v.BoxVisual3D({ length: 2, width: 3, height: 4 }), 24],
    [new v.CubeVisual3D({ sideLength: 2, center: [5, 0, 0] }), 8],
    [new v.SphereVisual3D({ radius: 2 }), (32 * Math.PI) / 3],
    [new v.EllipsoidVisual3D({ radiusX: 2, radiusZ: 3 }), 8 * Math.PI],
    [new v.PipeVisual3D({ point2: [3, 4, 0], diameter: 4, innerDiameter: 2 }), 15 * Math.PI],
    [new v.ArrowVisual3D(), 2.75 * Math.PI],
    [new v.TruncatedConeVisual3D({ topRadius: 2, height: 3 }), 7 * Math.PI],
    [new v.TorusVisual3D(), 0.75 * Math.PI ** 2],
    [new v.PolyhedronVisual3D({ kind: 'octahedron', radius: 3 }), 36],
    [new v.TubeVisual3D({ path: '0,0,0 0,0,2 0,0,4', addCaps: true }), Math.PI],
  ])('gives a $typeName its analytic volume and no open edge', (visual, expected) => {
    expect(volume(visual) / expected).toBeCloseTo(0.995, 1.4);
    // Welding drops the triangles of no area that Helix has at a tip.
    expect(openEdges(v.weld(meshOf(visual)))).toEqual([]);
  });

  it('faces every part of the teapot outwards', () => {
    const { positions, normals } = meshOf(new v.Teapot());
    for (const way of [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]) {
      const reaches = [...positions].map((position) => v.Vector3D.dotProduct(position.toVector3D(), way));
      const normal = normals.get(reaches.indexOf(Math.max(...reaches)));
      expect(v.Vector3D.dotProduct(normal, way)).toBeGreaterThan(0.5);
    }
  });

  it('extrudes letters into solids that keep their holes', () => {
    const letters = (text, depth) => new v.MeshBuilder().addText({ text, depth }).toMesh();
    expect(openEdges(letters('B8 öЯ\ng', 0.2))).toEqual([]);
    const ring = letters('O', 1);
    const disc = (Math.PI / 4) * ring.bounds.sizeX * ring.bounds.sizeY;
    expect(volumeOf(ring) / disc).toBeGreaterThan(0.3);
    expect(volumeOf(ring) / disc).toBeLessThan(0.55);
    expect(letters('H', 1).bounds.sizeY).toBeCloseTo(0.7, 2);
    expect(() => letters('三', 1)).toThrow('no font here has the letter');
  });

  it('renders eight sections of a sphere like one sphere', async () => {
    const picture = (meshes) => {
      const children = meshes.map(
        (meshGeometry) => new v.MeshGeometryVisual3D({ meshGeometry, fill: 'Tan' }),
      );
      const camera = new v.PerspectiveCamera([2, 1.5, 1.7], [-2, -1.5, -1.7], [0, 0, 1]);
      return render(viewportOf([new v.DefaultLights(), ...children], camera), { width: 160, height: 160 });
    };
    const sphere = (options) => new v.MeshBuilder().addSphere(options).toMesh();
    const sections = [-180, -90, 0, 90].flatMap((west) =>
      [-90, 0].map((south) =>
        sphere({ longitudes: [west, west + 90], latitudes: [south, south + 90], slices: 8, stacks: 8 }),
      ),
    );
    const whole = await picture([sphere({ slices: 32, stacks: 16 })]);
    expect(pixelAt(whole)).not.toEqual([255, 255, 255, 255]);
    expect(Math.max(...differences(whole, await picture(sections)))).toBeLessThanOrEqual(1);
  });
});

describe('where shapes stand', () => {
  it.each([
    [new v.RectangleVisual3D({ length: 4, width: 2, origin: [0, 0, 1] }), [-2, -1, 1, 4, 2, 0]],
    [new v.PieSliceVisual3D({ outerRadius: 2 }), [0, 0, 0, 2, 2, 0]],
    [new v.GridLinesVisual3D({ length: 20, width: 10, thickness: 0.5 }), [-10.5, -5.25, 0, 21, 10.5, 0]],
    [new v.TruncatedConeVisual3D({ height: -2, thetaDiv: 4 }), [-1, -1, -2, 2, 2, 2]],
    [new v.CoordinateSystemVisual3D({ arrowLengths: 10 }), [-1, -1, -1, 11, 11, 11]],
    [new v.ExtrudedVisual3D({ path: '0,0,0 0,0,3', section: '0,0 2,0 0,1' }), [0, 0, 0, 2, 1, 3]],
    [new v.BoundingBoxWireFrameVisual3D({ boundingBox: [1, 2, 3, 4, 5, 6] }), [1, 2, 3, 4, 5, 6]],
  ])('bounds a $typeName as its properties say', (visual, box) => {
    expectNear(visual.contentBounds.toArray(), box, 6);
  });
});

describe('rebuilding', () => {
  it('keeps the mesh while only looks and transforms change', () => {
    const tube = new v.TubeVisual3D({ path: '0,0,0 1,0,0' });
    const mesh = meshOf(tube);
    Object.assign(tube, { fill: 'Red', transform: new v.TranslateTransform3D(1, 0, 0), visible: false });
    expect(tube.visual3DModel).toBeNull();
    tube.visible = true;
    tube.fill.color = 'Blue';
    expect(meshOf(tube)).toBe(mesh);
    tube.diameter = 2;
    expect(meshOf(tube)).not.toBe(mesh);
  });

  it('shares one mesh among spheres of any size and place', () => {
    expect(meshOf(new v.SphereVisual3D({ radius: 3, center: [1, 2, 3] }))).toBe(
      meshOf(new v.SphereVisual3D()),
    );
  });

  it('draws each change, a path edited in place included', async () => {
    const tube = new v.TubeVisual3D({ path: '-2,0,0 -1,0,0', fill: 'Red' });
    const viewport = viewportOf([whiteLight(), tube]);
    expect(await colorOf(viewport)).toEqual([255, 255, 255]);
    tube.path.add([1, 0, 0]);
    expect(await colorOf(viewport)).toEqual([255, 0, 0]);
    tube.fill.color = 'Lime';
    expect(await colorOf(viewport)).toEqual([0, 255, 0]);
    tube.material = new v.DiffuseMaterial('Blue');
    expect(await colorOf(viewport)).toEqual([0, 0, 255]);
    tube.path.removeAt(2);
    expect(await colorOf(viewport)).toEqual([255, 255, 255]);
  });

  it('lights a stretched shared mesh like one made at its size', async () => {
    const meshGeometry = new v.MeshBuilder(false).addEllipsoid([0, 0, 0], 1.8, 0.6, 0.3, 60, 30).toMesh();
    const [shared, own] = await Promise.all(
      [
        new v.EllipsoidVisual3D({ radiusX: 1.8, radiusY: 0.6, radiusZ: 0.3 }),
        new v.MeshGeometryVisual3D({ meshGeometry }),
      ].map((shape) => render(viewportOf([new v.DefaultLights(), shape]), SIZE)),
    );
    expect(Math.max(...differences(own, shared))).toBeLessThanOrEqual(2);
  });
});

describe('degenerate shapes', () => {
  it.each([
    new v.SphereVisual3D({ radius: 0 }),
    new v.ArrowVisual3D({ point2: [0, 0, 0] }),
    new v.TubeVisual3D({ path: '1,1,1 1,1,1' }),
    new v.ExtrudedVisual3D({ path: '0,0,0 1,1,1' }),
    new v.PieSliceVisual3D({ endAngle: 0 }),
    new v.BoundingBoxVisual3D(),
    new v.TextVisual3D(),
  ])('leaves a $typeName of no size empty', (visual) => {
    expect(visual.contentBounds.isEmpty).toBe(true);
  });

  it('refuses numbers that make no shape', () => {
    expect(() => new v.SphereVisual3D({ radius: NaN })).toThrow('out of range');
    expect(() => new v.SphereVisual3D({ center: [Infinity, 0, 0] })).toThrow('out of range');
    expect(() => new v.SphereVisual3D({ thetaDiv: 2 })).toThrow('3 or more');
    expect(() => new v.GridLinesVisual3D({ minorDistance: 0 })).toThrow('above 0');
  });

  it('refuses too many triangles in sum before it makes any, and counts equal shapes once', async () => {
    const spheres = (divisionsOf) =>
      viewportOf(Array.from({ length: 50 }, (_, i) => new v.SphereVisual3D(divisionsOf(i))));
    await expect(
      render(
        spheres((i) => ({ thetaDiv: 2000 + i, phiDiv: 2000 })),
        SIZE,
      ),
    ).rejects.toThrow('shapeTriangles');
    await expect(
      render(
        spheres(() => ({})),
        { ...SIZE, limits: { shapeTriangles: 3600 } },
      ),
    ).resolves.toBeDefined();
  });
});

describe('visuals that follow the camera', () => {
  const inked = ({ data }) => data.filter((byte, i) => i % 4 === 1 && byte < 128).length;

  it('keeps a billboard the same size in pixels from anywhere, under any transform', async () => {
    const card = new v.BillboardVisual3D({
      width: 20,
      height: 8,
      transform: new v.ScaleTransform3D(-3, 2, 5),
    });
    const camera = new v.PerspectiveCamera([0, 0, 5], [0, 0, -1]);
    const viewport = viewportOf([whiteLight(), card], camera);
    expect(inked(await render(viewport, SIZE))).toBe(160);
    Object.assign(camera, { position: [300, 40, -70], lookDirection: [-300, -40, 70] });
    expect(inked(await render(viewport, SIZE))).toBe(160);
    camera.lookDirection = [300, 40, -70];
    expect(inked(await render(viewport, SIZE))).toBe(0);
  });

  it('hangs a label from the side that its alignment names', async () => {
    const label = new v.BillboardTextVisual3D({
      text: 'Hi',
      background: 'Red',
      padding: 4,
      horizontalAlignment: 'Left',
      verticalAlignment: 'Bottom',
    });
    const viewport = viewportOf([whiteLight(), label]);
    expect(await colorOf(viewport, 33, 30)).toEqual([255, 0, 0]);
    expect(await colorOf(viewport, 30, 30)).toEqual([255, 255, 255]);
    expect(await colorOf(viewport, 33, 33)).toEqual([255, 255, 255]);
  });

  it('makes text read the same from both sides', async () => {
    const from = (y) =>
      render(
        viewportOf(
          [new v.TextVisual3D({ text: 'Fr', height: 2 })],
          new v.OrthographicCamera([0, y, 0], [0, -y, 0], [0, 0, 1], 3),
        ),
        SIZE,
      );
    const front = await from(-5);
    expect(inked(front)).toBeGreaterThan(100);
    expect(Math.max(...differences(front, await from(5)))).toBeLessThanOrEqual(2);
  });

  it.each(['DirectionalHeadLight', 'SpotHeadLight'])('turns a %s with the camera', async (name) => {
    const camera = new v.PerspectiveCamera([0, 0, 50], [0, 0, -50], [0, 1, 0], 2);
    const cube = new v.CubeVisual3D({ material: new v.DiffuseMaterial('Red') });
    const viewport = viewportOf([new v[name]({ position: [0, 0, 0] }), cube], camera);
    expect(await colorOf(viewport)).toEqual([255, 0, 0]);
    Object.assign(camera, { position: [-50, 0, 0], lookDirection: [50, 0, 0] });
    expect(await colorOf(viewport)).toEqual([255, 0, 0]);
  });

  it('sorts children from far to near for each view, and leaves the collection alone', async () => {
    const sheet = (z, fill) => new v.RectangleVisual3D({ origin: [0, 0, z], fill });
    const children = [sheet(1, '#80FF0000'), sheet(0, '#800000FF')];
    const sorter = new v.SortingVisual3D({ children });
    const viewport = viewportOf([whiteLight(), sorter]);
    expect(await colorOf(viewport, 10, 20)).toEqual([255, 127, 127]);
    sorter.isSorting = true;
    expect(await colorOf(viewport, 10, 20)).toEqual([191, 63, 127]);
    Object.assign(viewport.camera, { position: [0, 0, -5], lookDirection: [0, 0, 1] });
    expect(await colorOf(viewport, 10, 20)).toEqual([127, 63, 191]);
    expect(sorter.children.get(0)).toBe(children[0]);
  });
});
