import { InputError, quote } from '../../diagnostics/input-error.js';
import { defaultLimits } from '../../diagnostics/limits.js';
import { dataContextProperty } from '../../properties/binding/data-context.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  collectionProperty,
  declareClass,
  DependencyObject,
  nullable,
  property,
} from '../../properties/index.js';
import {
  type MarkupContext,
  templateContent,
  templatedParentOf,
  typeReference,
} from '../../properties/markup.js';
import { ResourceDictionary } from '../../properties/resources.js';
import { setWarning } from '../../properties/warnings.js';
import { UIElement } from '../core/ui-element.js';
import { lendResources } from './lend-resources.js';
import { checkSetters, runTriggers, SharedTriggers } from './run-triggers.js';
import { checkTarget, namesInTriggers } from './style.js';
import { TemplateUse } from './template-use.js';
import type { ObjectClass } from './deferred-text.js';

/** The elements from one use of a template. The template's triggers work for as long as this object is kept. */
export interface Expansion<Root = DependencyObject> {
  readonly root: Root | null;
  dispose(): void;
}

/** The base of templates: a tree of elements that is created anew for each use. */
export abstract class FrameworkTemplate extends declareClass(
  'FrameworkTemplate',
  DependencyObject,
  {
    visualTree: property(templateContent, null),
    triggers: collectionProperty(SharedTriggers),
    resources: collectionProperty(ResourceDictionary),
  },
  { content: 'visualTree', abstract: true, affects: 'nothing' },
) {
  private limits = defaultLimits;

  /** Keeps the reader's limits. The XAML reader calls this once the template is complete. */
  endInit(context: MarkupContext): void {
    this.limits = context.limits;
  }

  /** Throws unless the root of the expansion is a 2D element. */
  asElement(expansion: Expansion): Expansion<UIElement> {
    const { root } = expansion;
    if (root === null || root instanceof UIElement) return expansion as Expansion<UIElement>;
    throw new InputError(`this ${this.typeName} makes ${quote(root)}, which is not a 2D element`, {
      location: this.location,
      wayOut: 'Put 3D content in a Viewport3D.',
    });
  }

  /** `prepare` readies the new root, and returns the element whose properties the triggers test and set. */
  protected instantiate(
    parent: DependencyObject,
    data: unknown,
    prepare: (root: DependencyObject) => DependencyObject,
    content = this.visualTree,
  ): Expansion {
    const use = new TemplateUse(this, parent, data);
    if ([...use.repetitions()].some((outer) => this.wouldRecur(parent, outer))) {
      setWarning(parent, this, {
        reason: `this ${this.typeName} contains itself, so the inner use is left empty`,
        wayOut: 'Give the inner element another template or other data.',
        location: this.location,
      });
      return { root: null, dispose: () => setWarning(parent, this, undefined) };
    }
    use.count(this.limits);
    const instance = content?.(parent);
    if (!instance) return { root: null, dispose: () => use.end() };
    const { root } = instance;
    use.begin(root);
    lendResources(this, root);
    const element = prepare(root);
    const { items } = this.triggers;
    const names = items.length ? new Map([...namesInTriggers(items), ...instance.names]) : undefined;
    const stop = runTriggers(
      items,
      { element, names },
      element === root ? ValueLayer.parentTemplateTrigger : ValueLayer.templateTrigger,
    );
    return {
      root,
      dispose() {
        stop();
        use.end();
      },
    };
  }

  /** Whether expanding for `inner`, inside an expansion for `outer` with the same data, would recur without end. */
  protected wouldRecur(inner: DependencyObject, outer: DependencyObject): boolean {
    for (let owner = templatedParentOf(inner); owner; owner = templatedParentOf(owner))
      if (owner === outer) return true;
    return false;
  }
}

/** A control's whole look. */
export class ControlTemplate extends declareClass('ControlTemplate', FrameworkTemplate, {
  targetType: property(nullable(typeReference), null),
}) {
  override endInit(context: MarkupContext): void {
    super.endInit(context);
    if (this.targetType) checkSetters(this.targetType as ObjectClass, [], this.triggers);
  }

  /** Creates the template's elements for a control. */
  expand(control: DependencyObject): Expansion<UIElement> {
    checkTarget(this, this.targetType, control);
    return this.asElement(this.instantiate(control, control.getValue(dataContextProperty), () => control));
  }
}

/** The panel that lays out the items of an ItemsControl. */
export class ItemsPanelTemplate extends declareClass('ItemsPanelTemplate', FrameworkTemplate, {}) {
  /** Creates the panel for an ItemsPresenter. */
  expand(presenter: DependencyObject): Expansion {
    return this.instantiate(presenter, presenter, (root) => root);
  }
}
