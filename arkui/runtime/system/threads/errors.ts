/** The errors of workers and of the task pool. Each code has an opening, which a detail may follow. */
import { libraryError } from '../util/errors';

const OPENINGS = {
  0: '',
  401: 'Parameter error. The input parameters are invalid, ',
  10200003: 'Worker initialization failed, ',
  10200004: 'The Worker instance is not running, ',
  10200006: 'An exception occurred during serialization, ',
  10200007: 'The worker file path is invalid, ',
  10200014: 'The function is not marked as concurrent, ',
  10200015: 'The task to cancel does not exist, ',
  10200018: 'The task group to cancel does not exist, ',
  10200019: 'The globalCallObject is not registered',
  10200020: 'The method to be called is not callable or is an async method or a generator.',
  10200022: 'The function is not called in the TaskPool thread',
  10200025: '',
  10200026: 'There is a circular dependency',
  10200027: 'The dependency does not exist, ',
  10200028: '',
  10200029: 'An ArrayBuffer cannot be set as both a transfer list and a clone list',
  10200034: 'The executed task does not support the registration of listeners.',
  10200050: 'The concurrent task has been executed and cannot be executed periodically.',
  10200051: 'The periodic task cannot be executed again, ',
  10200052: 'The periodic task cannot have a dependency.',
  10200054: 'The asyncRunner task is discarded.',
  10200055: 'The asyncRunner task has been canceled.',
  10200056: 'The task has been executed by AsyncRunner.',
  10200057: 'The task cannot be executed by two APIs, ',
  10200058: 'Task timed out.',
};

export type Code = keyof typeof OPENINGS;

export const threadError = (code: Code, detail = ''): Error => libraryError(code, OPENINGS[code] + detail);

export function require(holds: unknown, detail: string, code: Code = 401): asserts holds {
  if (!holds) throw threadError(code, detail);
}
