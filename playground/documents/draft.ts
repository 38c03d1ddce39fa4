import type { SceneFiles } from './scene-files.js';

/** A scene as a link or the gallery holds it. */
export interface Content {
  /** Its name in messages, and the place from which its URIs start. */
  readonly file: string;
  readonly text: string;
  readonly data?: unknown;
  readonly time?: number;
  readonly transparency?: 'wpf' | 'correct';
}

/** An open document. Its text is what was last opened, saved or exported; the editor has the rest. */
export interface Draft extends Content {
  text: string;
  data?: unknown;
  transparency?: Content['transparency'];
  readonly files: SceneFiles;
  readonly lenient?: boolean;
  readonly resources?: readonly string[];
  /** It only shows a model file, so the camera is the user's. */
  readonly isModel?: boolean;
}

export function baseName(file: string): string {
  return file.slice(file.search(/[^/\\]*$/));
}

export function stemOf(file: string): string {
  return baseName(file).replace(/\.\w+$/, '');
}
