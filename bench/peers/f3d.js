import { findProgram } from '../support/processes.js';

const PACKAGES = 'f3d xvfb xauth';

/** A command that makes a PNG with F3D. `--dry-run` skips its configuration file, and so its costlier effects. */
export async function f3dCommand(model, output, { width, height }) {
  return [
    await findProgram('xvfb-run', PACKAGES),
    '--auto-servernum',
    `--server-args=-screen 0 ${width}x${height}x24`,
    await findProgram('f3d', PACKAGES),
    '--dry-run',
    `--resolution=${width},${height}`,
    `--output=${output}`,
    model,
  ];
}
