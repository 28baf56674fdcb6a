/** `R12.1` as a key that sorts in the order of its number. */
export const idKey = (id: string): string => id.replace(/\d+/, (digits) => digits.padStart(9, '0'));
