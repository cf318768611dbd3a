/** Reading and writing XML, in UTF-8. */
import { bufferOf, bytesOf, decode, encode } from '../core/bytes';
import { raw } from '../core/observed';
import { parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import { libraryError } from './util/errors';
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

const wrongType = (value: unknown, type: string): Error =>
  libraryError(401, `Parameter error.The type of ${String(value)} must be ${type}`);

function bufferIn(given: unknown, encoding: unknown): Uint8Array {
  if (typeof given !== 'object') throw wrongType(given, 'object');
  if (typeof encoding !== 'string') throw wrongType(encoding, 'string');
  if (!/^(?:utf-8)?$/i.test(encoding)) throw libraryError(401, 'Parameter error.Just support utf-8');
  if (raw(given) instanceof ArrayBuffer || raw(given) instanceof DataView) return bytesOf(given);
  throw parameterError('The type of Parameter must be ArrayBuffer or DataView.');
}

type Part = Omit<Token, 'kind'> & { kind: keyof typeof EVENTS };

export class XmlPullParser {
  private readonly _xml: string;

  constructor(buffer: unknown, encoding: unknown = '') {
    this._xml = decode(bufferIn(buffer, encoding));
  }

  /** `open` holds the namespaces that each open element declares. False once a listener has had enough. */
  private _tell(part: Part, open: Map<string, string>[], options: Parsing): boolean {
    const { kind, isEmpty } = part;
    // A declaration only begins the document, and a text has its line ends made alike.
    const [text, end] = [
      kind === 'text' ? part.text.replace(/\r\n?/g, '\n') : part.text,
      kind === 'declaration' ? 0 : part.end,
    ];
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
      getColumnNumber: (): number => end - this._xml.slice(0, end).lastIndexOf('\n'),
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
    if (typeof options !== 'object') throw wrongType(options, 'object');
    const open: Map<string, string>[] = [];
    for (const token of tokens(this._xml, 401)) {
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

const LONGEST_XML = 100_000;

abstract class Serializer {
  private readonly _open: string[] = [];
  /** What was written last. The tag of a `start` still lacks its `>`. */
  protected _last: 'nothing' | 'start' | 'text' | 'other' = 'nothing';
  private _prefix = '';
  private _declarations = '';

  protected abstract _write(text: string): void;

  /** The call is out of its place, or has an empty text. Only the newer serializer minds. */
  protected _refuse(_code: number, _message: string): void {}

  private _text(value: unknown, mayBeEmpty = false): string {
    if (typeof value !== 'string') throw wrongType(value, 'string');
    if (value === '' && !mayBeEmpty) this._refuse(10200064, 'Cannot be an empty string.');
    return value;
  }

  /** Anything but text begins an indented line. */
  private _add(text: string, kind: typeof this._last): void {
    const isInline = this._last === 'nothing' || kind === 'text';
    this._write(
      `${this._last === 'start' ? '>' : ''}${isInline ? '' : `\r\n${'  '.repeat(this._open.length)}`}${text}`,
    );
    this._last = kind;
  }

  setDeclaration(): void {
    if (this._last !== 'nothing') this._refuse(10200063, 'illegal position for xml.');
    this._write('<?xml version="1.0" encoding="utf-8"?>');
  }

  setAttributes(name: string, value: string): void {
    const text = ` ${this._text(name)}="${escaped(this._text(value, true))}"`;
    if (this._last !== 'start') this._refuse(10200063, 'illegal position for xml.');
    this._write(text);
  }

  addEmptyElement = (name: string): void => this._add(`<${this._text(name)}/>`, 'other');
  setText = (text: string): void => this._add(escaped(this._text(text)), 'text');
  setComment = (text: string): void => this._add(`<!--${this._text(text)}-->`, 'other');
  setCdata = (text: string): void =>
    this._add(`<![CDATA[${this._text(text).replaceAll(']]>', ']]]]><![CDATA[>')}]]>`, 'other');
  setDocType = (text: string): void => this._add(`<!DOCTYPE ${this._text(text)}>`, 'other');

  setNamespace(prefix: string, namespace: string): void {
    this._declarations += ` xmlns:${this._text(prefix)}="${this._text(namespace)}"`;
    if (this._last === 'start') this._write('>');
    [this._prefix, this._last] = [`${prefix}:`, 'other'];
  }

  /** An element takes the prefix of the one around it. */
  startElement(name: string): void {
    const whole = (this._prefix || (/^[^:]*:/.exec(this._open.at(-1) ?? '')?.[0] ?? '')) + this._text(name);
    this._add(`<${whole}${this._declarations}`, 'start');
    this._open.push(whole);
    [this._prefix, this._declarations] = ['', ''];
  }

  endElement(): void {
    if (this._open.length === 0)
      this._refuse(10200065, 'There is no match between the startElement and the endElement.');
    const closing = `</${this._open.pop()}>`;
    if (this._last === 'other') this._add(closing, 'other');
    else this._write(this._last === 'start' ? '/>' : closing);
    this._last = 'other';
  }
}

export class XmlDynamicSerializer extends Serializer {
  private _xml = '';

  constructor(encoding = 'utf-8') {
    super();
    if (!/^utf-8$/i.test(encoding)) this._refuse(10200066, 'Incorrect encoding format, only support utf-8.');
  }

  protected override _refuse(code: number, message: string): void {
    throw libraryError(code, message);
  }

  protected _write(text: string): void {
    if (this._xml.length + text.length > LONGEST_XML)
      this._refuse(10200062, `The cumulative length of xml has exceeded the upper limit ${LONGEST_XML}.`);
    this._xml += text;
  }

  /** Unlike the older serializer's, its declaration has a line to itself. */
  override setDeclaration(): void {
    super.setDeclaration();
    this._last = 'other';
  }

  getOutput = (): ArrayBuffer => bufferOf(encode(this._xml));
}

/** What does not fit into the buffer is dropped. */
export class XmlSerializer extends Serializer {
  private readonly _bytes: Uint8Array;
  private _length = 0;

  constructor(buffer: unknown, encoding: unknown = '') {
    super();
    this._bytes = bufferIn(buffer, encoding);
  }

  setCDATA = this.setCdata;

  protected _write(text: string): void {
    const bytes = encode(text);
    if (this._length + bytes.length > this._bytes.length) return;
    this._bytes.set(bytes, this._length);
    this._length += bytes.length;
  }
}
