/** `ResultSet`: a cursor over the rows of a query. */
import { closedError, demand, demandText, refusal } from './refusals';
import { ColumnType, fromSql } from './values';
import { businessError, makeAsynchronous } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { hold, letGo } from '../../host/handles';
import { markSendable } from '../../host/sharing';
import { decode, encode } from '../../core/bytes';
import { raw } from '../../core/observed';

export class ResultSet {
  rowIndex = -1;
  isClosed = false;
  readonly columnCount: number;
  /** A phone runs a query only when its rows are first asked for, so a bad one shows as a count of -1. */
  readonly rowCount: number;

  constructor(
    readonly columnNames: string[],
    private readonly _rows: SqlValue[][] | undefined,
  ) {
    this.columnCount = columnNames.length;
    this.rowCount = _rows?.length ?? -1;
    hold(this, 'result sets');
  }

  get isAtFirstRow(): boolean {
    return this.rowIndex === 0 && this.rowCount > 0;
  }

  get isAtLastRow(): boolean {
    return this.rowIndex === this.rowCount - 1;
  }

  get isEnded(): boolean {
    return this.rowCount <= 0 || this.rowIndex >= this.rowCount;
  }

  get isStarted(): boolean {
    return this.rowIndex >= 0;
  }

  getColumnNames(): string[] {
    return [...this.columnNames];
  }

  /** A table's name before the column's is ignored, and so is case. */
  getColumnIndex(name: string): number {
    demandText(name, 'columnName');
    const exact = this.columnNames.indexOf(name);
    if (exact >= 0) return exact;
    const wanted = String(name).split('.').at(-1)?.toLowerCase();
    return this.columnNames.findIndex((each) => each.toLowerCase() === wanted);
  }

  getColumnName(index: number): string {
    demand(typeof index === 'number', 'columnIndex', 'a number');
    return this.columnNames[index] ?? '';
  }

  goToRow(position: number): boolean {
    demand(typeof position === 'number', 'position', 'a number');
    if (this.isClosed || position < 0 || this.rowCount <= 0) return false;
    this.rowIndex = Math.min(position, this.rowCount);
    return position < this.rowCount;
  }

  goTo(offset: number): boolean {
    demand(typeof offset === 'number', 'offset', 'a number');
    return this.goToRow(this.rowIndex + offset);
  }

  goToFirstRow(): boolean {
    return this.goToRow(0);
  }

  goToLastRow(): boolean {
    return this.goToRow(this.rowCount - 1);
  }

  goToNextRow(): boolean {
    return this.goToRow(this.rowIndex + 1);
  }

  goToPreviousRow(): boolean {
    return this.goToRow(this.rowIndex - 1);
  }

  private _row(): SqlValue[] {
    if (this.isClosed) throw closedError();
    const row = this._rows?.[this.rowIndex];
    if (!row) throw refusal(14800012, 'ResultSet is empty or pointer index is out of bounds.');
    return row;
  }

  private _cell(index: number): [type: number, value: unknown] {
    demand(typeof index === 'number', 'columnIndex', 'a number');
    const value = this._row()[index | 0];
    if (value === undefined) throw refusal(14800013, 'ResultSet is empty or column index is out of bounds.');
    return fromSql(value);
  }

  private _typed(index: number, wanted: number): unknown {
    const [type, value] = this._cell(index);
    if (type !== wanted && value !== null) throw refusal(14800000, 'Inner error. The column holds another type.');
    return value;
  }

  getCurrentRowData(): unknown[] {
    return this._row().map((value) => fromSql(value)[1]);
  }

  getValue(index: number): unknown {
    return this._cell(index)[1];
  }

  getAsset(index: number): unknown {
    return this._typed(index, ColumnType.asset);
  }

  getAssets(index: number): unknown {
    return this._typed(index, ColumnType.assets);
  }

  getFloat32Array(index: number): unknown {
    return this._typed(index, ColumnType.vector);
  }

  getString(index: number): string {
    const value = this.getValue(index);
    return value instanceof Uint8Array ? decode(value) : String(value ?? '');
  }

  getDouble(index: number): number {
    const value = this.getValue(index);
    return typeof value === 'number' ? value : parseFloat(String(value)) || 0;
  }

  getLong(index: number): number {
    return Math.trunc(this.getDouble(index));
  }

  getBlob(index: number): Uint8Array {
    const value = this.getValue(index);
    return value instanceof Uint8Array ? value : encode(String(value ?? ''));
  }

  isColumnNull(index: number): boolean {
    return this.getValue(index) === null;
  }

  getColumnTypeSync(column: number | string): number {
    if (this.isClosed) throw closedError();
    demand(typeof column !== 'number' || (column | 0) >= 0, 'columnIndex', 'not negative');
    const index = typeof column === 'number' ? column : this.getColumnIndex(column);
    if (index < 0) throw businessError(401, 'Parameter error. There is no such column.');
    try {
      return this._cell(index)[0];
    } catch (error) {
      // This call finds it on the store's own thread.
      throw businessError(Number((error as { code: string }).code), (error as Error).message);
    }
  }

  getRow(): Record<string, unknown> {
    return Object.fromEntries(this.getCurrentRowData().map((value, index) => [this.columnNames[index], value]));
  }

  getSendableRow(): object {
    return markSendable(this.getRow());
  }

  private _take<T>(most: number, position: number | undefined, read: () => T): T[] {
    demand(most > 0 && (position ?? 0) >= 0, 'maxCount', 'positive, and the position not negative');
    const taken: T[] = [];
    let more = this.goToRow(position ?? Math.max(this.rowIndex, 0));
    for (; more && taken.length < most; more = this.goToNextRow()) taken.push(read());
    return taken;
  }

  getRows(most: number, position?: number): object[] {
    return this._take(most, position, () => this.getRow());
  }

  getRowsData(most: number, position?: number): unknown[][] {
    return this._take(most, position, () => this.getCurrentRowData());
  }

  close(): void {
    this.isClosed = true;
    letGo(raw(this));
  }
}
makeAsynchronous(ResultSet, 'getColumnType getRows getRowsData');
openEnded(ResultSet, '@ohos.data.relationalStore.ResultSet');
