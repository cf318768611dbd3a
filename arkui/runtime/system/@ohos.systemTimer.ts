/** The timers of system apps. One that would start a `WantAgent` logs a gap. */
import { after, now } from '../host/clock';
import { asynchronous, parameterError } from '../host/errors';
import { reportGap } from '../host/gap';
import { getUptime } from './@ohos.systemDateTime';

export const [TIMER_TYPE_REALTIME, TIMER_TYPE_WAKEUP, TIMER_TYPE_EXACT, TIMER_TYPE_IDLE] = [1, 2, 4, 8];

interface Options {
  type: number;
  repeat: boolean;
  interval?: number;
  wantAgent?: object;
  callback?: () => void;
}

const timers = new Map<number, { options: Options; stop?: () => void }>();
let made = 0;

function timerOf(id: number): { options: Options; stop?: () => void } {
  const timer = timers.get(id);
  if (!timer) throw parameterError('There is no such timer.');
  return timer;
}

export const createTimer = asynchronous((options: Options): number => {
  if (typeof options?.type !== 'number') throw parameterError('The type must be a number.');
  if (options.wantAgent) reportGap('@ohos.systemTimer.createTimer(a WantAgent)');
  timers.set(++made, { options });
  return made;
});

/** `due` counts from the device's start for a timer of the type `REALTIME`, and else from the epoch. */
export const startTimer = asynchronous((id: number, due: number): void => {
  const timer = timerOf(id);
  const { type, repeat, interval = 0, callback } = timer.options;
  const fire = (): void => {
    if (repeat && interval > 0) timer.stop = after(interval, fire);
    callback?.();
  };
  timer.stop?.();
  timer.stop = after(due - (type & TIMER_TYPE_REALTIME ? getUptime(0) : now()), fire);
});

export const stopTimer = asynchronous((id: number): void => timerOf(id).stop?.());
export const destroyTimer = asynchronous((id: number): void => void (timerOf(id).stop?.(), timers.delete(id)));
