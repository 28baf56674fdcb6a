import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Shelf } from '../store/shelf.ts';
import type { Transaction } from '../store/transaction.ts';
import { isoTime } from '../time.ts';
import { stepSchema, type Step } from './step.ts';

/** What the keeper or the platform did to a mind, outside any tick. */
const noticeSchema = z.object({ at: z.int(), step: stepSchema });
export type Notice = z.infer<typeof noticeSchema>;

export const noticesBy = (author: string): Shelf<Notice> => ({
  table: 'public',
  prefix: `${author}#notice`,
  schema: noticeSchema,
});
export const NOTICES = {
  keeper: noticesBy('keeper'),
  settle: noticesBy('settle'),
  wake: noticesBy('wake'),
};

export function publishNotice(
  transaction: Transaction,
  author: keyof typeof NOTICES,
  step: Step | string,
  at: number,
): void {
  const worded: Step =
    typeof step === 'string' ? { kind: 'OBSERVATION', by: 'platform', text: step } : step;
  transaction.append(NOTICES[author], `${isoTime(at)}/${randomUUID()}`, { at, step: worded });
}
