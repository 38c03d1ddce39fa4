import { property, string } from '../../properties/index.js';
import { attachedMembers } from '../../properties/declare-class.js';

/** What a screen reader says of an element. */
export const AutomationProperties = {
  typeName: 'AutomationProperties',
  ...attachedMembers('AutomationProperties', { name: property(string, ''), helpText: property(string, '') }),
} as const;
