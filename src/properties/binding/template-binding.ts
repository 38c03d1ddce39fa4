import { declareClass } from '../declare-class.js';
import { property } from '../property.js';
import { string } from '../value-types.js';
import { BindingBase, type BindingSite, type SourceValue } from './binding-base.js';
import { Binding } from './binding.js';
import { RelativeSource } from './relative-source.js';
import type { MarkupContext } from '../markup.js';
import type { Watcher } from './watcher.js';

/** In a template, follows a property of the control that the template is applied to. It is always one-way. */
export class TemplateBinding extends declareClass(
  'TemplateBinding',
  BindingBase,
  {
    /** The property's name, such as Padding or Control.Padding. */
    property: property(string, ''),
  },
  { positional: ['property'], affects: 'nothing' },
) {
  private source: Binding | undefined = undefined;

  /** @internal */
  provideValue(context: MarkupContext): this {
    this.location ??= context.location;
    this.sourceBinding().provideValue(context);
    return this;
  }

  override modeFor(): BindingBase['mode'] {
    return 'OneWay';
  }

  override describeSource(): string {
    return ` to the control's ${this.property}`;
  }

  read(site: BindingSite, watcher: Watcher): SourceValue {
    return this.converted({ value: this.sourceBinding().read(site, watcher).value }, site);
  }

  private sourceBinding(): Binding {
    return (this.source ??= new Binding({
      path: `(${this.property})`,
      relativeSource: RelativeSource.templatedParent,
    }));
  }
}
