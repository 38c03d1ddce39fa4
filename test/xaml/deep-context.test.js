import { expect, test } from 'vitest';
import { parse } from 'viewport3d/node';
import { NAMESPACES } from '../support/workspace.js';

const nested = (name, depth, inner) => `${`<${name}>`.repeat(depth)}${inner}${`</${name}>`.repeat(depth)}`;

test("a deep element gets the root's implicit style, dynamic resource and data", async () => {
  const leaf = '<Button x:Name="leaf" Width="{Binding width}" Background="{DynamicResource paint}" />';
  const scene = await parse(
    `<Page ${NAMESPACES}>
      <Page.Resources>
        <SolidColorBrush x:Key="paint" Color="Red" />
        <Style TargetType="Button"><Setter Property="Height" Value="7" /></Style>
      </Page.Resources>
      ${nested('Border', 60, leaf)}
    </Page>`,
    { data: { width: 9 } },
  );
  const { width, height, background } = scene.findName('leaf');
  expect([width, height, String(background.color)]).toEqual([9, 7, '#FFFF0000']);
});

test('controls nested to the limit load', async () => {
  const scene = await parse(
    `<Page ${NAMESPACES}>${nested('Button', 990, '<Border x:Name="leaf" />')}</Page>`,
  );
  expect(scene.findName('leaf').parent.typeName).toBe('Button');
});
