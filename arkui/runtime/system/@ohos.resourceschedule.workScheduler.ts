/** Work for later. It is kept until it is stopped, and falls due only at the `run-work` event. */
import { asynchronous, businessError } from '../host/errors';
import { detached } from './data/kept';
import { schedule, scheduledWork as all } from './data/scheduled-work';
import type { Work } from './data/scheduled-work';

function find(id: number): Work {
  const found = all().find(({ workId }) => workId === id);
  if (!found) throw businessError(9700004, 'Check on workInfo failed.');
  return found;
}

export function startWork(work: Work): void {
  if (all().some(({ workId }) => workId === work.workId)) throw businessError(9700005, 'Calling startWork failed.');
  schedule([...all(), detached(work)]);
}

export function stopWork({ workId }: Work, cancels = false): void {
  if (cancels) schedule(all().filter((each) => each.workId !== workId));
}

export const stopAndClearWorks = (): void => schedule([]);
export const getWorkStatus = asynchronous(find);
export const obtainAllWorks = asynchronous(all);
export const isLastWorkTimeOut = asynchronous(() => false);
