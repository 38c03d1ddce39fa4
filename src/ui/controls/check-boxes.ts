import { setCurrentValue } from '../../properties/binding/operations.js';
import { declareClass, property, string } from '../../properties/index.js';
import { selfAndAncestors } from '../../properties/tree.js';
import { Border } from '../core/border.js';
import { ColumnDefinition } from '../core/grid-definitions.js';
import { Grid } from '../core/grid.js';
import type { UIElement } from '../core/ui-element.js';
import { Ellipse, Path } from '../../ui/shapes/index.js';
import { ToggleButton } from './buttons.js';
import { caption } from './content-presenter.js';
import { colors, contentPlacement, borderPart, watchEffect, part, CHECK_MARK, type Values } from './look.js';

/** A mark in a small frame, with the content beside it. */
abstract class OptionButton extends declareClass('OptionButton', ToggleButton, {}, { abstract: true }) {
  protected override get disabledText(): undefined {
    return undefined;
  }

  protected override defaults(state: this): Values {
    if (state.isInBar) return super.defaults(state);
    const hasCaption = state.content !== null && !state.template;
    return { ...colors('White', '#707070'), padding: hasCaption ? '4,-1,0,0' : undefined };
  }

  protected markColor(state: this): string {
    return state.isEnabled ? '#212121' : '#707070';
  }

  /** Returns the mark, and the property values of the border around it. */
  protected abstract createMark(): [mark: UIElement, shape: Values];

  protected override createDefaultLook(): UIElement {
    if (this.isInBar) return super.createDefaultLook();
    const [mark, shape] = this.createMark();
    const box = borderPart(this, mark, (state) => {
      const place = { ...contentPlacement(state), ...shape };
      if (!state.isEnabled) return { ...place, ...colors('#E6E6E6', '#BCBCBC') };
      if (state.isPressed) return { ...place, ...colors('#D9ECFF', '#3C77DD') };
      return state.isMouseOver ? { ...place, ...colors('#F3F9FF', '#5593FF') } : place;
    });
    const content = caption(this, (state) => ({ ...contentPlacement(state), column: 1 }));
    const columnDefinitions = [new ColumnDefinition('Auto'), new ColumnDefinition('*')];
    return part(this, new Grid({ background: 'Transparent', columnDefinitions, children: [box, content] }));
  }
}

/** A box that a click ticks or clears. */
export class CheckBox extends declareClass('CheckBox', OptionButton, {}) {
  protected createMark(): [UIElement, Values] {
    const color = (state: this, when: boolean | null) =>
      state.isChecked === when ? this.markColor(state) : null;
    const tick = part(this, new Path({ margin: 1 }), (state) => ({
      data: CHECK_MARK,
      fill: color(state, true),
    }));
    const square = part(this, new Border({ margin: 2 }), (state) => ({ background: color(state, null) }));
    return [part(this, new Grid({ children: [tick, square] })), { margin: 1 }];
  }
}

interface Group {
  lastChecked?: RadioButton;
}

/** @internal */
declare module '../../properties/changeable.js' {
  interface Extras {
    /** The groups of radio buttons that span this object's subtree, by name. */
    radioGroups?: Map<string, Group>;
  }
}

/**
 * A button of which only one in a group is checked. A group is the buttons with the same GroupName or, without a
 * name, the same parent.
 */
export class RadioButton extends declareClass(
  'RadioButton',
  OptionButton,
  { groupName: property(string, '') },
  { affects: 'nothing' },
) {
  private checkedIn: Group | undefined = undefined;
  protected readonly groupWatcher = watchEffect(this, (tracked, watcher) => {
    watcher.context(this);
    const { isChecked, groupName } = tracked(this);
    const group = isChecked ? this.groupNamed(groupName) : undefined;
    if (group === this.checkedIn) return;
    this.checkedIn = group;
    if (!group) return;
    const other = group.lastChecked;
    group.lastChecked = this;
    if (other !== this && other?.checkedIn === group) setCurrentValue(other, 'isChecked', false);
  });

  protected override onClick(): void {
    setCurrentValue(this, 'isChecked', true);
  }

  protected createMark(): [UIElement, Values] {
    const dot = part(this, new Ellipse({ margin: 2, minWidth: 6, minHeight: 6 }), (state) => ({
      fill: state.isChecked === false ? null : this.markColor(state),
      opacity: state.isChecked ? 1 : 0.56,
    }));
    return [dot, { margin: '1,1,2,1', cornerRadius: 100 }];
  }

  private groupNamed(name: string): Group | undefined {
    const scope = name ? [...selfAndAncestors(this)].at(-1) : this.parent;
    if (!scope) return undefined;
    const named = (scope.ownExtras().radioGroups ??= new Map<string, Group>());
    const group = named.get(name) ?? {};
    named.set(name, group);
    return group;
  }
}
