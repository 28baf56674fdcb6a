export const SECOND_MS = 1_000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const utcDay = (at: number): number => Math.floor(at / DAY_MS);
export const isoTime = (at: number): string => new Date(at).toISOString();
export const isoDate = (at: number): string => isoTime(at).slice(0, 10);
