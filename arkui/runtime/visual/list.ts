/** `List` and `ListItemGroup`. */
import { theme } from '../controls/theme';
import { Widget, box } from '../controls/widget';
import type { Child } from '../controls/widget';
import type { Element } from '../core/element';
import type { LazyItems } from '../core/lazy-items';
import { builderOf } from '../core/mount';
import { enumValue } from '../host/enums';
import { contentCode } from '../controls/content';
import { colour } from './colour';
import { commonProps, crossAlign } from './common';
import type { ListItemElement } from './list-item';
import type { Props } from './props';
import { Scrollable } from './scrollable';
import { enumName, fields, isComposite, numeric, vp } from './units';
import type { Fields } from './units';

/** The room and the line between the items of a list or a group. */
function separation(element: Element): Props {
  const { strokeWidth, color, startMargin, endMargin } = fields(element.attr('divider'));
  const width = vp(strokeWidth) ?? 0;
  const line = {
    width,
    colour: colour(color) ?? theme().control,
    start: vp(startMargin) ?? 0,
    end: vp(endMargin) ?? 0,
  };
  return { space: vp(element.options<Fields>().space), divider: width > 0 ? line : undefined };
}

export class ListElement extends Scrollable {
  /** The item whose swipe action is out. */
  swiped: ListItemElement | undefined;
  private groups: Element[] = [];

  override axis(): 'x' | 'y' {
    return enumName('Axis', this.attr('listDirection')) === 'Horizontal' ? 'x' : 'y';
  }

  protected override controller(): unknown {
    return this.options<Fields>().scroller;
  }

  protected override usualEdgeEffect(): string {
    return 'Spring';
  }

  override buildsLazily(): boolean {
    return true;
  }

  protected override lazyLists(): LazyItems[] {
    return [...this.lazyItems(), ...this.groups.flatMap((group) => group.lazyItems())];
  }

  protected override view(children: Element[]): Child[] {
    this.groups = children.filter((child) => child instanceof ListItemGroupElement);
    return children;
  }

  protected override updated(first: boolean): void {
    super.updated(first);
    for (const group of this.groups) group.changed();
  }

  /** How items fall into lanes, here and in the groups. */
  lanes(): Props {
    const [lanes, gutter] = this.attrs.lanes ?? [];
    return {
      layout: 'list',
      horizontal: this.axis() === 'x',
      lanes: numeric(lanes),
      laneWidth: isComposite(lanes) ? vp(lanes.minLength) : undefined,
      crossSpace: vp(gutter),
      alignItems: crossAlign('ListItemAlign', this.attr('alignListItem')),
    };
  }

  override props(): Props {
    return this.scrollProps({ ...this.lanes(), ...separation(this), reverse: this.attr('stackFromEnd') === true });
  }

  protected override takeFirstPosition(): void {
    const index = numeric(this.options<Fields>().initialIndex) ?? 0;
    const item = index > 0 ? this.itemAt(Math.trunc(index)) : undefined;
    if (item) this.reveal(item, 'START', false);
    else if (this.attr('stackFromEnd') === true) this.scrollToEnd();
  }

  protected override announceRange(first: number, last: number): void {
    this.emit('onScrollIndex', first, last, Math.floor((first + last) / 2));
    if (!this.attrs.onScrollVisibleContentChange) return;
    const items = this.elements();
    const describe = (index: number, pick: 'findIndex' | 'findLastIndex'): object => {
      if (!(items[index] instanceof ListItemGroupElement)) return { index };
      const inGroup = items[index].elements()[pick]((item) => __scene.visibleRatio(item.id) > 0);
      if (inGroup < 0) return { index, itemGroupArea: enumValue('ListItemGroupArea', 'IN_HEADER_AREA') };
      return { index, itemGroupArea: enumValue('ListItemGroupArea', 'IN_LIST_ITEM_AREA'), itemIndexInGroup: inGroup };
    };
    this.emit('onScrollVisibleContentChange', describe(first, 'findIndex'), describe(last, 'findLastIndex'));
  }

  protected override rested(): void {
    this.closeSwiped();
    const align = enumName('ScrollSnapAlign', this.attr('scrollSnapAlign'));
    if (align === '' || align === 'NONE') return;
    const [first, last] = __scene.visibleChildren(this.id);
    const distances = this.elements()
      .slice(first, last + 1)
      .map((item) => this.distanceTo(item, align));
    this.scrollBy(distances.sort((a, b) => Math.abs(a) - Math.abs(b))[0], false);
  }

  closeSwiped(): void {
    this.swiped?.close();
  }
}

export function listAround(element: Element): ListElement | undefined {
  let outer = element.parentElement();
  while (outer && !(outer instanceof ListElement)) outer = outer.parentElement();
  return outer;
}

export class ListItemGroupElement extends Widget {
  override buildsLazily(): boolean {
    return listAround(this) !== undefined;
  }

  protected override updated(): void {
    const options = this.options<Fields>();
    for (const name of ['header', 'footer']) {
      this.fillOnce(name, contentCode(options[`${name}Component`]) ?? builderOf(options[name]));
    }
  }

  override props(): Props {
    const layout = listAround(this)?.axis() === 'x' ? 'row' : 'column';
    // A span gives the group a line of the list to itself.
    const props: Props = { layout, alignItems: 'start', span: [1, 0, 0] };
    if (enumName('ListItemGroupStyle', this.options<Fields>().style) === 'CARD') {
      const card: Props = { margin: [0, 12, 0, 12], padding: [4, 4, 4, 4], radius: [20, 20, 20, 20] };
      Object.assign(props, card, { background: theme().surface });
    }
    return commonProps(this, props);
  }

  protected override view(children: Element[]): Child[] {
    const items: Props = { layout: 'list', ...listAround(this)?.lanes(), ...separation(this) };
    return [...this.filled('header'), box(undefined, items, ...children), ...this.filled('footer')];
  }
}
