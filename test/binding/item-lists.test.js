import {
  BoxVisual3D,
  HelixViewport3D,
  ItemsControl,
  ItemsVisual3D,
  ListBox,
  ModelVisual3D,
  ObservableCollection,
  Random,
} from 'viewport3d';
import { expect, test } from 'vitest';

/** Makes seeded edits of every kind, most of them additions, and calls `verify` after each. */
function edit(list, newItem, verify) {
  const random = new Random(3);
  const anyIndex = () => random.next(list.count);
  const edits = [
    () => list.add(newItem()),
    () => list.add(newItem(), newItem()),
    () => list.insert(anyIndex(), newItem()),
    () => list.removeAt(anyIndex()),
    () => list.set(anyIndex(), newItem()),
    () => list.set(anyIndex(), list.get(anyIndex())),
    () => list.move(anyIndex(), anyIndex()),
  ];
  for (let step = 1; step <= 120; step++) {
    if (step % 40 === 0) list.clear();
    else edits[list.count ? random.next(edits.length) : 0]();
    verify();
  }
}

function counter() {
  let count = 0;
  return () => `item${count++}`;
}

test("an ItemsVisual3D has its collection's items in order after any edit", () => {
  const list = new ObservableCollection();
  const visual = new ItemsVisual3D(list, (name) => new ModelVisual3D({ name }));
  edit(list, counter(), () => expect(visual.visual3DChildren.map(({ name }) => name)).toEqual(list.items));
});

test("a ListBox has its collection's items in order after any edit, and any of them can be selected", () => {
  const list = new ObservableCollection();
  const box = new ListBox({ itemsSource: list, alternationCount: 3 });
  edit(list, counter(), () => {
    const { containers } = box;
    expect(containers.map(({ content }) => content)).toEqual(list.items);
    const alternation = containers.map((each) => each.getValue(ItemsControl.alternationIndexProperty));
    expect(alternation).toEqual(containers.map((_, i) => i % 3));
    for (const [i, container] of containers.entries()) {
      container.isSelected = true;
      expect(box.selectedIndex).toBe(i);
    }
  });
});

test('a HelixViewport3D has each visual of its collection once after any edit', () => {
  const [list, nextName] = [new ObservableCollection(), counter()];
  const viewport = new HelixViewport3D({ itemsSource: list });
  const namesIn = (visuals) => Array.from(visuals, ({ name }) => name).sort();
  edit(
    list,
    () => new BoxVisual3D({ name: nextName() }),
    () => expect(namesIn(viewport.children)).toEqual(namesIn(new Set(list))),
  );
});
