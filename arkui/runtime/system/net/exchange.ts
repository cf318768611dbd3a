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
const [AT_ONCE_MS, LONGEST_CHAIN, SLOWING_MS, LONGEST_DELAY_MS] = [40, 30, 500, 20_000];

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

/** Notes, as an answer arrives, whether it was invented or made to fail. */
export function mark({ source, injected }: Answer, request: Request, use: Use): void {
  if (source === 'synthetic') use.mark('answer', `the invented answer to ${requestName(request)}`);
  else if (injected !== null) use.injected(`${injected} ${requestName(request)}`);
  else use.real();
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

/** When the last answer came, and how many requests in a row had by then each followed an answer at once. */
let chain = { arrival: -Infinity, length: 0 };

/** An invented feed has no end, so an app that reads it in a loop is answered ever more slowly. */
function delayOf({ source, delayMs }: Answer, { timeoutMs }: Request, chained: number): number {
  const longest = Math.min(LONGEST_DELAY_MS, (timeoutMs || Infinity) / 2);
  return Math.max(delayMs, source === 'synthetic' ? Math.min((chained - LONGEST_CHAIN) * SLOWING_MS, longest) : 0);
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
  const length = now() - chain.arrival <= AT_ONCE_MS ? chain.length + 1 : 0;
  return new Promise((resolve, reject) =>
    after(delayOf(answer, request, length), () => {
      chain = { arrival: now(), length: chain.arrival === now() ? Math.max(length, chain.length) : length };
      if (!isGap) mark(answer, request, use);
      if (error) reject(error);
      else resolve(replyOf(answer));
    }),
  );
}
