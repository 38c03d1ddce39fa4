import {
  BitmapSource,
  type Brush,
  GradientBrush,
  ImageBrush,
  SolidColorBrush,
} from '../../paint/brushes/index.js';
import { Color, Rect } from '../../math/index.js';
import type { Tuple } from '../../math/tuple.js';
import { Collection } from '../../properties/collection.js';
import { DependencyObject, type Property } from '../../properties/index.js';
import { NumberCollection } from '../../properties/number-collections.js';
import { selfAndAncestors } from '../../properties/tree.js';
import * as scene from '../../scene/index.js';
import * as brushes from '../../paint/brushes/index.js';
import * as extensions from '../../scene/extensions.js';
import * as physical from '../../scene/physical/index.js';
import {
  type Camera,
  GeometryModel3D,
  type Material,
  MaterialGroup,
  MeshGeometry3D,
  type Model3D,
  Model3DGroup,
  Visual3D,
} from '../../scene/index.js';
import { NodeTransform3D } from '../../scene/asset/node-transform.js';
import { layersOf, MaterialLayer } from '../../scene/materials.js';
import { textureBounds } from '../../mesh/mesh-geometry.js';
import { type Node3D, shownChildren } from '../../scene/placed-models.js';
import { FrameworkElement } from '../../ui/core/framework-element.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import type { Element, Value } from './elements.js';

/** The types that WPF lacks. */
const own = { ...extensions, ...physical };
/** The properties of meshes that WPF lacks. */
const OWN_PROPERTIES = ['colors', 'secondTextureCoordinates', 'tangents'];

/** The prefix of this library's own types in written XAML. */
export const OWN_PREFIX = 'v';

/** Collects the image files that written XAML refers to, and what the XAML cannot express. */
export interface XamlCompanions {
  /** Notes something that is left out. */
  lose(what: string): void;
  fileOf(image: BitmapSource): string;
  /** WPF's layers that look most like a material with a PhysicalMaterial in it. */
  approximate?(material: Material, geometry: scene.Geometry3D): Material;
  /** Renders the brush over a box of texture coordinates, and gives the name of the image file. */
  bake(brush: Brush, box: Rect): string;
}

function element(
  type: string,
  members: Record<string, Value | undefined>,
  content?: string,
  name?: string,
): Element {
  const present = Object.entries(members).filter(
    (member): member is [string, Value] =>
      member[1] !== undefined && !(Array.isArray(member[1]) && member[1].length === 0),
  );
  return { type, members: new Map(present), content, name };
}

/**
 * Whether a brush can be written without rendering it to an image. Drawings and visuals cannot. Nor can an
 * image brush that depends on its image's resolution, which our PNG files do not state.
 */
function isWritable(brush: Brush | null): boolean {
  if (!(brush instanceof ImageBrush))
    return brush instanceof SolidColorBrush || brush instanceof GradientBrush;
  const image = brush.imageSource;
  if (!(image instanceof BitmapSource && image.bitmap)) return false;
  return (
    (image.width === image.pixelWidth && image.height === image.pixelHeight) ||
    (brush.stretch === 'Fill' && brush.viewboxUnits !== 'Absolute')
  );
}

/** Turns objects into elements by their declared properties, with WPF's types in place of those that it lacks. */
export class Describer {
  private readonly known = new Map<DependencyObject, Element | undefined>();

  constructor(
    private readonly camera: Camera | null,
    private readonly ownTypes: boolean,
    private readonly companions: XamlCompanions,
  ) {}

  /**
   * Describes a viewport. One Grid replaces the elements around it, with the nearest background and the
   * outermost size.
   */
  viewport(viewport: Viewport3D): Element {
    const { camera, children, name } = viewport;
    const members = {
      Camera: camera ? this.object(camera) : undefined,
      Children: this.visuals(children.items),
    };
    const inner = element('Viewport3D', members, 'Children', name);
    const hosts = [...selfAndAncestors(viewport)].filter((host) => host instanceof FrameworkElement);
    const backdrop = hosts
      .map((host): unknown => Reflect.get(host, 'background'))
      .find((brush) => brush instanceof brushes.Brush);
    const [Width, Height] = (['width', 'height'] as const).map((side) => {
      const length = hosts[hosts.length - 1][side];
      return length > 0 ? String(length) : undefined;
    });
    const Background = backdrop && isWritable(backdrop) ? this.brush(backdrop) : undefined;
    if (backdrop && !Background) this.companions.lose('the background');
    return (Background ?? Width ?? Height)
      ? element('Grid', { Width, Height, Background, Children: inner }, 'Children')
      : inner;
  }

  /** Describes nodes as one Model3DGroup. Visuals become groups, since WPF cannot use a visual resource twice. */
  group(nodes: readonly Node3D[], holder?: Visual3D): Element {
    const Children = nodes.flatMap((node) =>
      node instanceof Visual3D ? this.group(shownChildren(node), node) : (this.object(node) ?? []),
    );
    if (!holder && Children.length === 1 && Children[0].type === 'Model3DGroup') return Children[0];
    return element('Model3DGroup', { Transform: holder && this.transformOf(holder), Children }, 'Children');
  }

  /** Every kind of visual becomes a ModelVisual3D of what it shows. */
  private visuals(visuals: readonly Visual3D[]): Element[] {
    return visuals.flatMap((visual) => {
      const shown = shownChildren(visual);
      const model = shown.find((node): node is Model3D => !(node instanceof Visual3D));
      const Children = this.visuals(shown.filter((node) => node instanceof Visual3D));
      const members = { Transform: this.transformOf(visual), Content: model && this.object(model), Children };
      if (!members.Content && !members.Transform && !visual.name) return Children;
      return element('ModelVisual3D', members, 'Children', visual.name);
    });
  }

