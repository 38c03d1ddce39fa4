import { declareClass, nullable, property, string } from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { setWarning } from '../../properties/warnings.js';
import { GeometryModel3D, type Material, Model3D, Model3DGroup } from '../../scene/index.js';
import { optionalMaterial } from '../../scene/materials.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import { BuiltVisual3D } from './built-visual.js';
import { glossy } from './materials.js';
import { REBUILDS } from './value-types.js';

const BLUE = glossy('Blue').freeze();

/** A tree with the same meshes and transforms, and `paint` where the file gave no material. */
function painted(model: Model3D, paint: Material, copies = new Map<Model3D, Model3D>()): Model3D {
  const { transform, name } = model;
  const paintOf = (material: Material | null) => (material === unpaintedMaterial ? paint : material);
  let copy = copies.get(model) ?? model;
  if (copy !== model) return copy;
  if (model instanceof Model3DGroup)
    copy = new Model3DGroup({
      name,
      transform,
      children: model.children.items.map((child) => painted(child, paint, copies)),
    });
  else if (model instanceof GeometryModel3D) {
    const { geometry, material, backMaterial } = model;
    copy = new GeometryModel3D({
      name,
      transform,
      geometry,
      material: paintOf(material),
      backMaterial: paintOf(backMaterial),
    });
  }
  copies.set(model, copy);
  return copy;
}

/** A model file within a XAML scene, with the file's own axes and units. In code, use `load`. */
export class FileModelVisual3D extends declareClass(
  'FileModelVisual3D',
  BuiltVisual3D,
  {
    /** It is read once, with the XAML. */
    source: property(nullable(string), null),
    /** For surfaces to which the file gives no material. By default it is blue. */
    defaultMaterial: property(optionalMaterial, null),
  },
  REBUILDS,
) {
  private read: { readonly source: string; model?: Model3D } | undefined = undefined;

  endInit(context: MarkupContext): void {
    const { source } = this;
    if (!source) return;
    this.read = { source };
    context.loadModel(source, (model) => {
      this.read = { source, model: model instanceof Model3D ? model : undefined };
      this.discard();
      this.touch('structure');
    });
  }

  protected build(): Model3D | null {
    const { read, source } = this;
    const isUnread = source && source !== read?.source;
    const wayOut = 'Write Source in the XAML, or give a ModelVisual3D the root of what load() returns.';
    setWarning(
      this,
      FileModelVisual3D,
      isUnread ? { reason: `${source} was named after loading, so it is not read`, wayOut } : undefined,
    );
    return read?.model && read.source === source ? painted(read.model, this.defaultMaterial ?? BLUE) : null;
  }
}
