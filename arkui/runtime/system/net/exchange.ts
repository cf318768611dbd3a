/** One HTTP request, as all clients make it. */
import { bytesOf } from '../../core/bytes';
import { raw } from '../../core/observed';
import { after, now } from '../../host/clock';
import { businessError } from '../../host/errors';
import { gapError, reportGap } from '../../host/gap';
import { Use } from '../../host/invention';
import { ask, requestName } from '../../host/network';
import type { Answer, Request } from '../../host/network';
import { demand } from '../ability/permissions';

export interface Reply {
  status: number;
  /** By their names in lower case. `set-cookie` is a list. */
  headers: Record<string, string | string[]>;
  body: Uint8Array;
}

/** The base of the `http` module's error codes. Each client adds curl's to its own. */
const HTTP_CODES = 2300000;
/** An answer has been used, and shown in a frame, within this time. */
const SHOWN_MS = 40;
/** A server answers so many like requests at once, and from then on one in so much time. */
const [BURST, TURN_MS] = [50, 1000];

/** A request's body: text and bytes as they are, and anything else as JSON or as a form. */
export function bodyOf(data: unknown, headers: object = {}): Uint8Array | string {
  const content = raw(data);
  if (content === undefined || content === null) return '';
  if (typeof content === 'string') return content;
  if (content instanceof ArrayBuffer || ArrayBuffer.isView(content)) return bytesOf(content);
  const type = Object.entries(headers ?? {}).find(([name]) => name.toLowerCase() === 'content-type')?.[1];
  return String(type).includes('x-www-form-urlencoded') ? formOf(content) : (JSON.stringify(content) ?? '');
}

export function formOf(fields: object): string {
  const entries = fields instanceof Map ? [...fields] : Object.entries(fields);
  const encoded = (part: unknown): string => encodeURIComponent(String(part).toWellFormed());
  return entries.map((pair) => pair.map(encoded).join('=')).join('&');
}

/** The last invented answer that came to each stack trace, and when. */
const invented = new Map<string, { name: string; time: number }>();

/** Notes, as an answer arrives, whether it was invented or made to fail. */
export function mark({ source, injected }: Answer, request: Request, use: Use): void {
  if (source === 'synthetic') {
    const name = `the invented answer to ${requestName(request)}`;
    invented.set(use.stack, { name, time: now() });
    use.mark('answer', name);
  } else if (injected !== null) {
    use.injected(`${injected} ${requestName(request)}`);
    // One line sends many requests. An answer that came just before is yet to be shown, and must not pass as this failure.
    const earlier = invented.get(use.stack);
    if (earlier && now() - earlier.time < SHOWN_MS) after(0, () => use.mark('answer', earlier.name));
  } else use.real();
}

function errorOf({ failure }: Answer, url: string, codes: number): Error {
  if (failure === 'timedOut') return businessError(codes + 28, 'Operation timeout');
  if (failure === 'tooManyRedirects')
    return businessError(codes + 47, 'The number of redirections reaches the maximum');
  return /^\w+:\/\/[\d.]+(?:[:/]|$)/.test(url)
    ? businessError(codes + 7, 'Failed to connect to the server')
    : businessError(codes + 6, 'Failed to resolve the host name');
}

function replyOf({ status, headers: lines, body }: Answer): Reply {
  const headers: Reply['headers'] = {};
  for (const [written, value] of lines) {
    const name = written.toLowerCase();
    headers[name] = name === 'set-cookie' ? [...(headers[name] ?? []), value] : value;
  }
  return { status, headers, body };
}

/** For each kind of request, the time until which its earlier ones keep the server busy. */
const busyUntil = new Map<string, number>();

/** How long a request waits for its turn. An app may ask in a loop, and even twice for each answer. */
function queueing(request: Request): number {
  const kind = requestName(request).replace(/\d+/g, '');
  const turn = Math.max(busyUntil.get(kind) ?? 0, now() - BURST * TURN_MS) + TURN_MS;
  busyUntil.set(kind, turn);
  return turn - now();
}

/** `use` is the app's call, for a client that sends later. */
export function exchange(request: Request, use = new Use(), codes = HTTP_CODES): Promise<Reply> {
  demand('INTERNET');
  const { url } = request;
  if (typeof url !== 'string' || /^\s*(?:$|\/|\w+:\/\/(?:[:?#]|\/*$))/.test(url)) {
    throw businessError(codes + 3, 'Invalid URL format or missing URL');
  }
  const answer = ask(request, use.stack);
  const error = answer.failure === null ? undefined : errorOf(answer, url, codes);
  const isGap = error !== undefined && answer.failure === 'unanswered' && __network.isOnline();
  if (isGap) {
    const gap = `no recorded answer to ${requestName(request)}`;
    reportGap(gap, use);
    gapError(error, gap);
  }
  return new Promise((resolve, reject) =>
    after(Math.max(answer.delayMs, queueing(request)), () => {
      if (!isGap) mark(answer, request, use);
      if (error) reject(error);
      else resolve(replyOf(answer));
    }),
  );
}
