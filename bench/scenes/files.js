// Other people's XAML files as workloads.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { AxisAngleRotation3D, RotateTransform3D, Transform3DGroup, Viewport3D } from 'viewport3d';
import { load } from 'viewport3d/node';
import { turnAt } from './workloads.js';
import { degrees } from './wpf-terms.js';

function firstViewport(object) {
  if (object instanceof Viewport3D) return object;
  return [...object.held()].map(firstViewport).find(Boolean);
}

/** A file's first `viewport` alone, and `moveTo(frame)`, which rolls its camera. Undefined if it has none. */
export async function openFile(file) {
  const { root } = await load(file, { lenient: true });
  const viewport = firstViewport(root);
  if (!viewport?.camera?.lookDirection) return undefined;
  const camera = viewport.camera.clone();
  const roll = new AxisAngleRotation3D(camera.lookDirection);
  camera.transform = new Transform3DGroup([new RotateTransform3D(roll, camera.position), camera.transform]);
  Object.assign(viewport, { camera, width: NaN, height: NaN, margin: 0 });
  const turn = (frame) => turnAt({ phase: 0 }, frame);
  return { viewport, moveTo: (frame) => (roll.angle = degrees(turn(frame) - turn(0))) };
}

/** The largest XAML files under a folder that open, each with its `file` and what `openFile` gives. */
export async function openLargestFiles(folder, count) {
  const names = await readdir(folder, { recursive: true });
  const files = names.filter((name) => name.endsWith('.xaml')).map((name) => join(folder, name));
  const sized = await Promise.all(files.map(async (file) => ({ file, size: (await stat(file)).size })));
  const opened = [];
  for (const { file } of sized.sort((a, b) => b.size - a.size)) {
    const scene = await openFile(file).catch((error) => console.log(`Passed over: ${error.message}`));
    if (scene && opened.push({ file, ...scene }) === count) break;
  }
  return opened;
}
