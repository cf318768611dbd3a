/** `ResultSet`: a cursor over the rows of a query. */
import { businessError, makeAsynchronous } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { decode, encode } from '../../core/bytes';

const ColumnType = { null: 0, integer: 1, real: 2, text: 3, blob: 4 };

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
    const exact = this.columnNames.indexOf(name);
    if (exact >= 0) return exact;
    const wanted = String(name).split('.').at(-1)?.toLowerCase();
    return this.columnNames.findIndex((each) => each.toLowerCase() === wanted);
  }

  getColumnName(index: number): string {
    return this.columnNames[index] ?? '';
  }

  goToRow(position: number): boolean {
    if (this.isClosed || position < 0) return false;
    this.rowIndex = Math.min(position, Math.max(this.rowCount, 0));
    return position < this.rowCount;
  }

  goTo(offset: number): boolean {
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

  getCurrentRowData(): SqlValue[] {
    if (this.isClosed) throw businessError(14800014, 'The RdbStore or ResultSet is already closed.');
    const row = this._rows?.[this.rowIndex];
    if (!row) throw businessError(14800012, 'ResultSet is empty or pointer index is out of bounds.');
    return row;
  }

  getValue(index: number): SqlValue {
    const value = this.getCurrentRowData()[index];
    if (value === undefined) throw businessError(14800013, 'ResultSet is empty or column index is out of bounds.');
    return value;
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
    const value = this.getValue(typeof column === 'string' ? this.getColumnIndex(column) : column);
    if (typeof value === 'number') return Number.isInteger(value) ? ColumnType.integer : ColumnType.real;
    return value === null ? ColumnType.null : typeof value === 'string' ? ColumnType.text : ColumnType.blob;
  }

  getRow(): Record<string, SqlValue> {
    return Object.fromEntries(this.getCurrentRowData().map((value, index) => [this.columnNames[index], value]));
  }

  getSendableRow(): object {
    return this.getRow();
  }

  private _take<T>(most: number, position: number | undefined, read: () => T): T[] {
    const taken: T[] = [];
    let more = this.goToRow(position ?? Math.max(this.rowIndex, 0));
    for (; more && taken.length < most; more = this.goToNextRow()) taken.push(read());
    return taken;
  }

  getRows(most: number, position?: number): object[] {
    return this._take(most, position, () => this.getRow());
  }

  getRowsData(most: number, position?: number): SqlValue[][] {
    return this._take(most, position, () => this.getCurrentRowData());
  }

  close(): void {
    this.isClosed = true;
  }
}
makeAsynchronous(ResultSet, 'getColumnType getRows getRowsData');
openEnded(ResultSet, '@ohos.data.relationalStore.ResultSet');
