/**
 * Compiled UI code describes one node at a time, through calls such as `Text.create('a')` and `Text.fontSize(9)` in a
 * function that runs again when state changes. A draft is what one run of that function has said.
 */
import type { UiCode } from '../core/element';
import { type Reader, reading, unsubscribe } from '../core/reactive';

export type Call = [name: string, args: unknown[]];
export type Describe = (id: number, isFirst: boolean) => void;
export type Values = Record<string, unknown>;

export class Draft {
  /** The global whose `create` was called. */
  type: string | undefined;
  args: unknown[] = [];
  readonly attributes: Call[] = [];
  /** Where attributes go: to the node, or to one state of its `stateStyles`. */
  target: Call[] = this.attributes;
  /** `path(line:column)` */
  site = '';
  /** The branch of an `if` that holds. */
  branch: [key: unknown, code: UiCode] | undefined;
  /** A custom component that was created. */
  child: object | undefined;
  /** The new values for that component. */
  values: Values | undefined;

  /** `first` is the node's first draft. */
  constructor(readonly first?: Draft) {}
}

let current: Draft | undefined;
let lastId = 0;

/** Undefined between two nodes. */
export function currentDraft(): Draft | undefined {
  return current;
}

function run(describe: Describe, id: number, first?: Draft): Draft {
  const outer = current;
  const draft = (current = new Draft(first));
  try {
    describe(id, first === undefined);
  } finally {
    current = outer;
  }
  return draft;
}

/**
 * Runs `describe` once, since only that tells what kind of node it needs. Gives that draft, and what the node calls
 * for each update: the first call hands over that draft and the state that it read, and later ones make new drafts.
 */
export function drafts(describe: Describe): [first: Draft, next: () => Draft] {
  const id = ++lastId;
  const reader: Reader = { isUi: true, sources: [], invalidate(): void {} };
  const first = reading(reader, () => run(describe, id));
  let sources: Reader['sources'] | undefined = [...reader.sources];
  unsubscribe(reader);
  const next = (): Draft => {
    if (sources === undefined) return run(describe, id, first);
    for (const source of sources) source.track();
    sources = undefined;
    return first;
  };
  return [first, next];
}
