// The tests use real programs. This finds them, and installs the missing ones from Debian's packages.
import { spawnSync } from 'node:child_process';

/** Each package, with a command that succeeds once it is there. */
const PROGRAMS = {
  'postgresql-15-postgis-3': 'test -f /usr/share/postgresql/15/extension/postgis.control',
  chromium: '"${CHROMIUM:-chromium}" --version',
  ffmpeg: 'ffmpeg -version',
  // Through this, WebGPU in Node reaches the software GPU that comes with Chromium.
  libvulkan1: `[ "$(uname)" != Linux ] || /sbin/ldconfig -p | grep libvulkan.so.1`,
};

const run = (command, stdio) => spawnSync(command, { shell: true, stdio }).status === 0;

const missing = Object.keys(PROGRAMS).filter((name) => !run(PROGRAMS[name], 'ignore'));
if (missing.length > 0) {
  const asRoot = process.getuid?.() === 0 ? 'env' : 'sudo';
  const apt = `${asRoot} DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  console.log(`The tests need ${missing.join(', ')}.`);
  if (
    !run('apt-get --version', 'ignore') ||
    !run(`${apt} update && ${apt} install --no-install-recommends ${missing.join(' ')}`, 'inherit')
  ) {
    console.error(
      `Could not install them with apt-get. Install ${missing.join(', ')} and run the tests again.`,
    );
    process.exit(1);
  }
}
