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
  readonly data?: unknown;
  readonly resources?: readonly string[];
}

/**
 * The file's text, and a hash of its bytes. A request to save includes the hash of the version that it is to replace.
 */
export interface Revision {
  readonly text: string;
  readonly version: string;
}

/** The HTTP status of a save that is refused because the file has changed. */
export const CHANGED_SINCE = 412;
