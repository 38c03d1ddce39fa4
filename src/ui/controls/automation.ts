import { attached, property, string } from '../../properties/index.js';

const text = (name: string) =>
  attached('AutomationProperties', name, property(string, '', { affects: 'values' }));

/** What a screen reader says of an element. */
export const AutomationProperties = {
  typeName: 'AutomationProperties',
  nameProperty: text('name'),
  helpTextProperty: text('helpText'),
} as const;
