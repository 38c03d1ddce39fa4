import { checkLimit, type Limits } from '../../diagnostics/limits.js';
import { InputError } from '../../diagnostics/input-error.js';
import type { Prefixes } from './namespaces.js';
import type { MemberNode, ObjectNode, ValueNode } from './nodes.js';

/** Parses an attribute as text or as a markup extension. `start` is the offset of the value in the file. */
export function parseAttributeValue(
  text: string,
  start: number,
  prefixes: Prefixes,
  limits: Limits,
): ValueNode {
  if (!text.startsWith('{')) return { text, offset: start };
  if (text.startsWith('{}')) return { text: text.slice(2), offset: start + 2 };
  let at = 0;

  function fault(reason: string): InputError {
    return new InputError(reason, {
      offset: Math.min(at, text.length),
      wayOut: 'Write {Name argument, Property=value}. For text that starts with a brace, put {} before it.',
    });
  }

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match ? (match.at(1) ?? match[0]) : undefined;
  }

  function extension(depth: number): ObjectNode {
    checkLimit(limits, 'elementDepth', depth);
    const offset = start + at;
    const name = take(/\{\s*([^\s{},=]+)\s*/y);
    if (name === undefined) throw fault('a markup extension needs a name after its {');
    const members: MemberNode[] = [];
    for (let more = text[at] !== '}'; more; more = take(/\s*,\s*/y) !== undefined && text[at] !== '}') {
      const memberOffset = start + at;
      const key = take(/([^\s{},='"[(\\]+)\s*=\s*/y);
      if (key === undefined && members.at(-1)?.name)
        throw fault('this value needs a name, as those before it have');
      const form = key === undefined ? 'argument' : 'attribute';
      members.push({ form, name: key ?? '', offset: memberOffset, values: [value(depth)] });
    }
    if (take(/\s*\}/y) === undefined) throw fault(`{${name} needs a comma or its closing } here`);
    return { type: prefixes.typeName(name), offset, prefixes, members };
  }

  function value(depth: number): ValueNode {
    if (text[at] === '{' && text[at + 1] !== '}') return extension(depth + 1);
    const offset = start + at;
    const quoted = take(/'([^'\\]*(?:\\.[^'\\]*)*)'/sy) ?? take(/"([^"\\]*(?:\\.[^"\\]*)*)"/sy);
    if (quoted === undefined) return { text: unescape(bare().trim()), offset };
    if (/^\{\s*[a-z]/i.test(quoted)) return parseAttributeValue(quoted, offset + 1, prefixes, limits);
    return { text: unescape(quoted), offset: offset + 1 };
  }

  /**
   * Reads an unquoted value, up to a comma or closing brace outside brackets, as in Path=Cells[1,2] or
   * StringFormat={}{0:N}.
   */
  function bare(): string {
    const from = at;
    for (let [braces, brackets] = [0, 0]; at < text.length; at++) {
      const char = text[at];
      if (char === '=' && braces === 0 && brackets <= 0)
        throw fault('a comma is missing before this name and its =');
      if (char === '\\') at++;
      else if (char === '{') braces++;
      else if (char === '[' || char === '(') brackets++;
      else if (char === ']' || char === ')') brackets--;
      else if (char === '}' ? braces-- === 0 : char === ',' && braces === 0 && brackets <= 0) break;
    }
    if (at === from) throw fault('a value is missing here');
    return text.slice(from, at);
  }

  const node = extension(1);
  if (take(/\s*$/y) === undefined) throw fault('nothing may follow the } of a markup extension');
  return node;
}

function unescape(text: string): string {
  return text.replace(/^\{\}/, '').replace(/\\(.)/gs, '$1');
}
