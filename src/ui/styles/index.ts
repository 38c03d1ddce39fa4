export { DataTemplate, type DataTemplateLike } from './data-template.js';
export { EventSetter, Setter, SetterBase } from './setters.js';
export { Style } from './style.js';
export { ControlTemplate, FrameworkTemplate, ItemsPanelTemplate } from './templates.js';
export { Condition, DataTrigger, MultiDataTrigger, MultiTrigger, Trigger } from './triggers.js';
export { VisualState, VisualStateGroup, VisualStateManager, VisualTransition } from './visual-states.js';
