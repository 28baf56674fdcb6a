import { readAccounts } from '../../../functions/core/chain/accounts.ts';
import type { SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import type { LaunchRecord } from '../../../functions/core/mind/launch-record.ts';
import {
  ACTIONS,
  type Limits,
  type Payee,
  type Settings,
} from '../../../functions/core/mind/terms.ts';
import type { Ceilings } from '../../stack/outputs.ts';
import { isWallet } from '../chain.ts';
import { foldKey, nearest } from '../input/nearest.ts';
import { readTyped, readTypedUsd } from '../input/quantities.ts';
import { withValue } from './change.ts';
import { MOST_PAYEES, SETTINGS, showUsd, typedAddress, typedPayeeName } from './settings.ts';

/** Applies one `name=value`: a number, `<action>=on|off`, or `payee.<name>=<address>|none`. */
export function withEdit(settings: Settings, edit: string, ceilings: Ceilings): Settings {
  const [, key = '', value = ''] = /^([^=]+)=(.*)$/s.exec(edit) ?? [];
  if (!key)
    throw new Error(
      `"${edit.slice(0, 60)}" is not a change. Write name=value with no space, as in move=5% or reserve=0.5SOL.`,
    );
  const withLimits = (change: Partial<Limits>): Settings => ({
    ...settings,
    limits: { ...settings.limits, ...change },
  });

  const payee = /^payees?\.(.*)$/is.exec(key)?.[1];
  if (payee !== undefined)
    return withLimits({ payees: editedPayees(settings.limits, payee, value) });

  const action = ACTIONS.find((each) => foldKey(each) === foldKey(key));
  if (action) {
    if (!/^(on|off)$/i.test(value)) throw new Error(`${action} is either on or off.`);
    const isOn = value.toLowerCase() === 'on';
    return withLimits({
      actions: ACTIONS.filter((each) =>
        each === action ? isOn : settings.limits.actions.includes(each),
      ),
    });
  }

  if (foldKey(key) === 'actions')
    throw new Error(`Switch each action by its own name, as in pay=off: ${ACTIONS.join(', ')}.`);

  const [name, setting] =
    Object.entries(SETTINGS).find(([each]) => foldKey(each) === foldKey(key)) ?? [];
  if (!name || !setting) {
    const [near] = nearest(key, [...Object.keys(SETTINGS), ...ACTIONS, 'payee.NAME'], 1);
    throw new Error(`There is no setting "${key.slice(0, 60)}". Did you mean "${near}"?`);
  }
  if (!setting.looser) throw new Error(`${name} is fixed at launch.`);
  const read = setting.show === showUsd ? readTypedUsd : readTyped;
  return withValue(settings, setting, read(setting.schema(ceilings), value, name));
}

function editedPayees({ payees }: Limits, typedName: string, value: string): Limits['payees'] {
  const name = readTyped(typedPayeeName, typedName, "The payee's name");
  const others = payees.filter((payee) => payee.name.toLowerCase() !== name.toLowerCase());
  if (value.toLowerCase() === 'none') {
    if (others.length === payees.length) throw new Error(`There is no payee "${name}" to remove.`);
    return others;
  }
  if (others.length >= MOST_PAYEES) throw new Error(`A mind has at most ${MOST_PAYEES} payees.`);
  const address = readTyped(typedAddress, value, `The payee ${name}`);
  const isListed = payees.some((payee) => !others.includes(payee) && payee.address === address);
  return isListed ? payees : [...others, { name, address }];
}

/** Refuses a payee to whom SOL would be lost, or could not be sent. */
export async function checkPayees(
  rpc: SolanaRpc,
  payees: readonly Payee[],
  own: Pick<LaunchRecord, 'mint' | 'wallet'>,
): Promise<void> {
  if (payees.length === 0) return;
  const { accounts } = await readAccounts(
    rpc,
    payees.map(({ address }) => address),
  );
  for (const { name, address } of payees) {
    if (address === own.wallet || address === own.mint)
      throw new Error(`The payee ${name} has the address of this mind's own wallet or mint.`);
    if (!isWallet(accounts, address))
      throw new Error(
        `The payee ${name} has the address of a program, a mint or a token account. Give a wallet's.`,
      );
  }
}
