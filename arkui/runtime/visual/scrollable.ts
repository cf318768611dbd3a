/** What `Scroll`, `List`, `Grid` and `WaterFlow` share: dragging, lazy items, and the events of scrolling. */
import { control } from '../controls/controller';
import { clamp } from '../controls/theme';
import { Widget, rectOf } from '../controls/widget';
import type { Element } from '../core/element';
import { afterEveryLayout, afterLayout, layoutNow } from '../core/frame';
import type { LazyItems } from '../core/lazy-items';
import { after } from '../host/clock';
import { enumValue } from '../host/enums';
import { nothing } from '../input/events';
import type { Drag, Nesting } from '../input/hooks';
import { commonProps } from './common';
import type { Edges, Length, Props } from './props';
import { enumName, fields, numeric, vp } from './units';

type State = 'Idle' | 'Scroll' | 'Fling';
/** The members of `ScrollSource` that can occur. */
type Source = 'DRAG' | 'FLING' | 'SCROLLER' | 'SCROLLER_ANIMATION';

const STATES: Record<Source, State> = { DRAG: 'Scroll', FLING: 'Fling', SCROLLER: 'Idle', SCROLLER_ANIMATION: 'Fling' };
const ANIMATION_MS = 32;
const NEAR = 0.01;

function longer(side: Length, by: number): Length {
  return typeof side === 'number' ? side + by : [side[0], side[1] + by];
}

export abstract class Scrollable extends Widget {
  private state: State = 'Idle';
  /** What the app has been told. Before the first layout on the screen, nothing. */
  private told: { offset: number; range: string; atStart: boolean; end: number | undefined } | undefined;
  /** Requests of a `Scroller` that need the next layout. */
  private requests: (() => void)[] = [];

  /** Undefined if the component does not scroll at present. */
  abstract axis(): 'x' | 'y' | undefined;

  /** The app's `Scroller`. */
  protected abstract controller(): unknown;

  /** Scrolls to where the component starts. */
  protected takeFirstPosition(): void {}

  /** Tells the app which items are in view. */
  protected announceRange(first: number, last: number): void {
    this.emit('onScrollIndex', first, last);
  }

  /** The arguments of `onScroll` and its kin that say how far. */
  protected distance(delta: number): number[] {
    return [delta];
  }

  protected reachedEdge(_atEnd: boolean): void {}

  /** The finger is up and the content has come to rest. */
  protected rested(_velocity: number): void {}

  protected usualEdgeEffect(): string {
    return 'None';
  }

  /** Every lazy list that this component scrolls. */
  protected lazyLists(): LazyItems[] {
    return this.lazyItems();
  }

  protected override updated(first: boolean): void {
    control(this.controller(), this);
    if (first) this.onDispose(afterEveryLayout(() => this.laidOut()));
  }

  /** Adds what all scrolling components have to a component's own properties. */
  protected scrollProps(own: Props): Props {
    const scroll = this.axis();
    const props = commonProps(this, { ...own, scroll, scrollable: scroll !== undefined, clip: true });
    const [start, end] = [vp(this.attr('contentStartOffset')) ?? 0, vp(this.attr('contentEndOffset')) ?? 0];
    if (start > 0 || end > 0) {
      const added = scroll === 'x' ? [0, end, 0, start] : [start, 0, end, 0];
      props.padding = added.map((by, side) => longer(props.padding?.[side] ?? 0, by)) as Edges;
    }
    return props;
  }

  /** 0 for x and 1 for y. */
  get along(): number {
    return this.axis() === 'x' ? 0 : 1;
  }

  /** `[offset, largest offset, viewport length]` */
  extent(): [number, number, number] {
    return __scene.scrollExtent(this.id);
  }

  isAtEnd(): boolean {
    const [offset, limit] = this.extent();
    return offset >= limit - NEAR && this.lazyLists().every((items) => items.built >= items.total);
  }

