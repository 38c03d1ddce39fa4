import { TriggerCollection } from '../../animation/triggers.js';
import { matrixOf, optionalTransform, Transform } from '../../paint/brushes/transforms.js';
import { Matrix, Rect, Size, Thickness, Vector } from '../../math/index.js';
import { dataContextProperty } from '../../properties/binding/data-context.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  anything,
  attached,
  boolean,
  collectionProperty,
  declareClass,
  type DependencyObject,
  double,
  enumeration,
  type Property,
  property,
  ResourceDictionary,
} from '../../properties/index.js';
import { inputOf } from '../../scene/ui-elements-3d.js';
import { lookUpName } from '../../properties/names.js';
import { findResource } from '../../properties/resources.js';
import {
  addHandler,
  type EventName,
  type HandlerOf,
  raiseEvent,
  type RoutedEventArgs,
} from '../../properties/routed-events.js';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { largestFitting } from './fit-transformed.js';
import { currentPass, layoutScale } from './layout-pass.js';
import { roundToEven } from '../../math/scalars.js';
import {
  greatestLength,
  grow,
  horizontalAlignment,
  isLess,
  largerSides,
  leastLength,
  lengthOrAuto,
  NO_SIZE,
  rectOf,
  shrink,
  sizeOf,
  smallerSides,
  verticalAlignment,
} from './layout-values.js';
import { alignedOffset, clipsOf, exceeds, sideLimits, transformedSize } from './placing.js';
import { optionalStyle, updateStyle } from './styling.js';
import { UIElement } from './ui-element.js';

const inherited = { inherits: true, affects: 'layout' } as const;
const flowDirection = enumeration('FlowDirection', ['LeftToRight', 'RightToLeft']);

