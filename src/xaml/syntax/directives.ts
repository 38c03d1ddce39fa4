import { InputError, quote } from '../../diagnostics/input-error.js';
import type { Limits } from '../../diagnostics/limits.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { boolean } from '../../properties/index.js';
import { parseAttributeValue } from './attribute-value.js';
import type { ObjectNode } from './nodes.js';
import type { XmlAttribute } from './xml.js';

/** The x: directives that only WPF's compiler uses. */
export const COMPILER_DIRECTIVES =
  /^(class|subclass|classmodifier|fieldmodifier|typearguments|uid|code|xdata|members|synchronousmode|asyncrecords)$/i;

/** Applies x:Key, x:Class, x:Name or x:Shared. */
export function addDirective(
  node: ObjectNode,
  name: string,
  { name: written, value, valueOffset }: XmlAttribute,
  ignoresCase: boolean,
  limits: Limits,
): void {
  const is = (directive: string): boolean =>
    name === directive || (ignoresCase && name.toLowerCase() === directive.toLowerCase());
  if (is('Key')) node.key = parseAttributeValue(value, valueOffset, node.prefixes, limits);
  else if (is('Class')) node.className = { text: value, offset: valueOffset };
  else if (is('Shared')) node.isUnshared = !boolean.from(value);
  else if (is('Name')) {
    if (node.name)
      throw new InputError('this element has two names', { wayOut: 'Keep either Name or x:Name.' });
    if (!/^[\p{L}\p{Nl}_][\p{L}\p{Nl}\p{Nd}\p{M}_]*$/u.test(value)) {
      throw new InputError(`${quote(value)} cannot be a name`, {
        wayOut: 'Use letters, digits and _, and do not start with a digit.',
      });
    }
    node.name = { text: value, offset: valueOffset, isPlain: written === 'Name' };
  } else if (!COMPILER_DIRECTIVES.test(name)) {
    const known = ['Name', 'Key', 'Shared', 'Class', 'Uid'].map((directive) => `x:${directive}`);
    throw new InputError(`XAML has no attribute ${written}`, { wayOut: suggestName(`x:${name}`, known) });
  }
}
