import type { Listed } from './files.ts';

export type Mode = 'read' | 'write';

export interface Job {
  command: string;
  mode: Mode;
  listing: Listed[];
  /** `Files` cannot hold these, so the shell remembers them from one command to the next. */
  emptyFolders: string[];
}

/** A file's new text, or no text if it was removed. */
export interface Change {
  path: string;
  text?: string;
}

export interface Done {
  output: string;
  changes: Change[];
  emptyFolders: string[];
}

/** What the child may ask of its parent. A text over the size limit comes back as `null`. */
export type Question =
  { for: 'file'; path: string } | { for: 'versions' } | { for: 'version'; id: string };
