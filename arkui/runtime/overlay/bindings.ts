/** The `bind...` attributes, by which any component brings up a sheet, a cover, a popup or a menu. */
import { observeUpdates } from '../core/element';
import type { Element } from '../core/element';
import { afterLayout } from '../core/frame';
import { builderOf } from '../core/mount';
import { load } from '../controls/widget';
import { enumName } from '../host/enums';
import type { Point } from '../input/hooks';
import { reactions } from '../input/touch';
import type { UiWindow } from '../navigation/window';
import { defineCommonAttribute } from '../visual/common';
import { fields } from '../visual/units';
import type * as Menus from './menu';
import type { Overlay, OverlaySpec } from './overlay';
import type * as Popups from './popup';
import type * as Sheets from './sheet';

/** `args` are the attribute's, after the flag that says whether to show. */
type Opener = (element: Element, args: unknown[], dismissed: () => void) => Overlay;

const menus = (): typeof Menus => load('overlay/menu.ts');

function sliding(open: 'openSheet' | 'openCover'): Opener {
  return (element, [builder, options], dismissed) => {
    const spec: OverlaySpec = { options: fields(options), content: builderOf(builder), dismissed };
    return load<typeof Sheets>('overlay/sheet.ts')[open](element.host as UiWindow, spec, element.owner);
  };
}

const menu: Opener = (element, [content, options], dismissed) =>
  menus().openMenu(element, content, fields(options), undefined, dismissed);

const OPENERS: Record<string, Opener> = {
  bindSheet: sliding('openSheet'),
  bindContentCover: sliding('openCover'),
  bindMenu: menu,
  bindContextMenu: menu,
  bindPopup: (element, [options], dismissed) =>
    load<typeof Popups>('overlay/popup.ts').openPopup(element, fields(options), dismissed),
};

const bound = new WeakMap<Element, Map<string, Overlay>>();

function overlaysOf(element: Element): Map<string, Overlay> {
  const known = bound.get(element);
  if (known) return known;
  const overlays = new Map<string, Overlay>();
  bound.set(element, overlays);
  element.onDispose(() => overlays.forEach((overlay) => overlay.close()));
  return overlays;
}

/** Opens, updates or closes what an attribute shows, by the flag that comes first in its arguments. */
function follow(element: Element, attribute: string): void {
  if (element.disposed) return;
  const [wanted, ...args] = element.attrs[attribute] ?? [];
  const overlays = overlaysOf(element);
  const current = overlays.get(attribute);
  // The flag of what the user has sent away may stay set until it has gone.
  const showing = current !== undefined && (!current.closing || (current.isDismissed && !current.disposed));
  if (wanted !== true) {
    current?.close();
  } else if (showing) {
    current.spec.options = fields(args.at(attribute === 'bindPopup' ? 0 : 1));
    current.changed();
  } else {
    overlays.set(
      attribute,
      OPENERS[attribute](element, args, () => element.writeBack(attribute, false)),
    );
  }
}

function track(element: Element, attribute: string): void {
  const flag = element.attrs[attribute]?.[0];
  if (flag === true || bound.get(element)?.has(attribute)) afterLayout(() => follow(element, attribute));
}

observeUpdates('bindSheet bindContentCover bindPopup bindMenu bindContextMenu', (element) => {
  const { attrs } = element;
  if (attrs.bindSheet) track(element, 'bindSheet');
  if (attrs.bindContentCover) track(element, 'bindContentCover');
  if (attrs.bindPopup) track(element, 'bindPopup');
  if (attrs.bindMenu) track(element, 'bindMenu');
  if (attrs.bindContextMenu) track(element, 'bindContextMenu');
});

function isContent(value: unknown): boolean {
  return Array.isArray(value) || builderOf(value) !== undefined;
}

function onLongPress(content: unknown, responseType: unknown): boolean {
  return isContent(content) && enumName('ResponseType', responseType) === 'LongPress';
}

function openFor(element: Element, content: unknown, options: unknown, at?: SceneRect): void {
  if (!element.disposed) overlaysOf(element).set('pressed', menus().openMenu(element, content, fields(options), at));
}

reactions.tap.push((element) => {
  const [content, options] = element.attrs.bindMenu ?? [];
  return isContent(content) ? (): void => openFor(element, content, options) : undefined;
});

reactions.longPress.push((element) => {
  const [content, responseType, options] = element.attrs.bindContextMenu ?? [];
  if (!onLongPress(content, responseType)) return undefined;
  return ({ x, y }: Point): void => openFor(element, content, options, [x, y, 0, 0]);
});

defineCommonAttribute('bindMenu', (props, content) => {
  if (isContent(content)) props.clickable = true;
});
defineCommonAttribute('bindContextMenu', (props, content, responseType) => {
  if (onLongPress(content, responseType)) props.longClickable = true;
});
