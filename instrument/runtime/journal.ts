// Written by hapscope: opens the journal that the counters write to. Widgets cannot load this file.

import fs from '@ohos.file.fs';
import { counters, FINGERPRINT, _hsFlush } from './counter';

export * from './counter';

declare const console: { warn(message: string): void };

const PATH = '%JOURNAL%';
/** The shortest time between two looks at whether the journal is still there. A look costs more than a write. */
const LOOK_MS = 50;

/** The whole file is kept, since the garbage collector would close it. */
let file: { fd: number } | undefined;
let lookedAt = -Infinity;
let hasWarned = false;

/** The app may delete the journal with its other files, and what is written then goes nowhere. */
function open(): void {
  if (file && fs.accessSync(PATH)) return;
  const old = file;
  file = fs.openSync(PATH, fs.OpenMode.WRITE_ONLY | fs.OpenMode.CREATE | fs.OpenMode.APPEND);
  // The line break ends any record that a killed process left unfinished.
  fs.writeSync(file.fd, `\n@${FINGERPRINT}\n`);
  if (old) fs.closeSync(old);
}

/** What cannot be written is not lost: `onDump` gives the totals too. */
function append(records: string): void {
  try {
    const now = Date.now();
    if (Math.abs(now - lookedAt) >= LOOK_MS) {
      lookedAt = now;
      open();
    }
    if (file) fs.writeSync(file.fd, records);
  } catch (error) {
    if (!hasWarned) console.warn(`hapscope: the journal cannot be written: ${String(error)}`);
    hasWarned = true;
  }
}

if (!counters.write) {
  counters.write = append;
  append('\n');
  _hsFlush();
}
