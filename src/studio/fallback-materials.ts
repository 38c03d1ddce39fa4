import { counted, type Problem, withArticle } from '../diagnostics/input-error.js';
import { areUsable, withCreaseNormals } from '../mesh/normal-tools.js';
import { drawnNormals } from '../mesh/normals.js';
import { type Brush, TileBrush, VisualBrush } from '../paint/brushes/index.js';
import { cached, type Changeable } from '../properties/changeable.js';
import { setWarning } from '../properties/warnings.js';
import { GeometryModel3D, MeshGeometry3D } from '../scene/index.js';
import { layersOf } from '../scene/materials.js';
import type { Node3D } from '../scene/placed-models.js';
import { unpaintedMaterial } from '../scene/unpainted.js';
import { mapLeaves, someLeaf } from './restyle.js';

/** Whether a brush lacks the image, drawing or element that it is there to show. */
export function lacksContent(brush: Brush): boolean {
  return (
    brush instanceof TileBrush && (brush instanceof VisualBrush ? !brush.visual : brush.contentBounds.isEmpty)
  );
}

/** Says what a model lacks in order to be drawn, such as "no Material". A transparent brush is not a lack. */
function missingPaintOf({ geometry, material, backMaterial }: GeometryModel3D): string | undefined {
  if (!(geometry instanceof MeshGeometry3D) || geometry.positions.count === 0) return undefined;
  if (!(material ?? backMaterial)) return 'no Material';
  const brushes = [material, backMaterial].flatMap(layersOf).map(({ brush }) => brush as Brush);
  if (brushes.length === 0) return 'a material with no Brush';
  return brushes.every(lacksContent) ? `${withArticle(brushes[0].typeName)} with nothing to show` : undefined;
}

/** A two-sided sheet often shares its vertices between the sides. Their averaged normals cancel, so it needs new ones. */
const litMesh = cached((mesh: MeshGeometry3D) =>
  areUsable(drawnNormals(mesh)) ? mesh : withCreaseNormals(mesh),
);

/**
 * A XAML fragment often leaves its materials to code-behind, which is not run. This class shows each such model
 * through a substitute with a plain material, so that the user's tree is not changed.
 */
export class FallbackMaterials {
  private readonly substitutes = new Map<GeometryModel3D, GeometryModel3D>();

  constructor(private readonly subject: Changeable) {}

  /** The same nodes, preceded by a substitute for each unpainted model among them. */
  withSubstitutes(nodes: readonly Node3D[]): readonly Node3D[] {
    if (!someLeaf(nodes, (leaf) => leaf instanceof GeometryModel3D && missingPaintOf(leaf) !== undefined))
      return nodes;
    return [
      mapLeaves(nodes, (leaf) => (leaf instanceof GeometryModel3D ? this.substituteFor(leaf) : null)),
      ...nodes,
    ];
  }

  /** Hides the substitutes of models that have since been given a material, and warns about the others. */
  update(): void {
    const bare: GeometryModel3D[] = [];
    for (const [model, substitute] of this.substitutes) {
      const paint = missingPaintOf(model) ? unpaintedMaterial : null;
      if (substitute.material !== paint) substitute.material = substitute.backMaterial = paint;
      if (paint) bare.push(model);
    }
    setWarning(this.subject, FallbackMaterials, bare.length ? warningFor(bare) : undefined);
  }

  private substituteFor(model: GeometryModel3D): GeometryModel3D | null {
    if (!missingPaintOf(model)) return null;
    const { transform } = model;
    const geometry = litMesh(model.geometry as MeshGeometry3D);
    const substitute =
      this.substitutes.get(model) ??
      new GeometryModel3D({
        geometry,
        transform,
        material: unpaintedMaterial,
        backMaterial: unpaintedMaterial,
      });
    this.substitutes.set(model, substitute);
    return substitute;
  }
}

function warningFor([first, ...others]: readonly GeometryModel3D[]): Problem {
  const more = others.length ? `, and ${counted(others.length, 'more model')} with no paint,` : '';
  return {
    reason: `this model has ${missingPaintOf(first)}, so WPF would not draw it; the studio shows it${more} in a plain colour`,
    wayOut: 'Unless code paints it, give it a material such as <DiffuseMaterial Brush="SteelBlue" />.',
    location: first.location,
  };
}
