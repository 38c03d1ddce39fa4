// Finds the programs that `npm run test:system` needs. It says which are missing, and installs them with apt-get.
import { spawnSync } from 'node:child_process';

/** Each Debian package, with its purpose and a command that succeeds once the package is there. */
const PACKAGES = [
  { name: 'chromium', purpose: 'pages', probe: '"${CHROMIUM:-chromium}" --version' },
  { name: 'firefox-esr', purpose: 'pages', probe: '"${FIREFOX:-firefox-esr}" --version' },
  {
    name: 'mesa-vulkan-drivers',
    purpose: 'WebGPU in Firefox, on the software GPU lavapipe',
    probe: 'ls /usr/share/vulkan/icd.d/lvp_icd*',
  },
  {
    name: 'webkit2gtk-driver',
    purpose: "pages, in WebKitGTK's MiniBrowser",
    probe: 'ls /usr/lib/*/webkit2gtk-*/MiniBrowser',
  },
  { name: 'xvfb', purpose: 'a display for WebKitGTK', probe: 'command -v Xvfb' },
  { name: 'ffmpeg', purpose: 'films', probe: 'ffmpeg -version' },
  {
    name: 'postgresql-postgis',
    purpose: 'maps from a database',
    probe: 'test -f "$(pg_config --sharedir)/extension/postgis.control"',
  },
  { name: 'redis-server', purpose: 'a queue of thumbnails', probe: 'redis-server --version' },
  { name: 'procps', purpose: 'listing worker processes', probe: 'command -v ps' },
  { name: 'openssl', purpose: "a database's certificates", probe: 'openssl version' },
  { name: 'proj-bin', purpose: 'coordinate systems', probe: 'projinfo EPSG:4326' },
  {
    name: 'libvulkan1',
    purpose: "WebGPU in Node, on Chromium's software GPU",
    probe: `[ "$(uname)" != Linux ] || /sbin/ldconfig -p | grep libvulkan.so.1`,
  },
];

const succeeds = (command, stdio) => spawnSync(command, { shell: true, stdio }).status === 0;

const missing = PACKAGES.filter(({ probe }) => !succeeds(probe, 'ignore'));
if (missing.length > 0) {
  const apt = `${process.getuid?.() === 0 ? 'env' : 'sudo'} DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  const install = `${apt} update && ${apt} install --no-install-recommends ${missing.map(({ name }) => name).join(' ')}`;
  console.log('The system tests need these programs, which are missing:');
  for (const { name, purpose } of missing) console.log(`  ${name}, for ${purpose}`);
  const hasApt = succeeds('apt-get --version', 'ignore');
  if (hasApt) console.log(`Installing them with: ${install}`);
  if (!hasApt || !succeeds(install, 'inherit')) {
    console.error('Install them, and run the tests again.');
    process.exit(1);
  }
}
