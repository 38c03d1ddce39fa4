import { attached, boolean, type DependencyObject, property } from '../../properties/index.js';
import { currentPass, type LayoutPass } from './layout-pass.js';

export const isSharedSizeScopeProperty = attached(
  'Grid',
  'isSharedSizeScope',
  property(boolean, false, { affects: 'layout' }),
);

/** The length of the tracks in one SharedSizeGroup: the greatest that any of them needed in the previous layout pass. */
class SharedSize {
  private pass: LayoutPass | undefined = undefined;
  private needs = new Map<DependencyObject, number>();
  private shared = 0;

  get length(): number {
    if (this.pass !== currentPass())
      [this.pass, this.shared, this.needs] = [
        currentPass(),
        this.greatest,
        new Map<DependencyObject, number>(),
      ];
    return this.shared;
  }

  private get greatest(): number {
    return [...this.needs.values()].reduce((most, need) => Math.max(most, need), 0);
  }

  need(definition: DependencyObject, length: number): void {
    this.needs.set(definition, length);
    this.pass?.afterwards.set(this, () => {
      if (this.greatest !== this.shared) definition.touch('layout');
    });
  }
}

const scopes = new WeakMap<DependencyObject, Map<string, SharedSize>>();

/** The size that a row or column shares with others of its group, under the nearest Grid.IsSharedSizeScope. */
export function sharedSizeOf(definition: DependencyObject, group: string | null): SharedSize | undefined {
  let scope = group ? definition.parent : undefined;
  while (scope && !scope.getValue(isSharedSizeScopeProperty)) scope = scope.parent;
  if (!group || !scope) return undefined;
  const groups = scopes.get(scope) ?? new Map<string, SharedSize>();
  const size = groups.get(group) ?? new SharedSize();
  scopes.set(scope, groups.set(group, size));
  return size;
}
