import { InputError, quote } from '../diagnostics/input-error.js';
import { notA } from './value-types.js';

/** `Name`, `(Name)`, `(Owner.Name)` or `(prefix:Owner.Name)`. */
export interface PropertyStep {
  readonly kind: 'property';
  /** As written, so in XAML's case or in code's. */
  readonly name: string;
  /** The class named before the dot, with its prefix if it has one. */
  readonly owner?: string;
}

/** `[0]`, `[key]` or `[row, column]`. A cast such as `(sys:Int32)` before a key is dropped. */
export interface IndexStep {
  readonly kind: 'index';
  readonly keys: readonly string[];
}

/** `/`: the current item of a list. */
export interface CurrentItemStep {
  readonly kind: 'current';
}

export type PathStep = PropertyStep | IndexStep | CurrentItemStep;

const NAME = String.raw`[^\s.,/()[\]]+`;
const PROPERTY = new RegExp(String.raw`\(\s*(?:([^\s()]+)\s*\.\s*)?(${NAME})\s*\)|(${NAME})`, 'y');
const KEY = /(?:\s*\([^()]*\))?((?:\^.|\[[^[\]]*\]|[^^,[\]])*)([,\]])/sy;

/** The way from an object to a value, as bindings and storyboards write it: `Transform.Children[0].(ScaleTransform3D.ScaleX)`. */
export class PropertyPath {
  static readonly typeName = 'PropertyPath';

  /** None for the empty path and for ".", which mean the object itself. */
  readonly steps: readonly PathStep[];

  constructor(readonly path: string) {
    this.steps = path.trim() === '.' ? [] : parseSteps(path);
  }

  static from(input: PropertyPath | string): PropertyPath {
    if (input instanceof PropertyPath) return input;
    if (typeof input !== 'string') throw notA(PropertyPath.typeName, input);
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
