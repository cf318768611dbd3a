// One instance of a built-in component, and the registry of their kinds.

import { type Cursor, Fragment, UiNode, buildInto, currentCursor, thenBuildChildren } from './node';
import { type LazyItems, lazyItemsOf } from './lazy-items';
import type { Props } from './props';
import { reading } from './reactive';
import { type UiState, applyStyles } from './styles';
import type { UiHost } from './window';

export type UiCode = () => void;
export type Update = (element: Element) => void;
type Callback = (...args: unknown[]) => unknown;

/** Elements whose props, or whose children, the scene has yet to be told. The frame empties both. */
export const unsentProps = new Set<Element>();
export const unsentChildren = new Set<Element>();
/** Elements created since the last frame, which owe an `onAppear`. */
export const appearing: Element[] = [];

/** The attributes that have been met, are no gaps, and need only be stored. Most elements carry no other. */
const plainAttributes: Record<string, true | undefined> = Object.create(null);
const observedAttributes = new Set(['stateStyles', 'attributeModifier', 'onAppear', 'onAttach']);

const isGesture = (attribute: string): boolean => attribute === 'gesture' || attribute.endsWith('Gesture');

/** Says that an attribute is no gap. */
export function acceptAttribute(name: string): void {
  if (!observedAttributes.has(name) && !isGesture(name)) plainAttributes[name] = true;
}

const bySceneId = new Map<number, Element>();
const NO_OPTIONS = Object.freeze({});

/** What the attributes mean that any component may carry. The components say so as they are registered. */
export const common: {
  props(element: Element): Props;
  /** Whether an attribute needs no component to act on it. */
  accepts(attribute: string): boolean;
} = { props: () => ({}), accepts: () => false };

/** The element that owns a scene node, be it its main node or one of its parts. */
export function elementOf(sceneId: number): Element | undefined {
  return bySceneId.get(sceneId);
}

/** Every live element, oldest first. An element with parts comes once. */
export function allElements(): Element[] {
  return [...new Set(bySceneId.values())];
}

/**
 * A kind of component is a subclass that overrides the hooks at the end.
 *
 * Its life: `updated(true)` with the first arguments, `buildChildren`, then in each frame in which something changed
 * `props` and `arrange`, and last `dispose`. Input hooks are added by `input/` through declaration merging.
 */
export class Element extends UiNode {
  /** The main scene node. */
  declare readonly id: number;
  /** The latest constructor arguments. */
  args: unknown[] = [];
  /** The latest arguments of each attribute, in the order of first use. */
  attrs: Record<string, unknown[] | undefined> = {};
  /** `path(line:column)` of the UI statement; empty for an element that the runtime made. */
  debugLine = '';
  /** Pressed, focused, selected...: what `stateStyles` and attribute modifiers look at. */
  declare uiStates: Set<UiState> | undefined;
  /** Set once it has carried an attribute that is not plain. */
  declare isSpecial: true | undefined;
  // Most elements never set these, and a field that is only declared costs nothing until then.
  declare private update: Update | undefined;
  declare private bindings: Record<string, ((value: unknown) => void) | undefined> | undefined;
  declare private lazy: LazyItems[] | undefined;
  declare private cleanups: (() => void)[] | undefined;
  declare private hadChildren: boolean | undefined;
  /** The JSON that the scene last got. */
  sentProps = '';

  constructor(
    readonly type: string,
    at: Cursor | undefined,
  ) {
    super(at);
    this.id = __scene.create(this.sceneType());
    bySceneId.set(this.id, this);
    unsentProps.add(this);
  }

  // What lowered UI code calls.

  create(...args: unknown[]): this {
    this.args = args;
    return this;
  }

  set(name: string, ...args: unknown[]): this {
    if (plainAttributes[name] === undefined) {
      this.isSpecial = true;
      // Gestures add up, where other attributes replace.
      const earlier = this.attrs[name];
      if (earlier !== undefined && isGesture(name)) (this.attrs[`${name}Earlier`] ??= []).push(earlier);
    }
    this.attrs[name] = args;
    return this;
  }

  bind(key: string, write: (value: unknown) => void): this {
    (this.bindings ??= {})[key] = write;
    return this;
  }

  // What components call.

  /** The first argument of an attribute. */
  attr<T = unknown>(name: string): T | undefined {
    return this.attrs[name]?.[0] as T | undefined;
  }

  /** The constructor's options object, or an empty one. */
  options<T extends object>(index = 0): Partial<T> {
    const value = this.args[index];
    return typeof value === 'object' && value !== null ? (value as Partial<T>) : NO_OPTIONS;
  }

  /** Calls the app's handler for an event, if there is one. */
  emit(event: string, ...args: unknown[]): unknown {
    const handler = this.attrs[event]?.[0];
    return typeof handler === 'function' ? (handler as Callback)(...args) : undefined;
  }

  /** Writes through a `$$` or `!!` binding, named by its option (`text`) or attribute (`bindSheet`). */
  writeBack(key: string, value: unknown): void {
    this.bindings?.[key]?.(value);
  }

  setUiState(state: UiState, on: boolean): void {
    if (on === (this.uiStates?.has(state) ?? false)) return;
    if (on) (this.uiStates ??= new Set()).add(state);
    else this.uiStates?.delete(state);
    if (this.attrs.stateStyles !== undefined || this.attrs.attributeModifier !== undefined) this.invalidate();
  }

  /** The element's own state changed: `props` and `arrange` run in the next frame. */
  changed(): void {
    unsentProps.add(this);
    this.arrangeAgain();
  }

  /** The plain arrangement changes only with the children, which say so themselves. */
  private arrangeAgain(): void {
    if (this.arrange !== plainArrangement) unsentChildren.add(this);
  }