  /** Builds lazy items until they reach `ahead` beyond the viewport. */
  private buildAhead(ahead: number): void {
    const along = this.along;
    for (const items of this.lazyLists()) {
      while (items.built < items.total) {
        const built = items.elements();
        const [own, first, last] = [this, built.at(0), built.at(-1)].map((each) => each && __scene.rect(each.id));
        if (!own) return;
        const end = last ? last[along] + last[along + 2] : own[along];
        const missing = own[along] + own[along + 2] + ahead - end;
        if (missing < -NEAR) break;
        // The items so far are a guess at the length of the rest, but a poor one in a grid's first line.
        const pitch = first && last ? (end - first[along]) / items.built : 0;
        const more = clamp(Math.ceil(missing / Math.max(pitch, 1)), 1, Math.max(items.built, 8));
        if (!items.buildUpTo(items.built + more)) break;
        layoutNow();
      }
    }
  }

  /** The item at an index, built if need be. */
  itemAt(index: number): Element | undefined {
    for (const items of this.lazyItems()) {
      const before = this.elements().indexOf(items.elements()[0]);
      if (items.buildUpTo(index - before + 1)) layoutNow();
    }
    return this.elements()[index];
  }

  /** Runs `request` after the next layout in which the component is on the screen. */
  whenLaidOut(request: () => void): void {
    this.requests.push(request);
    afterLayout(nothing);
  }

  /** Moves the content by `wanted`, as far as the app and the edges allow. Returns the part that is used up. */
  private advance(wanted: number, source: Source): number {
    const state = enumValue('ScrollState', STATES[source]);
    let delta = wanted;
    if (source === 'DRAG' || source === 'FLING') {
      delta = numeric(fields(this.emit('onScrollFrameBegin', delta, state)).offsetRemain) ?? delta;
    }
    if (delta > 0) this.buildAhead(delta);
    const [before, limit] = this.extent();
    const possible = clamp(before + delta, 0, limit) - before;
    let allowed = possible;
    if (possible !== 0 && this.attrs.onWillScroll) {
      const answer = fields(
        this.emit('onWillScroll', ...this.distance(possible), state, enumValue('ScrollSource', source)),
      );
      allowed = numeric(answer.offsetRemain ?? answer[this.along === 0 ? 'xOffset' : 'yOffset']) ?? possible;
    }
    __scene.scrollTo(this.id, before + allowed);
    afterLayout(nothing);
    return wanted - delta + possible;
  }

  /** Scrolls at the app's request. An animation takes two frames, with the events of a longer one. */
  scrollBy(delta: number, animated: boolean): void {
    if (!Number.isFinite(delta) || Math.abs(delta) < NEAR) return;
    if (animated && this.state === 'Idle') {
      this.begin('Fling');
      after(ANIMATION_MS, () => this.finish());
    }
    this.advance(delta, animated ? 'SCROLLER_ANIMATION' : 'SCROLLER');
  }

  scrollToEnd(): void {
    for (const items of this.lazyLists()) items.buildUpTo(Infinity);
    layoutNow();
    const [offset, limit] = this.extent();
    this.scrollBy(limit - offset, false);
  }

  /** `align` is a member of `ScrollAlign`. */
  reveal(item: Element, align: string, animated: boolean, extra = 0): void {
    this.scrollBy(this.distanceTo(item, align) + extra, animated);
  }

  protected distanceTo(item: Element, align: string): number {
    const along = this.along;
    const [own, box, [, , viewport]] = [rectOf(this.id), rectOf(item.id), this.extent()];
    const toStart = box[along] - own[along] - (own[along + 2] - viewport) / 2;
    const toEnd = toStart + box[along + 2] - viewport;
    const nearest = toStart < 0 ? toStart : Math.max(toEnd, 0);
    return { CENTER: (toStart + toEnd) / 2, END: toEnd, AUTO: nearest }[align] ?? toStart;
  }

  private begin(state: State): void {
    const wasIdle = this.state === 'Idle';
    this.state = state;
    if (wasIdle) this.emit('onScrollStart');
  }

