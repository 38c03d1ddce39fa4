// A new worker's first jobs would take several times as long as later ones, since it must load and compile code.
// The pool therefore has the worker do that in short steps, for as long as no job is waiting.
import { formatRow } from '../../formats/model-formats.js';
import { skia } from '../canvas.js';
import { loadSharp } from '../images/sharp.js';
import { parse } from '../load.js';
import { render } from '../render.js';

const COMMON_FORMATS = ['stl', 'glb', 'obj', 'ply', '3mf'] as const;
const MATERIALS = ['<DiffuseMaterial Brush="Gray" />', '<v:PhysicalMaterial />'];
/** V8 optimises the code that has run several times. */
const REPEATS = 4;

async function drawSphere(material: string): Promise<void> {
  const scene = await parse(`<v:SphereVisual3D xmlns:v="urn:viewport3d">
    <v:SphereVisual3D.Material>${material}</v:SphereVisual3D.Material>
  </v:SphereVisual3D>`);
  await render(scene, { size: [192, 192], threads: 1 });
}

const STEPS: readonly (() => unknown)[] = [
  () => import('../../formats/read-model.js'),
  ...COMMON_FORMATS.map((format) => formatRow(format).load),
  loadSharp,
  skia,
  ...MATERIALS.flatMap((material) => Array.from({ length: REPEATS }, () => () => drawSphere(material))),
];

/** Takes one step, and resolves to whether there is another. */
export async function warmUp(step: number): Promise<boolean> {
  await STEPS[step]();
  return step + 1 < STEPS.length;
}
