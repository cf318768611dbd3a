/** The linear containers. Each keeps its elements under their indices, as an array does, since apps index them. */
import { checkCallable, checkIndex, checkInteger, refuseOtherReceivers, wrongArgument } from './checks';
import { platformError } from '../../host/errors';
import { libraryError } from '../util/errors';

const array = Array.prototype;

class Sequence<T> {
  [index: number]: T;
  length = 0;

  toJSON(): object {
    return { ...this.convertToArray() };
  }

  add(element: T): boolean {
    array.push.call(this, element);
    return true;
  }

  has(element: T): boolean {
    return array.includes.call(this, element);
  }

  isEmpty(): boolean {
    return this.length === 0;
  }

  getFirst(): T {
    return this[0];
  }

  getLast(): T {
    return this[this.length - 1];
  }

  forEach(visit: (value: T, index: number, all: unknown) => void, self?: unknown): void {
    checkCallable('callbackfn', visit);
    array.forEach.call(this, visit, self);
  }

  convertToArray(): T[] {
    return array.slice.call(this) as T[];
  }

  [Symbol.iterator](): Iterator<T> {
    return array.values.call(this) as Iterator<T>;
  }
}

class Indexed<T> extends Sequence<T> {
  protected _with(elements: T[]): this {
    const made = new (this.constructor as new () => this)();
    for (const element of elements) made.add(element);
    return made;
  }

  protected _range(from: number, to: number): [number, number] {
    checkInteger('fromIndex', from, 'integer');
    checkInteger('toIndex', to, 'integer');
    checkIndex(from, Math.min(to, this.length), 'fromIndex');
    return [from, checkIndex(to, this.length + 1, 'toIndex')];
  }

  protected _part(from: number, to: number): this {
    return this._with(this.convertToArray().slice(...this._range(from, to)));
  }

  get(index: number): T {
    checkInteger('index', index);
    return this[index];
  }

  set(index: number, element: T): T {
    return (this[checkIndex(index, this.length)] = element);
  }

  getIndexOf(element: T): number {
    return array.indexOf.call(this, element);
  }

  getLastIndexOf(element: T): number {
    return array.lastIndexOf.call(this, element);
  }

  removeByIndex(index: number): T {
    return array.splice.call(this, checkIndex(index, this.length), 1)[0] as T;
  }

  remove(element: T): boolean {
    const index = this.getIndexOf(element);
    if (index >= 0) this.removeByIndex(index);
    return index >= 0;
  }

  clear(): void {
    array.splice.call(this, 0, this.length);
  }

  clone(): this {
    return this._with(this.convertToArray());
  }
}

export class List<T> extends Indexed<T> {
  insert(element: T, index: number): void {
    array.splice.call(this, checkIndex(index, this.length + 1), 0, element);
  }

  replaceAllElements(replace: (value: T, index: number, all: unknown) => T, self?: unknown): void {
    checkCallable('callbackfn', replace);
    this.forEach((value, index) => (this[index] = replace.call(self, value, index, this)));
  }

  sort(compare?: (one: T, other: T) => number): void {
    if (compare !== undefined && compare !== null) checkCallable('comparator', compare);
    array.sort.call(this, compare ?? undefined);
  }

  getSubList(from: number, to: number): this {
    return this._part(from, to);
  }

  equal(other: unknown): boolean {
    const same = (list: List<unknown>): boolean => this.convertToArray().every((each, index) => each === list[index]);
    return other instanceof List && other.length === this.length && same(other);
  }
}

const DEFAULT_CAPACITY = 10;
const capacities = new WeakMap<object, number>();

export class ArrayList<T> extends List<T> {
  subArrayList(from: number, to: number): this {
    return this._part(from, to);
  }

  removeByRange(from: number, to: number): void {
    this._range(from, to);
    array.splice.call(this, from, to - from);
  }

