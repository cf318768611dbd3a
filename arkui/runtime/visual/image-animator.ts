/** `ImageAnimator`. It rests on one frame while it plays, and its events come when they are due. */
import { afterLayout } from '../core/frame';
import { FRAME_MS, after } from '../host/clock';
import { imageSource } from '../host/resources';
import { ImageElement } from './image';
import { enumName, fields, numeric } from './units';
import type { Fields } from './units';

const USUAL_MS = 1000;

export class ImageAnimatorElement extends ImageElement {
  private status = 'Initial';
  private finished = false;
  private cancel: (() => void) | undefined;

  private frames(): Fields[] {
    const images = this.attr('images');
    return Array.isArray(images) ? images.map(fields) : [];
  }

  protected override source(): string {
    const atEnd = this.finished !== (this.attr('reverse') === true);
    return imageSource(this.frames().at(atEnd ? -1 : 0)?.src) ?? '';
  }

  protected override updated(): void {
    const status = enumName('AnimationStatus', this.attr('state')) || 'Initial';
    if (status === this.status) return;
    this.status = status;
    afterLayout(() => {
      if (!this.disposed) this.enter(status);
    });
  }

  private enter(status: string): void {
    const wasPlaying = this.cancel !== undefined;
    this.cancel?.();
    this.cancel = undefined;
    if (status === 'Running') {
      this.finished = false;
      this.emit('onStart');
      this.play(numeric(this.attr('iterations')) ?? 1);
    } else if (wasPlaying) {
      this.emit(status === 'Paused' ? 'onPause' : status === 'Stopped' ? 'onFinish' : 'onCancel');
    }
  }

  /** A negative number of rounds plays for ever. */
  private play(rounds: number): void {
    const ownTimes = this.frames().reduce((sum, frame) => sum + (numeric(frame.duration) ?? 0), 0);
    const duration = ownTimes || (numeric(this.attr('duration')) ?? USUAL_MS);
    this.cancel = after(Math.max(duration, FRAME_MS), () => {
      this.cancel = undefined;
      if (this.disposed) return;
      this.finished = rounds >= 0 && rounds <= 1;
      if (this.finished) this.propsChanged();
      else this.play(rounds - 1);
      this.emit(this.finished ? 'onFinish' : 'onRepeat');
    });
  }
}
