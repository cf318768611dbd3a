// Custom components: the base class of every struct, and its place in the tree.

import { owners } from '../host/handles';
import { guard, runJobs } from '../host/tasks';
import type { Cell } from './cell';
import { releaseDerived, startMonitors } from './derived';
import { Element, type UiCode, build } from './element';
import { type Field, type FieldSource, type Parameters, declareField, followParent, initialiseFields } from './fields';
import { Fragment, buildInto, currentCursor, outsideUiCode, postpone } from './node';
import { alsoReading, reading, untracked } from './reactive';
import { LocalStorage, sharedStorage } from './storage';
import { currentTheme } from './theme';

/** The app's own members share this namespace, and compiled code keeps its variables under `__name`. */
export class Component {
  /** Not enumerable, like the state variables of a phone's components. */
  declare readonly $$cells: Record<string, Cell<unknown> | undefined>;
  /** A component that is reused gets another. */
  declare $$node: ComponentNode;

  constructor(node: ComponentNode) {
    Object.defineProperty(this, '$$cells', { value: {} });
    Object.defineProperty(this, '$$node', { value: node, writable: true });
  }

  getUIContext(): object | undefined {
    return this.$$node.host?.uiContext;
  }

  getUniqueId(): number {
    return this.$$node.order;
  }
}

type Moment = '__init' | 'aboutToAppear' | 'onDidBuild' | 'aboutToDisappear' | 'aboutToReuse' | 'aboutToRecycle';

/** A decorator such as `@ComponentAppear`, which has a method called at a moment of the component's life. */
export function calledAt(moment: Moment): (prototype: object, method: string) => void {
  return (prototype, method) => {
    const known = (Reflect.get(prototype, Symbol.for(moment)) ?? []) as string[];
    Reflect.set(prototype, Symbol.for(moment), [...known, method]);
  };
}

interface StructInfo {
  readonly isV2: boolean;
  readonly fields: Field[];
  /** The field of a `@CustomDialog` that gets the dialog's own controller. */
  readonly controller: string | undefined;
  readonly isReusable: boolean;
  entry?: EntryOptions;
}

interface EntryOptions {
  routeName?: string;
  storage?: LocalStorage;
  useSharedStorage?: boolean;
}

export type StructClass = (new (node: ComponentNode) => Component) & {
  __struct: StructInfo;
  /** A compiled struct has this instead, since it makes its own variables. */
  __place?(parameters: Parameters, slot?: UiCode, storage?: LocalStorage): ComponentNode;
};

/** Pages by their `@Entry({ routeName })`, once their file has been loaded. */
export const namedRoutes = new Map<string, StructClass>();

export function isStruct(value: unknown): value is StructClass {
  return typeof value === 'function' && value.prototype instanceof Component;
}

export function declareStruct(
  type: StructClass,
  isV2: boolean,
  fields: FieldSource[],
  controller?: string,
  isReusable = false,
): void {
  type.__struct = {
    isV2,
    controller,
    isReusable,
    fields: fields.map((field) => declareField(type.prototype as object, field)),
  };
}

export function declareEntry(type: StructClass, argument?: LocalStorage | EntryOptions): StructClass {
  const options = argument instanceof LocalStorage ? { storage: argument } : (argument ?? {});
  type.__struct.entry = options;
  // Another thread may load the file later, and its class is not the page's.
  if (options.routeName !== undefined && !namedRoutes.has(options.routeName)) namedRoutes.set(options.routeName, type);
  return type;
}

let dialogController: object | undefined;

/** Runs `code`, in which the first struct that is a dialog gets `controller`. */
export function nextDialogGets(controller: object, code: UiCode): void {
  dialogController = controller;
  try {
    code();
  } finally {
    dialogController = undefined;
  }
}

export class ComponentNode extends Fragment {
  component!: Component & {
    build?(): void;
    onWillApplyTheme?(theme: object): void;
    onMeasureSize?: unknown;
    onPlaceChildren?: unknown;
  };
  private provides: Map<string, Cell<unknown>> | undefined;
  protected ownStorage: LocalStorage | undefined;
  private cleanups: (() => void)[] = [];
  private appeared = false;
  /** The life of the component itself, which goes on while it waits to be reused. */
  private life = { disposed: false };
  private parameters: Parameters = {};
  private following: Field[] = [];
  /** What a `@Reusable` component must share with the one whose place it takes. */
  private reuseKey: [StructClass, unknown] | undefined;
  /** The `@Reusable` children that have left the screen, and wait to be used again. */
  private recycled: ComponentNode[] = [];

  /** Creates a custom component where UI code is being built. Its own `build` runs once that code has finished. */
  static place(type: StructClass, parameters: Parameters, slot?: UiCode, storage?: LocalStorage): ComponentNode {
    if (type.__place !== undefined) return type.__place(parameters, slot, storage);
    const node = new ComponentNode(currentCursor());
    const { fields, isV2, controller, entry, isReusable } = type.__struct;
    node.attach();
    node.ownStorage = storage ?? (entry?.useSharedStorage ? sharedStorage() : entry?.storage);
    const builderParam = slot && fields.find((field) => field.kind === 'BuilderParam');
    node.parameters = builderParam ? { ...parameters, [builderParam.name]: () => slot } : parameters;
    node.following = fields.filter((field) => field.follows && Object.hasOwn(parameters, field.name));
    if (isReusable && node.reuse(type)) return node;
    node.component = new type(node);
    untracked(() => initialiseFields(node, fields, isV2, node.trackingParameters()));
    if (controller !== undefined && dialogController !== undefined) {
      Reflect.set(node.component, controller, dialogController);
      dialogController = undefined;
    }
    node.begin(isV2);
    return node;
  }

