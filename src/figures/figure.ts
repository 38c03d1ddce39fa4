import { type Point, type PointLike, Rect, Size, Size3D, Vector3D } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import { type Brush, optionalBrush, SolidColorBrush } from '../paint/brushes/brush.js';

import type { DrawingContext } from '../paint/painter/drawing-context.js';
import { fillRect, snapToPixels } from '../paint/painter/fill.js';
import { fontsOf } from '../paint/text/fonts.js';
import { Watcher } from '../properties/binding/watcher.js';
import { type Changeable, snapshotVersion } from '../properties/changeable.js';
import {
  boolean,
  declareClass,
  double,
  nullable,
  property,
  string,
  type ValueType,
} from '../properties/index.js';
import type { Init } from '../properties/declare-class.js';
import { notA } from '../properties/value-types.js';
import { isDark } from '../scales/palettes.js';
import type { Camera, Visual3D } from '../scene/index.js';
import { viewRectMatrix } from '../scene/viewport-matrix.js';
import { anglesOf, NAMED_VIEWS, type View } from '../scene/views.js';
import { fontProperties } from '../ui/core/font-properties.js';
import { rectOf, restricted } from '../ui/core/layout-values.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { Viewport3D } from '../ui/core/viewport-3d.js';
import type { Swatch } from '../ui/legend/legend.js';
import { locatedAt } from '../ui/styles/deferred-text.js';
import { PlotAxis } from './axis.js';
import { drawAxis, placeAxes, type PlacedAxis } from './axis-labels.js';
import { Captions } from './captions.js';
import { type FigureScales, scalesFor } from './figure-scales.js';
import { cameraAt, Framing } from './framing.js';
import { GridBox } from './grid-box.js';
import { LastResult } from './last-result.js';
import { type Datum, datumAt } from './picking.js';
import { colorProperties, Plot, type PlotHost, type PlotScales } from './plot.js';

/** The size of tick labels in a picture of 800 by 600. */
const USUAL_FONT_SIZE = 13;
const [DARK_INK, LIGHT_INK] = ['#1F2A37', '#EEF2F6'].map((color) => new SolidColorBrush(color).freeze());

const view: ValueType<View, View> = {
  typeName: 'View',
  from(input) {
    const [azimuth, elevation] = anglesOf(input);
    if (Number.isFinite(azimuth) && Math.abs(elevation) <= 90) return input;
    throw notA(
      'view',
      input,
      `Write ${Object.keys(NAMED_VIEWS).join(', ')}, or an azimuth and an elevation such as 30,20.`,
    );
  },
};
const isPositive = (number: number): boolean => number > 0 && number < Infinity;
const axisProperty = () => property(nullable(PlotAxis), null);
const MOVES_CAMERA = {
  changed: (figure: Viewport3D): void => void (figure.camera = figure.cameraForView?.({}) ?? null),
};

function plotsIn(visuals: readonly Visual3D[]): Plot[] {
  return visuals.flatMap((visual) => (visual instanceof Plot ? visual : plotsIn(visual.visual3DChildren)));
}

/**
 * A viewport for plots, with a box of axes, a colour bar, a title, lights and a camera that fits them all.
 * @example
 * const surface = new SurfacePlot({ x: [-3, 3], y: [-3, 3], z: (x, y) => x * y });
 * new Figure({ title: 'A saddle', zAxis: 'Height (m)', children: [surface] });
 */
