/* global view */
import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { screenshotOf, untilShown } from '../support/browser.js';
import { NAMESPACES } from '../support/markup.js';
import { afterChange, frames, tag, useBrowser } from '../web/support.js';

const site = useBrowser();
const XAML = `<v:Figure ${NAMESPACES} Title="Heights" Background="White"><v:SurfacePlot Z="{Binding z}" Contours="5"/></v:Figure>`;
const SIZE = { width: 400, height: 300 };

/** The share of the channels in which the top left of a screenshot is far from a picture. */
function differenceOf(shot, { width, height, data }) {
  let far = 0;
  for (let row = 0; row < height; row++)
    for (let at = 0; at < 4 * width; at++)
      if (Math.abs(shot.data[4 * shot.width * row + at] - data[4 * width * row + at]) > 60) far++;
  return far / data.length;
}

test.each(['cpu', 'gpu'])(
  'a page shows a figure as Node does, follows its data and turns it (%s)',
  async (backend) => {
    const page = await site.open(
      tag(`controls backend="${backend}"`, XAML).replace(
        'width:80px;height:80px',
        'width:400px;height:300px',
      ),
    );
    await untilShown(page);
    const data = {
      z: [
        [0, 2, 1],
        [3, 9, 4],
        [1, 5, 2],
      ],
    };
    await afterChange(page, (given) => (view.data = given), data);
    await page.evaluate(() => document.fonts.ready);
    const expected = await render(await parse(XAML, { data }), SIZE);
    const difference = async () => differenceOf(await screenshotOf(page), expected);
    await expect.poll(difference, { timeout: 20_000 }).toBeLessThan(0.01);

    // A figure that changed itself in each picture would be drawn for ever.
    await frames(page, 5);
    await page.evaluate(() => view.presenter.addEventListener('draw', () => (window.wasDrawn = true)));
    await frames(page, 10);
    expect(await page.evaluate(() => window.wasDrawn)).toBeUndefined();

    await page.mouse.move(150, 150);
    await page.mouse.down();
    await page.mouse.move(230, 170, { steps: 3 });
    await expect.poll(difference, { timeout: 20_000 }).toBeGreaterThan(0.03);
    await page.mouse.up();
    await page.keyboard.press('f');
    await expect.poll(difference, { timeout: 20_000 }).toBeLessThan(0.01);
  },
);
