/** Lines for hilog. */
import { signIfSuspect, watchLog } from './signs';

export const Level = { debug: 3, info: 4, warn: 5, error: 6, fatal: 7 } as const;

const RESERVED_DOMAIN = 0xffff;
const RESERVED_PREFIX = 'Hapscope';
/** What leaves room for the place in one line of hilog, however the text is encoded. */
const LONGEST_TEXT = 1000;

const logged = new Set<string>();

/** A line of the app's. It cannot pass for one of ours. */
export function log(level: number, domain: number, tag: string, text: string): void {
  __host.log(level, domain, tag.startsWith(RESERVED_PREFIX) ? `app.${tag}` : tag, text);
  watchLog(text);
}

/** Whether this is the first time since the last input that `key` comes up. */
export function isNews(key: string): boolean {
  return !logged.has(key) && logged.add(key).has(key);
}

/** Called at each input, so that every step says what it met. */
export function forgetLogged(): void {
  if (logged.size > 0) logged.clear();
}

/** A line with a reserved tag, which ends with its place in the app's code. It comes once for each place and input. */
export function logReserved(
  kind: 'Gap' | 'Simulated' | 'Failure' | 'Rejection' | 'Request' | 'Sign',
  text: string,
  place: string | undefined,
): void {
  const shown = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  const line = shown.replace(/\s+/g, ' ') + (place ? ` at ${place}` : '');
  if (isNews(kind + line)) __host.log(Level.warn, RESERVED_DOMAIN, RESERVED_PREFIX + kind, line);
}

/** Logs something that the app asked for and did not get, whether or not it handles the error. */
export function reportFailure(kind: 'route' | 'request' | 'resource', name: string, stack = new Error().stack): void {
  logReserved('Failure', `${kind} ${name}`, placeOf(stack));
  if (kind !== 'request') signIfSuspect('', stack);
}

/** `file:line` of the innermost frame of the app's code. */
export function placeOf(stack: unknown): string | undefined {
  return typeof stack === 'string' ? __host.appPlace(stack) : undefined;
}