export class Figure
  extends declareClass(
    'Figure',
    Viewport3D,
    {
      title: property(nullable(string), null),
      /** A title, or a PlotAxis. */
      xAxis: axisProperty(),
      yAxis: axisProperty(),
      zAxis: axisProperty(),
      ...colorProperties(),
      showColorBar: property(boolean, true),
      /** Whether a unit is equally long on every axis. By default it is so only if there is a MeshPlot. */
      equalScales: property(nullable(boolean), null),
      /** The proportions of the box, unless the scales are equal. The default is 1,1,0.7, or for bars follows their number. */
      boxSize: property(
        nullable(restricted(Size3D, (size) => size.toArray().every(isPositive), 'three sizes above 0')),
        null,
      ),
      /** front, back, left, right, top, bottom, iso, or an azimuth and an elevation in degrees. */
      view: property(view, [-35, 24], MOVES_CAMERA),
      /** By default a view straight along an axis is orthographic, so that values can be read from it, and others are not. */
      orthographic: property(nullable(boolean), null, MOVES_CAMERA),
      background: property(optionalBrush, null),
      /** The colour of text and axes. The default suits the background. */
      foreground: fontProperties.foreground,
      fontFamily: fontProperties.fontFamily,
      /** The size of tick labels, which the other text follows. The default grows with the figure. */
      labelSize: property(nullable(restricted(double, isPositive, 'a size above 0')), null),
    },
    { affects: 'layout' },
  )
  implements PlotHost
{
  /** The axis that camera controls turn about. */
  readonly modelUpDirection = new Vector3D(0, 0, 1);
  private readonly box = new GridBox(() => this.framing.axes);
  private readonly captions = new Captions();
  /** The room for the box and its labels. */
  private area = new Rect(0, 0, 640, 480);
  private fontSize = USUAL_FONT_SIZE;
  private readonly lastScales = new LastResult<FigureScales>();
  private readonly lastFraming = new LastResult<Framing>();
  /** Every plot asks for the scales, so their inputs are compared only after the figure's structure has changed. */
  private checked: (FigureScales & { plots: Plot[]; at: number }) | undefined = undefined;

  /** The captions get their colour during layout, which a new foreground or background colour would not otherwise repeat. */
  protected readonly inkWatcher = new Watcher((watcher) => {
    watcher.value(this, fontProperties.foreground);
    const background = watcher.value(this, Figure.properties.background);
    if (background instanceof SolidColorBrush) watcher.value(background, SolidColorBrush.properties.color);
    this.touch('layout');
  }).start();

  constructor(init?: Init<typeof Figure.properties>) {
    super(init ?? {});
    if (this.readLocalValue('camera') === undefined) this.camera = this.cameraForView({});
    for (const element of this.visualChildren) this.hold(element, 'owns');
    this.children.add(this.box);
  }

  override get visualChildren(): readonly UIElement[] {
    return this.captions.elements;
  }

  override get viewRect(): Rect {
    const { camera, renderSize } = this;
    return camera && renderSize.width * renderSize.height > 0
      ? this.framing.rectFor(camera)
      : rectOf(renderSize);
  }

  /** @internal The axes as the present camera shows them. */
  get placedAxes(): PlacedAxis[] {
    const toPicture = viewRectMatrix(this.camera, this.viewRect);
    const { axes, fonts } = this.framing;
    return toPicture ? placeAxes(axes, toPicture, fonts, this.drawnArea) : [];
  }

  /** The datum at a point of the figure, which must have been drawn or laid out. */
  datumAt(point: PointLike): Datum | undefined {
    return datumAt(this, this.scales.plots, point);
  }

  /** @internal */
  override cameraForView({
    view: given = this.view,
    orthographic,
  }: {
    view?: View;
    orthographic?: boolean;
  }): Camera {
    const angles = anglesOf(given);
    return cameraAt(angles, orthographic ?? this.orthographic ?? angles.every((angle) => angle % 90 === 0));
  }

  /** @internal */
  scalesFor(plot: Plot): PlotScales {
    const { space, colorings } = this.scales;
    return { space, coloring: colorings.get(plot) };
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    // The base constructor calls this method before the fields are set.
    if (Object.hasOwn(this, 'captions')) yield* this.visualChildren;
  }

  override containsPoint(point?: Point): boolean {
    return point ? rectOf(this.renderSize).contains(point) : super.containsPoint();
  }

  override onRender(context: DrawingContext): void {
    fillRect(context, this.background, rectOf(this.renderSize));
    // A zoomed view must not run beneath the title and the legends.
    context.group({ clip: snapToPixels(context, this.drawnArea) }, () => {
      super.onRender(context);
      for (const axis of this.placedAxes) drawAxis(context, axis, this.ink, this.fontSize);
    });
  }

  protected override arrangeOverride(size: Size): Size {
    const {
      children,
      box,
      title,
      ink,
      scales: { plots, colorings, space },
    } = this;
    // The box is translucent, so it is kept last.
    if (children.items.at(-1) !== box) {
      children.remove(box);
      children.add(box);
    }
    const growth = clamp(Math.sqrt(Math.min(size.width / 800, size.height / 600)), 0.76, 2);
    const fontSize = (this.fontSize = this.labelSize ?? USUAL_FONT_SIZE * growth);
    const bars = this.showColorBar ? [...new Set(colorings.values())] : [];
    const swatches = plots.flatMap(({ title: name, color }): Swatch[] =>
      name && color ? [[name, color]] : [],
    );
    const [longest, next] = space.map(({ length }) => length).sort((first, second) => second - first);
    this.area = this.captions.arrange({ title, bars, swatches, fontSize, ink }, size, (1.5 * longest) / next);
    if (this.camera) box.followView({ camera: this.camera });
    return size;
  }

  protected override measureOverride(): Size {
    return new Size();
  }

  /** The area with some slack, since a turned box's labels do not fit it exactly. */
  private get drawnArea(): Rect {
    return this.area.inflate(0.7 * this.fontSize).intersect(rectOf(this.renderSize));
  }

  private get ink(): Brush {
    const { foreground, background } = this;
    if (foreground && foreground !== fontProperties.foreground.defaultValue) return foreground;
    return background instanceof SolidColorBrush && isDark(background.color) ? LIGHT_INK : DARK_INK;
  }

  private get scales(): FigureScales & { readonly plots: readonly Plot[] } {
    if (this.checked && this.structureVersion <= this.checked.at) return this.checked;
    const plots = plotsIn(this.children.items);
    const axes = [
      this.xAxis,
      this.yAxis,
      this.zAxis,
      this.colorAxis,
      ...plots.map(({ colorAxis }) => colorAxis),
    ];
    const inputs = [
      this.palette,
      this.classes,
      this.equalScales,
      this.boxSize,
      ...axes,
      ...axes.map((axis) => axis?.version),
      ...plots.map(({ series }) => series),
    ];
    const scales = this.lastScales.get(inputs, () => locatedAt(this, () => scalesFor(plots, this)));
    this.checked = { ...scales, plots, at: snapshotVersion() };
    return this.checked;
  }

  private get framing(): Framing {
    const { area, fontSize: size } = this;
    const { space } = this.scales;
    const [label, title] = [400, 600].map((weight) => fontsOf(this).typeface(this.fontFamily, weight, false));
    const inputs = [space, String(area), size, label.css];
    return this.lastFraming.get(inputs, () => new Framing(space, { size, label, title }, area));
  }
}
