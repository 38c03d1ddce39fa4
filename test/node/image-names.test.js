import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { BitmapImage } from 'viewport3d';
import { load, parse, render, renderFrames } from 'viewport3d/node';
import { flatImage, NAMESPACES, texturedScene, workspace } from '../support/workspace.js';

const SMALL = { size: '9x9' };
const middleOf = (picture) => [...picture.data.slice(160, 163)];
const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];

async function withImages(xaml) {
  const [red, blue] = await Promise.all(['red', 'blue'].map((color) => flatImage(color).png().toBuffer()));
  return workspace({ 'app/a.xaml': xaml, 'app/red.png': red, 'app/blue.png': blue, 'outside.png': red });
}

describe('an image that is named late', () => {
  const bound = texturedScene('{Binding photo}');

  test('is read for the data of the scene, and for that of one picture', async () => {
    const scene = await load((await withImages(bound)).path('app/a.xaml'), { data: { photo: 'red.png' } });
    expect(scene.warnings).toEqual([]);
    const pictures = [{ photo: 'Blue.png' }, undefined].map((data) => render(scene, { ...SMALL, data }));
    expect((await Promise.all(pictures)).map(middleOf)).toEqual([BLUE, RED]);
  });

  test('is read when code assigns its name, for a film too', async () => {
    const scene = await load((await withImages(texturedScene('red.png'))).path('app/a.xaml'));
    scene.findName('paint').imageSource = new BitmapImage('blue.png');
    const { value: frame } = await renderFrames(scene, { ...SMALL, duration: 1 }).next();
    expect(middleOf(frame)).toEqual(BLUE);
    scene.findName('paint').imageSource = 'red.png';
    expect(middleOf(await render(scene, SMALL))).toEqual(RED);
  });

  test('is waited for by every picture that shows it', async () => {
    const scene = await load((await withImages(texturedScene('red.png'))).path('app/a.xaml'));
    scene.findName('paint').imageSource = 'blue.png';
    const pictures = await Promise.all([render(scene, SMALL), render(scene, SMALL)]);
    expect(pictures.map(middleOf)).toEqual([BLUE, BLUE]);
  });

  test('is read within a template that only layout expands', async () => {
    const folder = await withImages(`<ItemsControl ${NAMESPACES} ItemsSource="{Binding}">
      <ItemsControl.ItemTemplate><DataTemplate><Image Source="{Binding}" /></DataTemplate></ItemsControl.ItemTemplate>
    </ItemsControl>`);
    const scene = await load(folder.path('app/a.xaml'), { data: ['blue.png'] });
    expect(middleOf(await render(scene, SMALL))).toEqual(BLUE);
  });

  test('cannot be outside the root', async () => {
    const folder = await withImages(bound);
    const scene = await load(folder.path('app/a.xaml'), { data: { photo: '../outside.png' } });
    expect(middleOf(await render(scene, SMALL))).toEqual([255, 255, 255]);
    expect(scene.warnings).toMatchObject([{ reason: expect.stringContaining('is outside') }]);
  });
});

test('a file: URL is read inside the root, in any letter case, and refused by name outside it', async () => {
  const { path } = await withImages('');
  const read = (file) => parse(texturedScene(pathToFileURL(path(file)).href), { root: path('app') });
  expect(middleOf(await render(await read('app/RED.png'), SMALL))).toEqual(RED);
  for (const file of ['outside.png', 'absent.png']) await expect(read(file)).rejects.toThrow('is outside');
});

test.each(['CroppedBitmap Source', 'BitmapImage UriSource'])(
  '<%s> shows only its SourceRect',
  async (start) => {
    const pixels = Uint8Array.from([RED, RED, RED, RED, BLUE, RED].flat());
    const atlas = await sharp(pixels, { raw: { width: 3, height: 2, channels: 3 } })
      .png()
      .toBuffer();
    const root = workspace({ 'atlas.png': atlas }).path();
    const draw = async (rect) => {
      const image = `<${start}="atlas.png" SourceRect="${rect}" />`;
      return render(
        await parse(`<Image ${NAMESPACES}><Image.Source>${image}</Image.Source></Image>`, { root }),
        SMALL,
      );
    };
    expect([...(await draw('1,1,1,1')).data]).toEqual(
      Array(81)
        .fill([...BLUE, 255])
        .flat(),
    );
    await expect(draw('2,1,2,1')).rejects.toThrow('an image of 3x2');
  },
);
