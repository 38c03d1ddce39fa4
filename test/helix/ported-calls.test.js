import { describe, expect, test } from 'vitest';
import * as v from 'viewport3d';
import { expectNear } from '../support/numbers.js';
import { openEdges, trianglesOf, volumeOf } from '../support/solids.js';

const { MeshBuilder, MeshGeometryHelper, MaterialHelper, BrushHelper, ColorHelper, Brushes, Point3D } = v;
const ORIGIN = new Point3D();
const [X, Z] = [new v.Vector3D(1, 0, 0), new v.Vector3D(0, 0, 1)];
const cube = () => new MeshBuilder().addBox(ORIGIN, 2, 2, 2).toMesh();
const areaOf = (mesh) =>
  trianglesOf(mesh).reduce(
    (sum, [a, b, c]) => sum + v.Vector3D.crossProduct(b.subtract(a), c.subtract(a)).length / 2,
    0,
  );

describe("MeshBuilder's positional calls", () => {
  test.each([
    ['addBox', [ORIGIN, 2], 'argument 3 of addBox, yLength, is wrong: it is missing'],
    ['addBox', [ORIGIN, 2, '1', 1], '"1" is not a finite number'],
    ['addBox', [ORIGIN, 1, 1, 1, 'Top, Lft'], 'Did you mean left?'],
    ['addBox', [{ size: 2 }, 3], 'is not a Rect3D'],
    ['addSphere', [2], 'center, is wrong: 2 is not a Point3D'],
    ['addSphere', [ORIGIN, 1, 8, 8, true], 'argument 5 of addSphere, true, is one too many'],
    ['addSphere', [ORIGIN, 1, 7.5], 'not a whole number'],
    ['addSphere', [ORIGIN, 1, 1e5, 1e5], 'fewer divisions'],
    ['addArrow', [ORIGIN, [NaN, 0, 0], 1], 'NaN or infinite'],
    ['addTube', [['0,0,0', '0,0,1'], 1, 8], 'isTubeClosed'],
    ['addTriangle', [ORIGIN, ORIGIN], 'p2'],
    ['addTriangles', [[ORIGIN, ORIGIN]], '2 positions cannot be divided'],
    ['addTriangleFan', [[ORIGIN, ORIGIN, ORIGIN], [Z]], '3 positions but 1 normal'],
    ['addEdges', [[ORIGIN], [0, 1], 1, 4], 'index 1 is outside'],
    ['addRectangularMesh', [[[ORIGIN, ORIGIN], [ORIGIN]]], 'row 1'],
    ['addSubdivisionSphere', [ORIGIN, 1, 30], 'too many'],
    ['addLathe', [['0,0', '1,1']], 'one object of options'],
  ])('%s refuses wrong arguments (%#), and adds nothing', (method, args, message) => {
    const builder = new MeshBuilder().addBox();
    expect(() => builder[method](...args)).toThrow(message);
    expect([builder.positions.count, builder.normals.count, builder.triangleIndices.count]).toEqual([
      24, 24, 36,
    ]);
  });

  test('takes faces as names or as flags', () => {
    const meshOf = (faces) => String(new MeshBuilder().addBox(ORIGIN, 1, 2, 3, faces).positions);
    expect(meshOf(v.BoxFaces.all ^ v.BoxFaces.top ^ v.BoxFaces.left)).toBe(
      meshOf('Front, Back, Right, NegativeZ'),
    );
  });

  test.each([
    ['addTube', [['0,0,0', '0,0,2'], 1, 4, false, true, true], 1],
    ['addDodecahedron', [ORIGIN, X, Z, 1], (15 + 7 * Math.sqrt(5)) / 4],
    ['addCube', [], 1],
  ])('%s makes the same closed solid after other shapes', (method, args, volume) => {
    const builder = new MeshBuilder().addBox([9, 9, 9], 1, 1, 1);
    const mesh = builder[method](...args).toMesh();
    expect(openEdges(mesh)).toEqual([]);
    expect(volumeOf(mesh)).toBeCloseTo(1 + volume);
  });

  test('gives normals to the shapes for which Helix demands them or leaves them out', () => {
    const square = ['0,0,0', '1,0,0', '1,1,0', '0,1,0'];
    const mesh = new MeshBuilder()
      .addQuads([...square, ...square])
      .addTriangleFan(square)
      .addPolygon(['0,0', '1,0', '1,1', '0,1'], X, [0, 1, 0], ORIGIN)
      .toMesh();
    expect(areaOf(mesh)).toBe(4);
    expect(new Set(Array.from(mesh.normals, String))).toEqual(new Set(['0,0,1']));
  });

  test('keeps a tube finite through repeated points and a right angle', () => {
    const path = ['0,0,0', '0,0,0', '0,0,-1', '0,1,0', '0,0,1', '0,0,1', '0,0,1'];
    expect(new MeshBuilder().addTube(path, 0.1, 6, false).positions.numbers.every(Number.isFinite)).toBe(
      true,
    );
  });

  test('lets code add to its collections, and says when their lengths disagree', () => {
    const builder = new MeshBuilder(true, false);
    for (const point of ['0,0,0', '1,0,0', '0,1,0']) builder.positions.add(point);
    builder.addTriangle([0, 1, 2]);
    expect(() => builder.toMesh()).toThrow('3 positions but 0 normals');
    builder.createNormals = false;
    expect(String(builder.computeNormalsAndTangents().toMesh(true).normals)).toBe('0,0,1 0,0,1 0,0,1');
  });

  test('finds the direction in which u grows', () => {
    const builder = new MeshBuilder().addQuad('0,0,0', '0,2,0', '0,2,2', '0,0,2').computeTangents();
    expect([builder.tangents.get(2), builder.biTangents.get(2)].map(String)).toEqual(['0,1,0', '0,0,1']);
  });

  test('keeps a large mesh and its builder independent', () => {
    const builder = new MeshBuilder(false, false).addSphere(ORIGIN, 1, 300, 300);
    const [first, second] = [builder.toMesh(), builder.toMesh()];
    first.positions.set(0, [7, 7, 7]);
    builder.scale(2, 2, 2);
    second.positions.removeAt(1);
    expect([first, second, builder].map(({ positions }) => String(positions.get(0)))).toEqual([
      '7,7,7',
      '0,0,1',
      '0,0,2',
    ]);
    expect(first.positions.get(301).z).toBeLessThan(1);
  });
});

