/** Asks the device's network, and tells the run who answered. */
import { now } from './clock';
import { isNews, logReserved, placeOf, reportFailure } from './log';
import { isRequested } from './manifest';
import { isWatched, watchRequest } from './signs';

/** What the client does with the answer. */
export type Purpose = 'text' | 'json' | 'stream' | 'bytes' | 'picture' | 'socket';

export interface Request {
  method: string;
  url: string;
  purpose: Purpose;
  headers?: object;
  body?: Uint8Array | string;
  timeoutMs?: number;
  keepsRedirects?: boolean;
}

export interface Answer {
  source: 'recorded' | 'rule' | 'synthetic' | 'live' | 'failed';
  delayMs: number;
  /** The condition of the network that made it fail, or made it late. */
  injected: string | null;
  /** Why there is no response. */
  failure: 'unanswered' | 'unreachable' | 'timedOut' | 'tooManyRedirects' | null;
  status: number;
  headers: [string, string][];
  body: Uint8Array;
}

const LONGEST_TIMEOUT_MS = 600_000;

/** `GET https://host/path`, without the parts of an address that tend to hold secrets. */
export function requestName({ method, url }: Request): string {
  return `${method} ${url.replace(/[?#].*$/s, '').replace(/\/\/[^/]*@/, '//')}`;
}

/** The first frame outside the file of the innermost, which is mostly a wrapper that all requests pass through. */
function sender(stack: string): string | undefined {
  const innermost = placeOf(stack);
  const own = `(${innermost?.replace(/\d+$/, '')}`;
  const outer = stack.split('\n').filter((frame) => !frame.includes(own));
  return placeOf(outer.join('\n')) ?? innermost;
}

/** `stack` is that of the app's call. The answer is the client's to hold back for its delay. */
export function ask(request: Request, stack: string): Answer {
  const { method, purpose, body = '', keepsRedirects, timeoutMs: timeout } = request;
  const url = encodeURI(request.url.trim().toWellFormed()).replace(/%(?:25|5B|5D)/g, decodeURIComponent);
  const headers = Object.entries(request.headers ?? {}).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : [[name, String(value).toWellFormed()]],
  );
  const timeoutMs = timeout && timeout > 0 ? Math.min(Math.ceil(timeout), LONGEST_TIMEOUT_MS) : undefined;
  const asked = JSON.stringify({ method, url, purpose, headers, timeoutMs, keepsRedirects, timeMs: now() });
  const [head, bytes] = __network.answer(asked, body, stack);
  const answer = { ...(JSON.parse(head) as Answer), body: new Uint8Array(bytes) };
  const kind = purpose === 'picture' ? purpose : 'data';
  const line = `${answer.source} ${answer.injected ?? '-'} ${kind} ${requestName(request)}`;
  if (isNews(line + stack)) logReserved('Request', line, sender(stack));
  if (isWatched && kind === 'data') {
    const content = headers.map((header) => header.join(': ')).concat(typeof body === 'string' ? body : []);
    watchRequest(url, content.join('\n'), stack);
  }
  const hasFailed = answer.failure !== null || answer.status >= 400;
  if (hasFailed && answer.injected === null && kind === 'data') reportFailure('request', requestName(request), stack);
  return answer;
}

/** The key of each picture that has been asked for, which is empty if it did not come. */
const pictures = new Map<string, string>();

/** The key under which the painter finds a picture from the network. It loads within the frame. */
export function remotePicture(url: string): string {
  let key = pictures.get(url);
  if (key === undefined) {
    const request: Request = { method: 'GET', url, purpose: 'picture' };
    const answer = isRequested('ohos.permission.INTERNET') ? ask(request, '') : undefined;
    key = answer?.status === 200 ? __host.storeImage(answer.body) : '';
    pictures.set(url, key);
  }
  return key || url;
}

const watchers = new Set<(isOnline: boolean) => void>();
let wasOnline = __network.isOnline();

/** Calls `watch` whenever the connection comes or goes. Returns the function that ends that. */
export function watchConnection(watch: (isOnline: boolean) => void): () => void {
  watchers.add(watch);
  return () => void watchers.delete(watch);
}

/** Called when the device's network has been set to another condition. */
export function refreshNetwork(): void {
  for (const [url, key] of pictures) if (key === '') pictures.delete(url);
  if (wasOnline === __network.isOnline()) return;
  wasOnline = !wasOnline;
  for (const watch of [...watchers]) watch(wasOnline);
}
