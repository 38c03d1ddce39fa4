import type { Changeable } from '../properties/changeable.js';
import { Model3D, Visual3D } from '../scene/index.js';
import type { Node3D } from '../scene/placed-models.js';

/** Shows models and visuals without becoming their parent, so they stay in their own tree and many studios can show them. */
export class ReferenceVisual3D extends Visual3D {
  private readonly model: Model3D | null = null;
  private readonly visuals: readonly Visual3D[] = [];

  constructor(
    shown: Model3D | readonly Node3D[],
    private readonly scenery = false,
  ) {
    super();
    if (shown instanceof Model3D) this.model = shown;
    else this.visuals = shown.map((node) => (node instanceof Visual3D ? node : new ReferenceVisual3D(node)));
    for (const node of this.held()) this.hold(node, 'shows');
  }

  override get isScenery(): boolean {
    return this.scenery;
  }

  override get visual3DModel(): Model3D | null {
    return this.model;
  }

  override get visual3DChildren(): readonly Visual3D[] {
    return this.visuals;
  }

  override held(): Iterable<Changeable> {
    return this.model ? [this.model] : this.visuals;
  }
}
