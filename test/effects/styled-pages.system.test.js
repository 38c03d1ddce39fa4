/* global card, effects, field, other, run -- in the page */
// The effects in pages with everyday styling, compared with screenshots of the page itself.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startBrowser } from '../support/browser.js';
import { comparePictures } from '../support/compare.js';
import { pixelAt, readPicture } from '../support/pictures.js';

const HEAD = `<script type="module">window.effects = await import('/dist/browser/effects.js');</script>
  <style>
    body { height: 900px; font: 14px sans-serif; background: #cde }
    #place { margin: 40px; width: 180px }
    .card { width: 160px; height: 90px; padding: 10px; background: #fc6 }
    #dock { position: fixed; left: 250px; top: 210px; width: 40px; height: 30px; border: 0; background: gray }
    input, textarea { width: 140px; caret-color: transparent; outline: none; border: 1px solid; resize: none; font: inherit }
  </style>`;
const LINES = 'one\ntwo\nthree\nfour\nfive\nsix';
const SCROLL_FIELDS =
  "for (const each of document.querySelectorAll('input, textarea')) each.scrollTo(999, 999)";
const SHADOW = 'border-radius: 12px; box-shadow: 8px 6px 12px #000a';

/** Each page has style rules, and may have the faces' content, markup around the faces and a script. */
const PAGES = {
  'transitions on everything': { css: '#place * { transition: all 30s } b { visibility: visible }' },
  'a scrolled textarea': { content: `<textarea rows="3">${LINES}</textarea>`, script: SCROLL_FIELDS },
  'a long input': {
    content: '<input value="The start of this text is out of sight: END">',
    script: SCROLL_FIELDS,
  },
  'right-to-left text and a shadow': {
    css: `html { direction: rtl } .card { ${SHADOW} }`,
    content: `<textarea rows="3">${LINES}</textarea>`,
    script: SCROLL_FIELDS,
  },
  'unstyled controls': {
    css: 'input { all: revert; width: 140px }',
    content: '<input value="typed"><p><button>Go</button><input type="checkbox" style="width: 13px" checked>',
  },
  'a scaled element': { css: '.card { transform: scale(1.25) }' },
  'a scaled parent': { css: `#place { scale: 0.75 } .card { ${SHADOW} }` },
  'a rotated element': { css: '.card { rotate: 8deg }', content: '' },
  'an overhanging menu': {
    css: '.card { position: relative } ul { position: absolute; margin: 0; left: 130px; top: 70px; height: 110px; background: teal }',
    content: '<ul><li>Menu</li></ul>',
  },
  'a dark colour scheme': { css: 'html { color-scheme: dark } body, .card { background: none }' },
  'a gradient behind': {
    css: `body { background: linear-gradient(90deg, red, blue) } .card { background: #fff4; ${SHADOW} }`,
  },
  'a sticky header': {
    css: 'header { position: sticky; top: 0; height: 40px; background: navy }',
    before: '<header></header>',
    script: 'scrollTo(0, 70)',
  },
  'a scrolling panel': {
    css: '#place { height: 70px; overflow: auto; border: 3px solid }',
    script: 'place.scrollTop = 20',
  },
  'a window in front': {
    css: '.card { position: relative; z-index: 2 } aside { position: absolute; z-index: 3; inset: 90px 40px 60px 130px; background: green }',
    before: '<aside></aside>',
  },
  'sibling selectors': {
    css: '#place > :last-child { background: teal } #place > * + p { margin: 0 } #place > :not(:last-child) { color: red }',
    after: '<p>Next</p>',
  },
  'an automatic size': { css: '.card { width: auto; height: auto; padding: 5%; text-align: center }' },
  'a stretched flex item': {
    css: '#place { display: flex; height: 150px } .card { width: auto; height: auto; flex: 1 }',
  },
  'a centred fixed window': {
    css: `.card { position: fixed; left: 50%; top: 50%; transform: translate(-50%, -50%); ${SHADOW} }`,
  },
  'a zoomed parent': { css: '#place { zoom: 1.25 }' },
  'translucent faces': { css: '#place { opacity: 0.8 } .card { opacity: 0.6 }' },
  'a scrolled element': {
    css: '.card { overflow: auto }',
    content: '<p>a<p>b<p>c<p>d<p>e<p>f',
    script: 'card.scrollTop = 30',
  },
  'a modal dialog': { before: '<dialog>', script: "document.querySelector('dialog').showModal()" },
};

let site, page;
beforeAll(async () => {
  site = await startBrowser();
  page = await site.open('', { head: HEAD, viewport: { width: 300, height: 240 } });
  await page.waitForFunction(() => window.effects);
});
afterAll(() => site.close());

/** Both faces have the same content, so that a transition's last frame can be compared with the first screenshot. */
async function open({
  css = '',
  content = '<b>Title</b><p><input value="typed">',
  before = '',
  after = '',
  script = '',
}) {
  const faces = `<form id="card" class="card">${content}</form><form id="other" class="card" hidden>${content}</form>`;
  const html = `<style>${css}</style><button id="dock"></button>${before}<div id="place">${faces}${after}</div>`;
  await page.evaluate(`window.run?.cancel(); window.water?.stop(); document.body.innerHTML = ${JSON.stringify(html)};
    scrollTo(0, 0); ${script}; 0`);
}

