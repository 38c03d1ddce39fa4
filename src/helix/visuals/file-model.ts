import type { Changeable } from '../../properties/changeable.js';
import { declareClass, nullable, property, raiseEvent, string } from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { setWarning } from '../../properties/warnings.js';
import { ModelAsset } from '../../scene/asset/model-asset.js';
import { GeometryModel3D, type Material, Model3D, Model3DGroup } from '../../scene/index.js';
import { optionalMaterial } from '../../scene/materials.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { Materials } from '../materials/presets.js';
import { REBUILDS } from './value-types.js';

/** Copies a tree of models, with the same meshes and transforms, and with `fallback` where the file gave no material. */
export function withDefaultMaterial(
  model: Model3D,
  fallback: Material,
  copies = new Map<Model3D, Model3D>(),
): Model3D {
  const { transform, name } = model;
  const replaced = (material: Material | null) => (material === unpaintedMaterial ? fallback : material);
  let copy = copies.get(model) ?? model;
  if (copies.has(model)) return copy;
  if (model instanceof Model3DGroup) {
    const { items } = model.children;
    const children = items.map((child) => withDefaultMaterial(child, fallback, copies));
    // A part that lacks no material is not copied, so that a glTF model keeps its animations and variants.
    if (children.some((child, index) => child !== items[index]))
      copy = new Model3DGroup({ name, transform, children });
  } else if (
    model instanceof GeometryModel3D &&
    [model.material, model.backMaterial].includes(unpaintedMaterial)
  ) {
    const { geometry, material, backMaterial } = model;
    copy = new GeometryModel3D({
      name,
      transform,
      geometry,
      material: replaced(material),
      backMaterial: replaced(backMaterial),
    });
  }
  copies.set(model, copy);
  return copy;
}

/** A model file within a XAML scene, with the file's own axes and units. In code, use `load`. */
export class FileModelVisual3D extends declareClass(
  'FileModelVisual3D',
  ProceduralVisual3D,
  {
    /** The file, which is read once, when the XAML is loaded. */
    source: property(nullable(string), null),
    /** The material of surfaces to which the file gives none. The default is blue. */
    defaultMaterial: property(optionalMaterial, null),
  },
  REBUILDS,
) {
  private loaded: { readonly source: string; model?: Model3D } | undefined = undefined;

  private asset: ModelAsset | undefined = undefined;

  override *held(): Iterable<Changeable> {
    yield* super.held();
    if (this.asset) yield this.asset;
  }

  endInit(context: MarkupContext): void {
    const { source } = this;
    if (!source) return;
    this.loaded = { source };
    context.loadModel(source, (model) => {
      this.loaded = { source, model: model instanceof Model3D ? model : undefined };
      // A glTF model joins the scene at once, so that its animation counts from the start of the scene's clock.
      if (
        model instanceof ModelAsset &&
        model.animations.length + model.cameras.length + model.variants.length > 0
      )
        this.hold((this.asset = model), 'shows');
      this.invalidate();
      raiseEvent(this, 'ModelLoaded');
    });
  }

  protected build(): Model3D | null {
    const { loaded, source } = this;
    const isUnread = source && source !== loaded?.source;
    const wayOut = 'Write Source in the XAML, or give a ModelVisual3D the root of what load() returns.';
    setWarning(
      this,
      FileModelVisual3D,
      isUnread ? { reason: `${source} was named after loading, so it is not read`, wayOut } : undefined,
    );
    return loaded?.model && loaded.source === source
      ? withDefaultMaterial(loaded.model, this.defaultMaterial ?? Materials.blue)
      : null;
  }
}
