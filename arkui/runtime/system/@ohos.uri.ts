/** `URI`, whose missing parts are `null`. */
import { openEnded } from '../host/gap';
import { libraryError, requireType, wrongType } from './util/errors';
import { compose, escape, joinAuthority, split, splitAuthority, unescape } from './util/references';
import type { Reference } from './util/references';

type Part = 'UserInfo' | 'Authority' | 'Path' | 'Query' | 'Fragment' | 'SSP';

const LARGEST_PORT = 2 ** 31 - 1;

/** Unlike a URL's, it keeps the steps that climb above the root. */
function normalised(path: string): string {
  const kept: string[] = [];
  for (const segment of path.split('/').filter((each) => each !== '' && each !== '.')) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else kept.push(segment);
  }
  return (path.startsWith('/') ? '/' : '') + kept.join('/');
}

export class URI {
  private _parts: Reference;
  declare encodedUserInfo: string | null;
  declare encodedAuthority: string | null;
  declare encodedPath: string | null;
  declare encodedQuery: string | null;
  declare encodedFragment: string | null;
  declare encodedSSP: string | null;

  constructor(text: string) {
    if (typeof text !== 'string' || text === '') throw wrongType(text, 'string');
    this._parts = split(text);
    const scheme = /^([^/?#]*?):/.exec(text)?.[1];
    if (scheme !== undefined && this._parts.scheme === undefined) {
      const rule = /^[a-z]/i.test(scheme)
        ? 'scheme does not conform to the rule'
        : 'Scheme the first character must be a letter';
      throw libraryError(10200002, `Syntax Error. Invalid Uri string: The ${rule}`);
    }
  }

  static createFromParts(scheme: string, ssp: string, fragment: string): URI {
    for (const part of [scheme, ssp, fragment]) requireType(part, 'string');
    return new URI(
      compose({ scheme, path: encodeURIComponent(ssp), fragment: encodeURIComponent(fragment) || undefined }),
    );
  }

  get scheme(): string | null {
    return this._parts.scheme ?? null;
  }
  set scheme(text: string | null) {
    const scheme = text?.replace(/:.*/s, '');
    if (scheme && /^[a-z][a-z\d+.-]*$/i.test(scheme)) this._parts.scheme = scheme;
  }

  get host(): string | null {
    return splitAuthority(this._parts.authority).host || null;
  }

  get port(): string {
    const { port } = splitAuthority(this._parts.authority);
    return port && Number(port) <= LARGEST_PORT ? String(Number(port)) : '-1';
  }

  private _read(part: Part): string | null {
    const parts = this._parts;
    if (part === 'SSP') return compose({ ...parts, scheme: undefined, fragment: undefined });
    if (part === 'Fragment') return parts.fragment || null;
    if (this.checkOpaque()) return null;
    if (part === 'UserInfo') return splitAuthority(parts.authority).userInfo || null;
    return { Authority: parts.authority, Path: parts.path, Query: parts.query }[part] || null;
  }

  private _write(part: Part, text: string): void {
    const { scheme, authority, fragment } = this._parts;
    const parts = this.checkOpaque() && part !== 'Fragment' ? { scheme, path: '', fragment } : this._parts;
    const changes: Record<Part, () => Partial<Reference>> = {
      UserInfo: () =>
        this.host ? { authority: joinAuthority({ ...splitAuthority(authority), userInfo: text }) } : this._parts,
      Authority: () => ({ authority: text || undefined }),
      Path: () => ({ path: text && text.replace(/^\/?/, '/') }),
      Query: () => ({ query: text || undefined }),
      Fragment: () => ({ fragment: text || undefined }),
      SSP: () => ({ ...split(`a:${text}`), scheme, fragment }),
    };
    this._parts = { ...parts, ...changes[part]() };
  }

  static {
    const names = {
      UserInfo: 'userInfo',
      Authority: 'authority',
      Path: 'path',
      Query: 'query',
      Fragment: 'fragment',
      SSP: 'ssp',
    };
    for (const [part, name] of Object.entries(names) as [Part, string][]) {
      const define = (key: string, shown: (text: string) => string, stored: (text: string) => string): void => {
        Object.defineProperty(this.prototype, key, {
          get(this: URI) {
            const text = this._read(part);
            return text && shown(text);
          },
          set(this: URI, text: string | null) {
            if (typeof text === 'string') this._write(part, stored(text));
          },
        });
      };
      const isWhole = part === 'UserInfo' || part === 'Query' || part === 'Fragment';
      define(name, unescape, (text) => escape(text, isWhole ? /[^\w!'()*.~-]+/g : /[^\w!#$&-/:;=?@~]+/g));
      define(`encoded${part}`, String, String);
    }
  }

  private _with(parts: Partial<Reference>): URI {
    return new URI(compose({ ...this._parts, ...parts }));
  }

  toString(): string {
    return escape(compose(this._parts), /[^!#-;=?-[\]_a-z~]+/g);
  }

  equalsTo(other: URI): boolean {
    if (!(other instanceof URI)) throw wrongType(other, 'URI');
    return this.toString() === other.toString();
  }

  equals(other: URI): boolean {
    return this.equalsTo(other);
  }

  checkIsAbsolute(): boolean {
    return this.scheme !== null;
  }

  checkRelative(): boolean {
    return this.scheme === null;
  }

  checkOpaque(): boolean {
    return this.scheme !== null && this._parts.authority === undefined && /^[^/]/.test(this._parts.path);
  }

  checkHierarchical(): boolean {
    return !this.checkOpaque();
  }

  normalize(): URI {
    return this._with({ path: normalised(this._parts.path) });
  }

  /** Names are decoded, and values are not. */
  private _pairs(): [string, string][] {
    return (this.encodedQuery?.split('&') ?? []).map((pair) => {
      const [name, ...rest] = pair.split('=');
      return [unescape(name), rest.join('=')];
    });
  }

  private _values(name: string): string[] {
    requireType(name, 'string');
    return this._pairs().flatMap(([known, value]) => (known === name ? value : []));
  }

  getQueryNames(): string[] {
    const pairs = this._pairs().slice(0, this.encodedQuery?.endsWith('&') ? -1 : undefined);
    return [...new Set(pairs.map(([name]) => name))];
  }

  getQueryValues(name: string): string[] {
    return this._values(name).map(unescape);
  }

  /** Only this call takes a plus for a space. */
  getQueryValue(name: string): string | null {
    const [value] = this._values(name);
    return value === undefined ? null : unescape(value.replaceAll('+', ' '));
  }

  getBooleanQueryValue(name: string, otherwise: boolean): boolean {
    const value = this.getQueryValue(name);
    requireType(otherwise, 'boolean');
    return value === null ? otherwise : !/^(?:false|0)$/i.test(value);
  }

  addQueryValue(name: string, value: string): URI {
    for (const part of [name, value]) requireType(part, 'string');
    const pair = [name, value].map(encodeURIComponent).join('=');
    return this._with({ query: this.encodedQuery ? `${this.encodedQuery}&${pair}` : pair });
  }

  clearQuery(): URI {
    return this._with({ query: undefined });
  }

  getSegment(): string[] {
    return (this.encodedPath ?? '').split('/').filter(Boolean).map(unescape);
  }

  getLastSegment(): string {
    return this.getSegment().at(-1) ?? '';
  }

  addEncodedSegment(segment: string): URI {
    requireType(segment, 'string');
    return this._with({ path: this._parts.path.replace(/\/?$/, '/') + segment });
  }

  addSegment(segment: string): URI {
    requireType(segment, 'string');
    return this.addEncodedSegment(encodeURIComponent(segment));
  }
}
openEnded(URI, '@ohos.uri.URI');
