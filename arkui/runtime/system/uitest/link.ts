/** The link from `@ohos.UiTest` to uitest, which serves one call at a time. */
import { ask, parameters } from '../testing/process';
import { quietFor } from '../../core/event-loop';
import { after, now } from '../../host/clock';
import { businessError } from '../../host/errors';
import { unsupported, reportGap } from '../../host/gap';

/** Before it searches, uitest waits for the screen to have been still for so long, but no longer than the limit. */
const STEADY_MS = 1000;
const STEADY_LIMIT_MS = 3000;

interface Reply<T> {
  result: T;
  exception?: { code: number; message: string };
}

let serving: string | undefined;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => after(ms, resolve));
}

export async function steady(): Promise<void> {
  const limit = now() + STEADY_LIMIT_MS;
  while (quietFor() < STEADY_MS && now() < limit) await pause(Math.min(STEADY_MS - quietFor(), limit - now()));
}

/** `target` is a reference that an earlier call gave, such as `Driver#0`. */
export async function send<T>(api: string, target: string | null, ...args: unknown[]): Promise<T> {
  const { result, exception } = await ask<Reply<T>>({ kind: 'ui', call: { api, this: target, args } });
  if (!exception) return result;
  if (!exception.message.startsWith('No handler found')) throw businessError(exception.code, exception.message);
  return lacking(api);
}

export function requireIdle(api: string): void {
  if (serving === undefined) return;
  const detail = `current processing: ${serving}, incoming: ${api}`;
  throw businessError(17000002, `uitest-api does not allow calling concurrently, ${detail}`);
}

/** Runs one call of the test's, which may take many of uitest's. */
export async function serve<T>(api: string, work: () => Promise<T>): Promise<T> {
  const caller = new Error().stack ?? '';
  if (!parameters) throw businessError(17000001, 'Initialization failed: UiTest works only under aa test.');
  requireIdle(api);
  serving = api;
  try {
    return await work();
  } catch (error) {
    if (error instanceof Error) error.stack = `${error.stack ?? ''}${caller}`;
    throw error;
  } finally {
    serving = undefined;
  }
}

/** An object that is made in uitest only when a call needs it, or that has been made there. */
export abstract class Remote {
  abstract _reference(): Promise<string> | string;
}

export async function invoke<T>(api: string, target: string, ...args: unknown[]): Promise<T> {
  const sent = [];
  for (const each of args) sent.push(each instanceof Remote ? await each._reference() : each);
  return send<T>(api, target, ...sent);
}

let driver: string | undefined;

export async function drive<T>(method: string, ...args: unknown[]): Promise<T> {
  driver ??= await send<string>('Driver.create', null);
  return invoke<T>(`Driver.${method}`, driver, ...args);
}

/** Ends a call that a phone could make and the virtual device cannot. */
export function lacking(what: string): never {
  reportGap(`@ohos.UiTest.${what}`);
  throw unsupported(`@ohos.UiTest.${what}`);
}