describe('materials, brushes and colours', () => {
  const layersOf = (material) =>
    material.children.items.map((layer) =>
      [
        layer.typeName[0],
        layer.brush.color,
        layer.brush.opacity,
        layer.specularPower ?? layer.ambientColor?.r,
      ]
        .join(' ')
        .trim(),
    );

  test.each([
    [[v.Colors.red], ['D #FFFF0000 1 255', 'S #FFFFFFFF 1 100']],
    [
      [v.Colors.red, 0.5],
      ['D #7FFF0000 1 255', 'S #FFFFFFFF 1 100'],
    ],
    [
      [Brushes.red, 40, 10],
      ['D #FFFF0000 1 10', 'S #FFFFFFFF 1 40'],
    ],
    [
      [Brushes.red, 0.5, 20],
      ['D #FFFF0000 1 255', 'S #FF7F7F7F 1 20'],
    ],
    [[Brushes.red, { ambient: 10, specularPower: 0 }], ['D #FFFF0000 1 10']],
    [[Brushes.red, null, null, 1, 0], ['D #FFFF0000 1 255']],
    [
      [null, Brushes.gray, Brushes.white, 0.5, 40],
      ['E #FF808080 0.5', 'S #FFFFFFFF 0.5 40'],
    ],
  ])("createMaterial has the layers of Helix's overload (%#)", (args, layers) => {
    const material = MaterialHelper.createMaterial(...args);
    expect([layersOf(material), material.isFrozen]).toEqual([layers, true]);
  });

  test('finds and fades the diffuse layer of a material that is not frozen', () => {
    const material = MaterialHelper.createMaterial(new v.SolidColorBrush('Red'), { freeze: false });
    MaterialHelper.changeOpacity(material, 0.25);
    expect(MaterialHelper.getFirst(material, v.DiffuseMaterial).brush.opacity).toBe(0.25);
    expect(MaterialHelper.getFirst(material, v.EmissiveMaterial)).toBeNull();
    expect(layersOf(v.Materials.gold)[0]).toBe('D #FFFFD700 1 255');
  });

  test('spaces gradients and bands as Helix does', () => {
    const stopsOf = (brush) => brush.gradientStops.items.map(({ color, offset }) => `${color} ${offset}`);
    expect(stopsOf(v.GradientBrushes.blueWhiteRed)).toEqual(['#FF0000FF 0', '#FFFFFFFF 0.5', '#FFFF0000 1']);
    const bands = BrushHelper.createSteppedGradientBrush(
      BrushHelper.createGradientBrush(['Black', 'White'], false),
      3,
    );
    expect(stopsOf(bands).slice(2, 4)).toEqual([`#FF7F7F7F ${1 / 3}`, `#FF7F7F7F ${2 / 3}`]);
    expect(String(bands.endPoint)).toBe('0,1');
    expect(stopsOf(BrushHelper.createHsvBrush(0.5))[5]).toBe('#7FFF00FF 0.84');
  });

  test('converts colours', () => {
    const hues = [0, 1, 2, 3, 4, 5].map((sixth) => String(ColorHelper.hsvToColor((sixth + 0.5) / 6, 1, 1)));
    expect(hues).toEqual(['#FFFF7F00', '#FF7FFF00', '#FF00FF7F', '#FF007FFF', '#FF7F00FF', '#FFFF007F']);
    expectNear(ColorHelper.colorToHsv('#FF663399'), [0.75, 2 / 3, 0.6]);
    expect(['#ff', '80112233', 'red'].map((text) => String(ColorHelper.hexToColor(text)))).toEqual([
      '#FF0000FF',
      '#80112233',
      '#00000000',
    ]);
    expect(String(ColorHelper.complementary('Red'))).toBe('#FF00FFFF');
    expect(ColorHelper.colorToUint('Red')).toBe(0xffff0000);
  });
});

