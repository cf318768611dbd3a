// The tree that `build` makes. Elements are seen on the screen; fragments only group them.

import type { Component } from './component';
import type { Element } from './element';
import { type Reader, type Signal, alsoReading, unsubscribe } from './reactive';
import type { UiHost } from './window';

/** Where new nodes go while UI code runs. */
export interface Cursor {
  readonly parent: UiNode;
  readonly owner: Component | undefined;
}

let cursor: Cursor | undefined;
let postponed: (() => void)[] = [];
let created = 0;

/** Nodes whose state changed, to be run again in the next frame. */
export const stale = new Set<UiNode>();

export function currentCursor(): Cursor | undefined {
  return cursor;
}

/** Has the rest of the UI code that is running go to another place. */
export function moveCursor(next: Cursor | undefined): void {
  cursor = next;
}

function withCursor(next: Cursor | undefined, code: () => void): void {
  const outer = cursor;
  cursor = next;
  try {
    alsoReading(undefined, code);
  } finally {
    cursor = outer;
  }
}

/** Runs UI code whose nodes become children of `parent`. */
export function buildInto(parent: UiNode, owner: Component | undefined, code: () => void): void {
  withCursor({ parent, owner }, code);
}

/** Runs code that is no UI code in the middle of some that is. */
export function outsideUiCode(code: () => void): void {
  withCursor(undefined, code);
}

/** A custom component is created where it stands, but built only once the code around it has finished. */
export function postpone(render: () => void): void {
  postponed.push(render);
}

/** Runs `code`, then builds the custom components that it created, depth first. */
export function thenBuildChildren(code: () => void): void {
  const outer = postponed;
  const mine: (() => void)[] = (postponed = []);
  try {
    code();
  } finally {
    postponed = outer;
  }
  if (mine.length > 0) for (const render of mine) thenBuildChildren(render);
}

export abstract class UiNode implements Reader {
  /** Creation order, which puts parents before their children. */
  readonly order: number = ++created;
  readonly sources: Signal[] = [];
  declare readonly parent: UiNode | undefined;
  /** The custom component whose UI code made this node. */
  declare readonly owner: Component | undefined;
  /** Set on a root by its window, and inherited by every node below. */
  declare host: UiHost | undefined;
  children: UiNode[] = [];
  disposed = false;

  constructor(at: Cursor | undefined) {
    this.parent = at?.parent;
    this.owner = at?.owner;
    this.host = at?.parent.host;
  }

  get isUi(): boolean {
    return true;
  }

  /** Takes the last place among the parent's children. */
  attach(): void {
    this.parent?.children.push(this);
    this.parent?.childrenChanged();
  }

  invalidate(): void {
    stale.add(this);
  }

  /** Runs this node's own part of the UI code again, because state that it read has changed. */
  refresh(): void {}

  /** The set or order of the elements below has changed. */
  abstract childrenChanged(): void;

  /** Adds this node's outermost elements to `found`. */
  abstract collect(found: Element[]): void;

  /** The outermost elements below this node, looking through `if`, `ForEach` and custom components. */
  elements(): Element[] {
    const found: Element[] = [];
    for (const child of this.children) child.collect(found);
    return found;
  }

  /** Builds UI code as a new last child, which `remove` takes away again. */
  append(code: () => void, owner: Component | undefined = this.owner): Fragment {
    const fragment = new Fragment({ parent: this, owner });
    fragment.attach();
    fragment.rebuild(code);
    return fragment;
  }

  /** Destroys this node and takes it out of its parent. */
  remove(): void {
    if (this.disposed) return;
    const siblings = this.parent?.children ?? [];
    const index = siblings.indexOf(this);
    if (index >= 0) siblings.splice(index, 1);
    this.parent?.childrenChanged();
    this.dispose();
  }

  /** Destroys this node and all below it, parents first. */
  dispose(): void {
    this.disposed = true;
    unsubscribe(this);
    this.clear();
  }

  protected clear(): void {
    const old = this.children;
    if (old.length === 0) return;
    this.children = [];
    for (const child of old) child.dispose();
    this.childrenChanged();
  }
}

export class Fragment extends UiNode {
  override childrenChanged(): void {
    if (!this.disposed) this.parent?.childrenChanged();
  }

  override collect(found: Element[]): void {
    for (const child of this.children) child.collect(found);
  }

  /** Replaces the content with what `code` builds. */
  rebuild(code: () => void): void {
    this.clear();
    thenBuildChildren(() => buildInto(this, this.owner, code));
  }
}
