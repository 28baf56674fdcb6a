export const DEFAULT_TIMEOUT_MS = 10_000;
export const SHELL_MEMORY_MB = 384;
export const MOST_COMMAND_LENGTH = 120_000;
export const MOST_OUTPUT_LENGTH = 2_000_000;
/** For one file that is read, and for what one command hands down a pipe. */
export const MOST_TEXT_LENGTH = 32_000_000;

export const MOST_WRITTEN_FILE_BYTES = 100_000;
export const MOST_WORKSPACE_FILES = 200;
export const MOST_CHANGES_AT_ONCE = 25;
export const MOST_PATH_BYTES = 200;
