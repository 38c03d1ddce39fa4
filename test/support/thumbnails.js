// Runs the programs of examples/thumbnails/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { load, render } from 'viewport3d/node';

/** Starts a program. `stop` signals it, and resolves to its status and signal when it has ended. */
export function startExample(name, environment, ...args) {
  const script = fileURLToPath(new URL(`../../examples/thumbnails/${name}`, import.meta.url));
  const child = spawn(process.execPath, [script, ...args], { env: { ...process.env, ...environment } });
  child.stderr.resume();
  const ended = once(child, 'close');
  return { child, ended, stop: (signal = 'SIGKILL') => (child.kill(signal), ended) };
}

/** Starts the service on a free port, with its uploads in `folder`. */
export async function startService(folder, environment) {
  const places = { HOST: undefined, PORT: '0', TMPDIR: folder, TEMP: folder };
  const service = startExample('service.js', { ...places, ...environment });
  const [firstOutput] = await Promise.race([once(service.child.stdout, 'data'), service.ended]);
  const url = new URL(String(firstOutput).trim());
  const upload = (name, body, options) => fetch(url + name, { method: 'PUT', body, ...options });
  return { ...service, url, upload };
}

/** The PNG that the examples should make of a file. */
export async function thumbnailOf(file) {
  return (await render(await load(file, { lenient: true }), { size: '256x256' })).png();
}
