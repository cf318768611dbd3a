/** What `Tabs` and `Swiper` share: one current page among several, turned by a swipe or by the app. */
import { Widget, call, rectOf } from '../controls/widget';
import { nothing } from '../input/events';
import { blurWithin } from '../input/focus';
import type { Drag } from '../input/hooks';
import { fields, numeric } from '../visual/units';

/** A swipe turns the page if it covers half of it, or ends faster than this, in vp a second. */
const TURN_SPEED = 120;
const AT_REST = { currentOffset: 0, targetOffset: 0, velocity: 0 };

export abstract class Pager extends Widget {
  index = 0;
  /** The index that the app was last told of. */
  private settled = 0;

  abstract count(): number;

  /** The page that a step forwards (1) or back (-1) leads to, if there is one. */
  abstract neighbour(step: number): number | undefined;

  /** Builds what the current page needs. It may run the app's code. */
  protected abstract prepare(): void;

  /** Whether the app lets this change happen. */
  protected allows(_target: number): boolean {
    return true;
  }

  /** Follows the index that the app gives. As on a phone, any update goes back to it, even if it is a constant. */
  protected follow(index: unknown, first: boolean): void {
    const wanted = numeric(index);
    if (wanted === undefined || wanted === this.settled) return;
    if (first) this.index = this.settled = Math.max(0, Math.trunc(wanted));
    else this.later(() => this.turnTo(wanted, false));
  }

  /** The app's own transition, which `Tabs` asks a function for. It is run once, at its end. */
  private playTransition(from: number, to: number): void {
    const given = this.attr('customContentTransition');
    const { transition } = fields(typeof given === 'function' ? call(given, from, to) : given);
    const place = { selectedIndex: to, index: to, position: 0, mainAxisLength: rectOf(this.id)[2] };
    call(transition, { from, to, ...place, finishTransition: nothing });
  }

  /** An index out of range stands for the first page. */
  turnTo(index: number, animated: boolean): void {
    const [from, to] = [this.index, index >= 0 && index < this.count() ? Math.trunc(index) : 0];
    if (from === to || !this.allows(to)) return;
    this.index = to;
    blurWithin(this);
    this.changed();
    this.emit('onSelected', to);
    this.emit('onUnselected', from);
    if (animated) this.emit('onAnimationStart', from, to, AT_REST);
    if (animated) this.playTransition(from, to);
    this.later(() => {
      this.prepare();
      this.settled = to;
      this.writeBack('index', to);
      this.emit('onChange', to);
      if (animated) this.emit('onAnimationEnd', to, AT_REST);
    });
  }

  protected swiping(axis: 'x' | 'y', nesting: Drag['nesting'], touched?: (down: boolean) => void): Drag {
    let offset = 0;
    const extent = rectOf(this.id)[axis === 'x' ? 2 : 3];
    return {
      axis,
      nesting,
      start: () => touched?.(true),
      move: (delta) => {
        if (this.neighbour(offset + delta < 0 ? 1 : -1) === undefined) return delta;
        offset += delta;
        this.emit('onGestureSwipe', this.index, { ...AT_REST, currentOffset: offset });
        this.emit('onContentDidScroll', this.index, this.index, offset / (extent || 1), extent);
        return 0;
      },
      end: (velocity) => {
        touched?.(false);
        const target = offset === 0 ? undefined : this.neighbour(offset < 0 ? 1 : -1);
        if (target === undefined) return;
        if (Math.abs(offset) > extent / 2 || velocity * Math.sign(offset) > TURN_SPEED)
          return this.turnTo(target, true);
        this.emit('onAnimationStart', this.index, this.index, AT_REST);
        this.emit('onAnimationEnd', this.index, AT_REST);
      },
    };
  }
}
