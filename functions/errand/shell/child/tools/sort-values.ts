/** Values of one key all have one type, and compare with `<`. */
export type SortValue = string | number;

const NUMBER = /^[ \t]*(-?)0*(\d*)(?:\.(\d*))?([kKMGTPE]?)/;

export function sortValue(key: string, flags: string): SortValue {
  if (flags.includes('n') || flags.includes('h')) return decimal(key, flags.includes('h'));
  if (flags.includes('g')) {
    const value = Number.parseFloat(key);
    return Number.isNaN(value) ? -Infinity : value;
  }
  const text = flags.includes('f') ? key.replace(/[a-z]+/g, (run) => run.toUpperCase()) : key;
  return flags.includes('V') ? version(text) : text;
}

const withLength = (digits: string): string => String.fromCharCode(digits.length + 2) + digits;

/** As text that sorts like the number, since a double would take two long amounts for equal. */
function decimal(key: string, hasUnit: boolean): string {
  const [, sign, whole = '', places = '', unit = ''] = NUMBER.exec(key) ?? [];
  const fraction = places.replace(/0+$/, '');
  if (whole === '' && fraction === '') return '1';
  const rank = hasUnit && unit ? 'KMGTPE'.indexOf(unit.toUpperCase()) + 1 : 0;
  const size = `${rank}${withLength(whole)}${fraction}`;
  if (!sign) return `2${size}`;
  return `0${size.replace(/./gs, (digit) => String.fromCharCode(0xfffe - digit.charCodeAt(0)))}\uffff`;
}

/** GNU's order: names before their extensions, numbers by value, `~` then letters then the rest. */
function version(key: string): string {
  const encode = (text: string): string =>
    text.replace(/(\D*)0*(\d*)/g, (_, letters: string, digits: string) => {
      const ranked = letters.replace(/[^A-Za-z]/g, (character) =>
        String.fromCharCode(character === '~' ? 1 : character.charCodeAt(0) + 256),
      );
      return `${ranked}\x02${withLength(digits)}`;
    });
  const stem = key.replace(/(?<=.)(\.[A-Za-z~][A-Za-z\d~]*)+$/, '');
  return `${key === '' ? 0 : key.startsWith('.') ? 1 : 2}${encode(stem)}\0${encode(key)}`;
}
