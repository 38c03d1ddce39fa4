import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { SceneInput } from 'viewport3d';
import { parse, render } from 'viewport3d/node';
import { pixelAt } from '../support/scenes.js';
import { workspace } from '../support/workspace.js';

const pageOf = (body) =>
  parse(`<Page xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"
    xmlns:v="urn:viewport3d" Width="120" Height="120">${body}</Page>`);
const atProgress = (scene, progress) => render(scene, { set: { 'effect.Progress': progress } });
const [RED, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];

test('a flat card on its way into a button has no seams, and ends gone', async () => {
  const scene = await pageOf(`<Canvas>
    <Border x:Name="button" Canvas.Left="80" Canvas.Top="110" Width="10" Height="10" />
    <v:Genie x:Name="effect" Target="{Binding ElementName=button}"><Border Width="100" Height="60" Background="Red" /></v:Genie>
  </Canvas>`);
  for (const progress of [0, 0.2, 0.5, 0.7]) {
    const picture = await atProgress(scene, progress);
    const rows = Array.from({ length: 120 }, (_, y) =>
      Array.from({ length: 120 }, (_, x) =>
        String(pixelAt(picture, x, y)) === String(RED) ? 'r' : ' ',
      ).join(''),
    );
    expect(rows.filter((row) => row.trim()).length).toBeGreaterThan(50);
    expect(rows.filter((row) => /r +r/.test(row))).toEqual([]);
  }
  expect(pixelAt(await atProgress(scene, 0.9), 85, 107)).toEqual(RED);
  expect((await atProgress(scene, 1)).data.every((byte) => byte === 255)).toBe(true);
});

test.each(['Flip', 'CubeTurn'])('%s goes from its first child to its second', async (name) => {
  const scene = await pageOf(
    `<v:${name} x:Name="effect" Margin="20"><Border Background="Red" /><Border Background="Blue" /></v:${name}>`,
  );
  const middles = await Promise.all(
    [0, 0.001, 0.999, 1].map(async (progress) => pixelAt(await atProgress(scene, progress))),
  );
  expect(middles).toEqual([RED, RED, BLUE, BLUE]);
  expect(pixelAt(await atProgress(scene, 0.4), 10, 10)).toEqual(WHITE);
});

test("a ripple follows the scene's time, in any order, and is its child when calm", async () => {
  const child = '<Grid Background="Gold"><Border Width="40" Background="Navy" /></Grid>';
  const [scene, dry] = await Promise.all([
    pageOf(`<v:Ripple Drops="50,50,0.5">${child}</v:Ripple>`),
    pageOf(child),
  ]);
  const [late, early, before, again, after] = await Promise.all(
    [1, 0.7, 0.4, 1, 60].map(async (time) => (await render(scene, { time })).data),
  );
  const plain = (await render(dry)).data;
  const same = (a, b) => Buffer.compare(a, b) === 0;
  expect([
    same(before, plain),
    same(after, plain),
    same(late, again),
    same(late, early),
    same(late, plain),
  ]).toEqual([true, true, true, false, false]);
});

const POOL = '<Grid Background="Gold"><Border Width="40" Background="Navy" /></Grid>';
const pixelsOf = async (scene, time) => Buffer.from((await render(scene, { time })).data);

test.each([
  ['True', 'Drops="50,50,0"'],
  ['False', ''],
])('a press on a ripple with Pointer="%s" looks like a ripple with [%s]', async (pointer, drops) => {
  const scene = await pageOf(`<v:Ripple Pointer="${pointer}">${POOL}</v:Ripple>`);
  const input = new SceneInput(scene, { width: 120, height: 120 });
  input.pointerDown({ at: [50, 50] });
  const expected = await pixelsOf(await pageOf(`<v:Ripple ${drops}>${POOL}</v:Ripple>`), 0.5);
  expect((await pixelsOf(scene, 0.5)).equals(expected)).toBe(true);
});

test('drops that are added or replaced look as if they had been there from the start', async () => {
  const poolWith = (drops) => pageOf(`<v:Ripple x:Name="pool" Drops="${drops}">${POOL}</v:Ripple>`);
  const scene = await poolWith('50,50,0');
  const looksLike = async (drops) =>
    (await pixelsOf(scene, 0.6)).equals(await pixelsOf(await poolWith(drops), 0.6));
  await render(scene, { time: 0.2 });
  scene.findName('pool').drops.add([90, 20, 0.3]);
  expect([await looksLike('50,50,0 90,20,0.3'), await looksLike('50,50,0')]).toEqual([true, false]);
  scene.findName('pool').drops.set(0, [10, 99, 0.1]);
  expect(await looksLike('10,99,0.1 90,20,0.3')).toBe(true);
});

test('a wrong setting is an error at its element', async () => {
  await expect(render(await pageOf('\n<v:Ripple Index="0.5"><Border /></v:Ripple>'))).rejects.toThrow(
    /:3:1: a ripple's index must be from 1 to 3/,
  );
});

test('the command makes each effect from an image with no other option', async () => {
  const { run, path, list } = workspace({ 'in.png': readFileSync('test/rules/images/letter.png') });
  for (const name of ['genie', 'ripple', 'flip', 'cube']) {
    expect(await run(`effect ${name} in.png`)).toMatchObject({ status: 0, stderr: '' });
    const { pages, delay } = await sharp(path(`in-${name}.gif`), { animated: true }).metadata();
    expect([pages > 30, delay.reduce((sum, each) => sum + each)]).toEqual([
      true,
      name === 'ripple' ? 4000 : 2400,
    ]);
  }
  expect((await run('effect genie in.png --to in.png')).status).toBe(2);
  expect(await run('effect flip absent.png')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('absent.png'),
  });
  expect(list()).toHaveLength(5);
});