  private finish(): void {
    this.later(() => {
      if (this.state === 'Idle') return;
      this.state = 'Idle';
      this.announceScroll(0);
      this.emit('onScrollStop');
      this.emit('onScrollEnd');
    });
  }

  private announceScroll(delta: number): void {
    const args = [...this.distance(delta), enumValue('ScrollState', this.state)];
    this.emit('onScroll', ...args);
    this.emit('onDidScroll', ...args);
  }

  private laidOut(): void {
    if (this.disposed || !__scene.area(this.id)) return;
    this.buildAhead(0);
    if (!this.told) this.takeFirstPosition();
    if (this.requests.length > 0) for (const request of this.requests.splice(0)) request();
    const [offset, limit] = this.extent();
    const isFirst = !this.told;
    const told = (this.told ??= { offset, range: '', atStart: false, end: undefined });
    const [delta, atStart, atEnd] = [offset - told.offset, offset <= NEAR, offset >= limit - NEAR && this.isAtEnd()];
    told.offset = offset;
    if (delta !== 0) this.announceScroll(delta);
    const { onScrollIndex, onScrollVisibleContentChange, onScrollBarUpdate, onReachEnd, onScrollEdge } = this.attrs;
    if (onScrollIndex ?? onScrollVisibleContentChange ?? onScrollBarUpdate) {
      const [first, last] = __scene.visibleChildren(this.id);
      const range = `${first} ${last}`;
      if (range !== told.range && first >= 0) this.announceRange(first, last);
      told.range = range;
    }
    if (atStart && !told.atStart) this.announceEdge(false, !isFirst);
    told.atStart = atStart;
    // The end is reached anew when items are added and the last of them is in view as well.
    const end = atEnd && (onReachEnd ?? onScrollEdge) ? this.elements().length : undefined;
    if (end && end !== told.end) this.announceEdge(true, delta !== 0);
    told.end = end;
  }

  private announceEdge(atEnd: boolean, byScrolling: boolean): void {
    this.emit(atEnd ? 'onReachEnd' : 'onReachStart');
    if (byScrolling) this.reachedEdge(atEnd);
  }

  override drag(): Drag | undefined {
    const axis = this.axis();
    const [effect, options] = this.attrs.edgeEffect ?? [];
    const springs = (enumName('EdgeEffect', effect) || this.usualEdgeEffect()) === 'Spring';
    const always = fields(options).alwaysEnabled === true || (springs && this.type === 'Scroll' && !options);
    if (!axis || this.attr('enableScrollInteraction') === false || (this.extent()[1] <= 0 && !always)) return undefined;
    let pushed = 0;
    let travelled = false;
    return {
      axis,
      flings: true,
      nesting: (forward) => {
        const mode = fields(this.attr('nestedScroll'))[forward ? 'scrollForward' : 'scrollBackward'];
        return (enumName('NestedScrollMode', mode) || 'SELF_ONLY') as Nesting;
      },
      start: () => {
        this.emit('onWillStartDragging');
        this.begin('Scroll');
      },
      move: (delta, _at, flinging) => {
        if (this.disposed) return delta;
        if (flinging && this.state !== 'Fling') {
          this.state = 'Fling';
          this.release(-delta, true);
        }
        const used = this.advance(-delta, flinging ? 'FLING' : 'DRAG');
        travelled ||= used !== 0;
        pushed = -delta - used;
        return delta + used;
      },
      end: (velocity) => {
        if (this.disposed) return;
        if (this.state === 'Fling') this.emit('onDidStopFling');
        else this.release(-velocity, false);
        // Content that was pulled past its edge springs back, and so reaches the edge again.
        if (springs && !travelled && pushed !== 0) this.announceEdge(pushed > 0, true);
        this.rested(-velocity);
        this.finish();
      },
    };
  }

  private release(velocity: number, flings: boolean): void {
    this.emit('onWillStopDragging', velocity);
    this.emit('onDidStopDragging', flings);
    if (flings) this.emit('onWillStartFling');
  }
}
