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

  protected _require(text: unknown): void {
    requireType(text, 'string');
  }

  private _become(pairs: Pair[]): void {
    this._pairs = pairs;
    this._changed?.();
  }

  append(name: string, value: string): void {
    for (const text of [name, value]) this._require(text);
    this._become([...this._pairs, [whole(name), whole(value)]]);
  }

  delete(name: string): void {
    requireType(name, 'string');
    this._become(this._pairs.filter(([known]) => known !== whole(name)));
  }

  set(name: string, value: string): void {
    for (const text of [name, value]) this._require(text);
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

  /** These three are declared as iterators, and are arrays on a phone. */
  keys(): string[] {
    return this._pairs.map(([name]) => name);
  }

  values(): string[] {
    return this._pairs.map(([, value]) => value);
  }

  entries(): Pair[] {
    return this._pairs.map(([name, value]) => [name, value]);
  }

  [Symbol.iterator](): IterableIterator<Pair> {
    return this.entries().values();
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

/** The older class takes values of any type. */
export class URLSearchParams extends URLParams {
  protected override _require(): void {}
}

const PARTS = 'href protocol username password host hostname port pathname search hash'.split(' ');

/** The platform leaves a query's other scripts as they are, where the web escapes them. */
function partsIn(json: string, text: string): Parts {
  const parts = JSON.parse(json) as Parts;
  let search = parts.search;
  for (const word of new Set(whole(text).match(/[^\0-\x7f]+/g))) search = search.replaceAll(encodeURI(word), word);
  return { ...parts, search, href: parts.href.replace(parts.search, () => search) };
}

function parse(text: string, base?: string | URL | null): Parts | undefined {
  requireType(text, 'string');
  if (base !== undefined && base !== null && typeof base !== 'string' && !(base instanceof URL)) {
    throw wrongType(base, 'string or URL');
  }
  const parts = __url.parse(whole(text), base ? whole(base) : undefined);
  return parts === undefined ? undefined : partsIn(parts, text);
}

export class URL {
  private _parts: Parts;
  declare href: string;
  declare search: string;

  /** Unlike `parseURL`, it makes an empty URL of a text that is none. */
  constructor(text = 'about:blank', base?: string | URL) {
    if (text === '' && !base) throw wrongType(text, 'string');
    this._parts = parse(text, base) ?? Object.fromEntries(PARTS.map((part) => [part, '']));
  }

  static parseURL(text: string, base?: string | URL): URL {
    if (!parse(text, base)) throw libraryError(10200002, 'Syntax Error. Invalid Url string');
    return new URL(text, base);
  }

  static {
    for (const part of PARTS) {
      Object.defineProperty(this.prototype, part, {
        get(this: URL) {
          return this._parts[part];
        },
        set(this: URL, value: unknown) {
          const changed = __url.change(this.href, part, String(value));
          if (changed !== undefined) this._parts = partsIn(changed, part === 'href' ? String(value) : this.search);
        },
      });
    }
  }

  /** Unlike the web's, it is given for any scheme. */
  get origin(): string {
    return `${this._parts.protocol}//${this._parts.host}`;
  }

  private _linked(params: URLParams): URLParams {
    params._changed = () => (this.search = params.toString());
    return params;
  }

  get params(): URLParams {
    return this._linked(new URLParams(this.search));
  }

  get searchParams(): URLParams {
    return this._linked(new URLSearchParams(this.search));
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }
}
