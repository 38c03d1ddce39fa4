import { dataChanged } from 'viewport3d';
import { parse } from 'viewport3d/node';
import { printTable } from '../support/report.js';

export const title = 'an ItemsVisual3D whose XAML template has three bindings';

const COUNTS = [10_000, 20_000];
const XAML = `<v:ItemsVisual3D xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:v="urn:viewport3d"
    ItemsSource="{Binding}">
  <DataTemplate>
    <GeometryModel3D>
      <GeometryModel3D.Material><DiffuseMaterial Brush="{Binding Color}" /></GeometryModel3D.Material>
      <GeometryModel3D.Transform>
        <TranslateTransform3D OffsetX="{Binding X}" OffsetY="{Binding Y}" />
      </GeometryModel3D.Transform>
    </GeometryModel3D>
  </DataTemplate>
</v:ItemsVisual3D>`;

const itemAt = (x) => ({ x, y: 0, color: 'SteelBlue' });

async function timeChanges(count) {
  const data = Array.from({ length: count }, (_, x) => itemAt(x));
  let list;
  const steps = {
    Load: async () => (list = (await parse(XAML, { data })).root),
    'Change one': () => dataChanged(Object.assign(data[0], { x: -1 })),
    'Add one'() {
      data.push(itemAt(count));
      dataChanged(data, { deep: false });
    },
    'Change all'() {
      for (const item of data) item.x++;
      dataChanged(data);
    },
  };
  const row = { Items: count.toLocaleString('en-US') };
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    await step();
    row[name] = `${(performance.now() - start).toFixed(1)} ms`;
    if (data.some(({ x }, i) => list.visual3DChildren[i].content.transform.offsetX !== x))
      throw new Error(`the visuals do not follow the data after "${name}"`);
  }
  return row;
}

export async function run() {
  await timeChanges(COUNTS[0] / 10);
  const rows = [];
  for (const count of COUNTS) rows.push(await timeChanges(count));
  printTable(rows);
}
