// Debian's Firefox and WebKitGTK, which Playwright cannot drive. Their page asks the test's server for code to run.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { globSync } from 'tinyglobby';
import { launchChromium, MODULES, serve } from '../support/browser.js';

const FIREFOX_PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  // With no name lookups, the browser cannot call its vendor. The test's server is named by its address.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'termsofuse.bypassNotification': true,
};

/** Starts a program in a process group of its own, so that its helper processes end with it. */
function start(program, args, { env, stdio = 'ignore' } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio, detached: true });
  const exited = once(child, 'exit');
  const stop = async () => {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await exited;
  };
  return { child, stop };
}

/** Each opens a URL, keeps its files in `home`, and returns a function that closes it. */
const LAUNCHERS = {
  async chromium(url) {
    const browser = await launchChromium({ webgpu: true });
    await (await browser.newPage()).goto(url);
    return () => browser.close();
  },
  firefox(url, home) {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
      (pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});`,
    );
    writeFileSync(join(home, 'user.js'), lines.join('\n'));
    const env = {
      HOME: home,
      VK_ICD_FILENAMES: globSync('/usr/share/vulkan/icd.d/lvp_icd*', { absolute: true })[0],
    };
    return start(
      process.env.FIREFOX ?? 'firefox-esr',
      ['--headless', '--no-remote', '--profile', home, url],
      { env },
    ).stop;
  },
  async webkit(url, home) {
    const display = start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [number] = await once(display.child.stdout, 'data');
    const [program] = globSync('/usr/lib/*/webkit2gtk-*/MiniBrowser', { absolute: true });
    const browser = start(program, [url], { env: { HOME: home, DISPLAY: `:${String(number).trim()}` } });
    return () => browser.stop().then(display.stop);
  },
};

const PAGE = `<!doctype html><meta charset="utf-8">${MODULES}<body><script type="module">
  for (let outcome = {}; ; ) {
    const code = await (await fetch('/next', { method: 'POST', body: JSON.stringify(outcome) })).text();
    outcome = await (async () => ({ value: await eval(code) }))().catch((error) => ({ error: String(error) }));
  }</script>`;

/** Opens one page, which has `window.viewport3d`. `evaluate(function, argument)` works as Playwright's does. */
export async function openIn(name, { headers } = {}) {
  const server = await serve({ headers });
  const home = mkdtempSync(join(tmpdir(), `viewport3d-${name}-`));
  const page = new EventEmitter();
  server.files.set('/page.html', PAGE);
  server.files.set('/next', async (request, response) =>
    page.emit('idle', response, JSON.parse(await text(request))),
  );
  const loaded = once(page, 'idle');
  const stop = await LAUNCHERS[name](`${server.origin}/page.html`, home);
  let waiting;
  return {
    ...server,
    async evaluate(action, argument) {
      waiting ??= (await loaded)[0];
      const finished = once(page, 'idle');
      waiting.end(`(${action})(${JSON.stringify(argument)})`);
      const [response, { value, error }] = await finished;
      waiting = response;
      if (error) throw new Error(`In ${name}: ${error}`);
      return value;
    },
    async close() {
      await Promise.all([stop(), server.close()]);
      rmSync(home, { recursive: true, maxRetries: 5 });
    },
  };
}
