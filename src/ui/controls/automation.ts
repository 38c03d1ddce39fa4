import { property, string } from '../../properties/index.js';
import { attachedMembers } from '../../properties/declare-class.js';

/** The name and help text that a screen reader gives for an element. */
export const AutomationProperties = {
  typeName: 'AutomationProperties',
  ...attachedMembers('AutomationProperties', { name: property(string, ''), helpText: property(string, '') }),
} as const;