  /** The fields have their first values. */
  protected begin(isV2: boolean): void {
    if (isV2) startMonitors(this.component);
    this.reach('__init');
    postpone(() => guard(() => this.render('aboutToAppear')));
  }

  /** Takes over a recycled component, if there is one. In V1 it keeps its state, and in V2 that is reset. */
  private reuse(type: StructClass): boolean {
    const id = this.parent instanceof Element ? this.parent.attr('reuseId') : undefined;
    this.reuseKey = [type, id];
    const pool = this.owner?.$$node.recycled ?? [];
    const index = pool.findIndex(({ reuseKey }) => reuseKey?.[0] === type && reuseKey[1] === id);
    if (index < 0) return false;
    const [former] = pool.splice(index, 1);
    ({ component: this.component, cleanups: this.cleanups, provides: this.provides, life: this.life } = former);
    this.component.$$node = this;
    const { fields, isV2 } = type.__struct;
    if (isV2) {
      releaseDerived(this.component);
      untracked(() => initialiseFields(this, fields, true, this.trackingParameters()));
      startMonitors(this.component);
    } else {
      this.refresh();
    }
    const given = untracked(() => Object.entries(this.parameters).map(([name, read]) => [name, read?.()]));
    postpone(() => guard(() => this.render('aboutToReuse', ...(isV2 ? [] : [Object.fromEntries(given)]))));
    return true;
  }

  /** The parameters, with this node as the reader of those that it has to follow. */
  private trackingParameters(): Parameters {
    if (this.following.length === 0) return this.parameters;
    const tracking = { ...this.parameters };
    for (const { name } of this.following) {
      const read = this.parameters[name] as () => unknown;
      tracking[name] = () => alsoReading(this, read);
    }
    return tracking;
  }

  private render(moment: Moment, ...args: unknown[]): void {
    if (this.disposed) return;
    const component = this.component;
    this.appeared = true;
    if (this.reach(moment, ...args)) outsideUiCode(runJobs);
    if (this.disposed) return;
    component.onWillApplyTheme?.(currentTheme());
    const content = (): void => component.build?.();
    const laysOut = component.onMeasureSize ?? component.onPlaceChildren;
    buildInto(
      this,
      component,
      laysOut ? () => build('CustomLayout', (made) => made.create(component), content) : content,
    );
    this.reach('onDidBuild');
  }

  /** Calls the method of this name, and those that a decorator has tied to the same moment. False if there is none. */
  private reach(moment: Moment, ...args: unknown[]): boolean {
    const methods = this.component as unknown as Record<PropertyKey, unknown>;
    const decorated = methods[Symbol.for(moment)] as string[] | undefined;
    if (decorated === undefined && methods[moment] === undefined) return false;
    const names = decorated ? [moment, ...decorated] : [moment];
    const found = names.map((name) => methods[name]).filter((method) => typeof method === 'function');
    if (found.length === 0) return false;
    const outer = owners.running;
    owners.running = this.life;
    try {
      for (const method of found) untracked(() => void method.apply(methods, args));
    } finally {
      owners.running = outer;
    }
    return true;
  }

  /** The parent's state has changed. */
  override refresh(): void {
    const values = reading(this, () => this.following.map((field) => this.parameters[field.name]?.()));
    this.following.forEach((field, index) => followParent(this.component, field, values[index]));
  }

  /** The `LocalStorage` of the page, or of the nearest component that was given one. */
  get storage(): LocalStorage {
    return (this.ownStorage ??= this.owner?.$$node.storage ?? new LocalStorage());
  }

  provide(key: string, cell: Cell<unknown>): void {
    (this.provides ??= new Map()).set(key, cell);
  }

  provided(key: string): Cell<unknown> | undefined {
    const above = this.owner?.$$node;
    return above?.provides?.get(key) ?? above?.provided(key);
  }

  /** Releases the cell when the component goes. */
  own<C extends Cell<unknown>>(cell: C): C {
    this.cleanups.push(() => cell.release());
    return cell;
  }

  onDispose(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  override dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    const parent = this.owner?.$$node;
    const isKept = this.appeared && this.reuseKey !== undefined && parent?.disposed === false;
    if (this.appeared) this.reach(isKept ? 'aboutToRecycle' : 'aboutToDisappear');
    super.dispose();
    for (const child of this.recycled.splice(0)) {
      child.reach('aboutToDisappear');
      child.release();
    }
    if (isKept) parent.recycled.push(this);
    else this.release();
  }

  private release(): void {
    this.life.disposed = true;
    for (const cleanup of this.cleanups) cleanup();
    releaseDerived(this.component);
  }
}
