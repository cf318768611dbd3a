/** A callback for each frame. Frames come ten times a second, as an animator's do. */
import { ANIMATION_STEP_MS, after, nanosecondsSinceBoot } from '../host/clock';
import { Emitter, emit } from '../core/emitter';

class DisplaySync extends Emitter {
  private _cancel: (() => void) | undefined;

  setExpectedFrameRateRange(): void {}

  start(): void {
    this.stop();
    this._cancel = after(ANIMATION_STEP_MS, () => {
      const timestamp = nanosecondsSinceBoot();
      this.start();
      emit(this, 'frame', { timestamp, targetTimestamp: timestamp + ANIMATION_STEP_MS * 1e6 });
    });
  }

  stop(): void {
    this._cancel?.();
  }
}

export const create = (): DisplaySync => new DisplaySync();
