import { isDeepStrictEqual } from 'node:util';
import type { Payee, Settings, Terms } from '../../../functions/core/mind/terms.ts';
import { DAY_MS } from '../../../functions/core/time.ts';
import { SETTINGS, type Setting } from './settings.ts';

const LOOSENING_DELAY_MS = DAY_MS;

export function valueOf(settings: Settings, setting: Setting): number | bigint {
  return setting.section === 'thinking'
    ? settings.thinking[setting.field]
    : settings.limits[setting.field];
}

export function withValue(
  settings: Settings,
  { section, field }: Setting,
  value: number | bigint,
): Settings {
  return { ...settings, [section]: { ...settings[section], [field]: value } };
}

/** Of each setting, whichever of the two gives the mind less room. */
function tighter(a: Settings, b: Settings): Settings {
  const payees = a.limits.payees.filter((payee) =>
    b.limits.payees.some((other) => isDeepStrictEqual(payee, other)),
  );
  const actions = a.limits.actions.filter((action) => b.limits.actions.includes(action));
  return Object.values(SETTINGS).reduce<Settings>(
    (settings, setting) => {
      const [first, second] = [valueOf(a, setting), valueOf(b, setting)];
      return withValue(
        settings,
        setting,
        (setting.looser === 'higher' ? second < first : second > first) ? second : first,
      );
    },
    { thinking: a.thinking, limits: { ...a.limits, payees, actions } },
  );
}

/** What is tighter takes effect now, and what is looser after a day. Any new loosening starts the day again. */
export function withSettings(terms: Terms, wanted: Settings, now: number): Terms {
  const inForce = tighter(terms, wanted);
  const { pending } = terms;
  const isNothingNew = pending && differences(tighter(wanted, pending), wanted).length === 0;
  const effectiveAt = isNothingNew ? pending.effectiveAt : now + LOOSENING_DELAY_MS;
  return {
    ...terms,
    ...inForce,
    pending: differences(inForce, wanted).length > 0 ? { ...wanted, effectiveAt } : undefined,
  };
}

/** Each change from one set of settings to another, in words. */
export function differences(from: Settings, to: Settings): string[] {
  const onlyIn = <Item>(these: Item[], those: Item[]): Item[] =>
    these.filter((item) => !those.some((other) => isDeepStrictEqual(item, other)));
  const payeeWords = ({ name, address }: Payee): string => `payee ${name} (${address})`;
  return [
    ...Object.entries(SETTINGS)
      .filter(([, setting]) => valueOf(from, setting) !== valueOf(to, setting))
      .map(
        ([name, setting]) =>
          `${name} ${setting.show(valueOf(from, setting))} -> ${setting.show(valueOf(to, setting))}`,
      ),
    ...onlyIn(from.limits.actions, to.limits.actions).map((action) => `${action} off`),
    ...onlyIn(to.limits.actions, from.limits.actions).map((action) => `${action} on`),
    ...onlyIn(from.limits.payees, to.limits.payees).map((payee) => `${payeeWords(payee)} removed`),
    ...onlyIn(to.limits.payees, from.limits.payees).map((payee) => `${payeeWords(payee)} added`),
  ];
}
