/** The title bar and the tool bar that `Navigation` and `NavDestination` share, the vendor's `titleBar` included. */
import type { Element } from '../core/element';
import { builderOf } from '../core/mount';
import { CAPSULE, all, font, glyph, inset, theme } from '../controls/theme';
import { Widget, box, call, icon, label, load } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import { enumName } from '../host/enums';
import { profile } from '../host/profile';
import { isResource } from '../host/resources';
import { listOf } from '../overlay/alert';
import type * as Menus from '../overlay/menu';
import { overlayAround } from '../overlay/overlay';
import { colour, length, text } from '../visual/props';
import type { Props } from '../visual/props';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';
import { contentCode } from '../controls/content';
import type { UiWindow } from './window';

const BAR_HEIGHT = 56;
const TALL_BAR_HEIGHT = 112;
/** With more items than these, the last place goes to a menu of the rest. */
const MOST_MENU_ITEMS = 3;
const MOST_TOOLS = 5;

export abstract class Barred extends Widget {
  /** What the button at the start of the title bar does, if there is one. */
  protected abstract backAction(): (() => void) | undefined;

  /** Whether the title stands large, below the menu. */
  protected hasTallTitle(): boolean {
    return false;
  }

  private get vendorContent(): Fields {
    return fields(this.attr<Fields>('titleBar')?.content);
  }

  private get tools(): unknown {
    return this.attr('toolbarConfiguration') ?? this.attr('toolBar');
  }

  protected fillBars(): void {
    const { stackBuilder, stackBuilderComponent, bottomBuilder } = this.vendorContent;
    this.fill('title', builderOf(this.attr('title')));
    this.fill('over', builderOf(stackBuilder) ?? contentCode(stackBuilderComponent));
    this.fill('below', builderOf(bottomBuilder) ?? contentCode(fields(bottomBuilder).builderComponent));
    this.fill('menus', builderOf(this.attr('menus')));
    this.fill('tools', builderOf(this.tools));
  }

  /** The first few of `items` as parts, and a button that opens the rest. */
  private overflowing(items: Fields[], most: number, key: string, make: (item: Fields) => Part): Part[] {
    if (items.length <= most) return items.map(make);
    const rest = items.slice(most - 1).map((item) => ({ ...item, enabled: item.isEnabled }));
    const more = make({
      action: () => load<typeof Menus>('overlay/menu.ts').openMenu(this, rest, {}, this.rectOf(key)),
    });
    return [...items.slice(0, most - 1).map(make), { ...more, key, children: [box('Image', glyph('more'))] }];
  }

  private menu(): Child[] {
    const vendor = listOf(fields(this.vendorContent.menu).value).map((item) => fields(item.content));
    const items = [...listOf(this.attr('menus')), ...vendor.map((item) => ({ ...item, value: item.label }))];
    const parts = this.overflowing(items, MOST_MENU_ITEMS, 'more', (item): Part => ({
      type: 'MenuItem',
      props: { width: 40, height: 40, radius: CAPSULE, background: theme().control, enabled: item.isEnabled !== false },
      children: [icon(item.icon ?? item.symbolIcon) ?? label(item.value, font(12), { maxLines: 1 })],
      tap: () => void call(item.action),
    }));
    return [...this.filled('menus'), parts.length > 0 && box('NavigationMenu', { layout: 'row', space: 8 }, ...parts)];
  }

  private titleBar(): Child {
    if (this.attr('hideTitleBar') === true) return undefined;
    const [title, options] = this.attrs.title ?? [];
    const { mainTitle, subTitle } = fields(this.vendorContent.title);
    const given = typeof title === 'string' || isResource(title) ? { main: title } : fields(title);
    const main = text(given.main ?? mainTitle);
    const custom = this.filled('title');
    const menu = this.menu();
    const goBack = this.attr('hideBackButton') === true ? undefined : this.backAction();
    const over = this.filled('over');
    if (main === '' && custom.length + over.length === 0 && !menu.some(Boolean) && !goBack) return undefined;
    const back: Child = goBack && {
      type: 'BackButton',
      props: { width: 40, height: 40, radius: CAPSULE, background: theme().control, margin: [0, 8, 0, 16] },
      children: [box('Image', glyph('back'))],
      tap: () => void call(fields(this.vendorContent.backIcon).action ?? goBack),
    };
    const tall = this.hasTallTitle() && custom.length === 0;
    const lines = box(
      undefined,
      { layout: 'column', alignItems: 'start', padding: [0, 0, 0, back ? 0 : 16] },
      label(main, font(tall ? 30 : 20, theme().text, 700), { maxLines: 1, ellipsis: true }),
      label(given.sub ?? subTitle ?? this.attr('subTitle'), font(14, theme().secondary), { maxLines: 1 }),
    );
    const preset = enumName('TitleHeight', given.height);
    const height = preset ? (preset === 'MainOnly' ? BAR_HEIGHT : 82) : (length(given.height) ?? BAR_HEIGHT);
    // A percentage in a custom title refers to the whole bar, whatever the menus take.
    const wide: Props = { width: profile.width / profile.density - (back ? 64 : 0), align: [0, 0.5], hitTest: 'none' };
    const content = custom.length > 0 && box(undefined, wide, ...custom);
    const middle = box(undefined, { layoutWeight: 1, fillHeight: true, align: [0, 0.5] }, !tall && lines, content);
    const actions = menu.some(Boolean) && box(undefined, { layout: 'row', padding: [0, 16, 0, 0] }, ...menu);
    const background = colour(fields(options).backgroundColor);
    const avoids =
      this.attr<Fields>('titleBar')?.avoidLayoutSafeArea === true && overlayAround(this)?.type !== 'SheetWrapper';
    const top = avoids ? (this.host as UiWindow).underStatusBar : 0;
    return box(
      'TitleBar',
      { layout: 'column', fillWidth: true, alignItems: 'start', text: main, background, padding: [top, 0, 0, 0] },
      box(
        undefined,
        { fillWidth: true, height, align: [0, 0] },
        box(undefined, { layout: 'row', fillWidth: true, height }, back, middle, actions),
        ...over,
      ),
      tall && box(undefined, { height: TALL_BAR_HEIGHT - BAR_HEIGHT }, lines),
      ...this.filled('below'),
    );
  }

  private toolBar(): Child {
    if (this.attr('hideToolBar') === true) return undefined;
    const items = listOf(fields(this.tools).items ?? this.tools);
    const parts = this.overflowing(items, MOST_TOOLS, 'moreTools', (item): Part => {
      const enabled = enumName('ToolbarItemStatus', item.status) !== 'DISABLED';
      return {
        type: 'ToolBarItem',
        props: { layout: 'column', justify: 'center', layoutWeight: 1, fillHeight: true, padding: all(4), enabled },
        children: [icon(item.icon ?? item.symbolIcon), label(item.value, font(10), { maxLines: 1 })],
        tap: () => void call(item.action),
      };
    });
    const content = [...parts, ...this.filled('tools')];
    const padding = parts.length > 0 ? inset(0, 8) : undefined;
    return (
      content.length > 0 && box('ToolBar', { layout: 'row', fillWidth: true, height: BAR_HEIGHT, padding }, ...content)
    );
  }

  /** The content between the two bars. */
  protected framed(type: string, content: Element[]): Child[] {
    const props: Props = { layout: 'column', fillWidth: true, layoutWeight: 1 };
    return [this.titleBar(), { type, key: 'content', props, children: content }, this.toolBar()];
  }
}
