/** One HTTP request. It is answered from the user's HTTP Archive, or fails as on a phone that is offline. */
import { after } from '../../host/clock';
import { businessError } from '../../host/errors';
import { gapError, reportGap } from '../../host/gap';
import { Use } from '../../host/invention';
import { reportFailure } from '../../host/log';
import { demand } from '../ability/permissions';
import { fromBase64 } from '../../core/bytes';

export interface Reply {
  status: number;
  /** By their names in lower case. */
  headers: Record<string, string>;
  body: Uint8Array;
}

const ROUND_TRIP_MS = 50;

function recorded(method: string, url: string, body: string): Reply | undefined {
  const json = __host.recordedResponse(method, encodeURI(url).replaceAll('%25', '%'), body);
  if (json === undefined) return undefined;
  const reply = JSON.parse(json) as { status: number; headers: { name: string; value: string }[]; body: string };
  const headers = Object.fromEntries(reply.headers.map(({ name, value }) => [name.toLowerCase(), value]));
  return { status: reply.status, headers, body: fromBase64(reply.body) };
}

/** `use` is the app's call, for a client that sends later. Its error codes are curl's, added to `codes`. */
export function exchange(method: string, url: string, body: string, use = new Use(), codes = 2300000): Promise<Reply> {
  demand('INTERNET');
  if (typeof url !== 'string' || url === '') throw businessError(codes + 3, 'Invalid URL format or missing URL');
  const name = requestName(method, url);
  const reply = recorded(method, url, body);
  const failure = /^\w+:\/\/[\d.]+(?:[:/]|$)/.test(url)
    ? businessError(codes + 7, 'Failed to connect to the server')
    : businessError(codes + 6, 'Failed to resolve the host name');
  if (!reply || reply.status >= 400) reportFailure('request', name, use.stack);
  if (!reply && __host.online) {
    reportGap(`no recorded answer to ${name}`, use);
    gapError(failure, `no recorded answer to ${name}`);
  } else {
    use.real();
  }
  return new Promise((resolve, reject) => after(ROUND_TRIP_MS, () => (reply ? resolve(reply) : reject(failure))));
}

/** `GET https://host/path`, without the parts of an address that tend to hold secrets. */
export function requestName(method: string, url: string): string {
  return `${method} ${url.replace(/[?#].*$/s, '').replace(/\/\/[^/]*@/, '//')}`;
}
