import { parse, render } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { screenshotOf, untilShown } from '../support/browser.js';
import { tag, useBrowser } from './support.js';

const site = useBrowser();

const XAML = `<Viewport3D xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:v="urn:viewport3d">
  <Viewport3D.Camera><OrthographicCamera Position="0,0,5" /></Viewport3D.Camera>
  <v:BillboardTextVisual3D Text="&#160;&#160;&#160;&#160;&#160;&#160;" FontSize="30" Position="0,0,1" />
  <v:BillboardTextVisual3D Text="illicit" FontFamily="Courier New" FontSize="16" Background="Red" MaterialType="Unlit" />
</Viewport3D>`;

/** The areas of the label, in pixels, and of its black letters. */
function areasIn({ data }) {
  const areaOf = (channel) =>
    data.reduce((sum, byte, at) => sum + (at % 4 === channel ? 1 - byte / 255 : 0), 0);
  return [areaOf(1), areaOf(0)];
}

test('a label takes its size and letters from a font that arrives after the first layout', async () => {
  const page = await site.open(tag('', XAML));
  await untilShown(page);
  const shown = await screenshotOf(page);
  const [plate, letters] = areasIn(
    await render(await parse(XAML), { width: shown.width, height: shown.height }),
  );
  const [plateInPage, lettersInPage] = areasIn(shown);
  expect(plateInPage).toBeCloseTo(plate, -1);
  expect(lettersInPage / letters).toBeCloseTo(1, 0.5);
});
