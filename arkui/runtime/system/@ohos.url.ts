/** `URL` and its parameters. */
import { libraryError, requireType, wrongType } from './util/errors';
import { escape, queryPairs } from './util/references';

type Pair = [string, string];
type Parts = Record<string, string>;

const whole = (text: unknown): string => String(text).replace(/\p{Surrogate}/gu, '\ufffd');

export class URLParams {
  _pairs: Pair[];
  /** Set by the URL that the parameters belong to. */
  _changed: (() => void) | undefined;

  constructor(init: string | Iterable<Pair> | Record<string, string> = '') {
    if (init === null) init = '';
    if (typeof init !== 'string' && Object(init) !== init) throw wrongType(init, 'string[][]');
    const pairs =
      typeof init === 'string'
        ? queryPairs(init.replace(/^\?/, ''))
        : Symbol.iterator in init
          ? [...init]
          : Object.entries(init);
    this._pairs = pairs.map(([name, value]) => [whole(name), whole(value)]);
  }

  private _become(pairs: Pair[]): void {
    this._pairs = pairs;
    this._changed?.();
  }

  append(name: string, value: string): void {
    requireType(name, 'string');
    this._become([...this._pairs, [whole(name), whole(value)]]);
  }

  delete(name: string): void {
    requireType(name, 'string');
    this._become(this._pairs.filter(([known]) => known !== whole(name)));
  }

  set(name: string, value: string): void {
    const at = this._pairs.findIndex(([known]) => known === name);
    this.delete(name);
    this._become(this._pairs.toSpliced(at < 0 ? Infinity : at, 0, [whole(name), whole(value)]));
  }

  sort(): void {
    this._become(this._pairs.toSorted(([one], [other]) => Number(one > other) - Number(one < other)));
  }

  getAll(name: string): string[] {
    requireType(name, 'string');
    return this._pairs.filter(([known]) => known === whole(name)).map(([, value]) => value);
  }

  get(name: string): string | undefined {
    return this.getAll(name)[0];
  }

  has(name: string): boolean {
    return this.getAll(name).length > 0;
  }

  keys(): IterableIterator<string> {
    return this._pairs.map(([name]) => name).values();
  }

  values(): IterableIterator<string> {
    return this._pairs.map(([, value]) => value).values();
  }

  entries(): IterableIterator<Pair> {
    return this._pairs.values();
  }

  [Symbol.iterator](): IterableIterator<Pair> {
    return this.entries();
  }

  forEach(visit: (value: string, name: string, all: this) => void, self?: unknown): void {
    requireType(visit, 'function');
    for (const [name, value] of this._pairs) visit.call(self, value, name, this);
  }

  toString(): string {
    return this._pairs
      .map((pair) =>
        pair
          .map((text) => escape(text, /[^\w*.-]+/g))
          .join('=')
          .replaceAll('%20', '+'),
      )
      .join('&');
  }
}

function parse(text: string, base?: string | URL | null): Parts {
  requireType(text, 'string');
  if (base !== undefined && base !== null && typeof base !== 'string' && !(base instanceof URL)) {
    throw wrongType(base, 'string or URL');
  }
  const parts = __url.parse(text, base ? String(base) : undefined);
  if (parts === undefined) throw libraryError(10200002, 'Syntax Error. Invalid Url string');
  return JSON.parse(parts) as Parts;
}

export class URL {
  private _parts: Parts;
  declare href: string;
  declare search: string;

  constructor(text = 'about:blank', base?: string | URL) {
    this._parts = parse(text, base);
  }

  static parseURL(text: string, base?: string | URL): URL {
    requireType(text, 'string');
    return new URL(text, base);
  }

  static {
    for (const part of 'href protocol username password host hostname port pathname search hash'.split(' ')) {
      Object.defineProperty(this.prototype, part, {
        get(this: URL) {
          return this._parts[part];
        },
        set(this: URL, value: unknown) {
          const changed = __url.change(this.href, part, String(value));
          if (changed !== undefined) this._parts = JSON.parse(changed) as Parts;
        },
      });
    }
  }

  /** Unlike the web's, it is given for any scheme. */
  get origin(): string {
    return `${this._parts.protocol}//${this._parts.host}`;
  }

  get params(): URLParams {
    const params = new URLParams(this.search);
    params._changed = () => (this.search = params.toString());
    return params;
  }

  get searchParams(): URLParams {
    return this.params;
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }
}

export { URLParams as URLSearchParams };
