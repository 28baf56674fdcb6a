export * from './stack/minds.ts';
export type { Ceilings } from './stack/outputs.ts';
