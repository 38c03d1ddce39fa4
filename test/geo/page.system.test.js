// The HTML map in Chromium: search, hover, labels and touch.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildMap } from 'viewport3d/geo';
import { readLayers, saveMap } from 'viewport3d/node';
import { launchChromium, untilShown } from '../support/browser.js';

const folder = mkdtempSync(join(tmpdir(), 'viewport3d-page-'));
const errors = [];
let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  expect(errors).toEqual([]);
});

async function open(name, layers, options) {
  const file = join(folder, `${name}.html`);
  await saveMap(buildMap(layers), file);
  const page = await browser.newPage({
    viewport: { width: 800, height: 600 },
    reducedMotion: 'reduce',
    ...options,
  });
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(pathToFileURL(file).href);
  await untilShown(page);
  return page;
}

const minnesota = async (...kinds) =>
  (await Promise.all(kinds.map((kind) => readLayers(`us:MN/${kind}`)))).flat();
const drawn = (page) => page.evaluate(() => document.querySelector('viewport-3d').presenter.draw());
const cardOf = async (page) =>
  (await page.isVisible('#details')) ? page.textContent('#details strong') : undefined;
const resultsOf = (page) => page.getByRole('option').allTextContents();

/** The labels in the picture, by their text, each with its middle in the page. */
async function labelsOf(page) {
  await drawn(page);
  return page.evaluate(() => {
    const view = document.querySelector('viewport-3d');
    const { offsetX, offsetY } = view.scene.viewport.transformToAncestor();
    const { top } = view.getBoundingClientRect();
    return Object.fromEntries(
      view.scene.viewport.placedLabels.map(({ text, box }) => [
        text,
        [offsetX + box.x + box.width / 2, top + offsetY + box.y + box.height / 2],
      ]),
    );
  });
}

async function choose(page, text) {
  await page.fill('#search', text);
  await page.press('#search', 'Enter');
  await drawn(page);
}

/** The cities that have no label, or that the pointer cannot pick, once the view has moved to them. */
const unreachableCities = (page) =>
  page.evaluate(() => {
    const { viewport, parts } = document.querySelector('viewport-3d').scene;
    const explorer = viewport.view;
    const cities = parts.solidLayers.find(({ appearance }) => appearance.measure);
    const missed = cities.features.filter((_, row) => {
      const solid = cities.solidAt(row);
      explorer.rig.pose = explorer.poseFor(solid);
      explorer.update();
      const { box } =
        (viewport.drawnLabels = viewport.placedLabels).find((label) => label.solid === solid) ?? {};
      return !box || explorer.pick([box.x + box.width / 2, box.y + box.height / 2], 4) !== solid;
    });
    return { count: cities.count, missed: missed.map(({ properties }) => properties.name) };
  });

describe('with a mouse and a keyboard', () => {
  let page;
  beforeAll(async () => void (page = await open('desktop', await minnesota('cities', 'zips', 'counties'))));
  const showWhole = () => page.getByRole('button', { name: 'Show the whole map' }).click();

  test('a search is worked by keys, moves the view, and shows the card', async () => {
    await page.keyboard.press('/');
    await page.keyboard.type('ST. PAUL');
    expect((await resultsOf(page)).slice(0, 2)).toEqual([
      'Saint Paul Minnesota · Cities',
      'Saint Paul Park Minnesota · Cities',
    ]);
    expect(await page.getByRole('status').textContent()).toMatch(/^\d+ results$/);
    await page.keyboard.press('ArrowDown');
    expect(await page.getByRole('combobox', { expanded: true }).getAttribute('aria-activedescendant')).toBe(
      'result-1',
    );
    await page.keyboard.press('Enter');
    const [x] = (await labelsOf(page))['Saint Paul Park'];
    expect(Math.abs(x - 400)).toBeLessThan(80);
    expect(await cardOf(page)).toBe('Saint Paul Park');
    expect(await page.getByRole('status').textContent()).toMatch(
      /^Saint Paul Park, state MN, population \d,\d{3}$/,
    );
  });

  test('a county and a city of one name are told apart, and a miss is reported', async () => {
    await page.fill('#search', 'winona');
    expect(await resultsOf(page)).toEqual(['Winona Minnesota · Cities', 'Winona Minnesota · Counties']);
    await page.fill('#search', 'Winona County, Minnesota');
    expect(await resultsOf(page)).toEqual(['Winona Minnesota · Counties']);
    await page.fill('#search', 'Atlantis');
    expect(await page.getByRole('status').textContent()).toBe('Nothing found');
    await page.fill('#search', '');
  });

  test('more labels appear as one zooms, from every layer', async () => {
    await showWhole();
    const whole = await labelsOf(page);
    expect(Object.keys(whole).length).toBeLessThanOrEqual(16);
    await page.mouse.move(...whole['Saint Cloud']);
    await page.mouse.wheel(0, -1200);
    await expect
      .poll(async () => Object.keys(await labelsOf(page)).length, { timeout: 20_000 })
      .toBeGreaterThan(30);
    await choose(page, 'Bemidji');
    expect(Object.keys(await labelsOf(page))).toEqual(expect.arrayContaining(['Bemidji', '56601']));
  });

  test('the feature under the pointer is highlighted, also after the keys have turned the map', async () => {
    await page.fill('#search', '');
    await showWhole();
    await page.mouse.move(...(await labelsOf(page)).Duluth);
    expect(await cardOf(page)).toBe('Duluth');
    expect(await page.getAttribute('#highlight path', 'd')).toMatch(/^M/);
    await page.keyboard.press('Tab');
    for (let i = 0; i < 4; i++) await page.keyboard.press('ArrowLeft');
    await expect.poll(() => cardOf(page), { timeout: 20_000 }).not.toBe('Duluth');
  });

  test("a clicked feature's card follows the feature through a keyboard orbit", async () => {
    await showWhole();
    await page.mouse.click(...(await labelsOf(page)).Duluth);
    const before = await page.locator('#details').boundingBox();
    for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowLeft');
    const [x, y] = (await labelsOf(page)).Duluth;
    const after = await page.locator('#details').boundingBox();
    expect(await cardOf(page)).toBe('Duluth');
    expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeGreaterThan(20);
    expect(Math.hypot(after.x - x, after.y - y)).toBeLessThan(70);
    await page.keyboard.press('Escape');
    expect(await cardOf(page)).toBeUndefined();
  });

  test('every city can be labelled and picked', async () => {
    const { count, missed } = await unreachableCities(page);
    expect(count).toBeGreaterThan(300);
    expect(missed).toEqual([]);
  });
});