describe('meshes and polygons', () => {
  test('counts edges by indices, and sharp edges by positions', () => {
    const counts = (mesh) =>
      [
        MeshGeometryHelper.findEdges(mesh),
        MeshGeometryHelper.findBorderEdges(mesh),
        MeshGeometryHelper.findSharpEdges(mesh, 30),
      ].map(({ count }) => count / 2);
    expect(counts(cube())).toEqual([30, 24, 12]);
    expect(counts(MeshGeometryHelper.simplify(cube(), 1e-6))).toEqual([18, 0, 12]);
  });

  test.each([0.1, 0])('joins the contour of a sphere at height %d into one closed ring', (z) => {
    const sphere = new MeshBuilder().addSphere(ORIGIN, 1, 12, 8).toMesh();
    const curves = MeshGeometryHelper.combineSegments(
      MeshGeometryHelper.getContourSegments(sphere, [0, 0, z], Z),
      1e-9,
    );
    expect(curves.map(({ length }) => length)).toEqual([z ? 25 : 13]);
    expectNear(curves[0][0], curves[0].at(-1));
    for (const point of curves[0]) expect(point.z).toBeCloseTo(z);
  });

  test('cuts a mesh, or one triangle, with a plane', () => {
    const half = MeshGeometryHelper.removeIsolatedVertices(MeshGeometryHelper.cut(cube(), [0, 0, 0.5], Z));
    expectNear([...half.bounds.toArray(), areaOf(half)], [-1, -1, 0.5, 2, 2, 0.5, 8]);
    const triangle = new v.MeshGeometry3D({ positions: '0,0,0 2,0,0 0,0,2' });
    const { newPositions, triangleIndices } = new v.ContourHelper([0, 0, 1], Z, triangle).contourFacet(
      0,
      1,
      2,
    );
    expect([newPositions.join(' '), triangleIndices]).toEqual(['1,0,1 0,0,1', [3, 2, 4]]);
  });

  test('names the faults of a mesh', () => {
    expect(MeshGeometryHelper.validate(cube())).toBeNull();
    const faults = MeshGeometryHelper.validate(
      new v.MeshGeometry3D({ positions: '0,0,0', normals: '0,0,1 0,0,1', triangleIndices: '0 5' }),
    );
    expect(faults.split('\n')).toHaveLength(3);
    const indices = [0, 1, 2, 1, 2, 9];
    MeshGeometryHelper.removeOutOfRangeTriangles(indices, 3);
    expect(indices).toEqual([0, 1, 2]);
  });

  test('triangulates a clockwise polygon with a hole counter-clockwise', () => {
    const [outline, hole] = [
      ['0,0', '0,4', '4,4', '4,0'],
      ['1,1', '2,1', '2,2', '1,2'],
    ];
    const positions = [...outline, ...hole].map((point) => `${point},1`);
    const triangleIndices = v.SweepLinePolygonTriangulator.triangulate(outline, [hole]);
    expect(volumeOf(new v.MeshGeometry3D({ positions, triangleIndices }))).toBeCloseTo(15 / 3);
    expect(v.CuttingEarsTriangulator.triangulate(['0,0', '1,1'])).toBeNull();
    const arrowhead = new v.Polygon3D(['1,0,0', '1,1,1', '1,2,0', '1,1,3']);
    expectNear(arrowhead.getNormal(), X);
    expect([arrowhead.isPlanar(), arrowhead.flatten().triangulate().count]).toEqual([true, 6]);
  });

  test('splits and shrinks the faces of a Mesh3D', () => {
    const mesh = new v.Mesh3D(['0,0,0', '3,0,0', '0,3,0'], [0, 1, 2]);
    mesh.quadrangulate();
    expect([mesh.isQuadrilateralMesh(), mesh.faces.length, mesh.findFaceFromEdge(4, 1)]).toEqual([
      true,
      3,
      1,
    ]);
    const faceIndices = [];
    expect(areaOf(mesh.toMeshGeometry3D(false, 0.5, faceIndices))).toBeCloseTo(4.5 / 4);
    expect(faceIndices).toEqual([0, 0, 1, 1, 2, 2]);
    const copy = mesh.clone();
    copy.triangulate(true);
    expect([copy.faces.length, mesh.faces.length]).toEqual([12, 3]);
  });

  test("smooths an octahedron by Warren's weights, and keeps it closed", () => {
    const octahedron = MeshGeometryHelper.simplify(
      new MeshBuilder().addPolyhedron({ kind: 'octahedron' }).toMesh(),
      1e-9,
    );
    const loop = Object.assign(new v.LoopSubdivision(octahedron), { scheme: 'Warren' });
    loop.subdivide();
    const distances = loop.positions.map((point) => point.toVector3D().length);
    expectNear(distances, [...Array(6).fill(5 / 8), ...Array(12).fill((3 / 8) * Math.SQRT2)]);
    expect(openEdges(loop.toMeshGeometry3D())).toEqual([]);
    expect(volumeOf(loop.toMeshGeometry3D())).toBeGreaterThan(0);
  });

  test('simplifies a sphere to a count, and a flat grid to its border', () => {
    const sphere = MeshGeometryHelper.simplify(
      new MeshBuilder().addSubdivisionSphere(ORIGIN, 1, 3).toMesh(),
      1e-12,
    );
    const coarse = new v.MeshSimplification(sphere).simplify(200);
    expect([coarse.triangleIndices.count / 3, coarse.positions.count, openEdges(coarse)]).toEqual([
      200,
      102,
      [],
    ]);
    expect(volumeOf(coarse) / volumeOf(sphere)).toBeGreaterThan(0.9);
    const flat = new v.MeshSimplification(
      new MeshBuilder().addGrid({ columns: 6, rows: 6 }).toMesh(),
    ).simplify();
    expect(flat.positions.count).toBe(24);
    expect(areaOf(flat)).toBeCloseTo(1);
  });

  test('draws a spline through its points', () => {
    const spline = v.CanonicalSplineHelper.createSpline(['0,0,0', '1,0,0', '1,1,0'], 0.5, null, false, 1 / 3);
    expect(spline.join(' ')).toBe('0.5,-0.0625,0 1,0,0 1.0625,0.5,0 1,1,0');
  });
});

