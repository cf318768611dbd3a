/** `ViewPU` and `ViewV2`, the base classes of compiled structs, and the platform's own structs as they use them. */
import { branch } from '../core/branch';
import { Cell } from '../core/cell';
import { Component, ComponentNode, type StructClass } from '../core/component';
import type { UiCode } from '../core/element';
import { type Parameters, provideCell, watchField } from '../core/fields';
import { currentCursor } from '../core/node';
import { reading } from '../core/reactive';
import { use } from '../core/statements';
import { LocalStorage } from '../core/storage';
import { currentWindow } from '../navigation/window';
import { type Draft, type Values, currentDraft } from './draft';
import { asComponent, places } from './elements';
import { declare, onceMark, writtenParameters } from './state';

/** What source code is giving to the compiled component that is being constructed. */
let beingWritten: Parameters | undefined;

/** A phone constructs a component before it says where that goes, and a page even before it is shown. */
class ViewNode extends ComponentNode {
  private follow: (() => Values | undefined) | undefined;

  constructor(
    owner: unknown,
    readonly givenStorage: unknown,
  ) {
    const cursor = currentCursor();
    super(cursor);
    Object.assign(this, { owner: owner instanceof Component ? owner : cursor?.owner });
    this.host ??= currentWindow();
    if (givenStorage instanceof LocalStorage) this.ownStorage = givenStorage;
    if (beingWritten !== undefined) writtenParameters.set(this, beingWritten);
    beingWritten = undefined;
  }

  /** Takes its place where UI code is being built. `follow` gives the parent's values, and reads what they need. */
  settle(follow?: () => Values | undefined): this {
    const cursor = currentCursor();
    if (cursor === undefined) return this;
    Object.assign(this, { parent: cursor.parent, host: cursor.parent.host });
    this.attach();
    this.follow = follow;
    if (follow !== undefined) reading(this, follow);
    this.begin(this.component instanceof ViewV2);
    return this;
  }

  override refresh(): void {
    const values = reading(this, () => this.follow?.());
    if (values !== undefined) reading(undefined, () => (this.component as View).updateStateVars?.(values));
  }
}

export type ViewClass = (new (parent: unknown, values: Values, storage?: unknown) => View) & {
  /** The name of its `@BuilderParam`, where its library's declarations give one. */
  slotName?: () => string | undefined;
};

export abstract class View extends Component {
  declare readonly $$node: ViewNode;

  constructor(parent: unknown, storage: unknown) {
    super(new ViewNode(parent, storage));
    this.$$node.component = this;
  }

  abstract initialRender(): void;
  updateStateVars?(values: Values): void;

  build(): void {
    this.initialRender();
  }

  finalizeConstruction(): void {}

  initAllowComponentFreeze(): void {}

  id__(): number {
    return this.$$node.order;
  }

  static create(view: object): void {
    createChild(view);
  }

  static createRecycle(view: object): void {
    createChild(view);
  }

  /** How source code places a compiled struct. */
  static __place(this: ViewClass, parameters: Parameters, slot?: UiCode, storage?: LocalStorage): ComponentNode {
    const read = (): Values => Object.fromEntries(Object.keys(parameters).map((key) => [key, parameters[key]?.()]));
    const values = read();
    const slotName = slot && this.slotName?.();
    if (slotName !== undefined) values[slotName] = slot;
    beingWritten = parameters;
    return new this(currentCursor()?.owner, values, storage).$$node.settle(read);
  }
}

export abstract class ViewPU extends View {
  get localStorage_(): LocalStorage {
    return this.$$node.storage;
  }

  declareWatch(name: string, watcher: (name: string) => void): void {
    watchField(this.$$node, name, () => watcher.call(this, name));
  }

  addProvidedVar(key: string, cell: Cell<unknown>, overrides = false): void {
    provideCell({ name: key, key, kind: 'Provide', overrides }, this.$$node, () => cell);
  }

  initializeConsume(key: string, name: string, ...initial: unknown[]): object {
    return declare(this, {
      name,
      key,
      kind: 'Consume',
      initialiser: initial.length > 0 ? () => initial[0] : undefined,
    });
  }
}

for (const kind of ['StorageLink', 'StorageProp', 'LocalStorageLink', 'LocalStorageProp']) {
  Reflect.set(ViewPU.prototype, `create${kind}`, function (this: View, key: string, value: unknown, name: string) {
    return declare(this, { name, key, kind, initialiser: () => value });
  });
}

export abstract class ViewV2 extends View {
  constructor(parent: unknown) {
    super(parent, undefined);
  }

  initParam(name: string, value: unknown): void {
    Reflect.set(this, name, value);
  }

  updateParam(name: string, value: unknown): void {
    if (!(onceMark(name) in this)) Reflect.set(this, name, value);
  }
}

/** A use of a component that a system module exports. */
class PlatformChild {
  readonly site = places.latest();

  constructor(
    readonly name: string,
    readonly callee: unknown,
    readonly parent: unknown,
    readonly values: Values,
  ) {}

  /** A ready-made dialog finds its controller by itself. */
  setController(): void {}

  add(follow?: () => Values | undefined): void {
    const cells = new Map(Object.entries(this.values).map(([key, value]) => [key, asCell(value)]));
    const parameters = Object.fromEntries([...cells].map(([key, cell]) => [key, (): unknown => cell.get()]));
    branch((show) => {
      for (const [key, value] of Object.entries(follow?.() ?? {})) cells.get(key)?.set(value);
      show(0, () => use(this.parent, this.site, this.name, this.callee, parameters));
    });
  }
}

function asCell(value: unknown): Cell<unknown> {
  return value instanceof Cell ? value : new Cell(value);
}

/** Compiled code constructs such a component, calls it as a builder, or calls its `create`: as its kind is on a phone. */
export function platformComponent(name: string, callee: unknown): object {
  return asComponent(name, function (this: unknown, ...args: unknown[]): object | void {
    if (new.target) return new PlatformChild(name, callee, args[0], (args[1] ?? {}) as Values);
    use(this, places.latest(), name, callee, () => args);
  });
}

export function addChild(child: object, next?: () => Draft): void {
  const follow = next && ((): Values | undefined => next().values);
  if (child instanceof View) child.$$node.settle(follow);
  else if (child instanceof PlatformChild) child.add(follow);
}

/** A dialog's struct is created outside any node. */
export function createChild(child: object): void {
  const draft = currentDraft();
  if (draft !== undefined) draft.child = child;
  else if (currentCursor() !== undefined) addChild(child);
}

/** What the router takes for the struct of a page. */
export function pageOf(make: () => View): StructClass {
  return { __place: (): ComponentNode => make().$$node.settle() } as unknown as StructClass;
}
