import { type Material, Model3D, Model3DGroup } from '../../scene/index.js';
import { InputError } from '../../diagnostics/index.js';
import { filePlatform } from './file-platform.js';
import { withDefaultMaterial } from '../visuals/file-model.js';
import { Materials } from '../materials/presets.js';

/**
 * Reads a model file of any format that `load` reads. The path is a file's in Node, and a URL in a page.
 * @example visual.content = await new ModelImporter().load('part.stl')
 */
export class ModelImporter {
  /** The material of surfaces to which the file gives none. */
  defaultMaterial: Material = Materials.blue;

  constructor(init: { readonly defaultMaterial?: Material } | null = null) {
    const { defaultMaterial = this.defaultMaterial, ...others } = init ?? {};
    if (Object.keys(others).length > 0)
      throw new InputError(`a model reader has no option ${Object.keys(others)[0]}`, {
        wayOut: 'Its only option is defaultMaterial.',
      });
    this.defaultMaterial = defaultMaterial;
  }

  /** Resolves to the file's models, with the file's own axes and units. The second parameter is C#'s dispatcher, and is unused. */
  async load(path: string | URL, _dispatcher?: unknown, freeze = false): Promise<Model3DGroup> {
    const platform = filePlatform();
    if (!platform)
      throw new Error("reading a model needs files: import 'viewport3d/node' or 'viewport3d/web' first");
    // Ported code often writes Windows's separators.
    const { root } = await platform.load(typeof path === 'string' ? path.replaceAll('\\', '/') : path);
    if (!(root instanceof Model3D))
      throw new InputError(`${String(path)} is not a model file`, { wayOut: 'Read XAML with load().' });
    const model = withDefaultMaterial(root, this.defaultMaterial);
    const group = model instanceof Model3DGroup ? model : new Model3DGroup([model]);
    return freeze ? group.freeze() : group;
  }

  /** The same as `load`, under the name that Helix's readers for single formats use. */
  read(path: string | URL): Promise<Model3DGroup> {
    return this.load(path);
  }
}

/** Helix's list of the files that can be read. */
export const Importers = {
  defaultExtension: '.obj',
  /** The commonest formats, written as a Windows file dialog's filter. */
  filter: 'Models|*.3ds;*.obj;*.stl;*.ply;*.glb;*.gltf',
} as const;
