// `ForEach` and `LazyForEach`.

import { platformError } from '../host/errors';
import { inertName } from '../host/gap';
import { Item, defaultKey, moveHandlers, reconcile } from './keyed';
import { LazyItems } from './lazy-items';
import { Fragment, currentCursor, thenBuildChildren } from './node';
import { raw } from './observed';
import { reading } from './reactive';

type ItemBuilder = (item: unknown, index: number) => void;
type KeyGenerator = ((item: unknown, index: number) => unknown) | undefined;

class ForEach extends Fragment {
  constructor(
    private readonly data: () => unknown,
    private readonly builder: ItemBuilder,
    private readonly generator: KeyGenerator,
  ) {
    super(currentCursor());
  }

  private keyOf(item: unknown, index: number): string {
    const generator = this.generator;
    if (generator === undefined) return defaultKey(item, index);
    const key = String(generator(item, index));
    // An item that was built with its index has to be built again when that changes.
    return this.builder.length > 1 && generator.length < 2 ? `${index}_${key}` : key;
  }

  override refresh(): void {
    const items: unknown[] = [];
    const keys: string[] = [];
    reading(this, () => {
      const data = raw(this.data()) as unknown[] | null | undefined;
      if (inertName(data) !== undefined) return;
      data?.forEach?.((item, index) => {
        items[index] = item;
        keys[index] = this.keyOf(item, index);
      });
    });
    const builder = this.builder;
    reconcile(this, keys, (key, index) => new Item(this, key).build(() => builder(items[index], index)));
  }
}

export function forEach(data: () => unknown, builder: ItemBuilder, generator: KeyGenerator, onMove?: unknown): void {
  const node = new ForEach(data, builder, generator);
  if (onMove !== undefined) moveHandlers.set(node, onMove);
  node.attach();
  node.refresh();
}

interface DataSource {
  totalCount(): number;
  getData(index: number): unknown;
  registerDataChangeListener(listener: object): void;
  unregisterDataChangeListener(listener: object): void;
}

const NOTICES = ['Reloaded', 'Add', 'Added', 'Move', 'Moved', 'Delete', 'Deleted', 'Change', 'Changed', 'setChange'];

/** Reads its source only when that says it has changed, or when the scroller wants more. */
class LazyForEach extends LazyItems {
  private count = 0;
  /** How many of the source's items have been looked at; a repeated key builds nothing. */
  private taken = 0;
  /** The source's item behind each child. */
  private readonly values = new WeakMap<Item, unknown>();
  private readonly listener: object;

  constructor(
    private readonly source: DataSource,
    private readonly builder: ItemBuilder,
    private readonly generator: KeyGenerator,
  ) {
    super(currentCursor());
    this.wanted = this.initialCount();
    let usesBatches: boolean | undefined;
    const notice = (event: string) => (): void => {
      const isBatch = event === 'setChange';
      if ((usesBatches ??= isBatch) !== isBatch)
        throw platformError('onDatasetChange cannot be used with other interface');
      if (event.startsWith('Add') && this.wanted >= this.taken) this.wanted++;
      this.invalidate();
    };
    this.listener = Object.fromEntries(NOTICES.map((event) => [`onData${event}`, notice(event)]));
    source.registerDataChangeListener(this.listener);
  }

  override get total(): number {
    return this.count;
  }

  override get built(): number {
    return this.taken;
  }

  private keyOf(value: unknown, index: number): string {
    const generator = this.generator;
    return generator === undefined ? `${this.order}-${index}` : String(generator(value, index));
  }

  private item(key: string, value: unknown, index: number): Item {
    const builder = this.builder;
    const item = new Item(this, key);
    this.values.set(item, value);
    return item.build(() => builder(value, index));
  }

  protected override fill(): void {
    const known = new Set((this.children as Item[]).map((item) => item.key));
    thenBuildChildren(() => {
      for (; this.taken < Math.min(this.wanted, this.count); this.taken++) {
        const value = this.source.getData(this.taken);
        const key = this.keyOf(value, this.taken);
        if (!known.has(key)) this.item(key, value, this.taken).attach();
        known.add(key);
      }
    });
  }

  override refresh(): void {
    this.count = Number(this.source.totalCount()) || 0;
    this.taken = Math.min(this.wanted, this.count);
    const values = Array.from({ length: this.taken }, (_, index) => this.source.getData(index));
    if (this.generator === undefined) {
      // Keys by position cannot follow an insertion or a removal, which a phone's list does by itself.
      for (const [index, item] of [...(this.children as Item[]).entries()].reverse()) {
        if (this.values.get(item) !== values[index]) item.remove();
      }
    }
    const keys = values.map((value, index) => this.keyOf(value, index));
    reconcile(this, keys, (key, index) => this.item(key, values[index], index));
  }

  override dispose(): void {
    if (!this.disposed) this.source.unregisterDataChangeListener(this.listener);
    super.dispose();
  }
}

export function lazyForEach(
  data: () => unknown,
  builder: ItemBuilder,
  generator: KeyGenerator,
  onMove?: unknown,
): void {
  const source = data() as Partial<DataSource> | null | undefined;
  if (typeof source?.totalCount !== 'function' || inertName(source) !== undefined) return;
  const node = new LazyForEach(source as DataSource, builder, generator);
  if (onMove !== undefined) moveHandlers.set(node, onMove);
  node.attach();
  node.refresh();
}
