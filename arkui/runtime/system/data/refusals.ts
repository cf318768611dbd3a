/** What the data kit throws on the caller's thread, even from an asynchronous call. The code of such an error is a text. */
import { atOnce, businessError } from '../../host/errors';

export function refusal(code: number, message: string): Error {
  return atOnce(Object.assign(businessError(code, message), { code: String(code) }));
}

/** `what` completes "The ... must be ...". */
export function demand(holds: unknown, name: string, what: string): asserts holds {
  if (!holds) throw refusal(401, `Parameter error. The ${name} must be ${what}.`);
}

export function demandText(value: unknown, name: string): asserts value is string {
  demand(typeof value === 'string' && value !== '', name, 'a non empty string');
}

export function closedError(): Error {
  return refusal(14800014, 'The RdbStore or ResultSet is already closed.');
}
