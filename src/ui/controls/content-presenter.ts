import { InputError } from '../../diagnostics/input-error.js';
import { camelCase } from '../../properties/letter-case.js';
import { applyFormat, toText } from '../../properties/binding/string-format.js';
import type { Watcher } from '../../properties/binding/watcher.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  anything,
  boolean,
  declareClass,
  type DependencyObject,
  instanceOf,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { templatedParentOf } from '../../properties/markup.js';
import { setWarning } from '../../properties/warnings.js';
import { ContentControl } from '../core/content-control.js';
import type { Control } from '../core/control.js';
import { Decorator } from '../core/decorator.js';
import { FrameworkElement } from '../core/framework-element.js';
import { Panel } from '../core/panel.js';
import { UIElement } from '../core/ui-element.js';
import { DataTemplate, implicitTemplate, optionalDataTemplate } from '../styles/data-template.js';
import type { Expansion } from '../styles/templates.js';
import { TextBlock } from '../text/text-block.js';
import { withoutAccessKey } from './access-text.js';
import { contentPlacement, watchEffect, part, type Tracker, type Values } from './look.js';

/** @internal */
declare module '../../properties/changeable.js' {
  interface Extras {
    /** The presenter that shows this element. The element's logical parent is still the control. */
    presenter?: ContentPresenter;
  }
}

/** Shows one thing: an element as it is, data through a template, and anything else as text. */
export class ContentPresenter extends declareClass(
  'ContentPresenter',
  FrameworkElement,
  {
    content: property(anything, null, { link: 'shows' }),
    contentTemplate: property(optionalDataTemplate, null, { link: 'none' }),
    contentStringFormat: property(nullable(string), null),
    /** In a control's template, the control's property to show, unless Content is set. */
    contentSource: property(string, 'Content'),
    /** An underscore marks an access key, and is not shown. */
    recognizesAccessKey: property(boolean, false),
    /** The element that the presenter has created to show its content. */
    templateChild: property(nullable(instanceOf(UIElement)), null),
  },
  { affects: 'layout' },
) {
  private element: UIElement | undefined = undefined;
  private expanded: { content: unknown; template: DataTemplate; expansion: Expansion } | undefined =
    undefined;
  private textBlock: TextBlock | undefined = undefined;
  protected readonly watcher = watchEffect(this, (_, watcher) => this.update(watcher));

  override get visualChildren(): readonly UIElement[] {
    const child = this.element?.extras?.presenter === this ? this.element : this.templateChild;
    return child ? [child] : [];
  }

  private update(watcher: Watcher): void {
    watcher.context(this);
    const content = this.setting('', watcher);
    const given = this.setting('Template', watcher);
    const isElement = content instanceof UIElement;
    const template =
      given instanceof DataTemplate ? given : isElement ? null : implicitTemplate(this, content);
    if (this.expanded && this.expanded.template === template && Object.is(this.expanded.content, content))
      return;
    this.expanded?.expansion.dispose();
    this.expanded = undefined;
    setWarning(this, ContentPresenter, undefined);
    this.showElement(isElement && !template ? content : undefined);
    const made = template
      ? this.expand(template, content)
      : isElement
        ? null
        : this.textFor(content, watcher);
    this.cell(ContentPresenter.properties.templateChild).set(ValueLayer.defaultStyle, made);
  }

  /**
   * Reads Content, ContentTemplate or ContentStringFormat from the presenter if set there, and otherwise from its
   * control.
   */
  private setting(suffix: string, watcher: Watcher): unknown {
    const own = this.propertyNamed(`content${suffix}`);
    const value = watcher.value(this, own);
    const control = templatedParentOf(this);
    const source = camelCase(watcher.value(this, ContentPresenter.properties.contentSource));
    const isSet = [own, ContentPresenter.properties.content].some(
      ({ slot }) => this.slotValues[slot] !== undefined,
    );
    const controlProperty = isSet ? undefined : control?.findProperty(source + suffix);
    return control && controlProperty ? watcher.value(control, controlProperty) : value;
  }

  private showElement(element: UIElement | undefined): void {
    const isTaken = element !== undefined && !this.canShow(element);
    if (isTaken) {
      setWarning(this, ContentPresenter, {
        reason: `this ${element.typeName} is already shown elsewhere, so it cannot be content here`,
        wayOut: 'Paint a copy of it with a VisualBrush.',
      });
    }
    const shown = isTaken ? undefined : element;
    if (shown === this.element) return;
    if (this.element?.extras?.presenter === this) this.element.extras.presenter = undefined;
    if (shown) shown.ownExtras().presenter = this;
    this.element = shown;
    this.touch('layout');
  }

  private canShow(element: UIElement): boolean {
    if (element.parent instanceof Panel || element.parent instanceof Decorator) return false;
    const around = new Set<DependencyObject | undefined>([this]);
    for (const node of around) if (node) around.add(node.extras?.presenter).add(node.parent);
    return !around.has(element);
  }

  private expand(template: DataTemplate, content: unknown): UIElement | null {
    const expansion = template.expand(this, content);
    this.expanded = { content, template, expansion };
    return template.asElement(expansion).root;
  }

  private textFor(content: unknown, watcher: Watcher): UIElement | null {
    if (content === null || content === undefined) return null;
    const format = this.setting('StringFormat', watcher);
    let text = toText(content);
    try {
      if (typeof format === 'string') text = applyFormat(format, [content]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setWarning(this, ContentPresenter, error.at(templatedParentOf(this)?.location));
    }
    if (watcher.value(this, ContentPresenter.properties.recognizesAccessKey)) text = withoutAccessKey(text);
    this.textBlock ??= part(this, new TextBlock());
    this.textBlock.text = text;
    return this.textBlock;
  }
}

/** The part of a control's look that shows its content, or another property such as Header. */
export function presenter<Owner extends Control>(
  control: Owner,
  compute: (state: Owner, tracked: Tracker) => Values = contentPlacement,
  contentSource = 'Content',
): ContentPresenter {
  return part(control, new ContentPresenter({ contentSource }), compute);
}

/** Like `presenter`, but an underscore in the text marks an access key. */
export function caption<Owner extends Control>(
  control: Owner,
  compute: (state: Owner, tracked: Tracker) => Values = contentPlacement,
  contentSource = 'Content',
): ContentPresenter {
  return presenter(
    control,
    (state, tracked) => ({ recognizesAccessKey: true, ...compute(state, tracked) }),
    contentSource,
  );
}

ContentControl.makePresenter = (control) => presenter(control, () => ({}));
