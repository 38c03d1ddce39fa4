import { declareClass } from '../declare-class.js';
import { DependencyObject } from '../dependency-object.js';
import { templatedParentOf, typeReference } from '../markup.js';
import { property } from '../property.js';
import { enumeration, int32, nullable } from '../value-types.js';
import { Missing } from './path-walk.js';

const mode = enumeration('RelativeSourceMode', ['FindAncestor', 'Self', 'TemplatedParent', 'PreviousData']);

/** A binding source that is found relative to the target: the target itself, an ancestor or the templated parent. */
export class RelativeSource extends declareClass(
  'RelativeSource',
  DependencyObject,
  {
    mode: property(mode, 'FindAncestor'),
    ancestorType: property(nullable(typeReference), null),
    /** 1 for the nearest ancestor of that type. */
    ancestorLevel: property(int32, 1),
  },
  { positional: ['mode', 'ancestorType', 'ancestorLevel'], affects: 'nothing' },
) {
  static readonly self = new RelativeSource('Self').freeze();
  static readonly templatedParent = new RelativeSource('TemplatedParent').freeze();

  static from(input: RelativeSource | 'Self' | 'TemplatedParent'): RelativeSource {
    return input instanceof RelativeSource ? input : new RelativeSource(input);
  }

  /** @internal */
  find(target: DependencyObject): DependencyObject | Missing {
    if (this.mode === 'Self') return target;
    if (this.mode === 'PreviousData') return new Missing({ reason: 'PreviousData is not supported' });
    if (this.mode === 'TemplatedParent')
      return (
        templatedParentOf(target) ?? new Missing({ reason: `this ${target.typeName} is not in a template` })
      );
    const { ancestorType } = this;
    if (!ancestorType) return new Missing({ reason: 'its RelativeSource has no AncestorType' });
    const passed = new Set<string>();
    let level = 0;
    for (let node = target.parent; node; node = node.parent) {
      passed.add(node.typeName);
      if ((node as unknown) instanceof ancestorType && ++level === this.ancestorLevel) return node;
    }
    return new Missing({
      reason: `there is no ${ancestorType.typeName} above it${level ? ` at level ${this.ancestorLevel}` : ''}`,
      wayOut: passed.size ? `Above it are ${[...passed].join(', ')}.` : undefined,
    });
  }
}