  getCapacity(): number {
    let capacity = capacities.get(this) ?? DEFAULT_CAPACITY;
    while (capacity < this.length)
      capacity = Math.max(Math.floor(capacity * (this instanceof Vector ? 2 : 1.5)), capacity + 1);
    capacities.set(this, capacity);
    return capacity;
  }

  increaseCapacityTo(capacity: number): void {
    if (typeof capacity !== 'number') throw wrongArgument('newCapacity', 'number', capacity);
    if (capacity > this.length) capacities.set(this, capacity);
  }

  trimToCurrentLength(): void {
    capacities.set(this, this.length);
  }
}

/** The oldest container has the language's own errors, and lets a range run past its end. */
export class Vector<T> extends ArrayList<T> {
  private _at(index: number): number {
    if (index < 0 || index >= this.length) throw platformError(new RangeError('the index is out-of-bounds'));
    return index;
  }

  protected override _range(from: number, to: number): [number, number] {
    if (from >= to) throw platformError(new RangeError('the fromIndex cannot be less than or equal to toIndex'));
    if (from >= this.length || from < 0)
      throw platformError(new RangeError('the fromIndex or the toIndex is out-of-bounds'));
    return [from, to];
  }

  override insert(element: T, index: number): void {
    super.insert(element, this._at(index));
  }

  override set(index: number, element: T): T {
    return super.set(this._at(index), element);
  }

  override removeByIndex(index: number): T {
    return super.removeByIndex(this._at(index));
  }

  subVector(from: number, to: number): this {
    return this._part(from, to);
  }

  getFirstElement(): T {
    return this.getFirst();
  }

  getLastElement(): T {
    return this.getLast();
  }

  getIndexFrom(element: T, index: number): number {
    return array.indexOf.call(this, element, index);
  }

  getLastIndexFrom(element: T, index: number): number {
    return array.lastIndexOf.call(this, element, index);
  }

  setLength(length: number): void {
    array.splice.call(this, length, this.length);
    this.length = length;
  }

  copyToArray(target: T[]): void {
    Object.assign(target, this.convertToArray());
  }

  override toString(): string {
    return this.convertToArray().join();
  }
}

export class LinkedList<T> extends Indexed<T> {
  private _checkFilled(): void {
    if (this.length === 0) throw libraryError(10200010, 'Container is empty');
  }

  private _removeFound(index: number): boolean {
    this._checkFilled();
    if (index < 0) throw libraryError(10200017, 'The element does not exist in this container');
    this.removeByIndex(index);
    return true;
  }

  insert(index: number, element: T): void {
    array.splice.call(this, checkIndex(index, this.length + 1), 0, element);
  }

  addFirst(element: T): void {
    this.insert(0, element);
  }

  removeFirst(): T {
    this._checkFilled();
    return this.removeByIndex(0);
  }

  removeLast(): T {
    this._checkFilled();
    return this.removeByIndex(this.length - 1);
  }

  removeFirstFound(element: T): boolean {
    return this._removeFound(this.getIndexOf(element));
  }

  removeLastFound(element: T): boolean {
    return this._removeFound(this.getLastIndexOf(element));
  }
}

export class Queue<T> extends Sequence<T> {
  pop(): T {
    return array.shift.call(this) as T;
  }
}

export class Deque<T> extends Sequence<T> {
  insertFront(element: T): void {
    array.unshift.call(this, element);
  }

  insertEnd(element: T): void {
    this.add(element);
  }

  popFirst(): T {
    return array.shift.call(this) as T;
  }

  popLast(): T {
    return array.pop.call(this) as T;
  }
}

export class Stack<T> extends Sequence<T> {
  push(element: T): T {
    this.add(element);
    return element;
  }

  pop(): T {
    return array.pop.call(this) as T;
  }

  peek(): T {
    return this.getLast();
  }

  locate(element: T): number {
    return array.indexOf.call(this, element);
  }
}

refuseOtherReceivers(Sequence, Indexed, List, ArrayList, Vector, LinkedList, Queue, Deque, Stack);
