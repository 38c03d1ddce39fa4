import type { Limits } from '../diagnostics/index.js';
import { type ColorLike, Matrix3D, Size, Vector3D } from '../math/index.js';
import { toDegrees, toRadians } from '../math/scalars.js';
import type { DrawingContext } from '../paint/painter/drawing-context.js';
import { type Changeable, snapshotVersion } from '../properties/changeable.js';
import { setWarning } from '../properties/warnings.js';
import type { Choice } from '../scene/asset/model-asset.js';
import { CameraLight, fitCamera } from '../scene/extensions.js';
import { Extent } from '../scene/extent.js';
import { viewportMatrix } from '../scene/viewport-matrix.js';
import {
  AmbientLight,
  MatrixTransform3D,
  Model3DGroup,
  OrthographicCamera,
  PerspectiveCamera,
  ProjectionCamera,
} from '../scene/index.js';
import type { Node3D } from '../scene/placed-models.js';
import { satinMaterial } from '../scene/unpainted.js';
import { UIElement } from '../ui/core/ui-element.js';
import { Viewport3D } from '../ui/core/viewport-3d.js';
import { assetCamera, posesOf } from './assets.js';
import { contentGroupsOf, firstViewport } from './content.js';
import type { CutOption } from './cut-option.js';
import { FallbackMaterials } from './fallback-materials.js';
import { groundGrid } from './ground-grid.js';
import { withoutStrayPoints, withPointSize } from './point-clouds.js';
import { ReferenceVisual3D } from './reference-visual.js';
import { edgesOf, hasLights, repainted, withoutLights } from './restyle.js';
import { halfSpacesOf, SectionVisual3D, viewOfCaps } from './section.js';
import { GroundShadow } from './shadow.js';
import {
  type Angles,
  anglesOf,
  directionsOf,
  studioToModel,
  type Up,
  upFrom,
  upNearest,
  type View,
} from '../scene/views.js';

/** How to show a model file or bare 3D content. With any of these options, a window's first viewport is shown that way too. */
export interface StudioOptions {
  /** One of a glTF model's own cameras, by index or name. It is not fitted, and there is no ground shadow by default. */
  readonly camera?: Choice;
  /** front, back, left, right, top, bottom or iso; or degrees round to the right and degrees up. */
  readonly view?: View;
  /** The model's up axis. The default is its file format's. */
  readonly up?: Up;
  readonly orthographic?: boolean;
  /** The share of the width or height, whichever is tighter, to leave clear on each side. Default 0.08. */
  readonly margin?: number;
  /** Paints every surface in this colour. */
  readonly color?: ColorLike;
  /** The side of every point, in the viewport's units. By default a model file's points just close their gaps. */
  readonly pointSize?: number;
  /**
   * Cuts the model by planes, in its own units and axes, and caps its solids: "x=0.5", "z=50%", or "y>2" to name the
   * side that stays. Otherwise the side nearer to the camera is removed.
   */
  readonly cut?: CutOption;
  /** Draws lines along sharp edges. */
  readonly edges?: boolean;
  /** Draws a grid on the ground. */
  readonly grid?: boolean;
  /** The soft shadow on the ground. The default is to have it in views from above at a slant. */
  readonly shadow?: boolean;
}

/** The options that only other parts of the package give. */
interface FitOptions {
  /** The picture's width, which says how much room billboards need. */
  readonly width?: number;
  readonly turntable?: boolean;
  /** How many seconds of a glTF model's animation the picture must hold. */
  readonly duration?: number;
  readonly keepsUnpainted?: boolean;
}

/** In degrees, across the picture's longer side. A narrow angle distorts shapes little. */
const FIELD_OF_VIEW = 30;

/** A key light from above left, a fill light from the right, and a weak light from the front. */
function studioLights(): Model3DGroup {
  return new Model3DGroup([
    new AmbientLight('#454545'),
    new CameraLight('#B4B2AD', [0.45, -0.55, -0.7]),
    new CameraLight('#303338', [-0.8, -0.3, -0.4]),
    new CameraLight('#1E1E1E', [0, 0.1, -1]),
  ]);
}

/** Scales the groups to the same size, and lays them out in rows that face the camera. */
function arrangeInGrid(
  groups: readonly (readonly Node3D[])[],
  camera: ProjectionCamera,
  aspectRatio: number,
): Node3D[] {
  const columns = Math.ceil(Math.sqrt(groups.length * aspectRatio));
  const fromView = camera.getViewMatrix()?.inverse ?? Matrix3D.identity;
  return groups.map((nodes, i) => {
    const { center, sizeX, sizeY, sizeZ } = new Extent(nodes).bounds;
    const scale = 1 / (Math.hypot(sizeX, sizeY, sizeZ) || 1);
    const place = fromView.transform(new Vector3D(i % columns, -Math.floor(i / columns), 0));
    const group = withoutLights(nodes);
    group.transform = new MatrixTransform3D(
      Matrix3D.identity.translate(center.toVector3D().negate()).scale([scale, scale, scale]).translate(place),
    );
    return group;
  });
}

/** The studio's field of view across the picture's width, which is how a PerspectiveCamera takes it. */
export function fieldOfViewFor(aspectRatio: number): number {
  return 2 * toDegrees(Math.atan(Math.tan(toRadians(FIELD_OF_VIEW) / 2) * Math.min(aspectRatio, 1)));
}

