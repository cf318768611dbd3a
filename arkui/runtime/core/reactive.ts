// Dependency tracking, shared by both versions of state management.

/** Something that read state and wants to hear of its next change. */
export interface Reader {
  readonly sources: Signal[];
  /** It is UI code, and not a computed value or a monitor. */
  readonly isUi?: boolean;
  invalidate(): void;
}

let reader: Reader | undefined;

/** The fact that a value may change. It holds no value itself. */
export class Signal {
  private readers: Set<Reader> | undefined;

  track(): void {
    if (reader === undefined) return;
    const readers = (this.readers ??= new Set());
    if (readers.has(reader)) return;
    readers.add(reader);
    reader.sources.push(this);
  }

  trigger(): void {
    if (this.readers === undefined) return;
    for (const each of [...this.readers]) each.invalidate();
  }

  forget(gone: Reader): void {
    this.readers?.delete(gone);
  }
}

/** What the UI code that is running has read so far. */
export function sourcesOfUi(): readonly object[] {
  return reader?.isUi ? reader.sources : [];
}

export function unsubscribe(gone: Reader): void {
  if (gone.sources.length === 0) return;
  for (const source of gone.sources) source.forget(gone);
  gone.sources.length = 0;
}

/** Runs `work`, and makes what it reads the only sources of `next`. With no reader, reads leave no trace. */
export function reading<T>(next: Reader | undefined, work: () => T): T {
  if (next !== undefined) unsubscribe(next);
  return alsoReading(next, work);
}

/** Runs `work`, and adds what it reads to the sources of `next`. */
export function alsoReading<T>(next: Reader | undefined, work: () => T): T {
  const outer = reader;
  reader = next;
  try {
    return work();
  } finally {
    reader = outer;
  }
}

export function untracked<T>(work: () => T): T {
  return alsoReading(undefined, work);
}
