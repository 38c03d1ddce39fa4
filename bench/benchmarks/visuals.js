import { writeFile } from 'node:fs/promises';
import * as v from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { outputPath } from '../support/paths.js';
import { renderCommand, timeToFile } from '../support/processes.js';
import { atMost, milliseconds, printTable } from '../support/report.js';
import { timeFrames } from '../support/timing.js';

export const title = '10,000 shape visuals or labels, and 100,000 models of which 99% are off screen';

const SIZE = { width: 800, height: 600 };
const SIDE = 100;
/** Spheres against boxes, a launch with labels against a second, and a whole scene against its visible part. */
const TARGETS = { spheres: 2, labels: 1, offScreen: 1.5 };

/** A number from 0 to 1 that differs from one place to the next. */
const shareAt = (x, y) => (Math.abs(x * 37 + y * 59) % 101) / 100;
const sized = (x, y, least) => (least * (1 + shareAt(x, y))).toFixed(3);
const textAt = (x, y) => `Position="${x},${y},0" Text="Part ${x}/${y}"`;

const VISUALS = {
  boxes: (x, y) => `<v:BoxVisual3D Center="${x},${y},0" Length="${sized(x, y, 0.45)}" Width="0.8" />`,
  spheres: (x, y) => `<v:SphereVisual3D Center="${x},${y},0" Radius="${sized(x, y, 0.25)}" />`,
  ellipsoids: (x, y) =>
    `<v:EllipsoidVisual3D Center="${x},${y},0" RadiusX="${sized(x, y, 0.25)}" RadiusY="0.3" RadiusZ="0.5" />`,
  pipes: (x, y) =>
    `<v:PipeVisual3D Point1="${x},${y},0" Point2="${x},${y},1" Diameter="${sized(x, y, 0.4)}" InnerDiameter="0.2" />`,
  cones: (x, y) =>
    `<v:TruncatedConeVisual3D Origin="${x},${y},0" BaseRadius="${sized(x, y, 0.25)}" TopRadius="0.1" />`,
  arrows: (x, y) =>
    `<v:ArrowVisual3D Point1="${x},${y},0" Point2="${x},${y},${sized(x, y, 1)}" Diameter="0.2" />`,
  tori: (x, y) =>
    `<v:TorusVisual3D TorusDiameter="${sized(x, y, 0.4)}" TubeDiameter="0.2" Transform="{v:Translate ${x},${y},0}" />`,
  tubes: (x, y) =>
    `<v:TubeVisual3D Path="${x},${y},0 ${x + 0.5},${y},${sized(x, y, 0.3)} ${x},${y},1" Diameter="0.3" />`,
  helices: (x, y) => `<v:HelixVisual3D Origin="${x},${y},0" Radius="0.3" Diameter="0.08" Turns="2" />`,
  'flat labels': (x, y) => `<v:TextVisual3D ${textAt(x, y)} Height="0.5" />`,
  'billboard labels': (x, y) => `<v:BillboardTextVisual3D ${textAt(x, y)} />`,
  'grouped labels': (x, y) => `<v:BillboardTextItem ${textAt(x, y)} />`,
};

function xamlOf(name) {
  const places = Array.from({ length: SIDE ** 2 }, (_, i) => [
    (i % SIDE) - SIDE / 2,
    Math.floor(i / SIDE) - SIDE / 2,
  ]);
  const items = places.map(([x, y]) => VISUALS[name](x, y)).join('\n');
  const group = 'v:BillboardTextGroupVisual3D';
  return `<Viewport3D xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:v="urn:viewport3d">
  <Viewport3D.Camera><PerspectiveCamera Position="0,-150,110" LookDirection="0,150,-110" UpDirection="0,0,1" /></Viewport3D.Camera>
  <v:DefaultLights />
  ${name === 'grouped labels' ? `<${group}><${group}.Items>${items}</${group}.Items></${group}>` : items}
</Viewport3D>`;
}

/** The time of a frame while the camera drifts sideways. */
function timeDrift(viewport, frames) {
  const start = viewport.camera.position;
  const draw = (frame) => {
    viewport.camera.position = start.add([frame / 50, 0, 0]);
    return render(viewport, SIZE);
  };
  return timeFrames(draw, frames);
}

async function timeVisuals({ runs, frames }) {
  const rows = [];
  let boxes;
  for (const name of Object.keys(VISUALS)) {
    const [xaml, file, png] = [xamlOf(name), outputPath('visuals.xaml'), outputPath(`${name}.png`)];
    await writeFile(file, xaml);
    const launch = await timeToFile(renderCommand([file], png, SIZE), png, runs);
    const frame = await timeDrift((await parse(xaml)).root, frames);
    boxes ??= { launch, frame };
    const ratio =
      name === 'spheres'
        ? atMost(launch / boxes.launch, TARGETS.spheres)
        : `${(launch / boxes.launch).toFixed(2)}x`;
    rows.push({
      '10,000': name,
      'Launch to PNG': milliseconds(launch),
      Against: name.endsWith('labels')
        ? `a second: ${atMost(launch / 1000, TARGETS.labels)}`
        : `boxes: ${ratio}`,
      Frame: `${milliseconds(frame)}, ${(frame / boxes.frame).toFixed(1)}x boxes`,
    });
  }
  printTable(rows);
}

const CUBE = new v.CubeVisual3D({ sideLength: 0.8 }).model.geometry.freeze();
const PAINT = new v.DiffuseMaterial('SteelBlue').freeze();
const BLOCKS = {
  models: (centers) =>
    new v.ModelVisual3D(
      new v.Model3DGroup(
        centers.map(
          (center) =>
            new v.GeometryModel3D({
              geometry: CUBE,
              material: PAINT,
              transform: new v.TranslateTransform3D(...center),
            }),
        ),
      ),
    ),
  spheres: (centers) =>
    new v.ModelVisual3D({ children: centers.map((center) => new v.SphereVisual3D({ center, radius: 0.4 })) }),
};

/** Blocks of 100 in rows of ten, of which the camera sees the first row. */
function cityOf(makeBlock, rows) {
  const blocks = Array.from({ length: 10 * rows }, (_, block) => {
    const [left, bottom] = [10 * (block % 10) - 50, 100 * Math.floor(block / 10)];
    return makeBlock(
      Array.from({ length: 100 }, (_, i) => [left + (i % 10), bottom + Math.floor(i / 10), 0]),
    );
  });
  const camera = new v.PerspectiveCamera([0, 0, 130], [0, 0, -1]);
  return new v.Viewport3D({ camera, children: [new v.DefaultLights(), ...blocks] });
}

async function timeOffScreen({ frames }) {
  const rows = [];
  for (const [name, makeBlock] of Object.entries(BLOCKS)) {
    const alone = await timeDrift(cityOf(makeBlock, 1), frames);
    const among = await timeDrift(cityOf(makeBlock, 100), frames);
    rows.push({
      '1,000 in view': name,
      'A frame, alone': milliseconds(alone),
      'Among 100,000': milliseconds(among),
      Cost: atMost(among / alone, TARGETS.offScreen),
    });
  }
  printTable(rows);
}

export async function run(options) {
  await timeVisuals(options);
  console.log();
  await timeOffScreen(options);
}
