/** `Tabs` and `TabContent`. A tab is built when it is first shown, and then kept. */
import type { Element, UiCode } from '../core/element';
import { builderOf } from '../core/mount';
import { postpone } from '../core/node';
import { Controller, control, recorder } from '../controls/controller';
import { FILL, font, inset, theme } from '../controls/theme';
import { Widget, box, icon, label } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import { enumName } from '../host/enums';
import { isResource } from '../host/resources';
import type { Drag } from '../input/hooks';
import { colour, commonProps, length, vp } from '../visual/props';
import type { Props } from '../visual/props';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';
import { contentCode } from '../controls/content';
import { observe } from '../input/observer';
import { Pager } from './pager';

const BAR_SIZE = 56;

class TabBarStyle extends recorder(
  'indicator selectedMode board labelStyle padding id layoutMode verticalAlign symmetricExtensible iconStyle',
) {
  icon: unknown;
  text: unknown;
}

export class SubTabBarStyle extends TabBarStyle {
  constructor(content: unknown) {
    super();
    this.text = content;
  }

  static of(content: unknown): SubTabBarStyle {
    return new SubTabBarStyle(content);
  }
}

export class BottomTabBarStyle extends TabBarStyle {
  constructor(picture: unknown, text: unknown) {
    super();
    this.icon = picture;
    this.text = text;
  }

  static of(picture: unknown, text: unknown): BottomTabBarStyle {
    return new BottomTabBarStyle(picture, text);
  }
}

export class TabBarSymbol {
  normal: unknown;
  selected: unknown;
}

export class TabContentElement extends Widget {
  private content: UiCode | undefined;

  protected override updated(): void {
    const bar = this.attr('tabBar');
    this.fill('bar', builderOf(bar) ?? contentCode(bar) ?? contentCode(fields(bar).text));
    this.parentElement()?.changed();
  }

  protected override buildChildren(children: UiCode | undefined): void {
    this.content = children;
  }

  override childrenChanged(): void {
    super.childrenChanged();
    this.parentElement()?.changed();
  }

  load(): void {
    const { content } = this;
    this.content = undefined;
    if (content) this.append(content);
  }

  override props(): Props {
    return commonProps(this, { ...FILL, clip: true });
  }

  /** What the tab shows in the bar. */
  barItem(selected: boolean): Child[] {
    const built = this.filled('bar');
    if (built.length > 0) return built;
    const bar = this.attr('tabBar');
    const options = typeof bar === 'string' || isResource(bar) ? { text: bar } : fields(bar);
    const given = bar instanceof TabBarStyle ? bar.given : {};
    const { selectedColor, unselectedColor } = fields(given.labelStyle);
    const ink = selected ? (colour(selectedColor) ?? theme().accent) : (colour(unselectedColor) ?? theme().secondary);
    const picture = icon(options.icon);
    const underline =
      bar instanceof SubTabBarStyle && selected && box(undefined, { width: 28, height: 2, background: ink });
    return [
      picture,
      label(options.text, font(picture ? 10 : 16, ink, selected ? 500 : 400), { maxLines: 1 }),
      underline,
    ];
  }
}

export class TabsElement extends Pager {
  private showing: TabContentElement | undefined;
  private preparing = false;

  protected override sceneType(): string {
    return 'Tabs';
  }

  tabs(): TabContentElement[] {
    return this.elements().filter((child) => child instanceof TabContentElement);
  }

  count(): number {
    return this.tabs().length;
  }

  neighbour(step: number): number | undefined {
    const target = this.index + step;
    return target >= 0 && target < this.count() ? target : undefined;
  }

  protected override allows(target: number): boolean {
    return this.emit('onContentWillChange', this.index, target) !== false;
  }

  protected override updated(first: boolean): void {
    const { controller, index } = this.options<Fields>();
    control(controller, this);
    this.follow(index, first);
  }

  /** The first tab is built with its page, so that it hears of what `onPageShow` changes. */
  protected override buildChildren(children: UiCode | undefined): void {
    super.buildChildren(children);
    postpone(() => {
      if (!this.disposed) this.prepare();
    });
  }

  override childrenChanged(): void {
    super.childrenChanged();
    if (this.preparing) return;
    this.preparing = true;
    this.later(() => {
      this.preparing = false;
      this.prepare();
    });
  }

  protected prepare(): void {
    const tabs = this.tabs();
    if (this.index >= tabs.length && tabs.length > 0) this.index = 0;
    const [before, next] = [this.showing, tabs.at(this.index)];
    if (before === next) return;
    this.showing = next;
    this.changed();
    if (before && !before.disposed) this.announce(before, false);
    if (next) this.announce(next, true);
    next?.load();
  }

