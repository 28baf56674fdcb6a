const DECIMAL = /^(-?)(\d{0,30})(?:\.(\d{1,40}))?(?:e([+-]?\d{1,3}))?$/i;

/**
 * Reads a decimal as a whole number of 10^-scale units, with no float in between.
 * Gives undefined for anything else, and for digits past the scale unless they may round up.
 */
export function parseDecimal(
  text: string,
  scale: number,
  excess: 'refuse' | 'round-up' = 'refuse',
): bigint | undefined {
  const [, sign, whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (whole + fraction === '') return undefined;
  const digits = BigInt(sign + whole + fraction);
  const shift = scale + Number(exponent) - fraction.length;
  if (shift >= 0) return digits * 10n ** BigInt(shift);
  const divisor = 10n ** BigInt(-shift);
  if (digits % divisor !== 0n && excess === 'refuse') return undefined;
  return divideUp(digits, divisor);
}

/** The shortest exact decimal with at least `leastDecimals` places. */
export function formatDecimal(units: bigint, scale: number, leastDecimals = 0): string {
  const digits = (units < 0n ? -units : units).toString().padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '').padEnd(leastDecimals, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

export function divideUp(dividend: bigint, divisor: bigint): bigint {
  return dividend / divisor + (dividend % divisor > 0n ? 1n : 0n);
}
