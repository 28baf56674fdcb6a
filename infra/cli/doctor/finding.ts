/** What a check found. One that fails throws, with the remedy. */
export type Finding = string | { skipped: string } | { warning: string };

export type Checks = Record<string, () => Promise<Finding>>;
