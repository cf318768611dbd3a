/** The clipboard, which lasts as long as the app's process. */
import { Emitter, emit } from '../core/emitter';
import { businessError, makeAsynchronous, parameterError, soon } from '../host/errors';
import { openEnded } from '../host/gap';
import { bundleName } from '../host/manifest';
import { here, sign } from '../host/signs';

const [TEXT, HTML, URI, WANT, PICTURE] = ['text/plain', 'text/html', 'text/uri', 'text/want', 'pixelMap'];

class PasteDataRecord {
  plainText = '';
  htmlText = '';
  uri = '';
  want: unknown;
  pixelMap: unknown;
  data: Record<string, unknown> = {};

  constructor(
    readonly mimeType: string,
    value: unknown,
  ) {
    if ([TEXT, HTML, URI].includes(mimeType) && typeof value !== 'string')
      throw parameterError('The type of value must be string.');
    const fields = { [TEXT]: 'plainText', [HTML]: 'htmlText', [URI]: 'uri', [WANT]: 'want', [PICTURE]: 'pixelMap' };
    Object.assign(this, fields[mimeType] ? { [fields[mimeType]]: value } : { data: { [mimeType]: value } });
  }

  toPlainText(): string {
    return this.htmlText || this.plainText || this.uri;
  }

  convertToText(): string {
    return this.toPlainText();
  }
}
makeAsynchronous(PasteDataRecord, 'convertToText');

openEnded(PasteDataRecord, '@ohos.pasteboard.PasteDataRecord');

class PasteData {
  private _property = { additions: {}, tag: '', timestamp: Date.now(), localOnly: false, shareOption: 2 };

  constructor(private readonly _records: PasteDataRecord[]) {}

  private _first(type: string): PasteDataRecord | undefined {
    return this._records.find(({ mimeType }) => mimeType === type);
  }

  getPrimaryText = (): unknown => this._first(TEXT)?.plainText;
  getPrimaryHtml = (): unknown => this._first(HTML)?.htmlText;
  getPrimaryUri = (): unknown => this._first(URI)?.uri;
  getPrimaryWant = (): unknown => this._first(WANT)?.want;
  getPrimaryPixelMap = (): unknown => this._first(PICTURE)?.pixelMap;
  getPrimaryMimeType = (): string | undefined => this._records[0]?.mimeType;
  getMimeTypes = (): string[] => [...new Set(this._records.map(({ mimeType }) => mimeType))];
  getRecordCount = (): number => this._records.length;
  getRecordAt = (index: number): PasteDataRecord => this.getRecord(index);
  getTag = (): string => this._property.tag;
  getProperty = (): object => ({ ...this._property, mimeTypes: this.getMimeTypes() });
  hasType = (type: string): boolean => this._first(type) !== undefined;
  hasMimeType = this.hasType;

  setProperty(property: object): void {
    this._property = { ...this._property, ...property };
  }

  getRecord(index: number): PasteDataRecord {
    if (!(index in this._records)) throw businessError(12900001, 'The index is out of the record.');
    return this._records[index];
  }

  addRecord(record: PasteDataRecord | string, value?: unknown): void {
    this._records.unshift(typeof record === 'string' ? new PasteDataRecord(record, value) : record);
  }

  addTextRecord(text: string): void {
    this.addRecord(TEXT, text);
  }

  removeRecord(index: number): void {
    this.getRecord(index);
    this._records.splice(index, 1);
  }

  replaceRecord(index: number, record: PasteDataRecord): void {
    this.getRecord(index);
    this._records[index] = record;
  }
}
openEnded(PasteData, '@ohos.pasteboard.PasteData');

class SystemPasteboard extends Emitter {
  private _data = new PasteData([]);
  private _changes = 0;

  setDataSync(data: PasteData): void {
    if (!(data instanceof PasteData)) throw parameterError('The type of data must be PasteData.');
    this._data = data;
    this._changes++;
    soon(() => emit(this, 'update'));
  }

  getDataSync(): PasteData {
    sign('permission', 'READ_PASTEBOARD', here());
    return this._data;
  }

  hasDataSync(): boolean {
    return this._data.getRecordCount() > 0;
  }

  clearDataSync(): void {
    this.setDataSync(new PasteData([]));
  }

  hasDataType(type: string): boolean {
    return this._data.hasType(type);
  }

  getMimeTypes(): string[] {
    return this._data.getMimeTypes();
  }

  getChangeCount = (): number => this._changes;
  getDataSource = (): string => bundleName;
  isRemoteData = (): boolean => false;
  setPasteData = (...args: unknown[]): unknown => this.setData(...args);
  getPasteData = (...args: unknown[]): unknown => this.getData(...args);
  hasPasteData = (...args: unknown[]): unknown => this.hasData(...args);
  clear = (...args: unknown[]): unknown => this.clearData(...args);

  declare setData: (...args: unknown[]) => unknown;
  declare getData: (...args: unknown[]) => unknown;
  declare hasData: (...args: unknown[]) => unknown;
  declare clearData: (...args: unknown[]) => unknown;
}
makeAsynchronous(SystemPasteboard, 'setData getData hasData clearData getMimeTypes');
openEnded(SystemPasteboard, '@ohos.pasteboard.SystemPasteboard');

const pasteboard = new SystemPasteboard();

export const getSystemPasteboard = (): SystemPasteboard => pasteboard;
export const createRecord = (type: string, value: unknown): PasteDataRecord => new PasteDataRecord(type, value);
export const createPlainTextRecord = (text: string): PasteDataRecord => createRecord(TEXT, text);
export const createPlainTextData = (text: string): PasteData => createData(TEXT, text);
export const createHtmlData = (html: string): PasteData => createData(HTML, html);
export const createUriData = (uri: string): PasteData => createData(URI, uri);

export function createData(type: string | Record<string, unknown>, value?: unknown): PasteData {
  const entries = typeof type === 'string' ? [[type, value] as const] : Object.entries(type);
  return new PasteData(entries.map(([each, content]) => createRecord(each, content)));
}
