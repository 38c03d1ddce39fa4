import { InputError } from '../../diagnostics/input-error.js';
import { anything, DependencyObject, type ValueType } from '../../properties/index.js';
import { isExpression, type TemplateContent, type TemplateInstance } from '../../properties/markup.js';
import { setNameScope } from '../../properties/names.js';
import { FrameworkElement } from '../../ui/core/index.js';
import { isText, type ObjectNode, type ValueNode } from '../syntax/nodes.js';
import { buildValue } from './objects.js';
import { located, type Scope, Unit } from './reading.js';

/** Keeps a template's content, to be built at each use. */
export function deferContent(node: ValueNode, scope: Scope): TemplateContent {
  if (isText(node))
    throw new InputError('a template holds an element, not text', {
      wayOut: 'Put the text in a <TextBlock>.',
    });
  const { templateChecks } = scope.reading;
  if (!templateChecks.has(node))
    templateChecks.set(node, () => buildCopy(node, scope, new Unit({ isCheck: true })));
  return (parent) => {
    const unit = new Unit({ parent });
    const copy = buildCopy(node, scope, unit);
    unit.finish();
    return copy;
  };
}

const expressions = new WeakMap<ValueNode, DependencyObject>();

/** An attribute's value. A binding that is written in plain text is the same in every copy, so they share one. */
export function buildInTemplate(node: ValueNode, wanted: ValueType, scope: Scope): unknown {
  const known = expressions.get(node);
  if (known) return known;
  const value = buildValue(node, wanted, scope);
  const isPlain = !isText(node) && node.members.every(({ values }) => values.every(isText));
  if (isPlain && value instanceof DependencyObject && isExpression(value)) expressions.set(node, value);
  return value;
}

function buildCopy(node: ObjectNode, scope: Scope, unit: Unit): TemplateInstance {
  const root =
    buildValue(node, anything, { ...scope, unit, hasWeakNames: false, isCopy: false }) ??
    new FrameworkElement();
  if (!(root instanceof DependencyObject))
    throw located(new InputError(`a template cannot hold <${node.type.written}>`), scope, node.offset);
  setNameScope(root, unit.names);
  return { root, names: unit.names };
}
