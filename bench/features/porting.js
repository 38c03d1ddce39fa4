// What ported C# does: Helix's builders and helpers, lists that are filled one item at a time, and code-behind.
import { CatmullRomCurve3, CylinderGeometry, TubeGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import * as library from 'viewport3d';
import { importCode, load, render } from 'viewport3d/node';
import { times } from '../support/random.js';
import { HEAVY_IN, NAMESPACES } from './inputs/markup.js';
import { threeMesh } from './inputs/model-files.js';
import { terrain } from './inputs/terrain.js';
import { rowsFor, saved, thumbnail } from './support.js';

const { BoxVisual3D, MeshBuilder, MeshGeometry3D, MeshGeometryHelper, ObservableCollection } = library;

const pointAt = (i) => [Math.sin(i), Math.cos(1.7 * i), Math.sin(0.3 * i)];
const pathAt = (i) => times(4, (step) => pointAt(i + step));

/** How each side adds one shape. */
const SHAPES = {
  cylinders: [
    (builder, i) => builder.addCylinder(pointAt(i), pointAt(i + 1), 0.1, 12),
    (i) => new CylinderGeometry(0.1, 0.1, 1, 12, 1, true).rotateX(i).translate(...pointAt(i)),
  ],
  tubes: [
    (builder, i) => builder.addTube(pathAt(i), 0.1, 12, false),
    (i) =>
      new TubeGeometry(new CatmullRomCurve3(pathAt(i).map((point) => new Vector3(...point))), 3, 0.1, 12),
  ],
};

const builders = rowsFor(SHAPES, (unit, [add, peer]) => ({
  name: `helix-${unit}`,
  unit,
  sizes: [10, 300],
  against: "three.js's geometries, merged",
  prepare: (count) => ({
    library: () =>
      times(count, (i) => i)
        .reduce(add, new MeshBuilder())
        .toMesh(),
    yardstick: () => mergeGeometries(times(count, peer)),
  }),
}));

const MESH_HELPERS = {
  'sharp-edges': (mesh) => MeshGeometryHelper.findSharpEdges(mesh, 5),
  contours: (mesh) =>
    MeshGeometryHelper.combineSegments(
      MeshGeometryHelper.getContourSegments(mesh, [0, 0, 0], [0, 0, 1]),
      1e-12,
    ),
  subdivision: (mesh) => new library.LoopSubdivision(mesh).subdivide(),
  simplification: (mesh) => new library.MeshSimplification(mesh).simplify(mesh.triangleIndices.count / 12),
};

const meshHelpers = rowsFor(MESH_HELPERS, (name, work) => ({
  name: `helix-${name}`,
  unit: 'triangles',
  sizes: [500, 10_000],
  against: "three.js's computeVertexNormals",
  prepare(triangles) {
    const hills = terrain(triangles);
    const mesh = new MeshGeometry3D({ positions: hills.positions, triangleIndices: hills.indices });
    return { library: () => work(mesh), yardstick: () => threeMesh(hills).geometry.computeVertexNormals() };
  },
}));

/** Each list's markup, and an item for it. */
const LISTS = {
  viewport: [`<v:HelixViewport3D ${NAMESPACES} ItemsSource="{Binding}" />`, () => new BoxVisual3D()],
  visuals: [
    `<v:ItemsVisual3D ${NAMESPACES} ItemsSource="{Binding}"><DataTemplate><GeometryModel3D /></DataTemplate></v:ItemsVisual3D>`,
    (x) => ({ x }),
  ],
  'list-box': [`<ListBox ${NAMESPACES} ItemsSource="{Binding}" />`, String],
};

const lists = rowsFor(LISTS, (name, [xaml, itemAt]) => ({
  name: `fill-${name}`,
  unit: 'items',
  sizes: [10, 1000],
  against: 'adding all the items at once',
  async prepare(count) {
    const { file } = await saved('scene.xaml', xaml);
    return {
      async setUp() {
        const data = new ObservableCollection();
        const scene = await load(file, { data });
        return { scene, data, items: times(count, itemAt) };
      },
      library: ({ data, items }) => items.forEach((item) => data.add(item)),
      yardstick: ({ data, items }) => data.add(...items),
    };
  },
}));

const SIMULATION = `import { CompositionTarget, type RenderingEventArgs, Viewport3D } from 'viewport3d';
export class Simulation extends Viewport3D {
  constructor() {
    super();
    this.initializeComponent();
    const turns = Object.keys(this).filter((name) => /^turn\\d/.test(name)).map((name) => this[name]);
    CompositionTarget.rendering.add((_: unknown, e: RenderingEventArgs) => {
      for (const turn of turns) turn.angle = 10 * e.renderingTime;
    });
  }
}`;

/** A picture at one second, after a handler has turned every model at each of the clock's steps. */
const codeBehind = {
  name: 'code-behind',
  unit: 'models',
  sizes: [16, 200],
  against: 'the same motion by a storyboard',
  async prepare(count) {
    const animated = HEAVY_IN.animations(count);
    const xaml = animated
      .replace('<Viewport3D ', '<Viewport3D x:Class="Simulation" ')
      .replace(/<Viewport3D.Triggers>.*<\/Viewport3D.Triggers>/s, '');
    const [{ file }, peer] = [await saved('scene.xaml', xaml), await saved('animated.xaml', animated)];
    const [module, options] = [(await saved('simulation.ts', SIMULATION)).file, { size: '320x180', time: 1 }];
    const { command, output } = thumbnail(file);
    return {
      library: async () => render(await load(file, { code: await importCode(module) }), options),
      yardstick: async () => render(await load(peer.file), options),
      command: [...command, '--code', module, '--time', 1],
      output,
    };
  },
};

export const PORTING = [...builders, ...meshHelpers, ...lists, codeBehind];
