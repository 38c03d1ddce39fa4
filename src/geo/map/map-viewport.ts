import { type Matrix3D, type Size, Vector3D } from '../../math/index.js';
import { fitCamera } from '../../scene/extensions.js';
import type { Ray3D } from '../../scene/hit-testing/index.js';
import { type Model3DGroup, OrthographicCamera, PerspectiveCamera } from '../../scene/index.js';
import { viewportMatrix } from '../../scene/viewport-matrix.js';
import { ReferenceVisual3D } from '../../studio/reference-visual.js';
import type { GroundShadow } from '../../studio/shadow.js';
import { fieldOfViewFor } from '../../studio/studio.js';
import { Viewport3D } from '../../ui/core/viewport-3d.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { CANVAS_SIZE, useTypeface } from '../../paint/text/fonts.js';
import { type Labeller, labelTypeface, type MapView, type PlacedLabel, topOf } from './labels.js';
import type { SolidHit, SolidLayer } from './solid-layers.js';

/** The width of the halo that separates letters from the map, as a fraction of the font size. */
const HALO = 0.24;
/** Beyond this zoom, the map reaches the edges of its viewport. */
const ZOOMED_IN = 1.1;

function drawLabel(context: DrawingContext, label: PlacedLabel): void {
  const { text, box, fontSize } = label;
  const [letters, halo] = label.colors;
  const { css, baseline } = labelTypeface();
  context.paint(box.inflate(fontSize * HALO), (canvas) => {
    canvas.transform(
      fontSize / CANVAS_SIZE,
      0,
      0,
      fontSize / CANVAS_SIZE,
      box.x,
      box.y + baseline * fontSize,
    );
    useTypeface(canvas, css);
    Object.assign(canvas, {
      lineWidth: HALO * CANVAS_SIZE,
      lineJoin: 'round',
      strokeStyle: `${halo}D0`,
      fillStyle: letters,
    });
    canvas.strokeText(text, 0, 0);
    canvas.fillText(text, 0, 0);
  });
}

/** A viewport that fits its camera to the solids whenever its shape changes, and draws their labels in each picture. */
export class MapViewport extends Viewport3D {
  /** The axis that camera controls turn about. */
  readonly modelUpDirection = new Vector3D(0, 1, 0);
  /** @internal How the map is shown. The HTML page replaces this view with a view that follows the zoom. */
  view: MapView = {
    zoom: 1,
    covered: [],
    anchorOf: (solidLayer, row) => topOf(solidLayer.solidAt(row)),
    solidAlong: (ray, filter) => this.solidAlong(ray, filter),
  };
  /** @internal Called in place of `fit` whenever the viewport is arranged. */
  onResize: ((size: Size) => void) | undefined = undefined;
  /** @internal The labels of the latest picture. */
  drawnLabels: readonly PlacedLabel[] = [];
  private aspectRatio = NaN;
  private shadow: GroundShadow | undefined = undefined;
  /** The projection for which the shadow was last faded. */
  private shadowProjection: Matrix3D | undefined = undefined;

  constructor(
    private readonly solids: Model3DGroup,
    private readonly solidLayers: readonly SolidLayer[],
    private readonly labeller: Labeller,
    private readonly fitMargin: number,
  ) {
    super();
  }

  /** The labels that are visible from the current camera. The viewport must have been laid out. */
  get placedLabels(): PlacedLabel[] {
    return this.labeller.place(this, this.view);
  }

  /** @internal The first solid that a ray meets in the layers that pass the filter. An upper layer wins a tie. */
  solidAlong(ray: Ray3D, filter: (layer: SolidLayer) => boolean = () => true): SolidHit | undefined {
    const hits = this.solidLayers
      .filter(filter)
      .reverse()
      .flatMap((solidLayer) => solidLayer.solidAlong(ray) ?? []);
    return hits.sort((a, b) => a.distance - b.distance).at(0);
  }

  /** @internal Adds a ground shadow, which fades at the viewport's edges from every camera. */
  addShadow(shadow: GroundShadow): void {
    this.shadow = shadow;
    shadow.show();
    this.children.add(new ReferenceVisual3D(shadow.model, true));
  }

  override onRender(context: DrawingContext): void {
    const { shadow, camera, renderSize } = this;
    // A map that is zoomed in runs on behind the captions, and so must its shadow.
    const isZoomed = this.view.zoom > ZOOMED_IN;
    if (isZoomed && this.shadowProjection) {
      this.shadowProjection = undefined;
      shadow?.show();
    }
    const toPixels = isZoomed ? undefined : shadow && camera && viewportMatrix(camera, renderSize);
    const toPicture = toPixels?.scale([1 / renderSize.width, 1 / renderSize.height, 1]);
    if (toPicture && !this.shadowProjection?.equals(toPicture)) {
      this.shadowProjection = toPicture;
      shadow?.show(toPicture);
    }
    super.onRender(context);
  }

  override onRenderAbove(context: DrawingContext): void {
    this.drawnLabels = this.placedLabels;
    for (const label of this.drawnLabels) drawLabel(context, label);
  }

  /** @internal Moves a camera, without turning it, so that the whole map fits a view of this shape. */
  fit(camera: OrthographicCamera | PerspectiveCamera, aspectRatio: number): void {
    if (camera instanceof PerspectiveCamera) camera.fieldOfView = fieldOfViewFor(aspectRatio);
    fitCamera(camera, [this.solids], { aspectRatio, margin: this.fitMargin });
  }

  protected override arrangeOverride(size: Size): Size {
    const aspectRatio = size.width / size.height;
    const { camera } = this;
    const canFit = camera instanceof PerspectiveCamera || camera instanceof OrthographicCamera;
    if (canFit && aspectRatio > 0 && aspectRatio < Infinity) {
      if (this.onResize) this.onResize(size);
      else if (aspectRatio !== this.aspectRatio) this.fit(camera, aspectRatio);
      this.aspectRatio = aspectRatio;
    }
    return super.arrangeOverride(size);
  }
}
