import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { readTerms, TERMS, type Settings, type Terms } from '../../../functions/core/mind/terms.ts';
import { publishNotice } from '../../../functions/core/record/notices.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { chainOf } from '../chain.ts';
import { findMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { differences, valueOf, withSettings } from '../settings/change.ts';
import { checkPayees, withEdit } from '../settings/edits.ts';
import { SETTINGS } from '../settings/settings.ts';
import { forTerminal, shortTime, table } from '../terminal.ts';

export async function limits(
  options: GlobalOptions & { cancel?: boolean },
  name: string,
  edits: string[],
): Promise<void> {
  const platform = await connect(options);
  const { store, symbol } = await findMind(platform, name);
  const record = await store.read(LAUNCH_RECORD);

  const { terms, notices } = await store.transact(async (transaction) => {
    const now = platform.now();
    const before = await readTerms(transaction, now);
    const { thinking, limits: planned } = (!options.cancel && before.pending) || before;
    const wanted = edits.reduce<Settings>(
      (settings, edit) => withEdit(settings, edit, platform.outputs.ceilings),
      { thinking, limits: planned },
    );
    const added = wanted.limits.payees.filter((payee) => !planned.payees.includes(payee));
    if (added.length > 0) await checkPayees(await chainOf(platform), added, record);
    const after = withSettings(before, wanted, now);

    const tightened = differences(before, after);
    const changes = [
      ...(tightened.length > 0
        ? [`The keeper tightened the limits: ${tightened.join('; ')}.`]
        : []),
      ...(pendingWords(after) === pendingWords(before)
        ? []
        : [pendingWords(after) ?? 'The keeper called off the pending change of limits.']),
    ];
    if (changes.length > 0) transaction.write(TERMS, after);
    for (const text of changes) publishNotice(transaction, 'keeper', text, now);
    return { terms: after, notices: changes };
  });

  const { pending } = terms;
  const shown = settingsAsText(terms);
  const rows = [
    ...Object.keys(SETTINGS).map((key) => [`  ${key}`, String(shown[key])]),
    ['  actions', terms.limits.actions.join(', ') || 'none'],
    ...terms.limits.payees.map((payee) => [`  payee.${payee.name}`, payee.address]),
  ];
  const isChange = edits.length > 0 || options.cancel;
  const heading = isChange
    ? `${notices.length > 0 ? 'Changed' : 'No change to'} the limits of ${symbol} on ${platform.label}. In force:`
    : `The limits of ${symbol}:`;
  print(
    options,
    {
      ...shown,
      pending: pending && {
        ...settingsAsText(pending),
        effectiveAt: isoTime(pending.effectiveAt),
        changes: differences(terms, pending),
      },
      platform: platform.label,
    },
    forTerminal([heading, table(rows), pendingWords(terms)].filter(Boolean).join('\n')),
  );
}

function pendingWords(terms: Terms): string | undefined {
  const { pending } = terms;
  return (
    pending &&
    `The keeper will loosen the limits at ${shortTime(isoTime(pending.effectiveAt))}: ${differences(terms, pending).join('; ')}.`
  );
}

function settingsAsText(settings: Settings): Record<string, unknown> {
  const numbers = Object.entries(SETTINGS).map(([name, setting]) => [
    name,
    setting.show(valueOf(settings, setting)),
  ]);
  return {
    ...Object.fromEntries(numbers),
    actions: settings.limits.actions,
    payees: settings.limits.payees,
  };
}
