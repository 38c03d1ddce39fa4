import { type Bitmap, BitmapSource } from '../../paint/brushes/index.js';
import { textureBounds } from '../../mesh/mesh-geometry.js';
import { type Geometry3D, type Material, MeshGeometry3D } from '../../scene/index.js';
import type { TexturedColor } from '../material-spec.js';
import { surfaceMaterial } from '../read/materials.js';
import { withPadding } from '../read/textures.js';
import type { Image, WriteContext } from './context.js';
import { MaterialSpecs, type WrittenSpec } from './material-specs.js';

/** Converts physical materials to WPF's layers, for XAML that WPF must be able to read. */
export class WpfMaterials {
  private readonly specs: MaterialSpecs;
  private readonly made = new Map<WrittenSpec, Map<string, Material>>();

  constructor(private readonly context: WriteContext) {
    this.specs = new MaterialSpecs(context);
  }

  of(material: Material, geometry: Geometry3D): Material {
    this.context.leaveOut('physically based shading');
    const spec = this.specs.of(material, geometry) as WrittenSpec;
    const [base, emissive] = [spec.base, spec.emissive].map((layer) => layer && this.padded(layer, geometry));
    const key = [base, emissive].map((layer) => layer?.texture?.padded?.mapping).join();
    const byPadding = this.made.get(spec) ?? new Map<string, Material>();
    const layers = byPadding.get(key) ?? surfaceMaterial({ ...spec, base, emissive });
    this.made.set(spec, byPadding.set(key, layers));
    return layers;
  }

  private padded({ color, texture }: TexturedColor<Image>, geometry: Geometry3D): TexturedColor {
    if (!texture || !(geometry instanceof MeshGeometry3D)) return { color };
    const { image } = texture;
    if (!(image instanceof BitmapSource)) {
      this.context.leaveOut('the patterned brushes of physical materials');
      return { color };
    }
    const imageOf = (bitmap: Bitmap): BitmapSource => BitmapSource.create(bitmap);
    return { color, texture: withPadding({ ...texture, image }, () => textureBounds(geometry), { imageOf }) };
  }
}
