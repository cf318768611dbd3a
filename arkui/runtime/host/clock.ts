/** The virtual clock and its timer queue. Time moves only when the device asks. */
import { here, sign } from './signs';

interface Timer {
  run: (() => void) | undefined;
}

/** The timers of one instant, in the order in which they were set. Those before `next` are done. */
interface Instant {
  readonly due: number;
  readonly timers: Timer[];
  next: number;
}

/** The time between two frames of the display. */
export const FRAME_MS = 16;

/** How often an app hears of a running animation. At the display's rate, it would take most of a run's time. */
export const ANIMATION_STEP_MS = 100;

/** A task that reads the clock this often is waiting on it, so time starts to pass. */
const FREE_READS = 2000;
const READS_PER_MS = 200;
const WATCHDOG_MS = 6000;
/** A wait of this length drops several frames. */
const NOTICED_MS = 100;

let current = __host.startedAt;
let reads = 0;
let watched = true;
/** Latest first, so that the next timer is at the end. */
const instants: Instant[] = [];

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
    if (watched && reads === FREE_READS + (NOTICED_MS - 1) * READS_PER_MS) sign('busy_wait', '', here(), NOTICED_MS);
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
  const due = current + (ms > 0 ? Math.ceil(ms) : 0);
  let low = 0;
  let high = instants.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (instants[middle].due > due) low = middle + 1;
    else high = middle;
  }
  if (instants[low]?.due !== due) instants.splice(low, 0, { due, timers: [], next: 0 });
  const timer: Timer = { run };
  instants[low].timers.push(timer);
  return () => {
    timer.run = undefined;
  };
}

/** When the next timer is due; infinity if there is none. */
export function nextDue(): number {
  for (let first = instants.at(-1); first; instants.pop(), first = instants.at(-1)) {
    while (first.next < first.timers.length && first.timers[first.next].run === undefined) first.next++;
    if (first.next < first.timers.length) return first.due;
  }
  return Infinity;
}

/** How many timers are due by `time`, cancelled ones among them. */
export function countDue(time: number): number {
  let count = 0;
  for (let index = instants.length - 1; index >= 0 && instants[index].due <= time; index--) {
    count += instants[index].timers.length - instants[index].next;
  }
  return count;
}

/** Moves to the timer that `nextDue` has found, and hands over its callback. */
export function takeNext(): (() => void) | undefined {
  const first = instants[instants.length - 1];
  moveTo(first.due);
  const timer = first.timers[first.next++];
  const { run } = timer;
  timer.run = undefined;
  return run;
}

export function moveTo(time: number): void {
  if (time > current) current = time;
  reads = 0;
}
