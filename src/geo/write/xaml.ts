// Writes a map, with its title, legend and labels, as XAML that uses only WPF's own elements.
import { SolidColorBrush } from '../../paint/brushes/index.js';
import type { Size } from '../../math/index.js';
import { Collection } from '../../properties/collection.js';
import { DependencyObject } from '../../properties/index.js';
import { Model3DGroup, ModelVisual3D } from '../../scene/index.js';
import { type UIElement, Viewport3D } from '../../ui/core/index.js';
import { layOutWindow } from '../../pipeline/window.js';
import { Canvas } from '../../ui/panels/index.js';
import { TextBlock } from '../../ui/text/index.js';
import { WPF, XAML } from '../../xaml/syntax/namespaces.js';
import { Describer } from '../../xaml/write/describe.js';
import { type Element, Markup, type Value } from '../../xaml/write/elements.js';
import { withCaptions } from '../map/captions.js';
import { LABEL_FONT, type PlacedLabel } from '../map/labels.js';
import { outlineStripsOf } from '../map/outlines.js';
import { daylight } from '../map/lighting.js';
import type { SolidMap } from '../map/solid-map.js';
import { namedSolids } from './models.js';

function textBlockOf(label: PlacedLabel): TextBlock {
  const { text, fontSize, box, solid, colors } = label;
  const background = solid.footprint.point ? colors[1].replace('#', '#B0') : null;
  const shown = new TextBlock({ ...LABEL_FONT, text, fontSize, background, foreground: colors[0] });
  shown.setValue(Canvas.leftProperty, Math.round(box.x));
  shown.setValue(Canvas.topProperty, Math.round(box.y));
  return shown;
}

/** Describes an object by the properties that were set on it. `given` holds descriptions that were made already. */
function describe(object: DependencyObject, given: ReadonlyMap<DependencyObject, Element>): Element {
  const type = object.constructor as typeof DependencyObject;
  const members = new Map<string, Value>(given.get(object)?.members);
  for (const property of object.setProperties()) {
    const isOwn = type.properties[property.name] === property;
    const name = isOwn ? property.xamlName : `${property.ownerName}.${property.xamlName}`;
    const value: unknown = object.getValue(property);
    if (members.has(name) || value === null) continue;
    if (value instanceof Collection) {
      if (value.count > 0)
        members.set(
          name,
          value.items.map((item) => describe(item as DependencyObject, given)),
        );
    } else if (value instanceof SolidColorBrush) members.set(name, String(value.color));
    else
      members.set(
        name,
        value instanceof DependencyObject ? describe(value, given) : (value as number).toString(),
      );
  }
  return {
    type: type.typeName,
    members,
    content: type.contentName && type.properties[type.contentName].xamlName,
  };
}

/** The XAML of a Grid of this size, with labels placed for the current camera. A draped image is referred to as `imageFile`. */
export function xamlOf(map: SolidMap, { width, height }: Size, imageFile: string): Blob {
  const { solidLayers, captions, size } = map.parts;
  layOutWindow(map.root as UIElement, { width, height });
  const { camera, placedLabels } = map.viewport;
  const content = new Model3DGroup([
    daylight(solidLayers),
    namedSolids(map),
    ...solidLayers.flatMap((solidLayer) => outlineStripsOf(solidLayer, size)),
  ]);
  const viewport = new Viewport3D({ camera, children: [new ModelVisual3D({ content })] });
  const companions = { lose: () => undefined, fileOf: () => imageFile, bake: () => imageFile };
  const described = new Describer(camera, false, companions).viewport(viewport);
  const root = withCaptions([viewport, new Canvas({ children: placedLabels.map(textBlockOf) })], captions);
  Object.assign(root, { width, height });
  root.fitCaptions({ width, height });
  return new Markup([`xmlns="${WPF}"`, `xmlns:x="${XAML}"`]).write(
    describe(root, new Map([[viewport, described]])),
  );
}
