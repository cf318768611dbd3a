/** The gestures that uitest's wire does not carry, made of single touches. */
import { drive, pause } from './link';
import type { Point } from './screen';
import { badArgument } from './signatures';

export const LONG_CLICK_MS = 1500;
const Phase = { down: 0, move: 1, up: 2 };
const STEP_MS = 100;

/** uitest takes its default, without a word, for a speed that is out of range. */
const speedOf = (given?: number | null): number => (given && given >= 200 && given <= 40_000 ? given : 600);

export function holdOf(duration: number | null | undefined, isNewer: boolean): number {
  if ((duration ?? LONG_CLICK_MS) < LONG_CLICK_MS) throw badArgument('Invalid longclick hold time', isNewer);
  return duration ?? LONG_CLICK_MS;
}

/** Holds a finger at `from`, moves it to `to` and lifts it. Gives whether `look` found anything meanwhile. */
export async function stroke(
  from: Point,
  to: Point,
  holdMs: number,
  speed?: number,
  look?: () => Promise<boolean>,
): Promise<boolean> {
  let isFound = false;
  const touch = (phase: number, part: number): Promise<unknown> =>
    drive('touch', phase, { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  const wait = async (ms: number): Promise<void> => {
    await pause(ms);
    isFound ||= (await look?.()) === true;
  };
  await touch(Phase.down, 0);
  for (let left = holdMs; left > 0; left -= STEP_MS) await wait(Math.min(left, STEP_MS));
  const [distance, moves] = [Math.hypot(to.x - from.x, to.y - from.y), 16];
  for (let move = 1; distance > 0 && move <= moves; move++) {
    await touch(Phase.move, move / moves);
    await wait(Math.ceil((distance * 1000) / speedOf(speed) / moves));
  }
  await touch(Phase.up, 1);
  return isFound;
}
