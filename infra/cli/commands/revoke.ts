import type { Address } from '@solana/kit';
import { counted } from '../../../functions/core/counted.ts';
import { noteKey, NOTES } from '../../../functions/core/memory/notes.ts';
import {
  MOST_REVOCATIONS,
  REVOKED_BY_KEEPER,
  REVOKED_BY_RESEARCH,
  REVOKED_FOR_ALL,
  revokedIn,
} from '../../../functions/core/provenance/revocations.ts';
import { hashOf, isOutsideSource } from '../../../functions/core/provenance/sources.ts';
import { publishResearchRevocations } from '../../../functions/core/record/withdrawal.ts';
import { openStore, type Store } from '../../../functions/core/store/store.ts';
import { allMinds, findMind, forEachMind, type Mind } from '../find-mind.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect, type Platform } from '../platform.ts';
import { everythingDerived, isTrusted, revocationsOf } from '../provenance/derived.ts';
import { typedSource } from '../provenance/typed-source.ts';
import { oneLine } from '../terminal.ts';

const MOST_NAMES_SHOWN = 20;

type Options = GlobalOptions & { mind?: string; dryRun?: boolean };

interface Scope {
  platform: Platform;
  source: string;
  mind: Mind | undefined;
  /** With no mind, it reaches only what all minds share. */
  store: Store;
  words: string;
}

async function scopeOf(options: Options, typed: string): Promise<Scope> {
  const source = typedSource(typed);
  const note = /^note:(\d+)$/.exec(source)?.[1];
  if (!note && !isOutsideSource(source))
    throw new Error(
      `${source} is trusted, and cannot be revoked. Give a page, a site, a worker model or note:N.`,
    );
  if (note && options.mind === undefined)
    throw new Error('Each mind numbers its own notes. Give --mind.');
  const platform = await connect(options);
  const mind = options.mind === undefined ? undefined : await findMind(platform, options.mind);
  if (note && !(await mind?.store.lookUp(NOTES, noteKey(Number(note)))))
    throw new Error(`${mind?.symbol} has no note ${note}.`);
  const words = oneLine(`${source} for ${mind?.symbol ?? 'every mind'} on ${platform.label}`);
  return {
    platform,
    source,
    mind,
    store: mind?.store ?? openStore(platform.database, '' as Address),
    words,
  };
}

export async function revoke(options: Options, typed: string): Promise<void> {
  const scope = await scopeOf(options, typed);
  if (options.dryRun) return showWhatWouldGo(options, scope);
  const { platform, source, mind, store } = scope;
  const doc = mind ? REVOKED_BY_KEEPER : REVOKED_FOR_ALL;
  await store.transact(async (transaction) => {
    const { revoked = {} } = (await transaction.find(doc)) ?? {};
    if (Object.keys(revoked).length >= MOST_REVOCATIONS)
      throw new Error(
        `${MOST_REVOCATIONS} sources are revoked here, which is the limit. Restore some pages, and revoke their sites.`,
      );
    transaction.write(doc, { revoked: { [hashOf(source)]: platform.now(), ...revoked } });
  });
  print(
    options,
    { revoked: source, mint: mind?.mint, platform: platform.label },
    `Revoked ${scope.words}. All that derives from it is distrusted, and \`minds memory restore\` undoes this.`,
  );
}

export async function restore(options: Options, typed: string): Promise<void> {
  const { platform, source, mind, store, words } = await scopeOf(options, typed);
  const hash = hashOf(source);
  const wasRevoked = await store.transact(async (transaction) => {
    let isFound = false;
    for (const doc of mind ? [REVOKED_BY_KEEPER, REVOKED_BY_RESEARCH] : [REVOKED_FOR_ALL]) {
      const { [hash]: at, ...revoked } = (await transaction.find(doc))?.revoked ?? {};
      if (at !== undefined) transaction.write(doc, { revoked });
      isFound ||= at !== undefined;
    }
    if (mind) await publishResearchRevocations(transaction);
    return isFound;
  });
  const isStillRevoked = (await revocationsOf(store))(false).has(source);
  const elsewhere = 'It is revoked for every mind or with its site: restore it as it was revoked.';
  if (!wasRevoked)
    throw new Error(
      `Nothing to restore: ${words}. ${isStillRevoked ? elsewhere : 'If it was revoked for one mind, give --mind.'}`,
    );
  if (isStillRevoked) remark(`warning: ${elsewhere}`);
  if (source.startsWith('note:'))
    remark('It brings no new tick. If you still want it acted on, write it again.');
  print(
    options,
    { restored: source, mint: mind?.mint, platform: platform.label },
    `Restored ${words}.`,
  );
}

async function showWhatWouldGo(
  options: Options,
  { platform, source, mind, words }: Scope,
): Promise<void> {
  const after = revokedIn([{ revoked: { [hashOf(source)]: platform.now() } }]);
  const perMind = await forEachMind(
    mind ? [mind] : await allMinds(platform),
    async ({ store, mint, symbol }) => {
      const before = await revocationsOf(store);
      const items: string[] = [];
      let alreadyRevoked = 0;
      for await (const { name, item } of everythingDerived(store)) {
        if (!after.taints(item)) continue;
        if (before(isTrusted(name)).taints(item)) alreadyRevoked++;
        else items.push(name);
      }
      return { mint, symbol, items, alreadyRevoked };
    },
  );
  const minds = perMind.filter(({ items }) => items.length > 0);
  const alreadyRevoked = perMind.reduce((sum, each) => sum + each.alreadyRevoked, 0);
  const lines = minds.map(({ symbol, items }) => {
    const more =
      items.length > MOST_NAMES_SHOWN ? `, and ${items.length - MOST_NAMES_SHOWN} more` : '';
    return oneLine(
      `  ${symbol}, ${counted(items.length, 'item')}: ${items.slice(0, MOST_NAMES_SHOWN).join(', ')}${more}`,
    );
  });
  print(
    options,
    { source, dryRun: true, minds, alreadyRevoked },
    [
      `Nothing was changed. Revoking ${words} would take${minds.length > 0 ? ':' : ' nothing.'}`,
      ...lines,
      ...(alreadyRevoked > 0
        ? [`Already revoked: ${counted(alreadyRevoked, 'item')} from it.`]
        : []),
    ].join('\n'),
  );
}
