import type { Changeable } from '../properties/changeable.js';

/** An element, and where its file declares it. Objects made in code have no file, line or column. */
export interface Place {
  readonly type: string;
  readonly name?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export function placeOf(object: Changeable): Place {
  const { file, line, column } = object.location ?? {};
  return { type: object.typeName, name: (object as { name?: string }).name, file, line, column };
}

/** Such as `SpotLight "lamp" (line 12)`. */
export function describePlace({ type, name, line }: Place): string {
  return `${type}${name ? ` ${JSON.stringify(name)}` : ''}${line ? ` (line ${line})` : ''}`;
}
