import { quote } from '../../diagnostics/input-error.js';
import { ValueLayer } from '../../properties/cell.js';
import { Changeable } from '../../properties/changeable.js';
import {
  anything,
  declareClass,
  type DependencyObject,
  nullable,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { hasMethod, notA } from '../../properties/value-types.js';
import { setWarning } from '../../properties/warnings.js';
import { Border } from './border.js';
import { Control } from './control.js';
import { Decorator } from './decorator.js';
import type { FrameworkElement } from './framework-element.js';
import { UIElement } from './ui-element.js';

/**
 * The part of a DataTemplate that a control uses. An interface avoids importing templates, which load only for files
 * that have them.
 */
export interface DataTemplateSource {
  expand(parent: DependencyObject, item: unknown): unknown;
}

const dataTemplateSource: ValueType<DataTemplateSource, DataTemplateSource> = {
  typeName: 'DataTemplate',
  from(input: unknown) {
    if (hasMethod(input, 'expand') && Reflect.has(input, 'dataType')) return input as DataTemplateSource;
    throw notA('DataTemplate', input);
  },
};

/**
 * Shows a control's content: an element directly, and text or data through a presenter. The control stays the
 * content's parent.
 */
class ContentSite extends Decorator {
  constructor(private readonly control: ContentControl) {
    super();
  }

  override get visualChildren(): readonly UIElement[] {
    const { content } = this.control;
    return !this.child && content instanceof UIElement ? [content] : super.visualChildren;
  }

  protected override prepare(): void {
    const { content, contentTemplate, typeName } = this.control;
    if (contentTemplate || !(content === null || content instanceof Changeable))
      this.child ??= ContentControl.makePresenter?.(this.control) ?? null;
    const isShown = this.child !== null || content === null || content instanceof UIElement;
    const problem = {
      reason: `this ${typeName} holds ${quote(content)}, which is not a 2D element, so it is not drawn`,
      wayOut: 'Put 3D visuals in a Viewport3D, and give data a ContentTemplate.',
    };
    setWarning(this.control, ContentSite, isShown ? undefined : problem);
  }
}

/** Keeps a property of one of a control's parts equal to a property of the control. */
export function follow(part: DependencyObject, name: string, control: Control, source = name): void {
  const [from, to] = [control.propertyNamed(source), part.cell(part.propertyNamed(name))];
  const update = () => to.set(ValueLayer.parentTemplate, control.getValue(from));
  control.cell(from).observe(update);
  update();
}

/** A control that shows one piece of content: an element, text or data. */
export class ContentControl extends declareClass(
  'ContentControl',
  Control,
  {
    content: property(anything, null),
    contentTemplate: property(nullable(dataTemplateSource), null, { link: 'none' }),
    contentStringFormat: property(nullable(string), null),
  },
  { content: 'content', affects: 'layout' },
) {
  /** Makes a presenter for text and templates. ui/controls sets this, so that a plain Window need not load that code. */
  static makePresenter: ((control: ContentControl) => UIElement) | undefined = undefined;

  protected override createDefaultLook(): UIElement | null {
    return ContentControl.makePresenter?.(this) ?? this.createPresenter();
  }

  /** Creates the part of the control's look that shows the content. */
  protected createPresenter(): FrameworkElement {
    return new ContentSite(this);
  }

  /** A border around `child` that takes the named properties from this control. */
  protected createBorder(child: UIElement, ...names: string[]): Border {
    const border = new Border({ child });
    for (const name of names) follow(border, name, this);
    return border;
  }
}
