/* global card, dock, effects, paint -- in the page */
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { comparePictures } from '../support/compare.js';
import { pixelAt, readPicture } from '../support/pictures.js';

const HEAD = `<script type="module">window.effects = await import('/dist/browser/effects.js');</script>
  <style>
    body { height: 2000px; font: 16px sans-serif; background: #cde }
    .card { width: 240px; height: 140px; padding: 10px; border-radius: 12px; background: #fc6; box-shadow: 0 6px 12px #0008 }
    #place { position: absolute; left: 37.3px; top: 530.6px }
    #dock { position: fixed; left: 300px; bottom: 0; width: 40px; height: 30px }
    input { caret-color: transparent; outline: none; border: 1px solid black }
  </style>`;
const BODY = `<div id="place">
    <div id="card" class="card"><b>Title</b><p id="clock">Some text</p><input id="field" value="typed"></div>
    <div id="other" class="card" style="background: #06c" hidden><button id="inside">Back</button></div>
  </div><button id="dock"></button>`;

let site;
beforeAll(async () => (site = await startBrowser()));
afterAll(() => site.close());

let last;

/** A fresh document, in the last page if that has the same options. */
async function open(options = {}, body = BODY) {
  if (last?.options !== JSON.stringify(options)) {
    const page = await site.open('', { head: HEAD, viewport: { width: 400, height: 320 }, ...options });
    await page.waitForFunction(() => window.effects);
    last = { page, options: JSON.stringify(options) };
  }
  await last.page.evaluate((body) => {
    window.run?.cancel();
    window.water?.stop();
    document.body.innerHTML = body;
    scrollTo(0, 500);
  }, body);
  return last.page;
}

