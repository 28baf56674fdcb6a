import type { Version } from '../../files.ts';
import { refuse } from '../refusal.ts';

const LEAST_ID_LENGTH = 7;
const REVISION = /^(HEAD|@|[\da-f]{4,})((?:~\d*|\^)*)$/i;

/** One file in two states. A missing side means that it did not exist. */
export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
}

/** The versions as a line of commits, one file each. A revision is an index; -1 is before the first. */
export class History {
  readonly versions: Version[];
  readonly #previous: (Version | undefined)[];
  readonly #shortLength: number;

  constructor(versions: Version[]) {
    this.versions = versions;
    const latest = new Map<string, Version | undefined>();
    this.#previous = versions.map((version) => {
      const previous = latest.get(version.path);
      latest.set(version.path, version.deleted ? undefined : version);
      return previous;
    });
    const distinct = (length?: number): number =>
      new Set(versions.map(({ id }) => id.slice(0, length))).size;
    const count = distinct();
    let length = LEAST_ID_LENGTH;
    while (distinct(length) < count) length += 1;
    this.#shortLength = length;
  }

  shortId({ id }: Version): string {
    return id.slice(0, this.#shortLength);
  }

  find(revision: string): number {
    const [, name = '', steps = ''] = REVISION.exec(revision || 'HEAD') ?? [];
    const indexes = [...this.versions.keys()];
    const found = /^(HEAD|@)$/i.test(name)
      ? indexes.slice(-1)
      : indexes.filter((at) => name && this.versions[at]?.id.startsWith(name.toLowerCase()));
    const back = (steps.match(/~\d*|\^/g) ?? []).map((step) => Number(step.slice(1) || 1));
    const index = back.reduce((at, count) => at - count, found[0] ?? Number.NaN);
    if (found.length !== 1 || index < -1)
      refuse(`${revision} is not a path or one version. git log --oneline lists the versions.`);
    return index;
  }

  filesAt(index: number): Map<string, Version> {
    const files = new Map<string, Version>();
    for (const version of this.versions.slice(0, index + 1)) {
      if (version.deleted) files.delete(version.path);
      else files.set(version.path, version);
    }
    return files;
  }

  changeAt(index: number): Difference[] {
    const version = this.versions[index];
    if (!version) return [];
    const after = version.deleted ? undefined : version;
    return [{ path: version.path, before: this.#previous[index], after }];
  }

  between(from: number, to: number): Difference[] {
    const [before, after] = [this.filesAt(from), this.filesAt(to)];
    return [...new Set([...before.keys(), ...after.keys()])]
      .sort()
      .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
      .filter((difference) => difference.before !== difference.after);
  }
}
