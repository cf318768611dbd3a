// Putting the app's UI code into a tree: pages, custom dialogs and builders.

import { type Component, type StructClass, ComponentNode, nextDialogGets } from './component';
import type { UiCode } from './element';
import type { Fragment, UiNode } from './node';

/** The hooks that only an `@Entry` struct gets. */
export interface PageHooks {
  onPageShow?(): void;
  onPageHide?(): void;
  onBackPress?(): unknown;
  onNewParam?(param: unknown): void;
  /** UI code that builds `PageTransitionEnter` and `PageTransitionExit`. */
  pageTransition?(): void;
}

export interface MountedPage {
  readonly fragment: Fragment;
  readonly page: Component & PageHooks;
}

/** The `@Entry` struct of a loaded module. */
export function entryOf(module: object): StructClass | undefined {
  return (module as { __entry?: StructClass }).__entry;
}

/** Builds a page, with all its custom components, as the last child of `parent`. */
export function mountPage(parent: UiNode, entry: StructClass): MountedPage {
  let node: ComponentNode | undefined;
  const fragment = parent.append(() => {
    node = ComponentNode.place(entry, {}, undefined, undefined);
  }, undefined);
  if (node === undefined) throw new Error('the page was not built');
  return { fragment, page: node.component };
}

/** Builds the `builder` of a `CustomDialogController`, and hands the controller to the dialog's struct. */
export function mountDialog(parent: UiNode, code: UiCode, controller: object, owner: Component | undefined): Fragment {
  return parent.append(() => nextDialogGets(controller, code), owner);
}

/** The UI code in a `CustomBuilder` argument, which is a function or `{ builder }`; otherwise `undefined`. */
export function builderOf(value: unknown): UiCode | undefined {
  if (typeof value === 'function') return value as UiCode;
  // The compiler wraps the builder of `{ builder }` once more.
  const unwrap = (holder: unknown): unknown => (holder as { builder?: unknown } | null | undefined)?.builder;
  const inner = [unwrap(value), unwrap(unwrap(value))].find((each) => typeof each === 'function');
  return inner as UiCode | undefined;
}
