import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import type { DependencyObject } from '../../properties/index.js';

/** @internal */
declare module '../../properties/changeable.js' {
  interface Extras {
    /** Set on the root of the elements that a template has made. */
    templateUse?: TemplateUse;
  }
}

/**
 * One expansion of a template, linked to the expansions around it. The links detect a template that contains itself.
 */
export class TemplateUse {
  private readonly outer: TemplateUse | undefined;
  private readonly depth: number;
  /** The number of expansions within this one, itself included. */
  private size = 0;

  /** `parent` is the element that the template is expanded for, and `data` what it will show. */
  constructor(
    private readonly template: DependencyObject,
    private readonly parent: DependencyObject,
    private readonly data: unknown,
  ) {
    this.outer = useAround(parent);
    this.depth = (this.outer?.depth ?? 0) + 1;
  }

  /** The ancestors for which the same template already shows the same data. */
  *repetitions(): Generator<DependencyObject> {
    for (let use = this.outer; use; use = use.outer)
      if (use.template === this.template && use.data === this.data) yield use.parent;
  }

  /** Counts this expansion, and throws if a limit is exceeded. */
  count(limits: Limits): void {
    const { location } = this.template;
    checkLimit(limits, 'templateDepth', this.depth, location);
    checkLimit(limits, 'templateUses', this.grow(1), location);
  }

  begin(root: DependencyObject): void {
    root.ownExtras().templateUse = this;
  }

  end(): void {
    this.grow(-this.size);
  }

  /** Returns the size of the outermost use. */
  private grow(amount: number): number {
    this.size += amount;
    return this.outer ? this.outer.grow(amount) : this.size;
  }
}

function useAround(element: DependencyObject): TemplateUse | undefined {
  for (let node = element as DependencyObject | undefined; node; node = node.parent) {
    const use = node.extras?.templateUse;
    if (use) return use;
  }
  return undefined;
}