describe('points, planes and trees of models', () => {
  test('measures against planes, rays and spheres', () => {
    const plane = new v.Plane3D([0, 0, 1], [0, 0, 2]);
    expect([
      plane.distanceTo([5, 5, 4]),
      String(plane.project([5, 5, 4])),
      plane.lineIntersection('0,0,0', '1,0,0'),
    ]).toEqual([3, '5,5,1', null]);
    expect(['0,0,2,1,1,1', '0,0,0,1,1,1', '0,0,-2,1,1,1'].map((box) => plane.intersects(box))).toEqual([
      'Front',
      'Intersecting',
      'Back',
    ]);
    const ray = new v.Ray3D(new Point3D(0, 0, -5), new Point3D(0, 0, -3));
    expect(
      [
        ray.planeIntersection([1, 1, 1], Z),
        ray.planeIntersection([0, 0, -6], Z),
        ray.getNearest([3, 0, 2]),
      ].map(String),
    ).toEqual(['0,0,1', 'null', '0,0,2']);
    const merged = v.BoundingSphere.createMerged(
      new v.BoundingSphere(ORIGIN, 2),
      new v.BoundingSphere([0, 0, 4], 2),
    );
    expect(merged.rayIntersection(ray).join(' ')).toBe('0,0,-1 0,0,5');
  });

  test('tests triangles against rectangles', () => {
    const triangle = new v.Triangle('0,0', '10,0', '0,10');
    const answers = (rect) => [
      triangle.isCompletelyInside(rect),
      triangle.isRectCompletelyInside(rect),
      triangle.intersectsWith(rect),
    ];
    expect(
      ['-1,-1,12,12', '1,1,2,2', '4,4,4,4', '20,0,1,1'].map(answers).map((three) => three.indexOf(true)),
    ).toEqual([0, 1, 2, -1]);
  });

  test('gives each model its whole transform', () => {
    const leaf = new v.GeometryModel3D({ transform: new v.TranslateTransform3D(1, 0, 0) });
    const group = new v.Model3DGroup({
      children: [new v.AmbientLight(), leaf],
      transform: new v.ScaleTransform3D(2, 2, 2),
    });
    const found = [];
    v.Model3DHelper.traverse(group, v.GeometryModel3D, (model, transform) =>
      found.push(model === leaf, transform.value.offsetX),
    );
    expect(found).toEqual([true, 2]);
    expect(v.Model3DHelper.getTransform(leaf, group)).toBeNull();
  });

  test('sorts translucent visuals after opaque ones', () => {
    const cubeAt = (x, fill) => new v.CubeVisual3D({ center: [x, 0, 0], fill });
    const { children } = new v.ModelVisual3D({
      children: [cubeAt(9, '#80FF0000'), cubeAt(3, '#80FF0000'), cubeAt(5, 'Red')],
    });
    v.ElementSortingHelper.sortModel(ORIGIN, children);
    expect(children.items.map(({ center }) => center.x)).toEqual([5, 3, 9]);
  });
});
