import * as z from 'zod';
import type { Notice } from '../record/notices.ts';
import type { Doc } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { readTerms, TERMS, type Terms } from './terms.ts';

const platformPauseSchema = z.object({
  pausedAt: z.int().optional(),
  /** Each mind's own terms now say so, and one mind can be resumed alone. */
  isCopied: z.boolean(),
});
export type PlatformPause = z.infer<typeof platformPauseSchema>;

/** The first write of `minds pause --all`. Never read it in a mind's transaction: all minds would contend for it. */
export const PLATFORM_PAUSE: Doc<PlatformPause> = {
  table: 'registry',
  prefix: 'pause',
  schema: platformPauseSchema,
  single: true,
  shared: true,
};

export const PAUSE_NOTICE = 'The keeper paused the mind.';

/** A mind's terms under the platform's pause, for whatever thinks, signs or shows a state. Never store them. */
export async function readEffectiveTerms(
  store: Store,
  from: Pick<Store, 'read'> = store,
  now = Date.now(),
): Promise<Terms> {
  const [terms, pause] = await Promise.all([readTerms(from, now), store.find(PLATFORM_PAUSE)]);
  if (pause?.pausedAt === undefined) return terms;
  return {
    ...terms,
    pausedAt: terms.pausedAt ?? (pause.isCopied ? undefined : pause.pausedAt),
    ...(terms.windDown && terms.windDown.announcedAt <= pause.pausedAt && { isWindDownHeld: true }),
  };
}

/** The notice that a `pause --all` has yet to write in this mind's feed, as when the command was killed. */
export async function unwrittenPauseNotice(store: Store): Promise<Notice | undefined> {
  const pause = await store.find(PLATFORM_PAUSE);
  if (pause?.pausedAt === undefined || pause.isCopied) return undefined;
  if ((await store.read(TERMS)).pausedAt !== undefined) return undefined;
  return { at: pause.pausedAt, step: { kind: 'OBSERVATION', by: 'platform', text: PAUSE_NOTICE } };
}
