import { InputError } from '../../diagnostics/input-error.js';
import { anything, DependencyObject } from '../../properties/index.js';
import type { TemplateContent, TemplateInstance } from '../../properties/markup.js';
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

function buildCopy(node: ObjectNode, scope: Scope, unit: Unit): TemplateInstance {
  const root =
    buildValue(node, anything, { ...scope, unit, hasWeakNames: false, isCopy: false }) ??
    new FrameworkElement();
  if (!(root instanceof DependencyObject))
    throw located(new InputError(`a template cannot hold <${node.type.written}>`), scope, node.offset);
  setNameScope(root, unit.names);
  return { root, names: unit.names };
}
