export {
  EventTrigger,
  TriggerAction,
  TriggerActionCollection,
  TriggerBase,
  TriggerCollection,
} from './triggers.js';
