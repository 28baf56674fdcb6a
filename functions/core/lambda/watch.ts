import * as z from 'zod';
import { DIRECTORY, type Listing } from '../mind/launch-record.ts';
import { queryItems, type Database } from '../store/items.ts';
import { lambdaHandler, type Handler } from './handler.ts';
import { report } from './telemetry.ts';

/** A look at what no single mind can see. A platform with no mind has nothing to watch. */
export function watchHandler(
  database: Database,
  look: (minds: Listing[], deadline: number) => Promise<void>,
): Handler<void> {
  return lambdaHandler(z.object({ watch: z.literal(true) }), async (_, deadline) => {
    try {
      const minds = await Array.fromAsync(queryItems({ database, shelf: DIRECTORY, mint: '' }));
      if (minds.length > 0) await look(minds, deadline);
    } catch (error) {
      report('WatchFailed', { error });
    }
  });
}