const shoot = async (page) => readPicture(await page.screenshot());
const stateOf = (page) =>
  page.evaluate(() => ({
    overlays: document.querySelectorAll('[data-viewport3d-overlay]').length,
    shown: [...document.querySelectorAll('.card')]
      .filter((each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
      .map(({ id }) => id),
    focus: document.activeElement.id,
  }));

describe.each([1, 2])('at a device pixel ratio of %i, in a scrolled page', (deviceScaleFactor) => {
  test.each(['genie(card, dock)', 'flip(card, other)', 'cube(card, other)'])(
    'the first frame of %s is the element',
    async (call) => {
      const page = await open({ deviceScaleFactor });
      const before = await shoot(page);
      await page.evaluate(`window.run = effects.${call}; run.pause(); run.ready`);
      expect(await stateOf(page)).toMatchObject({ overlays: 1, shown: [] });
      expect(comparePictures(before, await shoot(page))?.reason).toBeUndefined();
      await page.evaluate('run.currentTime = 250; new Promise((done) => setTimeout(done, 400))');
      expect(comparePictures(before, await shoot(page))?.reason).toBeDefined();
    },
  );

  test('the last frame of a restore is the element, and so is the first of a ripple', async () => {
    const page = await open({ deviceScaleFactor });
    const before = await shoot(page);
    await page.evaluate('effects.genie(card, dock, { duration: 0 }).finished.then(() => {})');
    await page.evaluate(
      'window.run = effects.genie(card, dock, { restore: true }); run.pause(); run.currentTime = 0; run.ready',
    );
    expect(await stateOf(page)).toMatchObject({ overlays: 1, shown: [] });
    expect(comparePictures(before, await shoot(page))?.reason).toBeUndefined();
    await page.evaluate('run.finish(); window.water = effects.ripple(card, { rain: 1e-9 }); 0');
    await page.waitForFunction(() => document.querySelector('canvas')?.style.opacity === '1');
    expect(comparePictures(before, await shoot(page))?.reason).toBeUndefined();
  });
});

test('in no frame are both the element and the overlay missing', async () => {
  const page = await open();
  const gaps = await page.evaluate(async () => {
    let missing = 0;
    const run = effects.genie(card, dock, { duration: 300 });
    for (let turned = false; run.playState === 'running'; await new Promise(requestAnimationFrame)) {
      const isShown = (element) => element?.checkVisibility({ opacityProperty: true });
      if (!isShown(card) && !isShown(document.querySelector('canvas'))) missing++;
      if (!turned && run.currentTime > 60) turned = (run.reverse(), true);
    }
    return missing;
  });
  expect([gaps, await stateOf(page)]).toEqual([0, { overlays: 0, shown: ['card'], focus: '' }]);
});

test('focus goes to the dock and comes back, and through a flip and back', async () => {
  const page = await open();
  await page.focus('#field');
  await page.evaluate(
    'window.run = effects.genie(card, dock, { duration: 50 }); run.finished.then(() => {})',
  );
  expect(await stateOf(page)).toEqual({ overlays: 0, shown: [], focus: 'dock' });
  await page.evaluate('run.reverse(); run.finished.then(() => {})');
  expect(await stateOf(page)).toEqual({ overlays: 0, shown: ['card'], focus: 'field' });
  await page.evaluate(
    'window.run = effects.flip(card, other, { duration: 50 }); run.finished.then(() => {})',
  );
  expect(await stateOf(page)).toEqual({ overlays: 0, shown: ['other'], focus: 'inside' });
  await page.evaluate('run.reverse(); run.finished.then(() => {})');
  expect(await stateOf(page)).toEqual({ overlays: 0, shown: ['card'], focus: 'field' });
});

test.each([
  ['a detached element', "await effects.genie(document.createElement('div'), dock).finished", ['card']],
  ['a hidden element', 'await effects.genie(other, dock).finished', ['card']],
  [
    'an element of no size',
    "card.style.cssText = 'width: 0; padding: 0'; await effects.flip(card, other).finished",
    ['other'],
  ],
  [
    'removal mid-flight',
    'const run = effects.genie(card, dock); await run.ready; card.remove(); await run.finished',
    [],
  ],
  [
    'a second call',
    'const run = effects.genie(card, dock); await run.ready; await effects.genie(card, dock, { restore: true }).finished',
    ['card'],
  ],
  [
    'another effect at once',
    'effects.cube(card, other); await effects.flip(other, card, { duration: 50 }).finished',
    ['card'],
  ],
  [
    'cancelling',
    'const run = effects.flip(card, other); await run.ready; run.cancel(); await run.finished.catch(() => {})',
    ['card'],
  ],
  [
    'a card of 2,000 nodes',
    "card.insertAdjacentHTML('beforeend', '<i></i>'.repeat(2000)); await effects.genie(card, dock, { duration: 50 }).finished",
    [],
  ],
  [
    'your own deformation',
    'await effects.deform(card, { move: (point, progress) => (point.z = 99 * progress) }, { duration: 50 }).finished',
    ['card'],
  ],
])('%s ends with the page in its final state and no overlay', async (_, script, shown) => {
  const page = await open();
  await page.evaluate(`(async () => { ${script} })()`);
  expect([await stateOf(page), page.errors]).toEqual([{ overlays: 0, shown, focus: '' }, []]);
});

test('an image from another origin, inside or alone, does not stop it', async () => {
  const image = `${site.origin.replace('127.0.0.1', 'localhost')}/test/rules/images/letter.png`;
  const page = await open(
    {},
    `<div id="card" class="card"><img src="${image}"></div><img class="card" id="bare" src="${image}" style="all: initial"><button id="dock"></button>`,
  );
  await page.evaluate(
    'scrollTo(0, 0); Promise.all([card, bare].map((each) => effects.genie(each, dock, { duration: 50 }).finished)).then(() => {})',
  );
  expect([await stateOf(page), page.errors]).toEqual([{ overlays: 0, shown: [], focus: '' }, []]);
});

test('with reduced motion the change is immediate, and the water stays still', async () => {
  const page = await open({ reducedMotion: 'reduce' });
  await page.evaluate(
    'effects.ripple(card, { rain: 5 }).drop(9, 9); effects.flip(card, other, { duration: 1e6 }).finished.then(() => {})',
  );
  expect(await stateOf(page)).toMatchObject({ overlays: 0, shown: ['other'] });
});

test('a drop at no place is refused', async () => {
  const page = await open();
  await expect(page.evaluate('effects.ripple(card).drop(NaN, 9)')).rejects.toThrow('needs finite numbers');
});

test('a ticking clock and a video show through the water, which takes clicks and then sleeps', async () => {
  const page = await open();
  await page.evaluate(async () => {
    const source = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    window.paint = (color) =>
      Object.assign(source.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 8, 8);
    const video = Object.assign(document.createElement('video'), {
      muted: true,
      srcObject: source.captureStream(),
      width: 30,
      height: 30,
    });
    card.prepend(video);
    paint('black');
    await video.play();
    window.water = effects.ripple(card, { rain: 1e-9, pointer: false });
  });
  await page.waitForFunction(() => document.querySelector('canvas')?.style.opacity === '1');
  await page.evaluate("clock.style.background = 'blue'; paint('red')");
  await expect
    .poll(
      async () => {
        const picture = await shoot(page);
        return [pixelAt(picture, 60, 55)[0] > 200, [...pixelAt(picture, 250, 100)].slice(0, 3)];
      },
      { timeout: 20_000 },
    )
    .toEqual([true, [0, 0, 255]]);

  await page.evaluate('window.water = effects.ripple(card, { damping: 20 }); 0');
  await page.click('#field');
  await page.evaluate('water.calm');
  expect(await stateOf(page)).toEqual({ overlays: 0, shown: ['card'], focus: 'field' });
});

test('a bundle of the genie alone has no XAML reader and no water', async () => {
  const stdin = { contents: "export { genie } from 'viewport3d/effects'", resolveDir: import.meta.dirname };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    format: 'esm',
    write: false,
    splitting: true,
    outdir: 'unused',
  });
  const code = outputFiles.map(({ text }) => text).join('');
  expect([
    code.includes('winfx/2006/xaml'),
    code.includes("a ripple's"),
    code.includes('the effect is out of sight'),
  ]).toEqual([false, false, true]);
});
