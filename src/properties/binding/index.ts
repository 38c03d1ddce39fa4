export { BindingBase } from './binding-base.js';
export type { BindingExpression } from './binding-expression.js';
export { Binding } from './binding.js';
export {
  BooleanToVisibilityConverter,
  doNothing,
  type ValueConverter,
  type ValueConverterLike,
} from './converters.js';
export { dataContextProperty } from './data-context.js';
export { ObjectDataProvider, XmlDataProvider } from './data-providers.js';
export { dataChanged } from './data.js';
export { MultiBinding, PriorityBinding } from './multi-binding.js';
export { BindingOperations, getBindingExpression, setBinding, setCurrentValue } from './operations.js';
export { RelativeSource } from './relative-source.js';
export { TemplateBinding } from './template-binding.js';
