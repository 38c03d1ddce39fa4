import { optionalBrush } from '../../paint/brushes/brush.js';
import { type Size, Thickness } from '../../math/index.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  boolean,
  declareClass,
  type DependencyObject,
  instanceOf,
  nullable,
  type Property,
  property,
  type ValueType,
} from '../../properties/index.js';
import { attach } from '../../properties/scene-clock.js';
import { hasMethod, notA } from '../../properties/value-types.js';
import { inset } from './border.js';
import { fontProperties } from './font-properties.js';
import { FrameworkElement } from './framework-element.js';
import { horizontalAlignment, verticalAlignment } from './layout-values.js';
import { UIElement } from './ui-element.js';

/**
 * The part of a ControlTemplate that a control uses. An interface avoids importing templates, which load only for files
 * that have them.
 */
export interface ControlTemplateSource {
  expand(control: DependencyObject): { readonly root: UIElement | null; dispose(): void };
}

const controlTemplate: ValueType<ControlTemplateSource, ControlTemplateSource> = {
  typeName: 'ControlTemplate',
  from(input: unknown) {
    if (hasMethod(input, 'expand') && (Reflect.has(input, 'targetType') || !Reflect.has(input, 'typeName')))
      return input as ControlTemplateSource;
    throw notA('ControlTemplate', input);
  },
};

const TEMPLATES = new Set(['template', 'contentTemplate', 'headerTemplate']);

/**
 * An element that is drawn by a tree of other elements, called its look. The look comes from the control's template, or
 * else from `createDefaultLook`.
 */
export class Control extends declareClass(
  'Control',
  FrameworkElement,
  {
    ...fontProperties,
    background: property(optionalBrush, null, { affects: 'values' }),
    borderBrush: property(optionalBrush, null, { affects: 'values' }),
    borderThickness: property(inset, 0),
    padding: property(Thickness, 0),
    horizontalContentAlignment: property(horizontalAlignment, 'Left'),
    verticalContentAlignment: property(verticalAlignment, 'Top'),
    template: property(nullable(controlTemplate), null, { link: 'none' }),
    /** If true, the control does not get the default values that WPF's theme gives its class. */
    overridesDefaultStyle: property(boolean, false),
    /** The root element of the control's look, which `applyTemplate` sets. */
    templateChild: property(nullable(instanceOf(UIElement)), null),
  },
  { affects: 'layout' },
) {
  private expanded: { template: ControlTemplateSource | null; dispose?: () => void } | undefined = undefined;

  override get visualChildren(): readonly UIElement[] {
    return this.templateChild ? [this.templateChild] : [];
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    // The template is applied when the clock starts, because layout would be too late for the template's Loaded
    // animations.
    if (value && TEMPLATES.has(changed.name)) attach(this, () => this.applyTemplate());
  }

  /** Builds the control's look, unless the look is up to date. Layout calls this method. */
  applyTemplate(): void {
    const { template } = this;
    if (this.expanded?.template === template) return;
    this.expanded?.dispose?.();
    this.expanded = { template };
    const look = template?.expand(this);
    this.expanded.dispose = () => look?.dispose();
    const root = look ? look.root : (this.createDefaultLook?.() ?? null);
    this.cell(Control.properties.templateChild).set(ValueLayer.defaultStyle, root);
    this.onApplyTemplate?.();
  }

  /** Called after each new look is built, so that a subclass can find the look's named parts. */
  protected onApplyTemplate?(): void;

  /** Builds the look of a control that has no template. */
  protected createDefaultLook?(): UIElement | null;

  protected override measureCore(available: Size): Size {
    this.applyTemplate();
    return super.measureCore(available);
  }
}
