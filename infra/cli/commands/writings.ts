import { createPatch } from 'diff';
import { ERRAND_LETTERS, TICK_LETTERS, type Letter } from '../../../functions/core/memory/inbox.ts';
import { DIARY } from '../../../functions/core/record/diary.ts';
import { publishedRevisions } from '../../../functions/core/record/tick-record.ts';
import { WITHDRAWN } from '../../../functions/core/record/withdrawal.ts';
import { merged } from '../../../functions/core/store/merge.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { findMind } from '../find-mind.ts';
import { printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { revocationsOf, sourceWords } from '../provenance/derived.ts';
import { shellWord } from '../provenance/typed-source.ts';
import { oneLine, quotedLines, shortTime, styled } from '../terminal.ts';

type Options = GlobalOptions & { last?: number };

const HEADINGS: Record<Letter['kind'], string> = {
  message: 'a message',
  order_found: 'a worker found what looks like an order',
  source_revoked: 'it revoked a source',
};
const heading = (id: string, at: number, what: string): string =>
  `${styled('bold', id)} ${styled('dim', shortTime(isoTime(at)))} ${what}`;

export async function inbox(options: Options, name: string): Promise<void> {
  const { store, mint } = await findMind(await connect(options), name);
  const revoked = (await revocationsOf(store))(false);
  const platform =
    options.stack === undefined
      ? options.data && ` --data ${shellWord(options.data)}`
      : ` --stack ${shellWord(options.stack)}`;
  const commandsFor = ({ kind, about }: Letter): string[] =>
    about
      .filter((source) => revoked.has(source) !== (kind === 'order_found'))
      .map(
        (source) =>
          `minds memory ${kind === 'order_found' ? 'revoke' : 'restore'} ${shellWord(source)} --mind ${mint}${platform ?? ''}`,
      );

  await printEach(
    options,
    merged(store, [TICK_LETTERS, ERRAND_LETTERS], ({ at }) => at, options),
    {
      json: (letter) => [
        {
          ...letter,
          at: isoTime(letter.at),
          trusted: false,
          revoked: revoked.taints(letter),
          commands: commandsFor(letter),
        },
      ],
      words: (letter) =>
        [
          heading(
            letter.id,
            letter.at,
            `${HEADINGS[letter.kind]}, ${styled('yellow', revoked.taints(letter) ? 'untrusted and revoked' : 'untrusted')}`,
          ),
          quotedLines(letter.text),
          styled('dim', `  From ${oneLine(sourceWords(letter))}`),
          ...commandsFor(letter).map((command) => `  ${oneLine(command)}`),
          '',
        ].join('\n'),
      none: 'It has written nothing to you.',
    },
  );
}

export async function diary(options: Options, name: string): Promise<void> {
  const { store } = await findMind(await connect(options), name);
  const revoked = (await revocationsOf(store))(false);
  await printEach(
    options,
    merged(store, [DIARY], ({ at }) => at, options),
    {
      json: (post) => [
        revoked.taints(post)
          ? { id: post.id, at: isoTime(post.at), kind: post.kind, text: WITHDRAWN, withdrawn: true }
          : { ...post, at: isoTime(post.at) },
      ],
      words: (post) =>
        `${heading(post.id, post.at, post.kind)}\n${quotedLines(revoked.taints(post) ? WITHDRAWN : post.text)}\n`,
      none: 'It has posted nothing yet.',
    },
  );
}

export async function genome(options: Options, name: string): Promise<void> {
  const { store } = await findMind(await connect(options), name);
  const [revoked, revisions] = await Promise.all([
    revocationsOf(store),
    Array.fromAsync(publishedRevisions(store)),
  ]);
  const clean = new Map(
    revisions
      .filter((revision) => !revoked(revision.id.startsWith('C')).taints(revision))
      .map((revision) => [revision.id, revision]),
  );
  const inForce = new Map(clean.keys().map((id) => [id.charAt(0), id]));

  const views = revisions.map(({ id, at, text, reason, replaces = '', sources }) => {
    const common = {
      id,
      at: isoTime(at),
      zone: id.startsWith('C') ? 'COMMIT' : 'RESEARCH',
      current: inForce.get(id.charAt(0)) === id,
    };
    if (!clean.has(id)) return { ...common, withdrawn: true, reason: WITHDRAWN, diff: '' };
    const before = clean.get(replaces)?.text;
    const patch = createPatch(id, before === undefined ? '' : `${before}\n`, `${text}\n`);
    return {
      ...common,
      text,
      reason,
      sources,
      diff: patch.slice(Math.max(0, patch.indexOf('@@'))),
    };
  });
  await printEach(options, views.slice(-(options.last ?? views.length)), {
    json: (view) => [view],
    words: ({ id, at, zone, current, reason, diff }) =>
      `${heading(id, Date.parse(at), `${zone}${current ? ', in force' : ''}`)}\n  ${oneLine(reason)}\n${diff && `${quotedLines(diff)}\n`}`,
    none: 'It runs on its persona alone.',
  });
}
