import type { WordNode } from 'just-bash';

/** The interpreter exports few of its node types, so nodes are told apart by `type` alone. */
export type SyntaxNode = { type: string } & Record<string, unknown>;

/** Visits every node, children first, whatever field holds it. */
export function walk(value: unknown, visit: (node: SyntaxNode) => void): void {
  if (typeof value !== 'object' || value === null) return;
  for (const child of Object.values(value)) walk(child, visit);
  if ('type' in value) visit(value as SyntaxNode);
}

/** Stands for a part of a word that is known only when the command runs. */
export const UNKNOWN = '\0';

export function textOf({ parts }: Pick<WordNode, 'parts'>): string {
  return parts
    .map((part) => {
      if (part.type === 'DoubleQuoted') return textOf(part);
      if (part.type === 'Glob') return part.pattern;
      return 'value' in part ? part.value : UNKNOWN;
    })
    .join('');
}