describe('on a phone', () => {
  let page;
  beforeAll(async () => {
    const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
    page = await open('phone', await minnesota('counties', 'cities', 'zips'), phone);
  });

  test('a pinch zooms and opens no card', async () => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, spread) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: spread ? [-1, 1].map((side, id) => ({ id, x: 150 + side * spread, y: 350 })) : [],
      });
    await touch('touchStart', 20);
    for (const spread of [30, 40, 50]) await touch('touchMove', spread);
    await touch('touchEnd');
    await drawn(page);
    expect(
      await page.evaluate(() => document.querySelector('viewport-3d').scene.viewport.view.zoom),
    ).toBeGreaterThan(2);
    expect(await cardOf(page)).toBeUndefined();
  });

  test('a tap on a label picks that city', async () => {
    await page.tap('#whole');
    const labels = await labelsOf(page);
    for (const city of ['Minneapolis', 'Duluth', 'Rochester']) {
      await page.touchscreen.tap(...labels[city]);
      expect(await cardOf(page)).toBe(city);
    }
  });

  test('turning the phone keeps the view', async () => {
    await page.fill('#search', 'mankato');
    await page.getByRole('option').first().tap();
    // The ring around Mankato is in the middle, and the line down from it shows the scale.
    const measure = async () => {
      await drawn(page);
      const { x, width, height } = await page.evaluate(() => {
        const { x, width, height } = document.querySelector('#highlight path').getBBox();
        return { x, width, height };
      });
      return [x + width / 2 - page.viewportSize().width / 2, height];
    };
    const before = await measure();
    await page.setViewportSize({ width: 700, height: 390 });
    for (const [i, distance] of (await measure()).entries())
      expect(Math.abs(distance - before[i])).toBeLessThan(3);
    expect(await cardOf(page)).toBe('Mankato');
  });
});

test("users' text stays text, accents are ignored, and namesakes at one spot are told apart and labelled", async () => {
  const markup = '<img src=x onerror=alert(1)></script>';
  const rows = [
    [markup, 1, 0],
    ['Łódź', 2, 1],
    ['São Paulo', 3, 2],
    ['Twin', 1200, 3],
    ['Twin', 5, 3],
    ['Twin', 6, 3],
    ['Twin', 7, 3],
  ];
  const features = rows.map(([name, size, at]) => ({
    type: 'Feature',
    properties: { name, '<b>size</b>': size },
    geometry: { type: 'Point', coordinates: [at, at % 2] },
  }));
  const page = await open('text', { features, height: '<b>size</b>' });
  for (const [text, results] of [
    ['lodz', ['Łódź ']],
    ['SAO paulo', ['São Paulo ']],
    ['twin', ['1,200', 7, 6, 5].map((size) => `Twin <b>size</b> ${size}`)],
    ['<img', [`${markup} `]],
  ]) {
    await page.fill('#search', text);
    expect(await resultsOf(page)).toEqual(results);
  }
  await page.press('#search', 'Enter');
  await drawn(page);
  expect(await page.textContent('#details')).toBe(`${markup}<b>size</b>1`);
  expect(await page.locator('img, b').count()).toBe(0);
  expect((await unreachableCities(page)).missed).toEqual([]);
});

test('a line stays thin in a zoom, so the county beside it can be seen and picked', async () => {
  const sources = ['us:VA,MD,DC,WV,PA/counties', 'us:VA,MD,DC,WV,PA/borders'];
  const page = await open('borders', (await Promise.all(sources.map((source) => readLayers(source)))).flat());
  await choose(page, 'arlington');
  const picked = await page.evaluate(() => {
    const { viewport, parts } = document.querySelector('viewport-3d').scene;
    const explorer = viewport.view;
    const [counties, borders] = parts.solidLayers;
    const row = counties.features.findIndex(({ properties }) => properties.name === 'Arlington');
    const arlington = counties.solidAt(row);
    const { x, y, width, height } = viewport.viewRect;
    const kinds = Array.from({ length: width / 2 }, (_, i) =>
      explorer.pick({ x: x + 2 * i, y: y + height / 2 }, 3),
    ).map((solid) => (solid === arlington ? 'A' : solid?.owner === borders ? 'L' : '.'));
    return kinds.join('');
  });
  // Each letter stands for two pixels along the middle of the view.
  expect(picked).toMatch(/A{30,}L{2,8}\./);
  await page.close();
});
