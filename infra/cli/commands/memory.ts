import { BELIEFS } from '../../../functions/core/memory/beliefs.ts';
import {
  REPORT_MEMORY,
  stateOf,
  TRUSTED_MEMORY,
  UNTRUSTED_MEMORY,
  type Memory,
} from '../../../functions/core/memory/memory.ts';
import { wordsOf } from '../../../functions/core/memory/words.ts';
import { revokedIn } from '../../../functions/core/provenance/revocations.ts';
import { hashOf } from '../../../functions/core/provenance/sources.ts';
import { merged } from '../../../functions/core/store/merge.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { findMind } from '../find-mind.ts';
import { printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { revocationsOf, sourceWords } from '../provenance/derived.ts';
import { typedSource } from '../provenance/typed-source.ts';
import { oneLine, shortTime, styled } from '../terminal.ts';

interface Filters {
  source?: string;
  trusted?: boolean;
  untrusted?: boolean;
  words?: string;
  all?: boolean;
  last?: number;
}

export async function listMemory(options: GlobalOptions & Filters, name: string): Promise<void> {
  const fromSource =
    options.source === undefined
      ? undefined
      : revokedIn([
          {
            revoked: {
              [hashOf(
                options.source.startsWith('file:') ? options.source : typedSource(options.source),
              )]: Number.MAX_SAFE_INTEGER,
            },
          },
        ]);
  const words = wordsOf(options.words ?? '');
  if (options.words !== undefined && words.length === 0)
    throw new Error('--words has no word to look for.');
  const { store } = await findMind(await connect(options), name);
  const [revoked, stored] = await Promise.all([revocationsOf(store), store.find(BELIEFS)]);
  const shelves = [
    ...(options.untrusted ? [] : [TRUSTED_MEMORY]),
    ...(options.trusted ? [] : [UNTRUSTED_MEMORY, REPORT_MEMORY]),
  ];

  const view = ({ retired, ...memory }: Memory) => {
    const trusted = memory.id.startsWith('C');
    const belief = stored?.beliefs.find(({ id }) => id === memory.id);
    const state = stateOf({ ...memory, retired }, revoked(trusted));
    return {
      ...memory,
      at: isoTime(memory.at),
      trusted,
      state,
      replacedBy: state === 'corrected' ? retired?.replacedBy : undefined,
      belief: belief && {
        url: belief.url,
        keepsDays: belief.keepsDays,
        checkedAt: belief.checkedAt === undefined ? null : isoTime(belief.checkedAt),
      },
    };
  };
  async function* matching(): AsyncGenerator<ReturnType<typeof view>> {
    const last: ReturnType<typeof view>[] = [];
    for await (const memory of merged<Memory>(store, shelves, ({ at }) => at)) {
      const shown = view(memory);
      const has = words.length > 0 ? wordsOf(memory.text) : [];
      if (
        (!options.all && shown.state !== 'live') ||
        fromSource?.taints(memory) === false ||
        !words.every((word) => has.includes(word))
      )
        continue;
      if (options.last === undefined) yield shown;
      else if (last.push(shown) > options.last) last.shift();
    }
    yield* last;
  }

  await printEach(options, matching(), {
    json: (memory) => [memory],
    words({ id, at, text, trusted, state, belief, ...provenance }) {
      const check =
        belief &&
        `a belief for ${belief.keepsDays}d, ${belief.checkedAt ? `checked ${shortTime(belief.checkedAt)}` : 'never checked'} at ${belief.url}`;
      const details = oneLine(
        [shortTime(at), check, `from ${sourceWords(provenance)}`].filter(Boolean).join('; '),
      );
      return `${styled('bold', id)} ${trusted ? 'trusted' : 'untrusted'}${state === 'live' ? '' : `, ${state}`} ${styled('dim', details)}\n  ${oneLine(text)}`;
    },
    none: 'No memory matches.',
  });
}