/** A camera that looks from these angles. It still has to be fitted to the models. */
export function cameraFor(
  angles: Angles,
  toModel: Matrix3D,
  aspectRatio: number,
  orthographic?: boolean,
): OrthographicCamera | PerspectiveCamera {
  const { look, up } = directionsOf(angles);
  const pose = { lookDirection: toModel.transform(look), upDirection: toModel.transform(up) };
  if (orthographic) return new OrthographicCamera(pose);
  return new PerspectiveCamera({ ...pose, fieldOfView: fieldOfViewFor(aspectRatio) });
}

/** The up axis of a window's camera, or else Y. */
export function defaultUp(subject: Changeable): Up {
  const camera = subject instanceof UIElement ? firstViewport(subject)?.camera : undefined;
  return camera instanceof ProjectionCamera ? upNearest(camera.upDirection) : 'y';
}

/** A viewport around content that has none: a fitted camera, lights unless it has its own, and a ground. */
export class Studio extends Viewport3D {
  /** The axis that camera controls turn about. */
  readonly modelUpDirection: Vector3D;
  readonly hasStudioLights: boolean;
  private readonly fallbacks: FallbackMaterials | undefined;
  private readonly section: SectionVisual3D | undefined;
  private readonly shadow: GroundShadow | undefined = undefined;
  /** In a film, the ground shadow follows an animated model, and its fading follows a turntable's camera. */
  private readonly isAnimated: boolean;
  private readonly isTurning: boolean;
  private shadowVersion = 0;

  constructor(
    readonly subject: Changeable,
    options: StudioOptions & FitOptions,
    private readonly aspectRatio: number,
    limits: Limits,
  ) {
    super();
    const toModel = studioToModel(options.up ? upFrom(options.up) : defaultUp(subject));
    this.modelUpDirection = toModel.transform(new Vector3D(0, 1, 0));
    const ownCamera =
      options.camera === undefined ? undefined : assetCamera(subject, options.camera, aspectRatio);
    const cameraAt = (view: Angles) =>
      ownCamera ?? cameraFor(view, toModel, aspectRatio, options.orthographic);
    let angles = anglesOf(options.view);
    let camera = cameraAt(angles);
    // A model that a window's own viewport does not draw stays undrawn in the studio too.
    const needsFallbacks = !(subject instanceof UIElement) && !options.keepsUnpainted;
    this.fallbacks = needsFallbacks ? new FallbackMaterials(subject) : undefined;
    const groups = contentGroupsOf(subject, limits, this.fallbacks);
    const isSingle = groups.length === 1;
    const whole = isSingle ? groups[0] : arrangeInGrid(groups, camera, aspectRatio);
    const look = camera.transformMatrix.transform(camera.lookDirection);
    const halfSpaces = options.cut ? halfSpacesOf(options.cut, whole, look) : [];
    if (halfSpaces.length > 0 && options.view === undefined)
      camera = cameraAt((angles = viewOfCaps(halfSpaces, toModel)));
    this.camera = camera;
    const {
      color,
      pointSize,
      edges,
      grid,
      margin = 0.08,
      shadow = !ownCamera && isSingle && angles[1] > 0 && angles[1] < 80,
    } = options;
    const sized = pointSize === undefined ? whole : withPointSize(whole, pointSize);
    const painted = color === undefined ? sized : repainted(sized, satinMaterial(color));
    const cut = (shown: readonly Node3D[]) => new SectionVisual3D(shown, { halfSpaces, isHatched: true });
    this.section = halfSpaces.length > 0 ? cut(painted) : undefined;
    const nodes = this.section ? [this.section] : whole;
    const poses = options.duration ? posesOf(subject, whole, options.duration) : undefined;
    this.isAnimated = poses !== undefined;
    this.isTurning = options.turntable ?? false;
    const fitted = poses ?? withoutStrayPoints(nodes);
    if (!ownCamera) fitCamera(camera, fitted, { aspectRatio, margin, width: options.width });

    const ground = new Model3DGroup({ transform: new MatrixTransform3D(toModel) });
    const { bounds } = new Extent(fitted, toModel.invert());
    if (bounds.sizeX + bounds.sizeZ > 0) {
      if (shadow) {
        this.shadow = new GroundShadow(nodes, toModel.invert(), bounds);
        ground.children.add(this.shadow.model);
        this.updateShadow(false);
      }
      if (grid) ground.children.add(groundGrid(bounds));
    }
    this.children.add(new ReferenceVisual3D(ground, true), this.section ?? new ReferenceVisual3D(painted));
    if (edges)
      this.children.add(new ReferenceVisual3D(this.section ? [cut([edgesOf(whole)])] : edgesOf(whole), true));
    this.hasStudioLights = !hasLights(whole);
    if (this.hasStudioLights) this.children.add(new ReferenceVisual3D(studioLights()));
  }

  override onRender(context: DrawingContext): void {
    this.fallbacks?.update();
    setWarning(this.subject, SectionVisual3D, this.section?.warning);
    const hasMoved = this.isAnimated && this.subject.version > this.shadowVersion;
    if (hasMoved || this.isTurning) this.updateShadow(hasMoved);
    super.onRender(context);
  }

  private updateShadow(recasts: boolean): void {
    const { shadow, camera, aspectRatio } = this;
    if (!shadow || !camera) return;
    if (recasts) shadow.recast();
    shadow.show(viewportMatrix(camera, new Size(aspectRatio, 1))?.scale([1 / aspectRatio, 1, 1]));
    this.shadowVersion = snapshotVersion();
  }
}
