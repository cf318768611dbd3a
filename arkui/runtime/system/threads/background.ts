/** Runs code that a phone would run on another thread, where no watchdog minds how long it takes. */
import { withoutWatchdog } from '../../host/clock';
import { logReserved } from '../../host/log';
import { elsewhere } from '../../host/tasks';

export const TOO_LONG = 'a background task too long to run';

/** False if the work was cut off at the budget of one task: all threads share the main one here. */
export function inBackground(work: () => void): boolean {
  const place = elsewhere(() => withoutWatchdog(() => __host.inBackground(work)));
  if (place !== undefined) logReserved('Gap', TOO_LONG, place || undefined);
  return place === undefined;
}
