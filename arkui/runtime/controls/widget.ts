/** A component that is made of several scene nodes, described anew whenever it changes. */
import { Element, defineComponent, sceneIds, unsentChildren } from '../core/element';
import type { ElementClass, UiCode } from '../core/element';
import { afterLayout } from '../core/frame';
import type { Cursor, Fragment } from '../core/node';
import { untracked } from '../core/reactive';
import { defineLazyGlobals } from '../host/globals';
import { imageSource } from '../host/resources';
import type { Drag, Point } from '../input/hooks';
import { text } from '../visual/props';
import type { Font, Props } from '../visual/props';
import { glyph } from './theme';

export interface Part {
  /** What a phone's dump calls it. A part without a type is decoration, which no dump shows. */
  type?: string;
  /** Keeps the part on the same scene node wherever it moves, and names it for `rectOf`. */
  key?: string;
  props: Props;
  children?: Child[];
  tap?: (at: Point) => void;
  drag?: () => Drag | undefined;
}

export type Child = Part | Element | undefined | false;

interface Shown {
  readonly id: number;
  props: string;
  children: string;
  part: Part;
}

export class Widget extends Element {
  private readonly shown = new Map<string | number, Shown>();
  private readonly slots = new Map<string, Fragment>();

  /** What lies directly inside the component's own node. */
  protected view(children: Element[]): Child[] {
    return children;
  }

  override refresh(): void {
    super.refresh();
    unsentChildren.add(this);
  }

  override arrange(children: Element[]): void {
    const view = this.view(children);
    if (view === children) return __scene.children(this.id, sceneIds(children));
    let unnamed = 0;
    const place = (list: Child[]): number[] => {
      const ids: number[] = [];
      for (const child of list) {
        if (child instanceof Element) ids.push(child.id);
        else if (child) ids.push(this.show(child.key ?? unnamed++, child, child.children ? place(child.children) : []));
      }
      return ids;
    };
    __scene.children(this.id, place(view));
  }

  private show(key: string | number, part: Part, children: number[]): number {
    let node = this.shown.get(key);
    if (!node) this.shown.set(key, (node = { id: this.part(part.type ?? 'Stack'), props: '', children: '', part }));
    node.part = part;
    const role: Props = part.type ? { type: part.type, clickable: part.tap ? true : undefined } : { internal: true };
    const props = JSON.stringify(Object.assign(role, part.props));
    if (props !== node.props) __scene.set(node.id, (node.props = props), undefined);
    // Children are sent even if they are the same, since another part may have had them in between.
    const list = children.join();
    if (list !== '' || node.children !== '') __scene.children(node.id, children);
    node.children = list;
    return node.id;
  }

  /** The part that a scene node shows now. */
  partAt(id: number): Part | undefined {
    for (const node of this.shown.values()) if (node.id === id) return node.part;
    return undefined;
  }

  protected nodeOf(key: string): number {
    return this.shown.get(key)?.id ?? 0;
  }

  protected rectOf(key: string): SceneRect {
    return rectOf(this.nodeOf(key));
  }

  /** Builds one of the app's builders into a named place, or empties the place. */
  protected fill(name: string, code: UiCode | undefined): void {
    let slot = this.slots.get(name);
    if (!slot && !code) return;
    if (!slot) this.slots.set(name, (slot = this.slot()));
    const place = slot;
    untracked(() => place.rebuild(code ?? ((): void => undefined)));
  }

  /** Like `fill`, but what has been built stays, with its state, for as long as there is a builder. */
  protected fillOnce(name: string, code: UiCode | undefined): void {
    if (!code || !this.slots.get(name)?.children.length) this.fill(name, code);
  }

  protected filled(name: string): Element[] {
    return this.slots.get(name)?.elements() ?? [];
  }

  /** Runs `work` once this frame is laid out, unless the component is gone by then. */
  protected later(work: () => void): void {
    afterLayout(() => {
      if (!this.disposed) work();
    });
  }

  /** Drags the content of a part that has `Props.scroll`. */
  protected scrolling(key: string, axis: 'x' | 'y'): Drag | undefined {
    const id = this.nodeOf(key);
    if (__scene.scrollExtent(id)[1] <= 0) return undefined;
    return {
      axis,
      flings: true,
      move: (delta) => {
        const [before] = __scene.scrollExtent(id);
        this.propsChanged();
        return delta + __scene.scrollTo(id, before - delta) - before;
      },
    };
  }
}

export function rectOf(id: number): SceneRect {
  return __scene.rect(id) ?? [0, 0, 0, 0];
}

export function box(type: string | undefined, props: Props, ...children: Child[]): Part {
  return { type, props, children };
}

/** A `Text`, or nothing if there is none to show. */
export function label(value: unknown, font: Font, props?: Props): Part | undefined {
  const shown = text(value);
  return shown === '' ? undefined : { type: 'Text', props: { text: shown, font, ...props } };
}

/** An `Image`. A symbol, which has no picture, is drawn as a ring. */
export function icon(value: unknown, size = 24): Part | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const source = imageSource(value);
  const picture: Props = source ? { width: size, height: size, image: { source, fit: 'contain' } } : glyph('dot', size);
  return { type: 'Image', props: picture };
}

/** Calls what the app gave as a callback, if it is one. */
export function call(callback: unknown, ...args: unknown[]): unknown {
  return typeof callback === 'function' ? (callback as (...args: unknown[]) => unknown)(...args) : undefined;
}

/** The exports of one of the runtime's files, loaded now. For what most apps never use. */
export function load<Exports>(path: string): Exports {
  return __host.requireRuntime(path) as Exports;
}

/**
 * Registers components whose file is loaded when the first of them is built. It exports each as `<name>Element`.
 * A component of the vendor's design kit, `Hds<name>`, is its plain counterpart.
 */
export function defineLazily(path: string, names: string): void {
  for (const name of names.split(' ')) {
    const kind = function (type: string, at: Cursor | undefined): Element {
      const loaded = load<Record<string, ElementClass>>(path)[`${name.replace(/^Hds/, '')}Element`];
      defineComponent(name, loaded);
      return new loaded(type, at);
    };
    defineComponent(name, kind as unknown as ElementClass);
  }
}

/** Makes exports of a file the app's globals, and loads the file when the first of them is used. */
export function exposeLazily(path: string, names: string): void {
  for (const name of names.split(' ')) defineLazyGlobals({ [name]: () => load<Record<string, unknown>>(path)[name] });
}
