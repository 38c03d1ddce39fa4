import { anything, declareClass, nullable, property, string } from '../../properties/index.js';
import { ContentControl } from '../core/content-control.js';
import type { UIElement } from '../core/ui-element.js';
import { StackPanel } from '../panels/stack-panel.js';
import { optionalDataTemplate } from '../styles/data-template.js';
import { presenter } from './content-presenter.js';
import { ItemsControl } from './items-control.js';
import { part } from './look.js';

const headerProperties = () => ({
  header: property(anything, null),
  headerTemplate: property(optionalDataTemplate, null, { link: 'none' }),
  headerStringFormat: property(nullable(string), null),
});

/** The base of controls with a header and items. */
export class HeaderedItemsControl extends declareClass(
  'HeaderedItemsControl',
  ItemsControl,
  headerProperties(),
  { affects: 'layout' },
) {}

/** The base of controls with a header and content. */
export class HeaderedContentControl extends declareClass(
  'HeaderedContentControl',
  ContentControl,
  headerProperties(),
  { affects: 'layout' },
) {
  protected override createDefaultLook(): UIElement {
    const children = ['Header', 'Content'].map((source) => presenter(this, () => ({}), source));
    return part(this, new StackPanel({ children }));
  }
}