  /** Only what `props` returns has changed. */
  propsChanged(): void {
    unsentProps.add(this);
  }

  /** A further scene node, such as a wrapper that a phone's dump shows. It lives as long as the element. */
  part(type: string): number {
    const id = __scene.create(type);
    bySceneId.set(id, this);
    this.onDispose(() => {
      bySceneId.delete(id);
      __scene.remove(id);
    });
    return id;
  }

  /**
   * A place for a builder that is no child (a tab bar, a header). Fill it with `rebuild`, and put its `elements()`
   * on the screen in `arrange`, which runs again whenever they change.
   */
  slot(): Fragment {
    const fragment = new Fragment({ parent: this, owner: this.owner });
    this.onDispose(() => fragment.dispose());
    return fragment;
  }

  onDispose(cleanup: () => void): void {
    (this.cleanups ??= []).push(cleanup);
  }

  parentElement(): Element | undefined {
    let node = this.parent;
    while (node !== undefined && !(node instanceof Element)) node = node.parent;
    return node;
  }

  /** The `LazyForEach` and virtual `Repeat` among the children, for a component that `buildsLazily`. */
  lazyItems(): LazyItems[] {
    return (this.lazy ??= lazyItemsOf(this));
  }

  // What the frame calls.

  start(update: Update, children: UiCode | undefined): void {
    this.update = update;
    this.run(true);
    if (this.isSpecial) appearing.push(this);
    this.buildChildren(children);
    this.arrangeAgain();
  }

  override refresh(): void {
    this.run(false);
    unsentProps.add(this);
  }

  private run(first: boolean): void {
    const previous = this.attrs;
    if (!first) this.attrs = {};
    reading(this, () => {
      this.update?.(this);
      if (this.isSpecial && (this.attrs.stateStyles ?? this.attrs.attributeModifier)) applyStyles(this);
      this.updated(first, previous);
    });
    if (this.isSpecial) for (const observer of updateObservers) observer(this, first, previous);
  }

  sendProps(): void {
    const json = JSON.stringify(this.props());
    if (json === this.sentProps) return;
    __scene.set(this.id, json, this.sentProps === '' ? this.debugLine : undefined);
    this.sentProps = json;
  }

  override childrenChanged(): void {
    this.lazy = undefined;
    unsentChildren.add(this);
  }

  override collect(found: Element[]): void {
    found.push(this);
  }

  override dispose(): void {
    if (this.disposed) return;
    super.dispose();
    if (this.cleanups) for (const cleanup of this.cleanups) cleanup();
    bySceneId.delete(this.id);
    __scene.remove(this.id);
    if (this.attrs.onDisAppear !== undefined) this.emit('onDisAppear');
    if (this.attrs.onDetach !== undefined) this.emit('onDetach');
  }

  // Hooks.

  /** The type in a dump. It is asked before a subclass's fields exist. */
  protected sceneType(): string {
    return this.type;
  }

  /** Whether attributes that it ignores are no gaps of their own, since it reports what it lacks itself. */
  takesAnyAttribute(): boolean {
    return false;
  }

  /** Whether `LazyForEach` children wait until this component asks for them through `lazyItems`. */
  buildsLazily(): boolean {
    return false;
  }

  /** Arguments and attributes are new. State read here makes the element update again when it changes. */
  protected updated(_first: boolean, _previous: Element['attrs']): void {}

  /** Override to keep the child block for later, and build it then with `append`. */
  protected buildChildren(children: UiCode | undefined): void {
    if (children !== undefined) buildInto(this, this.owner, children);
  }

  props(): Props {
    return common.props(this);
  }

  /** Tells the scene what is below this element. */
  arrange(children: Element[]): void {
    if (children.length > 0 || this.hadChildren) __scene.children(this.id, sceneIds(children));
    this.hadChildren = children.length > 0;
  }
}

const plainArrangement = Element.prototype.arrange;

export function sceneIds(elements: Element[]): number[] {
  return elements.map((element) => element.id);
}

type UpdateObserver = (element: Element, first: boolean, previous: Element['attrs']) => void;
const updateObservers: UpdateObserver[] = [];

/**
 * For attributes that any component may carry (`bindSheet`, `onAreaChange`), named with spaces between. The observer
 * hears of each update of an element that carries one or has done so, and may hear of others.
 */
export function observeUpdates(attributes: string, observer: UpdateObserver): void {
  for (const name of attributes.split(' ')) {
    observedAttributes.add(name);
    plainAttributes[name] = undefined;
  }
  updateObservers.push(observer);
}

export type ElementClass = new (type: string, at: Cursor | undefined) => Element;
const kinds = new Map<string, ElementClass>();

export function defineComponent(names: string | string[], kind: ElementClass): void {
  for (const name of typeof names === 'string' ? [names] : names) kinds.set(name, kind);
}

export function componentKind(name: string): ElementClass | undefined {
  return kinds.get(name);
}

export function componentNames(): string[] {
  return [...kinds.keys()];
}

/**
 * Adds an element where UI code is being built. This is what a UI statement becomes, and how the runtime writes its
 * own UI: `build('Button', (e) => e.create('OK').set('onClick', accept))`. `update` runs again when state changes.
 */
export function build(type: string, update: Update, children?: UiCode, debugLine = '', kind?: ElementClass): Element {
  const element = new (kind ?? kinds.get(type) ?? Element)(type, currentCursor());
  element.debugLine = debugLine;
  element.attach();
  element.start(update, children);
  return element;
}

/** An element with no parent, for the root of a window. Give it content with `append`. */
export function buildRoot(type: string, host: UiHost, update: Update, kind: ElementClass = Element): Element {
  const root = new kind(type, undefined);
  root.host = host;
  thenBuildChildren(() => root.start(update, undefined));
  return root;
}
