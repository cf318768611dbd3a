/** The values of a relational store. Those that SQLite has no type for are stored as marked blobs, as on a phone. */
import { deserialise, serialise } from './kept';
import { demand } from './refusals';
import { decode, encode } from '../../core/bytes';
import { raw } from '../../core/observed';

const MARK = '\0rdb\0';
const NORMAL_ASSET = 1;

export const ColumnType = { null: 0, integer: 1, real: 2, text: 3, blob: 4, asset: 5, assets: 6, vector: 7, big: 8 };

function asset(value: unknown): object {
  const { name, status } = (value ?? {}) as { name?: unknown; status?: unknown };
  demand(typeof name === 'string', 'value', 'a ValueType');
  return { ...(value as object), status: status ?? NORMAL_ASSET };
}

export function toSql(given: unknown): SqlValue {
  if (typeof given === 'string' || typeof given === 'number') return given;
  if (given === undefined || given === null) return null;
  const value = raw(given);
  const marked = (type: number, content: unknown): Uint8Array => encode(MARK + serialise([type, content]));
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'bigint') return marked(ColumnType.big, value);
  if (value instanceof Float32Array) return marked(ColumnType.vector, [...value]);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return Array.isArray(value) ? marked(ColumnType.assets, value.map(asset)) : marked(ColumnType.asset, asset(value));
}

/** A stored value's `ColumnType`, and the value as the app gets it. */
export function fromSql(value: SqlValue): [type: number, value: unknown] {
  if (value === null) return [ColumnType.null, value];
  if (typeof value === 'string') return [ColumnType.text, value];
  if (typeof value === 'number') return [Number.isInteger(value) ? ColumnType.integer : ColumnType.real, value];
  if (value[0] !== 0 || decode(value.subarray(0, MARK.length)) !== MARK) return [ColumnType.blob, value];
  const [type, content] = deserialise<[number, unknown]>(decode(value.subarray(MARK.length)));
  return [type, type === ColumnType.vector ? new Float32Array(content as number[]) : content];
}
