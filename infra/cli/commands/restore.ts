import * as z from 'zod';
import { counted } from '../../../functions/core/counted.ts';
import { DAY_MS, isoTime } from '../../../functions/core/time.ts';
import { confirm } from '../confirm.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { restoreTables } from '../restore/restore.ts';

const RECOVERY_DAYS = 35;

export async function restore(
  options: GlobalOptions & { registry?: boolean; yes?: boolean },
  time: string,
): Promise<void> {
  if (!z.iso.datetime({ offset: true }).safeParse(time).success)
    throw new Error('Give a time with its seconds and its zone, like 2027-01-31T14:05:00Z.');
  const at = Date.parse(time);
  if (at > Date.now() || at < Date.now() - RECOVERY_DAYS * DAY_MS)
    throw new Error(
      `DynamoDB can restore only to a time that has passed, in the last ${RECOVERY_DAYS} days.`,
    );
  const platform = await connect(options);
  if (platform.control)
    throw new Error(
      'A local platform keeps no past. Stop it, put back a copy of its `tables` folder, start it, and run `minds reconcile --all`.',
    );
  if (!options.yes)
    await confirm(`Pause every mind on ${platform.label}, and drop all since ${isoTime(at)}?`);

  const changed = await restoreTables(platform, { at, withRegistry: options.registry ?? false });
  print(
    options,
    { restoredTo: isoTime(at), changed, platform: platform.label },
    `Restored ${platform.label} to ${isoTime(at)}, which changed ${counted(changed, 'item')}. Every mind is paused.\nNext: \`minds reconcile --all\`, \`minds audit\`, \`minds resume --all\`.`,
  );
}
