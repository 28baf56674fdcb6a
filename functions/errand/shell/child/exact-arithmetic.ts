import type { ScriptNode } from 'just-bash';
import { refuse } from './refusal.ts';
import { walk, type SyntaxNode } from './syntax-tree.ts';

/** The interpreter's parser turns any larger number into this one. */
const BOUND = Number.MAX_SAFE_INTEGER;
const BITWISE = /^(<<|>>|&|\||\^|~)=?$/;
const GROWING = /^(\+|-|\*|\*\*)=?$/;
const LAST = '__last_result';

/**
 * The interpreter counts in doubles and shifts in 32 bits, where bash has 64 bits for both.
 * This rewrites each calculation to fail where it would have been rounded.
 */
export function makeArithmeticExact(script: ScriptNode): void {
  walk(script, (node) => {
    // With its source text at hand, the interpreter would parse that again and skip the checks.
    if (node.type === 'ArithmeticExpression') {
      delete node.originalText;
      node.expression = checked(node.expression);
    }
    if (node.type === 'ArithNumber' && Math.abs(Number(node.value)) >= BOUND)
      refuse(`$((...)) is exact only below ${BOUND}. Divide first, or use awk.`);
    if (!/^Arith(Binary|Unary|Assignment)$/.test(node.type)) return;
    const operator = String(node.operator);
    if (BITWISE.test(operator)) refuse(`${operator} is not available in $((...)). Use * / and %.`);
    if (node.type === 'ArithBinary' && /^[-+*/%]/.test(operator)) {
      node.left = checked(node.left);
      node.right = checked(node.right);
    }
    if (node.type === 'ArithAssignment' && GROWING.test(operator)) node.value = checked(node.value);
  });
}

function checked(expression: unknown): unknown {
  if (/Number$|Error$/.test((expression as SyntaxNode).type)) return expression;
  const last = { type: 'ArithVariable', name: LAST };
  const kept = { type: 'ArithAssignment', operator: '=', variable: LAST, value: expression };
  const limit = (sign: number): SyntaxNode => ({
    type: 'ArithNumber',
    value: sign * BOUND,
  });
  return {
    type: 'ArithTernary',
    condition: binary(binary(kept, '<', limit(1)), '&&', binary(last, '>', limit(-1))),
    consequent: last,
    // Running this brings the refusal above, which no `2>/dev/null` can hide.
    alternate: { type: 'ArithCommandSubst', command: `: $((${BOUND}))` },
  };
}

function binary(left: SyntaxNode, operator: string, right: SyntaxNode): SyntaxNode {
  return { type: 'ArithBinary', operator, left, right };
}
