// What a web server asks of the library. Each kind makes a different picture for every number.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { BoxVisual3D, ModelVisual3D, SphereVisual3D } from 'viewport3d';
import { load, parse, render, saveModel } from 'viewport3d/node';

const example = (name) => new URL(`../../examples/${name}.xaml`, import.meta.url);
const colorOf = (number) => `#${(0x1000000 + ((number * 40_503) & 0xffffff)).toString(16).slice(1)}`;

const texturedBall = (number) => `
  <h:HelixViewport3D xmlns:h="http://helix-toolkit.org/wpf" ZoomExtentsWhenLoaded="True">
    <h:DefaultLights />
    <h:SphereVisual3D Radius="${1 + number / 1000}">
      <h:SphereVisual3D.Fill><ImageBrush ImageSource="noise.png" Opacity="${0.5 + (number % 50) / 100}" /></h:SphereVisual3D.Fill>
    </h:SphereVisual3D>
  </h:HelixViewport3D>`;

/** Writes its files into `folder`. Each function takes a number and `render`'s options. */
export async function requestKinds(folder) {
  const noise = { type: 'gaussian', mean: 128, sigma: 60 };
  const image = sharp({ create: { width: 256, height: 256, channels: 3, background: 'gray', noise } });
  await writeFile(join(folder, 'noise.png'), await image.png().toBuffer());
  const part = new ModelVisual3D({ children: [new SphereVisual3D(), new BoxVisual3D({ length: 4 })] });
  await saveModel(part, join(folder, 'part.stl'));
  await saveModel(part, join(folder, 'part.glb'));
  const [cube, panel] = [await load(example('cube')), await load(example('controls-on-a-surface'))];
  const turned = (file) => async (number, options) =>
    render(await load(join(folder, file)), {
      ...options,
      view: `${number % 360},20`,
      color: colorOf(number),
    });

  return {
    'shared-time': (number, options) => render(cube, { ...options, time: number / 7 }),
    'shared-text': (number, options) => render(panel, { ...options, set: { 'title.Text': `No. ${number}` } }),
    'new-text': async (number, options) =>
      render(await load(example('controls-on-a-surface'), { set: { 'title.Text': `${number}` } }), options),
    'new-texture': async (number, options) =>
      render(await parse(texturedBall(number), { root: folder }), options),
    'new-stl': turned('part.stl'),
    'new-glb': turned('part.glb'),
  };
}
