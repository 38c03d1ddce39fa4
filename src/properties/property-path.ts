import { InputError, quote } from '../diagnostics/input-error.js';
import { Property } from './property.js';
import { notA } from './value-types.js';

/** `Name`, `(Name)`, `(Owner.Name)` or `(prefix:Owner.Name)`. */
export interface PropertyStep {
  readonly kind: 'property';
  /** As written, so in XAML's case or in code's. */
  readonly name: string;
  /** The class named before the dot, with its prefix if it has one. */
  readonly owner?: string;
  /** Set if code gave the property itself instead of its name. */
  readonly property?: Property;
}

/** `[0]`, `[key]` or `[row, column]`. A cast such as `(sys:Int32)` before a key is dropped. */
interface IndexStep {
  readonly kind: 'index';
  readonly keys: readonly string[];
}

/** `/`: the current item of a list. */
interface CurrentItemStep {
  readonly kind: 'current';
}

export type PathStep = PropertyStep | IndexStep | CurrentItemStep;

const NAME = String.raw`[^\s.,/()[\]]+`;
const PROPERTY = new RegExp(String.raw`\(\s*(?:([^\s()]+)\s*\.\s*)?(${NAME})\s*\)|(${NAME})`, 'y');
const KEY = /(?:\s*\([^()]*\))?((?:\^.|\[[^[\]]*\]|[^^,[\]])*)([,\]])/sy;

/**
 * A path from an object to a value, as bindings and storyboards write it:
 * `Transform.Children[0].(ScaleTransform3D.ScaleX)`.
 */
export class PropertyPath {
  static readonly typeName = 'PropertyPath';

  /** The parsed steps. The empty path and "." have none, and mean the object itself. */
  readonly steps: readonly PathStep[];

  readonly path: string;

  /** As in WPF, `(0)` in the text stands for the first of `properties`, and a lone property is a path of one step. */
  constructor(path: string | Property, ...properties: Property[]) {
    const [text, given] = path instanceof Property ? ['(0)', [path]] : [path, properties];
    const nameOf = ({ ownerName, xamlName }: Property): string => `(${ownerName}.${xamlName})`;
    this.path = given.reduce((written, property, i) => written.replaceAll(`(${i})`, nameOf(property)), text);
    this.steps = (this.path.trim() === '.' ? [] : parseSteps(this.path)).map((step) => {
      const property =
        step.kind === 'property' &&
        given.find((each) => each.ownerName === step.owner && each.xamlName === step.name);
      return property ? { ...step, property } : step;
    });
  }

  static from(input: PropertyPath | Property | string): PropertyPath {
    if (input instanceof PropertyPath) return input;
    if (typeof input !== 'string' && !((input as unknown) instanceof Property))
      throw notA(PropertyPath.typeName, input);
    return new PropertyPath(input);
  }

  toString(): string {
    return this.path;
  }
}

function parseSteps(path: string): PathStep[] {
  const steps: PathStep[] = [];
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(path);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function expect(pattern: RegExp, expected: string): (string | undefined)[] {
    const match = take(pattern);
    if (match) return match;
    throw new InputError(`the property path ${quote(path)} needs ${expected} at character ${at + 1}`, {
      offset: at,
      wayOut: 'Write a path such as Transform.Children[0].(ScaleTransform3D.ScaleX).',
    });
  }

  function readKeys(): string[] {
    const keys: string[] = [];
    for (;;) {
      const [, key = '', end] = expect(KEY, 'an index and a closing ]');
      keys.push(key.trim().replace(/\^(.)/gs, '$1'));
      if (end === ']') return keys;
    }
  }

  while (!take(/\s*$/y)) {
    if (take(/\s*\//y)) steps.push({ kind: 'current' });
    else if (take(/\s*(\.\s*)?\[/y)) steps.push({ kind: 'index', keys: readKeys() });
    else {
      if (steps.length === 0 || steps.at(-1)?.kind === 'current') take(/\s*(\.\s*)?/y);
      else expect(/\s*\.\s*/y, 'a dot');
      const [, owner, bracketed, plain = ''] = expect(PROPERTY, 'the name of a property');
      steps.push({ kind: 'property', name: bracketed ?? plain, owner });
    }
  }
  return steps;
}
