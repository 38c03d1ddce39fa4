/* global view, viewport3d, gc */
import { describe, expect, test } from 'vitest';
import { ISOLATED, SCRIPT_TAG, STRICT_POLICY, untilShown } from '../support/browser.js';
import { pixelAt, readPicture } from '../support/pictures.js';
import { ruleCases, rulePath } from '../support/rule-cases.js';
import { mismatchOf } from '../support/rule-pictures.js';
import { NAMESPACES, flatImage, slidingScene, squareScene } from '../support/workspace.js';
import { afterChange, BLUE, colorAt, RED, tag, useBrowser, WHITE } from './support.js';

/** In the page: what the element shows of a rule scene, as a PNG in base 64. */
async function showRule({ xaml, width, height, time, aliased }) {
  const { load } = await window.web;
  const scene = await load(`/test/rules/${xaml}`, { root: '/test/rules' });
  scene.seek(time);
  Object.assign(view.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(view, { options: { aliased, background: 'White' }, scene });
  const blob = await view.toBlob();
  if (view.scene !== scene) throw new Error(view.shadowRoot.textContent);
  return new Uint8Array(await blob.arrayBuffer()).toBase64();
}

/** In the page: mounts and removes elements, and counts what is still alive afterwards. */
async function mountMany({ xaml, count }) {
  const remains = [];
  const shared = await viewport3d.parse(xaml);
  for (let mounted = 0; mounted < count; mounted += 20) {
    await Promise.all(
      Array.from({ length: 20 }, async (_, i) => {
        const element = document.createElement('viewport-3d');
        element.style.cssText = 'width:20px;height:20px';
        Object.assign(element, { autoplay: true, backend: 'gpu' });
        element.scene = i === 0 ? shared : await viewport3d.parse(xaml);
        document.body.append(element);
        remains.push(
          ...[element, element.presenter, element.presenter.canvas].map((object) => new WeakRef(object)),
        );
        if (i > 0) remains.push(new WeakRef(element.scene.root));
        // One in four leaves before its first picture.
        if (i % 4 < 3) await new Promise((resolve) => (element.onload = resolve));
        element.remove();
      }),
    );
  }
  window.shared = shared;
  window.remains = remains;
}

async function survivors() {
  await gc({ type: 'major', execution: 'async' });
  return window.remains.filter((reference) => reference.deref()).length;
}

describe.each([
  { backend: 'cpu', webgpu: false },
  { backend: 'gpu', webgpu: true },
])('on the $backend', ({ backend, webgpu }) => {
  const site = useBrowser({ webgpu });
  // The adapter here runs in software, so it is used only on request. Without WebGPU, the request falls back.
  const attribute = 'backend="gpu"';

  test('the rule scenes look as they do in WPF', { timeout: 600_000 }, async () => {
    const page = await site.open(
      `<script>window.web = import('/dist/browser/web.js')</script>${tag(attribute)}`,
      {
        head: '',
      },
    );
    const wrong = [];
    for (const rule of ruleCases.filter(({ refused }) => !refused)) {
      const ours = await readPicture(Buffer.from(await page.evaluate(showRule, rule), 'base64'));
      const mismatch = mismatchOf(await readPicture(rulePath(rule.png)), ours, rule, backend);
      if (mismatch) wrong.push(`${rule.name}: ${mismatch.reason}`);
    }
    expect(wrong).toEqual([]);
    expect(await page.evaluate(() => view.presenter.backend)).toBe(backend);
    expect(page.errors).toEqual([]);
  });

  test('the page shows through, and glow is kept', async () => {
    const page = await site.open(tag(attribute, squareScene({ material: 'EmissiveMaterial' })));
    await untilShown(page);
    await page.evaluate(() => (document.body.style.background = 'black'));
    expect([await colorAt(page, 5, 5), await colorAt(page)]).toEqual([[0, 0, 0, 255], BLUE]);
    const png = await page.evaluate(async () =>
      new Uint8Array(await (await view.toBlob()).arrayBuffer()).toBase64(),
    );
    const picture = await readPicture(Buffer.from(png, 'base64'));
    expect([pixelAt(picture, 5, 5), pixelAt(picture, 40, 40)]).toEqual([[0, 0, 0, 0], BLUE]);
  });

  test.runIf(webgpu)(
    'by default, a software adapter is not preferred to the CPU, and a real GPU is',
    async () => {
      const realGpu = `<script>for (const [name, value] of Object.entries({ isFallbackAdapter: false, architecture: 'ampere', description: '' }))
      Object.defineProperty(GPUAdapterInfo.prototype, name, { value })</script>`;
      for (const [script, expected] of [
        ['', 'cpu'],
        [realGpu, 'gpu'],
      ]) {
        const page = await site.open(script + tag('', squareScene()));
        await untilShown(page);
        expect(await page.evaluate(() => view.presenter.backend)).toBe(expected);
      }
    },
  );

  test.runIf(webgpu)('a lost device is replaced, and if there is no other the CPU takes over', async () => {
    const spy = `<script>const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (...given) { return (window.device = await requestDevice.apply(this, given)) }</script>`;
    const page = await site.open(spy + tag(attribute, squareScene()));
    await untilShown(page);
    await afterChange(page, () => window.device.destroy());
    expect([await page.evaluate(() => view.presenter.backend), await colorAt(page)]).toEqual(['gpu', BLUE]);
    await afterChange(page, () => {
      navigator.gpu.requestAdapter = async () => null;
      window.device.destroy();
    });
    expect([await page.evaluate(() => view.presenter.backend), await colorAt(page)]).toEqual(['cpu', BLUE]);
  });

  test.runIf(webgpu)('an element that began on the CPU can go on with WebGPU', async () => {
    const page = await site.open(tag('backend="cpu"', squareScene()));
    await untilShown(page);
    await afterChange(page, () => {
      view.scene.set('paint.Color', 'Red');
      view.backend = 'gpu';
    });
    expect([await page.evaluate(() => view.presenter.backend), await colorAt(page)]).toEqual(['gpu', RED]);
  });

  test('200 mounts and removals share one back end and leave nothing behind', async () => {
    const page = await site.open();
    await page.evaluate(() => {
      window.started = 0;
      const count = (owner, name) =>
        (owner[name] = new Proxy(owner[name], {
          apply: (...call) => (window.started++, Reflect.apply(...call)),
        }));
      count(WebAssembly, 'instantiate');
      count(window.GPUAdapter.prototype, 'requestDevice');
    });
    await page.evaluate(mountMany, { xaml: slidingScene, count: 200 });
    expect(await page.evaluate(() => window.started)).toBe(1);
    await expect.poll(() => page.evaluate(survivors), { timeout: 20_000 }).toBe(0);
    expect(page.errors).toEqual([]);
  });
});

describe('under a strict policy, with shared memory', () => {
  const site = useBrowser({ headers: { ...ISOLATED, ...STRICT_POLICY } });

  test('threads draw an animation with an image and text, and end when the element is removed', async () => {
    site.files.set('/red.png', await flatImage('red').png().toBuffer());
    const moving = slidingScene
      .replace('To="1"', 'To="0.1" RepeatBehavior="Forever"')
      .replace(/<SolidColorBrush.*/, '<ImageBrush ImageSource="red.png"/>');
    site.files.set('/scene.xaml', `<Grid ${NAMESPACES}>${moving}<TextBlock Text="Hello"/></Grid>`);
    site.files.set(
      '/watch.js',
      "window.violations = []; addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective), true)",
    );
    const page = await site.open('<viewport-3d id="view" src="scene.xaml" autoplay></viewport-3d>', {
      head: `<script src="watch.js"></script>${SCRIPT_TAG}`,
    });
    await untilShown(page);
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(Math.min(cores, 8) - 1);
    expect([await colorAt(page, 400, 300), await colorAt(page, 100, 300)]).toEqual([RED, WHITE]);
    expect(await page.evaluate(() => window.violations)).toEqual([]);
    await page.evaluate(() => view.remove());
    await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
    expect(page.errors).toEqual([]);
  });

  test('it draws alone if its threads cannot start', async () => {
    site.files.set('/dist/browser/cpu-worker.js', (_, response) => response.writeHead(404).end());
    site.files.set('/scene.xaml', slidingScene);
    const page = await site.open('<viewport-3d id="view" src="scene.xaml" autoplay></viewport-3d>', {
      head: SCRIPT_TAG,
    });
    await expect
      .poll(() => page.evaluate(() => view.scene?.time), { timeout: 20_000 })
      .toBeGreaterThanOrEqual(1);
    expect(await colorAt(page, 700, 300)).toEqual(BLUE);
  });
});
