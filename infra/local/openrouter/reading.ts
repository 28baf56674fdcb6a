export type RuleCall = [tool: string, values: object];

export const ADDRESS = /https?:\/\/[^\s"<>]*[^\s"<>.,?)]/;
export const PRICE = /\$\d+(?:\.\d+)?/;

export const marked = (text: string): string => `[stand-in] ${text}`;
export const say = (kind: string, text: string): object => ({ kind, text: marked(text) });

export function section(briefing: string, heading: string): string {
  return briefing.split('\n\n').find((part) => part.startsWith(`# ${heading}`)) ?? '';
}