const shoot = async () => readPicture(await page.screenshot({ caret: 'initial' }));
const differenceFrom = async (expected) => comparePictures(expected, await shoot())?.reason;
const colourAt = async (x, y) => [...pixelAt(await shoot(), x, y)].slice(0, 3);
const eventually = (read) => expect.poll(read, { timeout: 10_000 });
const CARD_COLOUR = [255, 204, 102];

/** Starts an effect and pauses it at a time. An effect that could not be drawn would not stay paused. */
async function pauseAt(call, time) {
  const state = await page.evaluate(`window.run?.cancel(); window.run = effects.${call}; run.pause();
    run.currentTime = ${time}; run.ready.then(() => run.playState)`);
  expect(state, call).toBe('paused');
}

async function startStillWater() {
  await page.evaluate(
    'window.run?.cancel(); window.water = effects.ripple(card, { rain: 1e-9, pointer: false }); 0',
  );
  await page.waitForFunction(() => document.querySelector('canvas')?.style.opacity === '1');
}

test.each(Object.keys(PAGES))('with %s, the ends of each effect are the page', async (name) => {
  await open(PAGES[name]);
  const shown = await shoot();
  const differences = {};
  await startStillWater();
  differences.ripple = await differenceFrom(shown);
  await page.evaluate('water.stop()');
  await pauseAt('genie(card, dock)', 0);
  differences.genie = await differenceFrom(shown);
  await page.evaluate('run.finish()');
  await pauseAt('genie(card, dock, { restore: true })', 0);
  differences.restore = await differenceFrom(shown);
  await page.evaluate('run.finish()');
  await pauseAt('cube(card, other)', 0);
  differences.cube = await differenceFrom(shown);
  await pauseAt('flip(card, other)', 600);
  const last = await shoot();
  await page.evaluate('run.finish()');
  differences.flip = await differenceFrom(last);
  expect([differences, page.errors]).toEqual([{}, []]);
});

test('a minimised window with transitions leaves nothing behind, until the page shows it again', async () => {
  await open({ css: '#place { display: none }' });
  const empty = await shoot();
  await open(PAGES['transitions on everything']);
  await page.evaluate('effects.genie(card, dock, { duration: 30 }).finished.then(() => {})');
  expect(await differenceFrom(empty)).toBeUndefined();
  await page.evaluate("card.style.visibility = ''");
  await eventually(() => colourAt(200, 140)).toEqual(CARD_COLOUR);
});

describe('a moving genie', () => {
  const NEAR_THE_END = 500;

  test('follows a fixed dock while the page scrolls', async () => {
    await open({});
    await pauseAt('genie(card, dock)', NEAR_THE_END);
    await page.evaluate('scrollTo(0, 60)');
    await eventually(() => colourAt(270, 208)).toEqual(CARD_COLOUR);
  });

  test.each(['', 'translate: 1px'])('leaves a scrolling panel for the dock {%s}', async (rule) => {
    await open({ css: `#place { height: 70px; overflow: auto; ${rule} }` });
    await pauseAt('genie(card, dock)', NEAR_THE_END);
    expect(await colourAt(270, 208)).toEqual(CARD_COLOUR);
  });

  test('follows a resize', async () => {
    await open({ css: '.card { width: 40vw }' });
    const wide = await shoot();
    await page.setViewportSize({ width: 200, height: 240 });
    await pauseAt('genie(card, dock)', 0);
    await page.setViewportSize({ width: 300, height: 240 });
    await eventually(() => differenceFrom(wide)).toBeUndefined();
    expect(await page.evaluate('run.playState')).toBe('paused');
  });
});

test('under water, typing, a reset and a value set by a script all show', async () => {
  const form = {
    content: '<textarea rows="3">first</textarea>',
    script: "window.field = card.querySelector('textarea')",
  };
  const steps = [
    () => page.locator('#card textarea').pressSequentially(LINES),
    () => page.evaluate(() => card.reset()),
    () => page.evaluate(() => (field.value = 'WWWWWWWW')),
  ];
  await open(form);
  const expected = [];
  for (const step of steps) expected.push(await step().then(shoot));
  await open(form);
  await startStillWater();
  for (const [i, step] of steps.entries()) {
    await step();
    await eventually(() => differenceFrom(expected[i])).toBeUndefined();
  }
});

test('the unseen face of a flip takes no clicks until the flip ends', async () => {
  await open({
    content: '<button type="button" style="width: 100%; height: 100%; pointer-events: auto">Go</button>',
  });
  await page.evaluate(() => {
    window.deleted = 0;
    other.onclick = () => window.deleted++;
    card.onclick = () => (window.run = effects.flip(card, other, { duration: 1e6 }));
  });
  await page.mouse.click(100, 90);
  await page.evaluate(() => run.ready);
  await page.mouse.click(100, 90);
  expect(await page.evaluate('run.finish(); deleted')).toBe(0);
  await page.mouse.click(100, 90);
  expect(await page.evaluate('deleted')).toBe(1);
});
