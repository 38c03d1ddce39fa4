import { attachedMembers, property, string } from '../../properties/index.js';

/** What a screen reader says of an element. */
export const AutomationProperties = {
  typeName: 'AutomationProperties',
  ...attachedMembers('AutomationProperties', { name: property(string, ''), helpText: property(string, '') }),
} as const;
