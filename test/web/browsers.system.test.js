/* global viewport3d */
// The parts of the element that differ between browsers, in all three engines.
import sharp from 'sharp';
import { loadImage, parse, render } from 'viewport3d/node';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { squareGlb } from '../formats/support.js';
import { ISOLATED } from '../support/browser.js';
import { comparePictures } from '../support/compare.js';
import { pixelAt, readPicture } from '../support/pictures.js';
import { ruleCases, rulePath } from '../support/rule-cases.js';
import { mismatchOf } from '../support/rule-pictures.js';
import { NAMESPACES, slidingScene, squareScene } from '../support/workspace.js';
import { openIn } from './other-browsers.js';
import { BLUE, ROTATED_EXIF, withChunk } from './support.js';

// Lavapipe's anisotropic filter distorts enlarged texels, so the textured scene here is one that shows no such detail.
const RULES = ['light/twelve', 'depth/emissive-after', 'brush/image-back', 'element/hosted-button'].map(
  (wanted) => ruleCases.find(({ name }) => name === wanted),
);

/** A translucent red square before a translucent blue one, in the order that WPF blends wrongly. */
const LAYERS = squareScene({ brush: '<SolidColorBrush Color="#80FF0000"/>' }).replace(
  '</Model3DGroup>',
  `<GeometryModel3D><GeometryModel3D.Geometry><MeshGeometry3D Positions="-2,-2,-1 2,-2,-1 0,2,-1"/></GeometryModel3D.Geometry>
   <GeometryModel3D.Material><DiffuseMaterial Brush="#800000FF"/></GeometryModel3D.Material></GeometryModel3D></Model3DGroup>`,
);

/** In the page: shows a file in a new element, and returns its picture and the back end that drew it. */
async function showInPage({ width = 80, height = 80, ...properties }) {
  const view = Object.assign(document.createElement('viewport-3d'), properties);
  view.style.cssText = `width:${width}px;height:${height}px`;
  document.body.replaceChildren(view);
  await new Promise((resolve, reject) =>
    Object.assign(view, { onload: resolve, onerror: () => reject(view.error) }),
  );
  return {
    png: [...new Uint8Array(await (await view.toBlob()).arrayBuffer())],
    backend: view.presenter.backend,
  };
}

describe.each([
  { name: 'chromium', backends: ['cpu', 'gpu'] },
  { name: 'firefox', backends: ['cpu', 'gpu'] },
  { name: 'webkit', backends: ['cpu'] },
])('in $name', ({ name, backends }) => {
  let page;
  beforeAll(async () => {
    page = await openIn(name, { headers: ISOLATED });
    // iOS refuses to reserve 4 GB.
    await page.evaluate(() => {
      WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
        construct(Memory, [limits]) {
          if (limits.maximum > 8192) throw new RangeError('Out of memory');
          return new Memory(limits);
        },
      });
    });
  });
  afterAll(() => page.close());

  async function show(properties) {
    const { png, backend } = await page.evaluate(showInPage, properties);
    expect(backend).toBe(properties.backend ?? 'cpu');
    return readPicture(Buffer.from(png));
  }

  test('by default it draws on the CPU, since the adapter runs in software, and with less memory if refused', async () => {
    page.files.set('/square.xaml', squareScene());
    expect(pixelAt(await show({ src: '/square.xaml' }), 40, 40)).toEqual(BLUE);
  });

  describe.each(backends)('on the %s', (backend) => {
    test.each(RULES)('$name looks as it does in WPF', async (rule) => {
      const { xaml, width, height, aliased } = rule;
      const options = { root: '/test/rules', background: 'White', aliased };
      const picture = await show({ src: `/test/rules/${xaml}`, width, height, options, backend });
      expect(
        mismatchOf(await readPicture(rulePath(rule.png)), picture, rule, backend)?.reason,
      ).toBeUndefined();
    });

    test('correct transparency looks as it does in Node', async () => {
      page.files.set('/layers.xaml', LAYERS);
      const options = { transparency: 'correct', background: 'White' };
      const inNode = await render(await parse(LAYERS), { ...options, size: '80x80' });
      const picture = await show({ src: '/layers.xaml', options, backend });
      expect(comparePictures(inNode, picture, {})?.reason).toBeUndefined();
    });

    test('a glTF model is lit, with shadows', async () => {
      page.files.set(
        '/red.glb',
        await squareGlb(({ material }) => material.setBaseColorFactor([1, 0, 0, 1])),
      );
      const [red, green] = pixelAt(await show({ src: '/red.glb', castShadows: true, backend }), 40, 40);
      expect(red).toBeGreaterThan(green + 60);
    });
  });

  test('an animation plays to its end', async () => {
    page.files.set('/sliding.xaml', slidingScene.replace('0:0:1', '0:0:0.1'));
    await show({ src: '/sliding.xaml', autoplay: true });
    const offset = () => document.querySelector('viewport-3d').scene.findName('shift').offsetX;
    await expect.poll(() => page.evaluate(offset), { timeout: 30_000 }).toBe(1);
  });

  test('a click reaches a handler, and typing reaches the data', async () => {
    page.files.set(
      '/form.xaml',
      `<StackPanel ${NAMESPACES}><Button Height="40" Click="go"/><TextBox Text="{Binding name, UpdateSourceTrigger=PropertyChanged}"/></StackPanel>`,
    );
    await show({ src: '/form.xaml', data: { name: '' } });
    const data = await page.evaluate(async () => {
      const view = document.querySelector('viewport-3d');
      view.handlers = { go: () => (view.data.isClicked = true) };
      while (!view.shadowRoot.querySelector('input')) await new Promise(requestAnimationFrame);
      const { x, y } = view.getBoundingClientRect();
      for (const [type, buttons] of [
        ['pointerdown', 1],
        ['pointerup', 0],
      ])
        view.shadowRoot
          .querySelector('[part=view]')
          .dispatchEvent(new PointerEvent(type, { clientX: x + 20, clientY: y + 20, buttons }));
      Object.assign(view.shadowRoot.querySelector('input'), { value: 'Ada' }).dispatchEvent(
        new Event('input'),
      );
      return view.data;
    });
    expect(data).toEqual({ name: 'Ada', isClicked: true });
  });

  test('images have the pixels that they have in Node', async () => {
    const rgba = Buffer.from([200, 100, 50, 0, 10, 220, 30, 3, 90, 80, 250, 128, 60, 70, 140, 255]);
    const image = () => sharp(rgba, { raw: { width: 2, height: 2, channels: 4 } });
    const turned = await withChunk(image().removeAlpha(), 'eXIf', ROTATED_EXIF);
    for (const png of [await image().png().toBuffer(), turned]) {
      const decode = async (bytes) => [...(await viewport3d.loadImage(Uint8Array.from(bytes))).bitmap.data];
      expect(await page.evaluate(decode, [...png])).toEqual([...(await loadImage(png)).bitmap.data]);
    }
  });

  test('the genie puts an element away', async () => {
    const outcome = await page.evaluate(async (url) => {
      const { genie } = await eval(`import('${url}')`);
      document.body.innerHTML = '<p style="width:200px;background:red">Window</p><button>Dock</button>';
      const effect = genie(...document.body.children, { duration: 300 });
      await effect.ready;
      const overlays = document.querySelectorAll('[data-viewport3d-overlay]').length;
      await effect.finished;
      return [overlays, document.querySelector('p').style.visibility];
    }, 'viewport3d/effects');
    expect(outcome).toEqual([1, 'hidden']);
  });
});
