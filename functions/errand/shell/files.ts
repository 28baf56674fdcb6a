export interface Listed {
  /** Relative, such as `life/2027-01.csv`. Folders are implied. */
  path: string;
  at: number;
}

export interface Version {
  /** Hex digits. */
  id: string;
  at: number;
  path: string;
  author: string;
  message: string;
  deleted?: boolean;
}

/** A mind's files, as the shell sees them. */
export interface Files {
  list(): Promise<Listed[]>;
  /** Called only when a command needs the file's content or size. */
  read(path: string): Promise<string>;
  /** Oldest first. */
  versions(): Promise<Version[]>;
  readVersion(id: string): Promise<string>;
  /** Write mode only. */
  write(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
}
