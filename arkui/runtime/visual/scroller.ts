/** The controllers of scrolling components. One that no component has been given does nothing. */
import { Controller } from '../controls/controller';
import { call, rectOf } from '../controls/widget';
import type { Element } from '../core/element';
import { codeAsText } from '../host/codes';
import { businessError, parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import { FRICTION } from '../input/dragging';
import { ListElement } from './list';
import type { Scrollable } from './scrollable';
import { enumName, fields, numeric, vp } from './units';

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

function bound(component: Scrollable | undefined): Scrollable {
  if (!component) throw codeAsText(businessError(100004, 'Controller not bound to component.'));
  return component;
}

/** All zero for an item that is out of view. */
function boxIn(outer: Element, item: Element | undefined): Box {
  if (!item || __scene.visibleRatio(item.id) === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const [[left, top], [x, y, width, height]] = [rectOf(outer.id), rectOf(item.id)];
  return { x: x - left, y: y - top, width, height };
}

function indexAt(outer: Element, items: Element[], x: number, y: number): number {
  return items.findIndex((item) => {
    const box = boxIn(outer, item);
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
  });
}

export class Scroller extends Controller<Scrollable> {
  scrollTo(options: unknown): void {
    const { xOffset, yOffset, animation } = fields(options);
    const component = this.component;
    component?.whenLaidOut(() => {
      const [offset, , viewport] = component.extent();
      const target = vp(component.along === 0 ? xOffset : yOffset, viewport);
      if (target !== undefined) component.scrollBy(target - offset, Boolean(animation));
    });
  }

  scrollBy(dx: unknown, dy: unknown): void {
    const component = this.component;
    component?.scrollBy(vp(component.along === 0 ? dx : dy, component.extent()[2]) ?? 0, false);
  }

  scrollEdge(edge: unknown): void {
    const [component, name] = [this.component, enumName('Edge', edge)];
    component?.whenLaidOut(() => {
      if (name === 'Top' || name === 'Start') component.scrollBy(-component.extent()[0], false);
      else if (name === 'Bottom' || name === 'End') component.scrollToEnd();
    });
  }

  scrollPage(options: unknown): void {
    const { next, animation } = fields(options);
    this.component?.scrollBy(this.component.extent()[2] * (next ? 1 : -1), Boolean(animation));
  }

  fling(velocity: unknown): void {
    if (typeof velocity !== 'number') throw parameterError('The velocity must be a number.');
    bound(this.component).scrollBy(-(numeric(velocity) ?? 0) / FRICTION, true);
  }

  scrollToIndex(index: unknown, smooth?: unknown, align?: unknown, options?: unknown): void {
    const [component, wanted] = [this.component, numeric(index) ?? -1];
    component?.whenLaidOut(() => {
      const item = wanted >= 0 ? component.itemAt(Math.trunc(wanted)) : undefined;
      if (item)
        component.reveal(item, enumName('ScrollAlign', align), smooth === true, vp(fields(options).extraOffset));
    });
  }

  currentOffset(): { xOffset: number; yOffset: number } | undefined {
    const component = this.component;
    if (!component) return undefined;
    const [offset] = component.extent();
    return component.along === 0 ? { xOffset: offset, yOffset: 0 } : { xOffset: 0, yOffset: offset };
  }

  offset(): object | undefined {
    return this.currentOffset();
  }

  contentSize(): { width: number; height: number } {
    const component = bound(this.component);
    const [[, limit, viewport], [, , width, height]] = [component.extent(), rectOf(component.id)];
    return component.along === 0 ? { width: limit + viewport, height } : { width, height: limit + viewport };
  }

  isAtEnd(): boolean {
    return this.component?.isAtEnd() ?? false;
  }

  getItemRect(index: number): Box {
    const component = bound(this.component);
    return boxIn(component, component.elements()[index]);
  }

  getItemIndex(x: number, y: number): number {
    const component = bound(this.component);
    return indexAt(component, component.elements(), x, y);
  }
}
openEnded(Scroller, 'Scroller');

export class ListScroller extends Scroller {
  closeAllSwipeActions(options?: unknown): void {
    const list = bound(this.component);
    if (list instanceof ListElement) list.closeSwiped();
    call(fields(options).onFinish);
  }

  scrollToItemInGroup(index: number, indexInGroup: number, smooth?: unknown, align?: unknown): void {
    const list = bound(this.component);
    list.whenLaidOut(() => {
      const group = list.itemAt(index);
      for (const items of group?.lazyItems() ?? []) items.buildUpTo(indexInGroup + 1);
      list.whenLaidOut(() => {
        const item = group?.elements()[indexInGroup];
        if (item) list.reveal(item, enumName('ScrollAlign', align), smooth === true);
      });
    });
  }

  getItemRectInGroup(index: number, indexInGroup: number): Box {
    const list = bound(this.component);
    return boxIn(list, list.elements()[index]?.elements()[indexInGroup]);
  }

  getVisibleListContentInfo(x: number, y: number): object {
    const [list, index] = [bound(this.component), this.getItemIndex(x, y)];
    const item = list.elements()[index] as Element | undefined;
    const inGroup = item?.type === 'ListItemGroup' ? indexAt(list, item.elements(), x, y) : -1;
    return { index, itemIndexInGroup: inGroup < 0 ? undefined : inGroup };
  }
}

/** A phone uses these sizes to jump to items that it has not built. Here the items are built and measured. */
export class ChildrenMainSize {
  private size = 0;

  constructor(childDefaultSize: number) {
    this.childDefaultSize = childDefaultSize;
  }

  get childDefaultSize(): number {
    return this.size;
  }

  set childDefaultSize(size: number) {
    this.size = notNegative(size);
  }

  splice(start: number): void {
    notNegative(start);
  }

  update(index: number): void {
    notNegative(index);
  }
}

function notNegative(value: unknown): number {
  if (typeof value === 'number' && value >= 0) return value;
  throw codeAsText(parameterError('The parameter check failed.'));
}
