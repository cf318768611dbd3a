/** Menus: the floating kind, the `Menu` components inside one, and `Select`. */
import { Element } from '../core/element';
import { builderOf } from '../core/mount';
import { FILL, FLOATING, all, font, glyph, inset, theme } from '../controls/theme';
import { Widget, box, call, icon, label, rectOf } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import { contentCode } from '../controls/content';
import type { UiWindow } from '../navigation/window';
import { colour, commonProps, fontProps, text } from '../visual/props';
import type { Props } from '../visual/props';
import { numeric } from '../visual/units';
import type { Fields } from '../visual/units';
import { listOf } from './alert';
import { Anchored, screenSize } from './anchor';
import type { AnchoredSpec } from './anchor';
import { openOverlay } from './overlay';

const ITEM: Props = { layout: 'row', minWidth: 156, minHeight: 48, space: 8, padding: inset(0, 12) };

interface MenuSpec extends AnchoredSpec {
  items: Fields[];
}

export class MenuWrapper extends Anchored<MenuSpec> {
  protected readonly usualPlacement = 'BottomLeft';

  override props(): Props {
    return FILL;
  }

  /** A tap that nothing inside takes closes the menu, be it outside or on the app's own content. */
  override tap(): void {
    this.dismiss('TOUCH_OUTSIDE');
  }

  protected override view(children: Element[]): Child[] {
    const options = this.spec.items.map((item): Part => ({
      type: 'Option',
      props: { ...ITEM, text: text(item.value), enabled: item.enabled !== false, selected: item.selected === true },
      children: [
        icon(item.icon ?? item.symbolIcon),
        label(item.value, font(16, item.selected ? theme().accent : undefined)),
      ],
      tap: (): void => {
        this.dismiss('TOUCH_OUTSIDE');
        call(item.action);
      },
    }));
    const [width, height] = screenSize();
    const look: Props = { background: colour(this.spec.options.backgroundColor) ?? theme().surface, shadow: FLOATING };
    const limits: Props = { maxWidth: width, maxHeight: height * 0.8, radius: all(20), clip: true };
    const title = label(this.spec.options.title, font(18, theme().text, 700), { padding: all(12) });
    const card: Part = {
      type: 'Menu',
      key: 'card',
      props: { ...look, ...limits, ...this.placed(), layout: 'column', alignItems: 'start', scroll: 'y' },
      children: [title, ...options, ...children],
      drag: () => this.scrolling('card', 'y'),
    };
    card.props.scrollable = options.length * 48 > height * 0.8;
    return [card];
  }
}

/** `content` is a list of items, a builder or a `ComponentContent`. The menu opens beside `at`, or else the element. */
export function openMenu(
  element: Element,
  content: unknown,
  options: Fields,
  at?: SceneRect,
  dismissed?: () => void,
): MenuWrapper {
  const target = at ?? rectOf(element.id);
  const code = builderOf(content) ?? contentCode(content);
  const spec: MenuSpec = { options, items: listOf(content), content: code, target: () => target, dismissed };
  return openOverlay(element.host as UiWindow, 'MenuWrapper', MenuWrapper, spec, element.owner);
}

export function closeMenus(window: UiWindow | undefined): void {
  for (const overlay of window?.overlays ?? []) if (overlay instanceof MenuWrapper) overlay.dismiss('TOUCH_OUTSIDE');
}

export class MenuElement extends Element {
  override props(): Props {
    return commonProps(this, { layout: 'column', alignItems: 'start', padding: all(4) });
  }
}

export class MenuItemGroupElement extends Widget {
  protected override updated(): void {
    for (const end of ['header', 'footer']) this.fill(end, builderOf(this.options<Fields>()[end]));
  }

  override props(): Props {
    return commonProps(this, { layout: 'column', alignItems: 'start' });
  }

  protected override view(children: Element[]): Child[] {
    const end = (name: string): Child[] => [
      label(this.options<Fields>()[name], font(14, theme().secondary), { padding: all(12) }),
      ...this.filled(name),
    ];
    return [...end('header'), ...children, ...end('footer')];
  }
}

export class MenuItemElement extends Widget {
  private selected = false;

  protected override updated(): void {
    this.selected = this.attr<boolean>('selected') ?? this.selected;
    this.fillOnce('custom', typeof this.args[0] === 'function' ? builderOf(this.args[0]) : undefined);
  }

  private get submenu(): unknown {
    return this.options<Fields>().builder ?? this.attr('subMenuBuilder');
  }

  override props(): Props {
    return commonProps(this, {
      ...ITEM,
      clickable: true,
      selected: this.selected,
      text: text(this.options<Fields>().content),
    });
  }

  override tap(): void {
    if (this.submenu) {
      openMenu(this, this.submenu, {});
      return;
    }
    this.selected = !this.selected;
    this.changed();
    this.writeBack('selected', this.selected);
    this.emit('onChange', this.selected);
    closeMenus(this.host as UiWindow);
  }

  protected override view(children: Element[]): Child[] {
    const { startIcon, symbolStartIcon, content, labelInfo, endIcon, symbolEndIcon } = this.options<Fields>();
    return [
      this.selected && Boolean(this.attr('selectIcon')) && box('Image', glyph('tick')),
      icon(startIcon ?? symbolStartIcon),
      label(content, font(16, colour(this.attr('contentFontColor')))),
      label(labelInfo, font(14, theme().secondary)),
      icon(endIcon ?? symbolEndIcon),
      ...this.filled('custom'),
      ...children,
    ];
  }
}

export class SelectElement extends Widget {
  private index = -1;
  private caption = '';

  protected override updated(): void {
    this.index = numeric(this.attr('selected')) ?? this.index;
    const chosen = this.index >= 0 ? listOf(this.args[0]).at(this.index)?.value : undefined;
    this.caption = text(this.attr('value') ?? chosen);
  }

  override props(): Props {
    const look: Props = {
      background: theme().control,
      radius: all(20),
      padding: [0, 8, 0, 16],
      minWidth: 66,
      height: 40,
    };
    return commonProps(this, {
      ...look,
      layout: 'row',
      justify: 'between',
      space: 4,
      clickable: true,
      text: this.caption,
    });
  }

  protected override view(): Child[] {
    const value: Props = { text: this.caption, font: fontProps(this, font(16, theme().text, 500)), maxLines: 1 };
    return [box(undefined, value), box(undefined, glyph('down', 20))];
  }

  private choose(index: number, value: string): void {
    [this.index, this.caption] = [index, value];
    this.changed();
    this.writeBack('selected', index);
    this.writeBack('value', value);
    this.emit('onSelect', index, value);
  }

  override tap(): void {
    const items = listOf(this.args[0]).map(({ value, icon: picture }, index) => ({
      value,
      icon: picture,
      selected: index === this.index,
      action: (): void => this.choose(index, text(value)),
    }));
    if (items.length > 0) openMenu(this, items, {});
  }
}
