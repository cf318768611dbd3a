/** Tells a run that watches the app what neither its screen nor its log shows. */
import { logReserved, placeOf } from './log';

/** The kinds of `SignKind` in the `datahub` crate. */
export type SignKind =
  | 'caught'
  | 'suspect'
  | 'opened'
  | 'leak'
  | 'work'
  | 'busy_wait'
  | 'rows'
  | 'rebuilt'
  | 'unflushed'
  | 'unsaved'
  | 'logged'
  | 'cleartext'
  | 'sent'
  | 'permission';

export const { isWatched } = __host;

/** What is to be looked at once the user has closed the app, and its abilities have had their last word. */
export const whenClosed = new Set<() => void>();

export function sign(kind: SignKind, text: string, place: string | undefined, count = 0): void {
  if (isWatched) logReserved('Sign', `${kind} ${count} ${text}`, place);
}

/** `file:line` of the app's code that is running. */
export function here(): string | undefined {
  return isWatched ? placeOf(new Error().stack) : undefined;
}

/** Says so if a gap or an invented value led to a failure. One that the run has injected may happen on a phone too. */
export function signIfSuspect(message: string, stack: string | undefined): void {
  if (!isWatched || !stack) return;
  const causes = __host.causes(message, stack);
  if (causes.some((name) => !name.startsWith('injected: '))) sign('suspect', '', placeOf(stack));
}

/** A frame in a library, or in a file such as `Logger.ets` or `LogUtil.ets`. */
const LOGGER = /oh_modules\/|\/(?:log|\w*Log)(?:ger|Utils?|Helper|Manager)?\.\w+:/;

/** `file:line` of the app's innermost frame that is not a helper's, or else of its innermost. */
function callerOf(stack: string | undefined, helper: RegExp): string | undefined {
  const others = stack?.split('\n').filter((frame) => !helper.test(frame));
  return placeOf(others?.join('\n')) ?? placeOf(stack);
}

/** Looks for a secret in what the app is logging. */
export function watchLog(text: string): void {
  const secret = isWatched ? __host.secretsIn(text).find((kind) => kind !== 'the location') : undefined;
  if (secret !== undefined) sign('logged', secret, callerOf(new Error().stack, LOGGER));
}

const LIBRARY = /oh_modules\//;
const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|\[::1\])(?::\d+)?$/i;

/** Looks for secrets and personal data in a request. `content` is its headers and its body. */
export function watchRequest(url: string, content: string, stack: string): void {
  const [, scheme = '', account, host = ''] = /^(\w+):\/\/([^/?#]*:[^/?#]*@)?(?:[^/?#]*@)?([^/?#]*)/.exec(url) ?? [];
  if (LOCAL_HOST.test(host)) return;
  const found = [...(account ? ['a password'] : []), ...__host.secretsIn(`${url}\n${content}`)];
  if (found.length > 0 && /^(?:http|ws)$/i.test(scheme))
    sign('cleartext', `${found[0]} to ${host}`, callerOf(stack, LIBRARY));
  const personal = found.find((kind) => kind === 'an identifier' || kind === 'the location');
  if (personal !== undefined) sign('sent', `${personal} to ${host}`, callerOf(stack, LIBRARY));
}
