import { InputError } from '../../diagnostics/input-error.js';
import { anything, DependencyObject, type ValueType } from '../../properties/index.js';
import { isExpression, type TemplateContent, type TemplateInstance } from '../../properties/markup.js';
import { setNameScope } from '../../properties/names.js';
import { FrameworkElement } from '../../ui/core/framework-element.js';
import { isText, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { withLocation, type Scope, NameScope } from './builder.js';

/** Keeps a template's content, to be built at each use. */
export function deferContent(node: ValueNode, scope: Scope): TemplateContent {
  if (isText(node))
    throw new InputError('a template holds an element, not text', {
      wayOut: 'Put the text in a <TextBlock>.',
    });
  const { templateChecks } = scope.builder;
  if (!templateChecks.has(node))
    templateChecks.set(node, () => buildCopy(node, scope, new NameScope({ isCheck: true })));
  return (parent) => {
    const nameScope = new NameScope({ parent });
    const copy = buildCopy(node, scope, nameScope);
    nameScope.finish();
    return copy;
  };
}

/** Builds an attribute's value in a template. A binding with only text arguments is built once for all copies. */
export function buildInTemplate(node: ValueNode, wanted: ValueType, scope: Scope): unknown {
  const { sharedBindings } = scope.builder;
  const known = sharedBindings.get(node);
  if (known) return known;
  const value = scope.builder.buildValue(node, wanted, scope);
  const isPlain = !isText(node) && node.members.every(({ values }) => values.every(isText));
  if (isPlain && value instanceof DependencyObject && isExpression(value)) sharedBindings.set(node, value);
  return value;
}

function buildCopy(node: ObjectNode, scope: Scope, nameScope: NameScope): TemplateInstance {
  const root =
    scope.builder.buildValue(node, anything, {
      ...scope,
      nameScope,
      hasRepeatableNames: false,
      isCopy: false,
    }) ?? new FrameworkElement();
  if (!(root instanceof DependencyObject))
    throw withLocation(new InputError(`a template cannot hold <${node.type.written}>`), scope, node.offset);
  setNameScope(root, nameScope.names);
  return { root, names: nameScope.names };
}