/** An element with a size, margin and alignment. A subclass lays out its content in the two overrides. */
export class FrameworkElement extends declareClass(
  'FrameworkElement',
  UIElement,
  {
    /** With NaN, or Auto in XAML, the content and the parent decide the width. */
    width: property(lengthOrAuto, NaN),
    height: property(lengthOrAuto, NaN),
    minWidth: property(leastLength, 0),
    minHeight: property(leastLength, 0),
    maxWidth: property(greatestLength, Infinity),
    maxHeight: property(greatestLength, Infinity),
    margin: property(Thickness, 0),
    horizontalAlignment: property(horizontalAlignment, 'Stretch'),
    verticalAlignment: property(verticalAlignment, 'Stretch'),
    /** A transform that layout makes room for, unlike `renderTransform`. */
    layoutTransform: property(optionalTransform, Transform.identity),
    useLayoutRounding: attached('FrameworkElement', 'useLayoutRounding', property(boolean, false, inherited)),
    flowDirection: attached(
      'FrameworkElement',
      'flowDirection',
      property(flowDirection, 'LeftToRight', inherited),
    ),
    /** The element's width after layout. */
    actualWidth: property(double, 0, { affects: 'nothing', readOnly: true }),
    actualHeight: property(double, 0, { affects: 'nothing', readOnly: true }),
    resources: collectionProperty(ResourceDictionary, { affects: 'nothing' }),
    triggers: collectionProperty(TriggerCollection, { affects: 'nothing' }),
    style: property(optionalStyle, null, { link: 'none' }),
    dataContext: dataContextProperty,
    tag: property(anything, null, { link: 'none', affects: 'nothing' }),
  },
  { affects: 'layout' },
) {
  /** The size that the content asked for, before maximums, the available size and the layout transform are applied. */
  private neededSize = NO_SIZE;
  protected ownLayoutMatrix = Matrix.identity;
  /** Device pixels for each unit, or 0 without layout rounding. */
  private roundingScale = 0;

  protected override get layoutMatrix(): Matrix {
    return this.ownLayoutMatrix;
  }

  get isMouseCaptured(): boolean {
    return inputOf(this)?.captured === this;
  }

  /** Sends all of the mouse's events to this element. Returns false in a scene that has no code or has had no input. */
  captureMouse(): boolean {
    inputOf(this)?.capture(this);
    return this.isMouseCaptured;
  }

  /** Gives this element the keyboard focus, in a scene that has code. */
  focus(): void {
    this.dispatcher.focus(this);
  }

  releaseMouseCapture(): void {
    if (this.isMouseCaptured) inputOf(this)?.capture();
  }

  /** The object with that x:Name, or null. */
  findName(name: string): DependencyObject | null {
    return lookUpName(this, name) ?? null;
  }

  /** The nearest resource with that key. Throws if there is none. */
  findResource(key: unknown): unknown {
    const value = findResource(this, key);
    if (value === undefined) throw new InputError(`the resource ${quote(key)} is not defined here`);
    return value;
  }

  /** The nearest resource with that key, or null. */
  tryFindResource(key: unknown): unknown {
    return findResource(this, key) ?? null;
  }

  /** Listens for a routed event, such as 'Loaded' or 'MouseDown'. Returns a function that stops listening. */
  addHandler<Name extends EventName>(
    event: Name,
    handler: HandlerOf<Name>,
    handledEventsToo = false,
  ): () => void {
    return addHandler(this, event, handler, handledEventsToo);
  }

  /** Sends a routed event along its route. */
  raiseEvent(event: string): RoutedEventArgs {
    return raiseEvent(this, event);
  }

  override contextChanged(): void {
    updateStyle(this);
    super.contextChanged();
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed === FrameworkElement.properties.style) updateStyle(this);
  }

  protected prepare(): void {
    updateStyle(this);
  }

  /** Measures the children, and returns the size that the content needs. By default they lie on top of each other. */
  protected measureOverride(available: Size): Size {
    let size = NO_SIZE;
    for (const child of this.visualChildren) {
      child.measure(available);
      size = largerSides(size, child.desiredSize);
    }
    return size;
  }

  /** Arranges the children, and returns the size used. */
  protected arrangeOverride(size: Size): Size {
    for (const child of this.visualChildren) child.arrange(rectOf(size));
    return size;
  }

  /** A length in whole device pixels, if layout rounding is on. */
  protected roundLength(length: number): number {
    return this.roundingScale ? roundToEven(length * this.roundingScale) / this.roundingScale : length;
  }

  protected roundThickness(thickness: Thickness): Thickness {
    return new Thickness(...thickness.toArray().map((side) => this.roundLength(side)));
  }

  /** The least and the greatest size. */
  private sizeLimits(): [Size, Size] {
    const across = sideLimits(this.width, this.minWidth, this.maxWidth);
    const down = sideLimits(this.height, this.minHeight, this.maxHeight);
    return [this.roundSize(new Size(across[0], down[0])), this.roundSize(new Size(across[1], down[1]))];
  }

  // These two methods recurse through the tree. Their work is in other methods, to keep their stack frames small.
  protected measureCore(available: Size): Size {
    this.roundingScale = this.useLayoutRounding ? layoutScale() : 0;
    return this.desiredFor(this.measureOverride(this.roomWithin(available)), available);
  }

  protected arrangeCore(slot: Rect): void {
    this.setRenderSize(this.arrangeOverride(this.sizeWithin(slot)));
    this.alignWithin(slot);
  }

  protected setRenderSize(size: Size): void {
    if (this.extras?.eventListeners?.has('SizeChanged')) this.queueSizeChanged();
    this.renderSize = size;
    this.cell(FrameworkElement.properties.actualWidth).set(ValueLayer.defaultStyle, size.width);
    this.cell(FrameworkElement.properties.actualHeight).set(ValueLayer.defaultStyle, size.height);
  }

  /** Raises SizeChanged at the end of the layout pass, if the size then differs from the size before the pass. */
  private queueSizeChanged(): void {
    const [afterwards, previousSize] = [currentPass()?.afterwards, this.renderSize];
    const key = this.extras?.eventListeners;
    if (afterwards?.has(key)) return;
    afterwards?.set(key, () => {
      const newSize = this.renderSize;
      if (!newSize.equals(previousSize)) raiseEvent(this, 'SizeChanged', { previousSize, newSize });
    });
  }

  /** The available size for the content. */
  private roomWithin(available: Size): Size {
    const [least, greatest] = this.sizeLimits();
    const transform = matrixOf(this.layoutTransform);
    let room = shrink(available, this.marginSums());
    if (!transform.isIdentity) room = largestFitting(transform, room);
    return this.roundSize(largerSides(least, smallerSides(room, greatest)));
  }

  private desiredFor(content: Size, available: Size): Size {
    const [least, greatest] = this.sizeLimits();
    this.neededSize = largerSides(least, content);
    const shown = transformedSize(matrixOf(this.layoutTransform), smallerSides(this.neededSize, greatest));
    return this.roundSize(smallerSides(grow(shown, this.marginSums()), available));
  }

  /** The size to arrange the content in. It is never less than the content needs: the excess is clipped. */
  private sizeWithin(slot: Rect): Size {
    const client = shrink(sizeOf(slot), this.marginSums());
    const [, greatest] = this.sizeLimits();
    const transform = matrixOf(this.layoutTransform);
    const needed = transformedSize(transform, this.neededSize);
    let size = new Size(
      this.horizontalAlignment === 'Stretch' ? Math.max(client.width, needed.width) : needed.width,
      this.verticalAlignment === 'Stretch' ? Math.max(client.height, needed.height) : needed.height,
    );
    if (!transform.isIdentity) {
      size = largestFitting(transform, size);
      const { width, height } = this.neededSize;
      if (size.width > 0 && size.height > 0 && (isLess(size.width, width) || isLess(size.height, height)))
        size = this.neededSize;
      size = largerSides(size, this.neededSize);
    }
    return this.roundSize(smallerSides(size, largerSides(this.neededSize, greatest)));
  }

  /** Sets the element's offset, layout matrix and clips. */
  private alignWithin(slot: Rect): void {
    const client = this.roundSize(shrink(sizeOf(slot), this.marginSums()));
    const [, greatest] = this.sizeLimits();
    const transform = matrixOf(this.layoutTransform);
    const drawn = this.roundSize(this.renderSize);
    const ink = transform.transformBounds(rectOf(smallerSides(drawn, greatest)));
    const inkSize = this.roundSize(sizeOf(ink));
    const x = alignedOffset(this.horizontalAlignment, client.width, inkSize.width);
    const y = alignedOffset(this.verticalAlignment, client.height, inkSize.height);
    const { left, top } = this.margin;
    this.visualOffset = new Vector(this.roundLength(x + slot.x + left), this.roundLength(y + slot.y + top));
    const turned = transform.translate(-ink.x, -ink.y);
    this.ownLayoutMatrix = this.mirroring(drawn).append(turned);

    const { clipToBounds } = this;
    const ownSides = greatest.toArray().map((side, i) => (side < Infinity ? side : drawn.toArray()[i]));
    const slotRect = new Rect(this.roundLength(-x), this.roundLength(-y), client.width, client.height);
    this.layoutClips = clipsOf(
      clipToBounds || exceeds(drawn, greatest) ? new Rect(0, 0, ...ownSides) : undefined,
      clipToBounds || exceeds(inkSize, client) ? slotRect : undefined,
      turned,
    );
  }

  /** Mirrors the element if its FlowDirection differs from its parent's. */
  protected mirroring({ width }: Size): Matrix {
    const outer = this.parent?.getValue(FrameworkElement.properties.flowDirection) ?? 'LeftToRight';
    return this.flowDirection === outer ? Matrix.identity : new Matrix(-1, 0, 0, 1, width);
  }

  /** The margin with opposite sides added up. WPF rounds these sums, not each side. */
  private marginSums(): Thickness {
    const { horizontal, vertical } = this.margin;
    return new Thickness(this.roundLength(horizontal), this.roundLength(vertical), 0, 0);
  }

  private roundSize(size: Size): Size {
    return this.roundingScale ? new Size(this.roundLength(size.width), this.roundLength(size.height)) : size;
  }
}