  private announce(tab: TabContentElement, shown: boolean): void {
    tab.emit(shown ? 'onWillShow' : 'onWillHide');
    const id = this.attr('id');
    const info = (): object => ({
      tabContentId: tab.attr('id') ?? '',
      tabContentUniqueId: tab.id,
      state: shown ? 0 : 1,
      index: this.tabs().indexOf(tab),
      id: id ?? '',
      uniqueId: this.id,
    });
    for (const type of ['tabContentUpdate', 'tabChange']) observe(type, id, info);
  }

  private get vertical(): boolean {
    return this.attr('vertical') === true;
  }

  override props(): Props {
    const layout = this.attr('barOverlap') === true ? 'stack' : this.vertical ? 'row' : 'column';
    return { ...commonProps(this, { ...FILL, clip: true }), layout };
  }

  private bar(tabs: TabContentElement[], atEnd: boolean): Part {
    const { vertical } = this;
    const scrolls = enumName('BarMode', this.attr('barMode')) === 'Scrollable';
    const axis = vertical ? 'y' : 'x';
    const along: Props = scrolls ? {} : { layoutWeight: 1 };
    const items = tabs.map((tab, index): Part => ({
      type: 'Column',
      props: {
        ...along,
        ...(vertical ? { fillWidth: true } : { fillHeight: this.attr('barHeight') !== 'auto' }),
        layout: 'column',
        justify: 'center',
        space: 2,
        padding: scrolls && !builderOf(tab.attr('tabBar')) ? inset(vertical ? 12 : 0, 12) : undefined,
        selected: index === this.index,
        id: fields(fields(tab.attr('tabBar')).given).id as string | undefined,
      },
      children: tab.barItem(index === this.index),
      tap: (): void => {
        this.emit('onTabBarClick', index);
        this.turnTo(index, vp(this.attr('animationDuration')) !== 0);
      },
    }));
    const height = this.attr('barHeight');
    const props: Props = {
      layout: vertical ? 'column' : 'row',
      width: length(this.attr('barWidth')) ?? (vertical ? BAR_SIZE : [1, 0]),
      height: height === 'auto' ? undefined : (length(height) ?? (vertical ? [1, 0] : BAR_SIZE)),
      gravity: vertical ? [Number(atEnd), 0.5] : [0.5, Number(atEnd)],
      background: colour(this.attr('barBackgroundColor')),
      zIndex: 1,
      clip: true,
    };
    if (!scrolls) return { type: 'TabBar', key: 'bar', props, children: items };
    const drag = (): Drag | undefined => this.scrolling('bar', axis);
    return { type: 'TabBar', key: 'bar', props: { ...props, scroll: axis, scrollable: true }, children: items, drag };
  }

  protected override view(_children: Element[]): Child[] {
    const tabs = this.tabs();
    const swipes = this.attr('scrollable') !== false;
    const nesting = (): 'SELF_FIRST' | 'SELF_ONLY' =>
      enumName('TabsNestedScrollMode', this.attr('nestedScroll')) === 'SELF_FIRST' ? 'SELF_FIRST' : 'SELF_ONLY';
    const pages: Part = {
      type: 'Swiper',
      key: 'pages',
      props: { ...FILL, layoutWeight: 1, clip: true, scrollable: swipes && tabs.length > 1 },
      children: [tabs.at(this.index)],
      drag: () => (swipes ? this.swiping(this.vertical ? 'y' : 'x', nesting) : undefined),
    };
    const { strokeWidth, color } = fields(this.attr('divider'));
    const thickness = vp(strokeWidth) ?? 0;
    const size: Props = this.vertical ? { width: thickness, fillHeight: true } : { height: thickness, fillWidth: true };
    const divider = box('Divider', { ...size, background: colour(color) ?? theme().faint, hitTest: 'none' });
    const atEnd = enumName('BarPosition', this.attr('barPosition') ?? this.options<Fields>().barPosition) === 'End';
    const bar = this.bar(tabs, atEnd);
    return atEnd ? [pages, divider, bar] : [bar, divider, pages];
  }
}

export class TabsController extends Controller<TabsElement> {
  changeIndex(index: number): void {
    this.component?.turnTo(index, true);
  }

  preloadItems(indices: number[] | undefined): Promise<void> {
    const tabs = this.component?.tabs() ?? [];
    for (const index of indices ?? []) tabs.at(index)?.load();
    return Promise.resolve();
  }

  /** These two only change how the bar looks. */
  setTabBarTranslate(): void {}

  setTabBarOpacity(): void {}
}
