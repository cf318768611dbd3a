/** The virtual clock and its timer queue. Time moves only when the device asks. */

interface Timer {
  readonly due: number;
  run: (() => void) | undefined;
}

/** A task that reads the clock this often is waiting on it, so time starts to pass. */
const FREE_READS = 2000;
const READS_PER_MS = 200;
const WATCHDOG_MS = 6000;

let current = __host.startedAt;
let reads = 0;
let watched = true;
/** Latest first, so that the next timer is at the end. */
const timers: Timer[] = [];

/** Milliseconds since the epoch. */
export function now(): number {
  return current;
}

/** The time stamp of sensors, locations and frames. */
export function nanosecondsSinceBoot(): number {
  return (current - __host.bootedAt) * 1e6;
}

/** The time as the app reads it. A busy wait ends, and one of six seconds is a freeze, as on a phone. */
export function observedNow(): number {
  if (++reads > FREE_READS && reads % READS_PER_MS === 0) {
    current++;
    if (watched && reads > FREE_READS + WATCHDOG_MS * READS_PER_MS) __host.freeze();
  }
  return current;
}

/** Runs code that stands for another thread, where a busy wait is no freeze. */
export function withoutWatchdog<T>(run: () => T): T {
  watched = false;
  try {
    return run();
  } finally {
    watched = true;
    reads = 0;
  }
}

/** Runs `run` as a task of its own in `ms` milliseconds. Returns the function that cancels it. */
export function after(ms: number, run: () => void): () => void {
  const timer: Timer = { due: current + (ms > 0 ? Math.ceil(ms) : 0), run };
  let low = 0;
  let high = timers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timers[middle].due > timer.due) low = middle + 1;
    else high = middle;
  }
  timers.splice(low, 0, timer);
  return () => {
    timer.run = undefined;
  };
}

/** When the next timer is due; infinity if there is none. */
export function nextDue(): number {
  while (timers.length > 0 && timers[timers.length - 1].run === undefined) timers.pop();
  return timers.length > 0 ? timers[timers.length - 1].due : Infinity;
}

/** Moves to the next timer and hands over its callback. */
export function takeNext(): (() => void) | undefined {
  const timer = timers.pop();
  if (timer) moveTo(timer.due);
  return timer?.run;
}

export function moveTo(time: number): void {
  if (time > current) current = time;
  reads = 0;
}
