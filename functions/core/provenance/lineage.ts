import * as z from 'zod';

/** Past this, an item lists only what its own context read, and is wide. */
const MOST_INHERITED_BYTES = 20_000;

export const provenanceSchema = z.object({
  /** Every source that it derives from, through any number of retellings. */
  sources: z.array(z.string()),
  /** The stored items that were in its context, such as `memory:E3`. They only draw the path. */
  parents: z.array(z.string()),
  /** It inherited too many sources to list, so any revocation from this time on takes it. */
  wideSince: z.int().optional(),
});
export type Provenance = z.infer<typeof provenanceSchema>;

export const NO_PROVENANCE: Provenance = { sources: [], parents: [] };

/** What has been in one context. Only the platform adds to it, as it shows a model something. */
export interface Lineage {
  /** Sources that this context read itself. */
  readonly direct: ReadonlySet<string>;
  add(source: string): void;
  inherit(provenance: Provenance, parent?: string): void;
  /** The provenance of anything written now. */
  current(): Provenance;
}

/** `since` is no later than when the context first read the revocations. */
export function startLineage(since: number, alreadyRead: Iterable<string> = []): Lineage {
  const direct = new Set(alreadyRead);
  const inherited = new Set<string>();
  const parents = new Set<string>();
  let inheritedBytes = 0;
  let wideSince: number | undefined;

  return {
    direct,
    add: (source) => void direct.add(source),
    inherit(provenance, parent) {
      if (parent) parents.add(parent);
      for (const source of wideSince === undefined ? provenance.sources : []) {
        if (!inherited.has(source)) inheritedBytes += Buffer.byteLength(source);
        inherited.add(source);
      }
      if (provenance.wideSince !== undefined || inheritedBytes > MOST_INHERITED_BYTES) {
        wideSince = Math.min(since, provenance.wideSince ?? since, wideSince ?? since);
      }
    },
    current: () => ({
      sources: [...(wideSince === undefined ? inherited.union(direct) : direct)],
      parents: [...parents],
      wideSince,
    }),
  };
}
