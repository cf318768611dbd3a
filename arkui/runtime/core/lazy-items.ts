// How a scrolling component asks a lazy list for more items.

import { reportGap } from '../host/gap';
import type { Element } from './element';
import { Fragment, type UiNode } from './node';

/** Built items stay, and the way to an item builds all before it, so a list that claims to be endless has an end. */
const MOST_ITEMS = 10_000;

/** A list of which only the first `built` items exist. Items that were built stay. */
export abstract class LazyItems extends Fragment {
  protected wanted = 0;

  /** How many items the data has. */
  abstract get total(): number;

  get built(): number {
    return this.children.length;
  }

  /** Builds items until `count` of them exist, or all. Says whether it built any. */
  buildUpTo(count: number): boolean {
    if (Math.min(count, this.total) > Math.max(MOST_ITEMS, this.built)) {
      reportGap(`more than ${MOST_ITEMS} items of a lazy list`);
      return false;
    }
    this.wanted = Math.max(this.wanted, Math.min(count, MOST_ITEMS));
    const before = this.built;
    if (before < Math.min(this.wanted, this.total)) this.fill();
    return this.built > before;
  }

  /** Builds what is wanted and missing. */
  protected abstract fill(): void;

  /** How many items to build before anyone asks: one, for the scroller to measure, or all. */
  protected initialCount(): number {
    let node = this.parent;
    while (node instanceof Fragment) node = node.parent;
    return (node as Element | undefined)?.buildsLazily() ? 1 : Infinity;
  }
}

export function lazyItemsOf(parent: UiNode, found: LazyItems[] = []): LazyItems[] {
  for (const child of parent.children) {
    if (child instanceof LazyItems) found.push(child);
    else if (child instanceof Fragment) lazyItemsOf(child, found);
  }
  return found;
}
