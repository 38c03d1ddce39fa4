import { checkLimit } from '../../diagnostics/limits.js';
import { declareClass, nullable, property, string } from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import { setWarning } from '../../properties/warnings.js';
import type { Model3D } from '../../scene/index.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { REBUILDS } from '../visuals/value-types.js';
import { SlopeTexture, TerrainModel } from './terrain-model.js';

/** A Binary Terrain file within a XAML scene, at half its resolution and painted by its slope. In code, use `TerrainModel`. */
export class TerrainVisual3D extends declareClass(
  'TerrainVisual3D',
  ProceduralVisual3D,
  {
    /** The .bt or .btz file, which is read once, when the XAML is loaded. */
    source: property(nullable(string), null),
  },
  REBUILDS,
) {
  private loaded: { readonly source: string; readonly terrain?: TerrainModel } | undefined = undefined;

  /** The XAML reader calls this method once all the properties are set. */
  endInit(context: MarkupContext): void {
    const { source } = this;
    if (!source) return;
    this.loaded = { source };
    context.loadBytes(source, (bytes) => {
      const terrain = new TerrainModel();
      terrain.readTerrainFile(bytes, context.limits);
      checkLimit(context.limits, 'shapeTriangles', terrain.data.length / 2, this.location);
      terrain.texture = new SlopeTexture(8);
      this.loaded = { source, terrain };
      this.invalidate();
    });
  }

  protected build(): Model3D | null {
    const { loaded, source } = this;
    const isLoaded = source === (loaded?.source ?? null);
    const problem = {
      reason: `${source} was named after loading, so it is not read`,
      wayOut: 'Write Source in the XAML, or use a TerrainModel.',
    };
    setWarning(this, TerrainVisual3D, source && !isLoaded ? problem : undefined);
    return (isLoaded && loaded?.terrain?.createModel(2)) || null;
  }
}
