// What `ForEach`, `LazyForEach` and `Repeat` share: children that are kept by key.

import { platformError } from '../host/errors';
import { isWatched } from '../host/signs';
import type { UiCode } from './element';
import { Fragment, type UiNode, buildInto } from './node';
import { watchRows } from './rebuilds';

export class Item extends Fragment {
  constructor(
    list: UiNode,
    readonly key: string,
  ) {
    super({ parent: list, owner: list.owner });
  }

  build(code: UiCode): this {
    buildInto(this, this.owner, code);
    return this;
  }
}

/**
 * Makes the children of `list` follow `keys`. A known key keeps its subtree, a repeated or missing one gets none, and
 * `make` is called for each new one. `kept` hears where the others now stand.
 */
export function reconcile<I extends Item>(
  list: UiNode,
  keys: (string | undefined)[],
  make: (key: string, index: number) => I,
  kept?: (item: I, index: number) => void,
): void {
  const old = new Map((list.children as I[]).map((item) => [item.key, item]));
  const seen = new Set<string>();
  const items: I[] = [];
  const made: I[] = [];
  keys.forEach((key, index) => {
    if (key === undefined || seen.has(key)) return;
    seen.add(key);
    const known = old.get(key);
    if (known !== undefined) kept?.(known, index);
    old.delete(key);
    items.push(known ?? make(key, index));
    if (known === undefined) made.push(items[items.length - 1]);
  });
  list.children = items;
  if (isWatched) watchRows(made, [...old.values()]);
  for (const gone of old.values()) gone.dispose();
  list.childrenChanged();
}

/** The key of an item whose list has no key generator. */
export function defaultKey(item: unknown, index: number): string {
  try {
    return `${index}__${JSON.stringify(item)}`;
  } catch {
    throw platformError(
      'ForEach: use of default id generator function not possible on provided data structure. ' +
        'Need to specify id generator function (ForEach 3rd parameter). Application Error!',
    );
  }
}

/** The `onMove` of each list whose items the user may reorder. */
export const moveHandlers = new WeakMap<UiNode, unknown>();

/** The item that an element is the root of, if its list may be reordered. */
export function movableItem(element: UiNode): Item | undefined {
  let node = element.parent;
  while (node instanceof Fragment && !(node instanceof Item)) node = node.parent;
  return node instanceof Item && node.parent !== undefined && moveHandlers.has(node.parent) ? node : undefined;
}
