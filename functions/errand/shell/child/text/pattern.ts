import { charactersOf } from './lines.ts';

/** Only a choice, or an optional group, can hide a longer match behind the first one. */
const MAY_HIDE_LONGER = /\||\)[?*{]/;

/** A compiled expression. POSIX takes the longest match where JavaScript takes the first. */
export class Pattern {
  readonly #regex: RegExp;
  readonly #wantsLongest: boolean;
  readonly #longerThan = new Map<number, RegExp>();

  constructor(source: string, flags = '', choice: 'longest' | 'first' = 'longest') {
    this.#regex = new RegExp(source, `gsu${flags}`);
    this.#wantsLongest = choice === 'longest' && MAY_HIDE_LONGER.test(source);
  }

  test(text: string): boolean {
    this.#regex.lastIndex = 0;
    return this.#regex.test(text);
  }

  find(text: string, from = 0): RegExpExecArray | null {
    this.#regex.lastIndex = from;
    const match = this.#regex.exec(text);
    return match && this.#wantsLongest ? this.#longest(text, match) : match;
  }

  /** An empty match right after another match does not count. */
  *all(text: string): Generator<RegExpExecArray> {
    let lastEnd = -1;
    for (let match = this.find(text); match;) {
      const end = match.index + match[0].length;
      if (end > lastEnd) yield match;
      lastEnd = end;
      const step = match[0] ? 0 : (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
      match = this.find(text, end + step);
    }
  }

  /** `replacement` is given each match and its number, from 1. */
  replace(text: string, replacement: (match: RegExpExecArray, nth: number) => string): string {
    let [result, end, nth] = ['', 0, 0];
    for (const match of this.all(text)) {
      result += text.slice(end, match.index) + replacement(match, (nth += 1));
      end = match.index + match[0].length;
    }
    return result + text.slice(end);
  }

  /** Asks again at the same place, each time for a match that ends further on. */
  #longest(text: string, first: RegExpExecArray): RegExpExecArray {
    const lead = Math.min(first.index, 1);
    const rest = text.slice(first.index - lead);
    for (let best = first; ;) {
      const passed = lead + charactersOf(best[0]).length;
      const regex =
        this.#longerThan.get(passed) ??
        new RegExp(
          `(?:${this.#regex.source})(?<=.{${passed + 1}})`,
          this.#regex.flags.replace('g', 'y'),
        );
      this.#longerThan.set(passed, regex);
      regex.lastIndex = lead;
      const longer = regex.exec(rest);
      if (!longer) return Object.assign(best, { index: first.index });
      best = longer;
    }
  }
}
