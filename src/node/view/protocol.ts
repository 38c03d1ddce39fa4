// What the server and the playground send each other, as JSON.

/**
 * The content of `session.json`, which holds the command's arguments. In the static playground, which has no server,
 * the content is null.
 */
export interface Session {
  /** The file that the command was given, as messages name it. */
  readonly file?: string;
  /** The module of the application's code. */
  readonly code?: string;
  readonly lenient?: boolean;
  readonly encoding?: string;
  /** The JSON file of the DataContext, whose content is served as `data.json`. */
  readonly dataFile?: string;
  readonly resources?: readonly string[];
  readonly cut?: readonly string[];
}

/**
 * The file's text, and a hash of its bytes. A request to save includes the hash of the version that it is to replace.
 */
export interface Revision {
  readonly text: string;
  readonly version: string;
  /** True if the file is gone. The text is then the last that the file had. */
  readonly isDeleted?: boolean;
}

/** The page's editor has only line feeds, whatever line ends the file has. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Matches an XML declaration as far as the name of its encoding. The groups are the text before the name, and the name. */
export const DECLARED_ENCODING = /^(\s*<\?xml\s[^>]*?encoding\s*=\s*["'])([^"']*)/;

/** The HTTP status of a save that is refused because the file has changed. */
export const CHANGED_SINCE = 412;
