/** `ListItem`, which a swipe across the list pulls aside to show its actions. */
import { clamp, theme } from '../controls/theme';
import { Widget, call, rectOf } from '../controls/widget';
import type { Child } from '../controls/widget';
import type { Element, UiCode } from '../core/element';
import { layoutNow } from '../core/frame';
import { builderOf } from '../core/mount';
import { enumValue } from '../host/enums';
import type { Drag } from '../input/hooks';
import { contentCode } from '../controls/content';
import { commonProps } from './common';
import { listAround } from './list';
import type { Props } from './props';
import { enumName, fields, vp } from './units';
import type { Fields } from './units';

type Side = 'start' | 'end';

/** How far beyond its actions an item is pulled to set off `onAction`. */
const ACTION_DISTANCE = 56;
/** Beyond its actions, an item follows the finger by this share. */
const RESISTANCE = 0.6;

export class ListItemElement extends Widget {
  /** The side whose actions show, how far the content has moved, and the item's length along the list. */
  private pulled: { side: Side; by: number; length: number } | undefined;
  private expanded = false;

  private action(side: Side): Fields {
    return fields(fields(this.attr('swipeAction'))[side]);
  }

  private actionCode(side: Side): UiCode | undefined {
    return contentCode(this.action(side).builderComponent) ?? builderOf(fields(this.attr('swipeAction'))[side]);
  }

  /** The axis of the swipe: 0 in a vertical list. */
  private across(): number {
    return 1 - (listAround(this)?.along ?? 1);
  }

  override props(): Props {
    const props: Props = this.pulled ? { clip: true } : {};
    if (this.args.length > 0 && enumName('ListItemStyle', this.options<Fields>().style) === 'CARD') {
      const card: Props = { fillWidth: true, height: 48, padding: [0, 8, 0, 8], radius: [16, 16, 16, 16] };
      Object.assign(props, card, { background: theme().surface });
    }
    return commonProps(this, props);
  }

  protected override view(children: Element[]): Child[] {
    if (!this.pulled) return children;
    const { side, by, length } = this.pulled;
    const [sideways, edge] = [this.across() === 0, side === 'end' ? 1 : 0];
    const holder: Props = sideways ? { height: length, gravity: [edge, 0.5] } : { width: length, gravity: [0.5, edge] };
    return [
      { key: 'content', props: { translate: sideways ? [by, 0] : [0, by] }, children },
      { key: 'actions', props: holder, children: this.filled(side) },
    ];
  }

  /** Moves the content, and returns the length of the actions that this shows. */
  private pull(by: number): number {
    const side = by < 0 ? 'end' : 'start';
    const length = this.pulled?.length ?? rectOf(this.id)[3 - this.across()];
    const isNew = this.pulled?.side !== side;
    this.pulled = { side, by, length };
    this.changed();
    if (isNew) {
      this.fillOnce(side, this.actionCode(side));
      layoutNow();
    }
    call(fields(this.attr('swipeAction')).onOffsetChange, by);
    return this.rectOf('actions')[2 + this.across()];
  }

  private enter(side: Side, state: string): void {
    this.expanded = state === 'EXPANDED';
    call(this.action(side).onStateChange, enumValue('SwipeActionState', state));
  }

  close(): void {
    const side = this.pulled?.side;
    if (!side || this.disposed) return;
    this.pulled = undefined;
    this.changed();
    call(fields(this.attr('swipeAction')).onOffsetChange, 0);
    if (this.expanded) this.enter(side, 'COLLAPSED');
  }

  override drag(): Drag | undefined {
    if (!this.attr('swipeAction')) return undefined;
    const list = listAround(this);
    const has = (side: Side): boolean => Boolean(fields(this.attr('swipeAction'))[side]);
    const rigid = enumName('SwipeEdgeEffect', fields(this.attr('swipeAction')).edgeEffect) === 'None';
    let [travel, breadth, inActionArea] = [this.pulled?.by ?? 0, 0, false];
    return {
      axis: this.across() === 0 ? 'x' : 'y',
      declines: (delta) => !this.pulled && !has(delta < 0 ? 'end' : 'start'),
      start: () => {
        if (list?.swiped !== this) list?.closeSwiped();
        if (list) list.swiped = this;
      },
      move: (delta) => {
        travel = clamp(travel + delta, has('end') ? -Infinity : 0, has('start') ? Infinity : 0);
        if (travel === 0 || this.disposed) return 0;
        const beyond = breadth > 0 ? Math.max(0, Math.abs(travel) - breadth) : 0;
        breadth = this.pull(travel - Math.sign(travel) * beyond * (rigid ? 1 : 1 - RESISTANCE));
        const action = this.action(travel < 0 ? 'end' : 'start');
        const distance = vp(action.actionAreaDistance) ?? ACTION_DISTANCE;
        const inside = !rigid && distance > 0 && (Math.abs(travel) - breadth) * RESISTANCE > distance;
        if (inside !== inActionArea) call(inside ? action.onEnterActionArea : action.onExitActionArea);
        inActionArea = inside;
        return 0;
      },
      end: () => {
        const side = travel < 0 ? 'end' : 'start';
        if (this.disposed) return;
        if (inActionArea && this.action(side).onAction) {
          this.enter(side, 'ACTIONING');
          call(this.action(side).onAction);
          this.close();
        } else if (Math.abs(travel) > breadth / 2 && breadth > 0) {
          this.pull(Math.sign(travel) * breadth);
          if (!this.expanded) this.enter(side, 'EXPANDED');
        } else {
          this.close();
        }
      },
    };
  }
}
