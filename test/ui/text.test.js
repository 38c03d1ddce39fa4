import { readFileSync } from 'node:fs';
import { addFont, TextBlock } from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/scenes.js';
import { pictureOf, sceneOf } from './support.js';

const SAMPLE = 'Hello AVATAR wavy To. office-work, Typical text';

async function sizeOf(xaml) {
  const { root } = await sceneOf(xaml);
  root.layOut();
  return root.desiredSize.toArray();
}

/** The first and last columns that are not white. */
function inkColumns(picture) {
  const columns = Array.from({ length: picture.width }, (_, x) => x);
  const rows = Array.from({ length: picture.height }, (_, y) => y);
  const inked = columns.filter((x) => rows.some((y) => pixelAt(picture, x, y)[1] < 200));
  return [inked[0], inked.at(-1)];
}

describe('a text block has the size that WPF gives it', () => {
  test.each([
    ['FontSize="20"', 421.32, 26.6],
    ['FontSize="20" FontWeight="Medium"', 446.72, 26.6],
    ['FontSize="20" FontFamily="Segoe UI Light"', 400.3, 26.6],
    ['FontSize="20" FontFamily="Arial"', 419.8, 23],
    ['FontSize="20" FontFamily="Arial" FontWeight="Bold"', 451.56, 23],
    ['FontSize="15pt" FontFamily="Absent, Times New Roman"', 404.82, 23],
    ['FontSize="20" FontFamily="Courier New"', 564.16, 22.66],
    ['FontSize="20" FontFamily="Verdana"', 421.32, 24],
  ])('with %s', async (attributes, width, height) => {
    const size = await sizeOf(`<TextBlock Text="${SAMPLE}" ${attributes} />`);
    expect(size.map((side, i) => Math.abs(side - [width, height][i]) < 0.1)).toEqual([true, true]);
  });
});

describe('lines', () => {
  test.each([
    ['Text=""', 1],
    ['Text="a&#10;"', 2],
    ['Text="one two three" MaxWidth="50"', 1],
    ['Text="one two three" MaxWidth="50" TextWrapping="Wrap"', 2],
    ['Text="office-work" MaxWidth="50" TextWrapping="Wrap"', 2],
    ['Text="mmmmmmmm" MaxWidth="50" TextWrapping="Wrap"', 2],
    ['Text="mmmmmmmm" MaxWidth="50" TextWrapping="WrapWithOverflow"', 1],
  ])('with %s number %i', async (attributes, lines) => {
    expect((await sizeOf(`<TextBlock ${attributes} />`))[1]).toBeCloseTo(15.96 * lines);
  });

  test('keep the spaces between inlines, and drop those at their ends', async () => {
    const inlines = await sizeOf(
      '<TextBlock>  one <Run>two</Run> <Span>three</Span> <LineBreak/> x </TextBlock>',
    );
    const plain = await sizeOf('<TextBlock Text="one two three&#10;x" />');
    expect(inlines).toEqual(plain.map((side) => expect.closeTo(side)));
  });

  test('are aligned, and trimmed with an ellipsis', async () => {
    const ink = async (attributes) =>
      inkColumns(await pictureOf(`<TextBlock ${attributes} />`, { size: '100x20' }));
    const [start, end] = await ink('Text="HH"');
    expect(await ink('Text="HH" TextAlignment="Right"')).toEqual([start + 83, end + 83]);
    expect(
      await ink(
        'Text="Some wordiness of length" TextTrimming="WordEllipsis" MaxWidth="80" HorizontalAlignment="Left"',
      ),
    ).toEqual(await ink('Text="Some…"'));
  });

  test.each(['word ', '-----'])('are drawn however long they are: "%s"', async (part) => {
    const text = `<TextBlock FontSize="30" Text="${part.repeat(20_000)}" />`;
    expect(inkColumns(await pictureOf(text))[0]).toBeLessThan(4);
  });
});

test('right-to-left text starts at the right, and its letters are not mirrored', async () => {
  const mirrored = await pictureOf('<TextBlock Text="L" FontSize="30" FlowDirection="RightToLeft" />');
  const aligned = await pictureOf('<TextBlock Text="L" FontSize="30" TextAlignment="Right" />');
  expect(mirrored.data).toEqual(aligned.data);
  const inWindow = await pictureOf(
    '<Window FlowDirection="RightToLeft"><TextBlock Text="L" FontSize="30" /></Window>',
  );
  expect(inWindow.data).toEqual(aligned.data);
});

test('a gradient spans the text', async () => {
  const picture =
    await pictureOf(`<TextBlock Text="I I" FontSize="40" FontWeight="Bold"><TextBlock.Foreground>
    <LinearGradientBrush EndPoint="1,0"><GradientStop Color="Red" Offset="0.4" /><GradientStop Color="Blue" Offset="0.6" /></LinearGradientBrush>
  </TextBlock.Foreground></TextBlock>`);
  expect([pixelAt(picture, 6, 30), pixelAt(picture, 30, 30)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test('setting text replaces the inlines', () => {
  const block = new TextBlock({ inlines: ['old'] });
  block.text = 'new';
  expect(block.inlines.count).toBe(0);
});

describe('fonts', () => {
  test.each([
    ['FontFamily="Cooper" Text="a"', ['the font Cooper is not bundled, so Selawik stands in for it']],
    ['Text="华"', ['no font here has the letter 华']],
    ['Text="Łódź Привет αβγ"', []],
  ])('warn as they should with %s', async (attributes, reasons) => {
    const scene = await sceneOf(`<TextBlock ${attributes} />`);
    await render(scene, { size: '10x10' });
    expect(scene.warnings.map(({ reason }) => reason)).toEqual(reasons);
  });

  test("are never the machine's own: letters that none has are all the same box", async () => {
    const [first, second] = ['华', '文'].map((text) => new TextBlock({ text }));
    expect(await render(first, { size: '20x20' })).toEqual(await render(second, { size: '20x20' }));
  });

  test('can be added, under their own name or another', async () => {
    const bytes = readFileSync(new URL('../../fonts/cousine-latin-400-normal.woff2', import.meta.url));
    expect([addFont(bytes), addFont(bytes, 'House Mono')]).toEqual(['Cousine', 'House Mono']);
    expect(await sizeOf('<TextBlock Text="iiiii" FontSize="10" FontFamily="./#house mono" />')).toEqual([
      expect.closeTo(30, 1),
      expect.closeTo(11.33, 1),
    ]);
    expect(() => addFont(new Uint8Array(64))).toThrow('not a font');
  });
});

test('an accent that is stored apart from its letter is drawn the same', async () => {
  const [joined, apart] = ['NFC', 'NFD'].map((form) => new TextBlock({ text: 'Café'.normalize(form) }));
  expect(await render(apart, { size: '40x20' })).toEqual(await render(joined, { size: '40x20' }));
});
