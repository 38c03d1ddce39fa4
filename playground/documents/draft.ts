import type { SceneFiles } from './scene-files.js';

/** A scene as a link or the gallery holds it. */
export interface Content {
  /** The file's name in messages, and the base of its relative URIs. */
  readonly file: string;
  readonly text: string;
  readonly data?: unknown;
  readonly time?: number;
  readonly transparency?: 'wpf' | 'correct';
  readonly lenient?: boolean;
}

/** An open document. `text` is the text as last opened or saved. The editor holds any unsaved changes. */
export interface Draft extends Content {
  text: string;
  data?: unknown;
  transparency?: Content['transparency'];
  lenient?: boolean;
  readonly files: SceneFiles;
  /** Imports the application's code. Only the file that `viewport3d view --code` opened has any. */
  readonly importCode?: () => Promise<object>;
  readonly resources?: readonly string[];
  /** True if the XAML was generated to show a model file. Camera controls are then on by default. */
  readonly isModel?: boolean;
  /** The section that `viewport3d view --cut` asked for. */
  readonly cut?: readonly string[];
  /** The up axis of a model that the XAML does not stand upright. */
  readonly up?: 'y' | 'z';
}

/** The name of the rotation that stands a Z-up model upright, in the XAML that is generated to show the model. */
export const UPRIGHT_ROTATION = 'zUpToYUp';

export function baseName(file: string): string {
  return file.slice(file.search(/[^/\\]*$/));
}

export function stemOf(file: string): string {
  return baseName(file).replace(/\.\w+$/, '');
}
