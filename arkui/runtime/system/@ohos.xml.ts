/** Reading and writing XML, in UTF-8. */
import { bufferOf, bytesOf, decode, encode } from '../core/bytes';
import { openEnded } from '../host/gap';
import { tokens } from './util/xml-tokens';
import type { Token } from './util/xml-tokens';

type Listener = ((...args: unknown[]) => unknown) | undefined;

interface Parsing {
  ignoreNameSpace?: boolean;
  tagValueCallbackFunction?: Listener;
  tokenValueCallbackFunction?: Listener;
  attributeValueCallbackFunction?: Listener;
  attributeWithTagCallbackFunction?: Listener;
}

/** The members of `EventType`. */
const EVENTS = {
  declaration: 0,
  finish: 1,
  start: 2,
  end: 3,
  text: 4,
  cdata: 5,
  comment: 6,
  doctype: 7,
  instruction: 8,
};
const WHITESPACE = 10;

type Part = Omit<Token, 'kind'> & { kind: keyof typeof EVENTS };

export class XmlPullParser {
  private readonly _xml: string;

  constructor(buffer: ArrayBuffer | DataView) {
    this._xml = decode(bytesOf(buffer));
  }

  /** `open` holds the namespaces that each open element declares. False once a listener has had enough. */
  private _tell(part: Part, open: Map<string, string>[], options: Parsing): boolean {
    const { kind, text, isEmpty, end } = part;
    const written = kind === 'start' || kind === 'end' ? part.name : '';
    const cut = options.ignoreNameSpace ? -1 : written.indexOf(':');
    const [prefix, name] = [written.slice(0, Math.max(cut, 0)), written.slice(cut + 1)];
    const declaring = prefix ? `xmlns:${prefix}` : 'xmlns';
    const namespace = options.ignoreNameSpace || !name ? undefined : open.findLast((it) => it.has(declaring));
    const isOwn = ([key]: string[]): boolean => options.ignoreNameSpace === true || !/^xmlns(?::|$)/.test(key);
    const attributes = kind === 'start' ? part.attributes.filter(isOwn) : [];
    const [isWhitespace, depth] = [text.trim() === '', open.length];
    const info = {
      getName: (): string => name,
      getPrefix: (): string => prefix,
      getNamespace: (): string => namespace?.get(declaring) ?? '',
      getText: (): string => text,
      getDepth: (): number => depth,
      getAttributeCount: (): number => attributes.length,
      getLineNumber: (): number => this._xml.slice(0, end).split('\n').length,
      getColumnNumber: (): number => end - this._xml.lastIndexOf('\n', end - 1),
      isEmptyElementTag: (): boolean => isEmpty,
      isWhitespace: (): boolean => isWhitespace,
    };
    const goesOn = (listener: Listener, ...args: unknown[]): boolean => listener?.(...args) !== false;
    return (
      goesOn(options.tagValueCallbackFunction, name, text) &&
      goesOn(options.tokenValueCallbackFunction, kind === 'text' && isWhitespace ? WHITESPACE : EVENTS[kind], info) &&
      attributes.every((pair) => goesOn(options.attributeWithTagCallbackFunction, name, ...pair)) &&
      attributes.every((pair) => goesOn(options.attributeValueCallbackFunction, ...pair))
    );
  }

  parseXml(options: Parsing): void {
    const open: Map<string, string>[] = [];
    for (const token of tokens(this._xml)) {
      if (token.kind === 'start') open.push(new Map(token.attributes));
      if (!this._tell(token, open, options)) return;
      if (token.kind === 'end') open.pop();
    }
    this._tell(
      { kind: 'finish', name: '', text: '', attributes: [], isEmpty: false, end: this._xml.length },
      [],
      options,
    );
  }

  parse(options: Parsing): void {
    this.parseXml(options);
  }
}
openEnded(XmlPullParser, '@ohos.xml.XmlPullParser');

const ESCAPES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;', "'": '&apos;' };
const escaped = (text: string): string => text.replace(/[<>&"']/g, (char) => ESCAPES[char]);

export class XmlDynamicSerializer {
  private _text = '';
  private readonly _open: string[] = [];
  /** What was written last. The tag of a `start` still lacks its `>`. */
  private _last: 'nothing' | 'start' | 'text' | 'other' = 'nothing';
  private _prefix = '';
  private _declaration = '';

  protected _write(text: string): void {
    this._text += text;
  }

  /** Anything but text begins an indented line. */
  private _add(text: string, kind: typeof this._last): void {
    const isInline = this._last === 'nothing' || kind === 'text';
    this._write(
      `${this._last === 'start' ? '>' : ''}${isInline ? '' : `\r\n${'  '.repeat(this._open.length)}`}${text}`,
    );
    this._last = kind;
  }

  setDeclaration = (): void => this._write('<?xml version="1.0" encoding="utf-8"?>');
  setAttributes = (name: string, value: string): void => this._write(` ${name}="${escaped(value)}"`);
  addEmptyElement = (name: string): void => this._add(`<${name}/>`, 'other');
  setText = (text: string): void => this._add(escaped(text), 'text');
  setComment = (text: string): void => this._add(`<!--${text}-->`, 'other');
  setCdata = (text: string): void => this._add(`<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`, 'other');
  setDocType = (text: string): void => this._add(`<!DOCTYPE ${text}>`, 'other');
  getOutput = (): ArrayBuffer => bufferOf(encode(this._text));

  setNamespace(prefix: string, namespace: string): void {
    [this._prefix, this._declaration] = [`${prefix}:`, ` xmlns:${prefix}="${namespace}"`];
  }

  /** An element takes the prefix of the one around it. */
  startElement(name: string): void {
    const whole = (this._prefix || (/^[^:]*:/.exec(this._open.at(-1) ?? '')?.[0] ?? '')) + name;
    this._add(`<${whole}${this._declaration}`, 'start');
    this._open.push(whole);
    [this._prefix, this._declaration] = ['', ''];
  }

  endElement(): void {
    const closing = `</${this._open.pop()}>`;
    if (this._last === 'other') this._add(closing, 'other');
    else this._write(this._last === 'start' ? '/>' : closing);
    this._last = 'other';
  }
}

/** What does not fit into the buffer is dropped. */
export class XmlSerializer extends XmlDynamicSerializer {
  private readonly _bytes: Uint8Array;
  private _length = 0;

  constructor(buffer: ArrayBuffer | DataView) {
    super();
    this._bytes = bytesOf(buffer);
  }

  setCDATA = this.setCdata;

  protected override _write(text: string): void {
    const bytes = encode(text);
    if (this._length + bytes.length > this._bytes.length) return;
    this._bytes.set(bytes, this._length);
    this._length += bytes.length;
  }
}
