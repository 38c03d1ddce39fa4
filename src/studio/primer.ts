import { type Brush, TileBrush, VisualBrush } from '../paint/brushes/index.js';
import { counted, type Problem, withArticle } from '../diagnostics/input-error.js';
import { cached, type Changeable } from '../properties/changeable.js';
import { setWarning } from '../properties/warnings.js';
import { GeometryModel3D, MeshGeometry3D } from '../scene/index.js';
import { layersOf } from '../scene/materials.js';
import { drawnNormals } from '../mesh/normals.js';
import type { Node3D } from '../scene/placed-models.js';
import { unpaintedMaterial } from '../scene/unpainted.js';
import { areUsable, withCreaseNormals } from '../mesh/normal-tools.js';
import { mirror, someLeaf } from './restyle.js';

/** Whether a brush lacks the image, drawing or element that it is there to show. */
export function lacksContent(brush: Brush): boolean {
  return (
    brush instanceof TileBrush && (brush instanceof VisualBrush ? !brush.visual : brush.contentBounds.isEmpty)
  );
}

/** What a mesh has in place of paint, if it has none. A transparent brush is paint. */
function lackOf({ geometry, material, backMaterial }: GeometryModel3D): string | undefined {
  if (!(geometry instanceof MeshGeometry3D) || geometry.positions.count === 0) return undefined;
  if (!(material ?? backMaterial)) return 'no Material';
  const brushes = [material, backMaterial].flatMap(layersOf).map(({ brush }) => brush as Brush);
  if (brushes.length === 0) return 'a material with no Brush';
  return brushes.every(lacksContent) ? `${withArticle(brushes[0].typeName)} with nothing to show` : undefined;
}

/** A sprite's two sides often share their vertices, whose normals then cancel and leave it dark. */
const litMesh = cached((mesh: MeshGeometry3D) =>
  areUsable(drawnNormals(mesh)) ? mesh : withCreaseNormals(mesh),
);

/** Shows a fragment's unpainted models, which code would finish, through painted twins. The tree stays as it is. */
export class Primer {
  private readonly twins = new Map<GeometryModel3D, GeometryModel3D>();

  constructor(private readonly subject: Changeable) {}

  /** The nodes, after the twins of any unpainted models in them. */
  cover(nodes: readonly Node3D[]): readonly Node3D[] {
    if (!someLeaf(nodes, (leaf) => leaf instanceof GeometryModel3D && lackOf(leaf) !== undefined))
      return nodes;
    return [mirror(nodes, (leaf) => (leaf instanceof GeometryModel3D ? this.twinOf(leaf) : null)), ...nodes];
  }

  /** Hides the twins of models that have got their paint since, and warns of the rest. */
  update(): void {
    const bare: GeometryModel3D[] = [];
    for (const [model, twin] of this.twins) {
      const paint = lackOf(model) ? unpaintedMaterial : null;
      if (twin.material !== paint) twin.material = twin.backMaterial = paint;
      if (paint) bare.push(model);
    }
    setWarning(this.subject, Primer, bare.length ? warningFor(bare) : undefined);
  }

  private twinOf(model: GeometryModel3D): GeometryModel3D | null {
    if (!lackOf(model)) return null;
    const { transform } = model;
    const geometry = litMesh(model.geometry as MeshGeometry3D);
    const twin =
      this.twins.get(model) ??
      new GeometryModel3D({
        geometry,
        transform,
        material: unpaintedMaterial,
        backMaterial: unpaintedMaterial,
      });
    this.twins.set(model, twin);
    return twin;
  }
}

function warningFor([first, ...others]: readonly GeometryModel3D[]): Problem {
  const more = others.length ? `, and ${counted(others.length, 'more model')} with no paint,` : '';
  return {
    reason: `this model has ${lackOf(first)}, so WPF would not draw it; the studio shows it${more} in a plain colour`,
    wayOut: 'Unless code paints it, give it a material such as <DiffuseMaterial Brush="SteelBlue" />.',
    location: first.location,
  };
}
