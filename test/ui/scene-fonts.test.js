import { fileURLToPath } from 'node:url';
import { parse, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';

const NAMESPACES =
  'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:v="urn:viewport3d"';
const font = fileURLToPath(new URL('../../fonts/cousine-latin-700-normal.woff2', import.meta.url));
const TEXT = 'Text="Wig" FontFamily="Cousine"';
const CAMERA = '<Viewport3D.Camera><OrthographicCamera Position="0,0,5" Width="4" /></Viewport3D.Camera>';

// The bundled Cousine has a regular weight, and the added one is bold only, so the two pictures differ.
describe.each([
  ['in a window', `<Label ${NAMESPACES}><TextBlock ${TEXT} /></Label>`],
  [
    'in a brush',
    `<Grid ${NAMESPACES}><Grid.Background><VisualBrush><VisualBrush.Visual><TextBlock ${TEXT} /></VisualBrush.Visual></VisualBrush></Grid.Background></Grid>`,
  ],
  ['in a 3D label', `<Viewport3D ${NAMESPACES}>${CAMERA}<v:BillboardTextVisual3D ${TEXT} /></Viewport3D>`],
])('a font given to one load', (place, xaml) => {
  const pixelsWith = async (options) => (await render(await parse(xaml, options), { size: '60x40' })).data;

  test(`serves text ${place} in that scene, and in no other`, async () => {
    const before = await pixelsWith({});
    const withFont = await pixelsWith({ font });
    expect(withFont).not.toEqual(before);
    expect(await pixelsWith({})).toEqual(before);
    expect(await pixelsWith({ font })).toEqual(withFont);
  });
});
