/** Lets virtual time pass: timers run as they fall due, and frames are drawn at the display's rate. */
import { frame, needsFrame } from './frame';
import { FRAME_MS, countDue, moveTo, nextDue, now, takeNext } from '../host/clock';
import { callsPending } from '../host/errors';
import { reportGap } from '../host/gap';
import { runTask } from '../host/tasks';

/**
 * A screen that keeps changing through one wait loses frames, as it does on a busy phone: the gap doubles with each
 * frame after the first few. Timers all still fire, and nobody looks at the screen before the wait's last frame.
 */
const PROMPT_FRAMES = 4;
const LONGEST_FRAME_MS = 256;
/** Past this much of one wait, a frame comes no sooner after the last than this share of the wait so far. */
const LONG_WAIT_MS = 30_000;
const LONG_WAIT_SHARE = 1 / 32;
/** Tasks that keep posting tasks for the same instant would hold the clock still for ever. */
const MAX_ROUNDS_PER_MS = 20_000;
/** So many timers at once come of timers that multiply. A few heavy ones may stand for other threads. */
const FLOOD_OF_TIMERS = 10_000;
/** Setting a timer and firing it are a system call each. */
const OPERATIONS_PER_TIMER = 400;

/** Timers that do more work in one wait than a phone could, at the pace of the work budget, run late. */
const FREE_OPERATIONS = 30_000_000;
const OPERATIONS_PER_MS = 13_000;

/** When the screen last changed, or a system call last answered. */
let lastActivity = now();

function drawFrame(): void {
  // A frame's promise jobs may change state once more.
  for (let round = 0; round < 3 && needsFrame(); round++) {
    if (runTask(frame) !== false) lastActivity = now();
  }
}

/** Runs the tasks that are due by `end`, which may move as they run. */
function runUntil(end: () => number): void {
  let frameDue = Infinity;
  let instant = now();
  let rounds = 0;
  /** A phone runs all the timers that are due before it looks at anything else, its watchdog included. */
  let round = { size: 0, left: 0, doneBefore: 0 };
  const began = now();
  const doneBefore = __host.beginTask(began);
  let frames = 0;
  let lastFrame = now();
  for (;;) {
    const next = nextDue();
    if (frameDue === Infinity && needsFrame()) {
      // A rest as long as the longest gap ends the run of frames.
      frames = now() - lastFrame > LONGEST_FRAME_MS ? 0 : frames + 1;
      const gap = Math.min(FRAME_MS * 2 ** Math.max(frames - PROMPT_FRAMES, 0), LONGEST_FRAME_MS);
      frameDue = Math.max((Math.floor(now() / FRAME_MS) + 1) * FRAME_MS, frames > PROMPT_FRAMES ? lastFrame + gap : 0);
      const waited = now() - began;
      if (waited > LONG_WAIT_MS) frameDue = Math.max(frameDue, lastFrame + Math.floor(waited * LONG_WAIT_SHARE));
      lastFrame = frameDue;
    }
    if (frameDue !== Infinity && (next >= frameDue || next > end())) {
      moveTo(Math.min(frameDue, end()));
      frameDue = Infinity;
      drawFrame();
      if (now() < end() || nextDue() <= now()) continue;
    }
    if (nextDue() > end()) break;
    const busy = callsPending();
    const task = takeNext();
    if (now() !== instant || round.left-- <= 0) {
      rounds = now() === instant ? rounds + 1 : 0;
      instant = now();
      const size = countDue(instant);
      round = { size, left: size, doneBefore: __host.beginTask(instant) };
    }
    if (rounds > MAX_ROUNDS_PER_MS) reportGap(`more than ${MAX_ROUNDS_PER_MS} tasks in a row while no time passes`);
    else if (task) runTask(task);
    const done = __host.beginTask(now());
    const roundWork = done - round.doneBefore + round.size * OPERATIONS_PER_TIMER;
    if (round.size > FLOOD_OF_TIMERS && roundWork > __host.taskBudget) __host.freeze();
    const excess = done - doneBefore - FREE_OPERATIONS;
    if (excess > 0) moveTo(Math.min(began + Math.floor(excess / OPERATIONS_PER_MS), end()));
    instant = now();
    if (busy && callsPending()) lastActivity = now();
  }
  restAt(end());
}

function restAt(time: number): void {
  moveTo(time);
  __host.beginTask(now());
}

export function advanceTo(time: number): void {
  if (needsFrame() || nextDue() <= time) runUntil(() => time);
  else restAt(time);
}

/** The same, but time stands still from the instant at which `stops` holds. */
export function advanceUntil(time: number, stops: () => boolean): void {
  runUntil(() => (stops() ? Math.min(now(), time) : time));
}

/** For how many milliseconds nothing has happened. */
export function quietFor(): number {
  return now() - lastActivity;
}

/** Runs one task now, with what it posts for the same instant, and draws the result. */
export function perform(task: () => unknown): void {
  runTask(task);
  drawFrame();
  advanceTo(now());
}

/**
 * Lets time pass until nothing has happened for `idleMs`. False if `timeoutMs` runs out first. As in uitest, that counts
 * from the last change and not from the call, so it may be true at once.
 */
export function waitForIdle(idleMs: number, timeoutMs: number): boolean {
  const deadline = now() + timeoutMs;
  runUntil(() => Math.max(Math.min(lastActivity + idleMs, deadline), now()));
  return lastActivity + idleMs <= deadline;
}
