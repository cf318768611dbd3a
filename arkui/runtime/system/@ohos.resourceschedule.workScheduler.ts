/** Work for later. It is kept until it is stopped, and never falls due. */
import { asynchronous, businessError } from '../host/errors';
import { detached, keep, recall } from './data/kept';

interface Work {
  workId: number;
}

const KEY = 'scheduled work';
const all = (): Work[] => recall(KEY, []);

function find(id: number): Work {
  const found = all().find(({ workId }) => workId === id);
  if (!found) throw businessError(9700004, 'Check on workInfo failed.');
  return found;
}

export function startWork(work: Work): void {
  if (all().some(({ workId }) => workId === work.workId)) throw businessError(9700005, 'Calling startWork failed.');
  keep(KEY, [...all(), detached(work)]);
}

export function stopWork({ workId }: Work, cancels = false): void {
  if (cancels)
    keep(
      KEY,
      all().filter((each) => each.workId !== workId),
    );
}

export const stopAndClearWorks = (): void => keep(KEY, undefined);
export const getWorkStatus = asynchronous(find);
export const obtainAllWorks = asynchronous(all);
export const isLastWorkTimeOut = asynchronous(() => false);
