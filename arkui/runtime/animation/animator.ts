/** An animator, which hands the app a number on every frame. */
import { recorder } from '../controls/controller';
import { call } from '../controls/widget';
import { ANIMATION_STEP_MS, after } from '../host/clock';
import { enumName } from '../host/enums';
import { parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import { fields, numeric } from '../visual/units';
import type { Fields } from '../visual/units';
import { easingOf } from './curves';

export class SimpleAnimatorOptions extends recorder('duration easing delay fill direction iterations') {
  constructor(begin: number, end: number) {
    super();
    Object.assign(this.given, { begin, end, duration: 1000, easing: 'ease' });
  }
}

export class Animator {
  onFrame: unknown = undefined;
  onFinish: unknown = undefined;
  onCancel: unknown = undefined;
  onRepeat: unknown = undefined;
  onframe: unknown = undefined;
  onfinish: unknown = undefined;
  oncancel: unknown = undefined;
  onrepeat: unknown = undefined;
  private options: Fields = {};
  private elapsed = 0;
  private reversed = false;
  private stop: (() => void) | undefined;

  constructor(options: unknown) {
    this.update(options);
  }

  update(options: unknown): void {
    if (typeof options !== 'object' || options === null) throw parameterError('The type of parameters is incorrect.');
    this.options = options instanceof SimpleAnimatorOptions ? options.given : { ...fields(options) };
  }

  reset(options: unknown): void {
    this.update(options);
    this.rewind();
  }

  play(): void {
    if (this.stop === undefined) this.schedule(this.elapsed === 0 ? this.setting('delay', 0) : 0);
  }

  reverse(): void {
    this.reversed = !this.reversed;
    if (this.elapsed > 0) this.elapsed = Math.max(0, this.total() - this.elapsed);
    this.play();
  }

  pause(): void {
    this.stop?.();
    this.stop = undefined;
  }

  finish(): void {
    if (this.stop === undefined && this.elapsed === 0) return;
    this.complete();
  }

  cancel(): void {
    const running = this.stop !== undefined || this.elapsed > 0;
    this.rewind();
    if (running) call(this.onCancel ?? this.oncancel);
  }

  /** Frames come at a fixed rate. */
  setExpectedFrameRateRange(): void {}

  private setting(name: string, otherwise: number): number {
    return numeric(this.options[name]) ?? otherwise;
  }

  private total(): number {
    const iterations = this.setting('iterations', 1);
    return iterations < 0 ? Infinity : iterations * this.setting('duration', 0);
  }

  private rewind(): void {
    this.pause();
    this.elapsed = 0;
    this.reversed = false;
  }

  private show(round: number, fraction: number): void {
    const direction = (enumName('PlayMode', this.options.direction) ?? String(this.options.direction)).toLowerCase();
    const flips = [direction.endsWith('reverse'), direction.startsWith('alternate') && round % 2 === 1, this.reversed];
    const eased = easingOf(this.options.easing).interpolate(flips.filter(Boolean).length % 2 ? 1 - fraction : fraction);
    const [begin, end] = [this.setting('begin', 0), this.setting('end', 1)];
    call(this.onFrame ?? this.onframe, begin + (end - begin) * eased);
  }

  private complete(): void {
    this.show(Math.max(0, this.setting('iterations', 1) - 1), 1);
    this.rewind();
    call(this.onFinish ?? this.onfinish);
  }

  private schedule(delay: number): void {
    const step = Math.max(1, Math.min(ANIMATION_STEP_MS, this.total() - this.elapsed));
    this.stop = after(delay + step, () => {
      const duration = Math.max(1, this.setting('duration', 0));
      const round = Math.floor(this.elapsed / duration);
      this.elapsed += step;
      if (this.elapsed >= this.total()) return this.complete();
      this.schedule(0);
      if (Math.floor(this.elapsed / duration) > round) call(this.onRepeat ?? this.onrepeat);
      this.show(Math.floor(this.elapsed / duration), (this.elapsed % duration) / duration);
    });
  }
}
openEnded(Animator, 'AnimatorResult');
