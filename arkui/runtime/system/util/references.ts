/** The parts of a URI reference, as RFC 3986 divides it. */
import { encode } from '../../core/bytes';

export interface Reference {
  scheme?: string;
  authority?: string;
  path: string;
  query?: string;
  fragment?: string;
}

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;

export function split(text: string): Reference {
  const [, scheme, authority, path = '', query, fragment] = PARTS.exec(text) ?? [];
  return { scheme, authority, path, query, fragment };
}

function marked(before: string, part: string | undefined, after = ''): string {
  return part === undefined ? '' : before + part + after;
}

export function compose({ scheme, authority, path, query, fragment }: Reference): string {
  return marked('', scheme, ':') + marked('//', authority) + path + marked('?', query) + marked('#', fragment);
}

export function splitAuthority(authority = ''): { userInfo?: string; host: string; port?: string } {
  const [, userInfo, host, port] = /^(?:(.*)@)?(.*?)(?::(\d*))?$/s.exec(authority) ?? [];
  return { userInfo, host, port };
}

export function joinAuthority({ userInfo, host, port }: ReturnType<typeof splitAuthority>): string {
  return marked('', userInfo || undefined, '@') + host + marked(':', port || undefined);
}

/** Writes what `unsafe` matches as escapes of its UTF-8 bytes. Half a surrogate pair counts as U+FFFD. */
export function escape(text: string, unsafe: RegExp): string {
  const escaped = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return text.replace(unsafe, (run) => Array.from(encode(run), escaped).join(''));
}

/** Leaves each escape as it is that is no part of a whole character. */
export function unescape(text: string): string {
  return text.replace(/%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}/gi, (escaped) => {
    const length = escaped[1] < '8' ? 3 : /e/i.test(escaped[1]) ? 9 : /f/i.test(escaped[1]) ? 12 : 6;
    try {
      return decodeURIComponent(escaped.slice(0, length)) + escaped.slice(length);
    } catch {
      return escaped;
    }
  });
}

export function queryPairs(query: string): [string, string][] {
  return query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name, ...rest] = pair.replaceAll('+', ' ').split('=');
      return [unescape(name), unescape(rest.join('='))];
    });
}