  private brush(brush: Brush): Value | undefined {
    const isPlain = brush instanceof SolidColorBrush && brush.opacity === 1 && !brush.name;
    return isPlain ? String(brush.color) : this.object(brush);
  }

  private transformOf(node: Node3D): Value | undefined {
    return this.value(node, Model3DGroup.properties.transform);
  }

  private object(object: DependencyObject): Element | undefined {
    if (!this.known.has(object)) this.known.set(object, this.describe(object));
    return this.known.get(object);
  }

  private describe(object: DependencyObject): Element | undefined {
    if (object instanceof GeometryModel3D) return this.model(object);
    if (object instanceof MaterialLayer)
      return this.layer(object, this.value(object, MaterialLayer.properties.brush));
    if (object instanceof own.CameraLight && !this.ownTypes) {
      const direction =
        this.camera?.getViewMatrix()?.inverse?.transform(object.direction) ?? object.direction;
      return this.declared(object, { Direction: String(direction), Transform: undefined });
    }
    if (object instanceof NodeTransform3D) return this.declared(new scene.MatrixTransform3D(object.value));
    if ('intensity' in object && !this.ownTypes) this.companions.lose('the physical intensities of lights');
    return this.declared(object);
  }

  private model(model: GeometryModel3D): Element | undefined {
    const { geometry, material, backMaterial } = model;
    if (!geometry) return undefined;
    const isMesh = geometry instanceof MeshGeometry3D;
    if (!this.ownTypes && geometry.colors.count > 0) this.companions.lose('vertex colours');
    if (!this.ownTypes && !isMesh) {
      this.companions.lose('lines and points');
      return undefined;
    }
    const Material = this.material(material, geometry);
    return this.declared(model, {
      Material,
      BackMaterial: backMaterial === material ? Material : this.material(backMaterial, geometry),
    });
  }

  private material(given: Material | null, geometry: scene.Geometry3D): Element | undefined {
    if (!given) return undefined;
    const isForeign =
      !this.ownTypes && layersOf(given).some((layer) => layer instanceof own.PhysicalMaterial);
    const material = (isForeign ? this.companions.approximate?.(given, geometry) : undefined) ?? given;
    const box = geometry instanceof MeshGeometry3D ? textureBounds(geometry) : new Rect();
    const layers = layersOf(material);
    if (layers.every(({ brush }) => isWritable(brush))) return this.object(material);
    const Children = layers.flatMap((layer) => {
      if (isWritable(layer.brush)) return this.object(layer) ?? [];
      this.companions.lose(`${layer.brush?.typeName}es, except as images`);
      return this.layer(
        layer,
        element('ImageBrush', { ImageSource: this.companions.bake(layer.brush as Brush, box) }),
      );
    });
    return element(MaterialGroup.typeName, { Children }, 'Children');
  }

  private layer(layer: MaterialLayer, Brush: Value | undefined): Element {
    if (this.ownTypes || !(layer instanceof own.UnlitMaterial)) return this.declared(layer, { Brush });
    // WPF has no unlit material. A black layer hides what is behind and writes depth, and an emissive layer adds
    // the brush.
    const { r, g, b, a } = layer.color;
    const cover = element('DiffuseMaterial', {
      Brush,
      Color: String(Color.fromArgb(a, 0, 0, 0)),
      AmbientColor: 'Black',
    });
    const glow = element('EmissiveMaterial', { Brush, Color: String(Color.fromArgb(a, r, g, b)) });
    return element(MaterialGroup.typeName, { Children: [cover, glow] }, 'Children', layer.name);
  }

  /**
   * Describes an object as its nearest base class that the file's reader will know, with the properties that
   * differ from their defaults.
   */
  private declared(object: DependencyObject, given: Record<string, Value | undefined> = {}): Element {
    const isOwn = ({ typeName }: typeof DependencyObject): boolean => this.ownTypes && typeName in own;
    let type = object.constructor as typeof DependencyObject;
    while (!isOwn(type) && !(type.typeName in scene || type.typeName in brushes))
      type = Object.getPrototypeOf(type) as typeof type;
    const members: Record<string, Value | undefined> = {};
    for (const property of Object.values(type.properties)) {
      const { xamlName } = property;
      if (property.options.readOnly) continue;
      if (!(xamlName in given) && (this.ownTypes || !OWN_PROPERTIES.includes(property.name)))
        members[xamlName] = this.value(object, property);
    }
    const content = type.contentName && type.properties[type.contentName].xamlName;
    return element(
      isOwn(type) ? `${OWN_PREFIX}:${type.typeName}` : type.typeName,
      { ...members, ...given },
      content,
      object.name,
    );
  }

  private value(object: DependencyObject, { name, defaultValue }: Property): Value | undefined {
    const value: unknown = Reflect.get(object, name);
    if (value === null || value === defaultValue) return undefined;
    if (value instanceof NumberCollection) return value.count > 0 ? (value as NumberCollection) : undefined;
    if (value instanceof Collection)
      return value.items.flatMap((item) => this.object(item as DependencyObject) ?? []);
    if (value instanceof BitmapSource) return value.bitmap && this.companions.fileOf(value);
    if (value instanceof brushes.Brush) return this.brush(value);
    if (value instanceof DependencyObject) return this.object(value);
    // Bytes would round a physical colour, and would lose any part above 1.
    if (value instanceof Color && this.ownTypes && !value.equals(Color.from(String(value))))
      return `sc#${value.toArray().join()}`;
    const text = (value as Tuple | string | number | boolean).toString();
    return text === String(defaultValue) ? undefined : text;
  }
}
