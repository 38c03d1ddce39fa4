// What the server and the playground send each other, as JSON.

/** `session.json`. In the static site it is null. */
export interface Session {
  /** The file that the command was given, as messages name it. */
  readonly file?: string;
  readonly lenient?: boolean;
  readonly encoding?: string;
  readonly data?: unknown;
  readonly resources?: readonly string[];
}

/** The file's text, and a mark that differs for other bytes. A save names the version that it replaces. */
export interface Revision {
  readonly text: string;
  readonly version: string;
}

/** The status of a save that would have replaced another version than it named. */
export const CHANGED_SINCE = 412;
