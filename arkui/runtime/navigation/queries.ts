/** What a custom component can ask about where it is. */
import { Component } from '../core/component';
import { Element } from '../core/element';
import type { UiNode } from '../core/node';
import { load } from '../controls/widget';
import type * as Overlays from '../overlay/overlay';
import type * as Prompts from '../overlay/prompt-action';
import type * as Destinations from './destination';
import type * as Navigations from './navigation';
import { pageOf } from './router';

export function elementAround(node: UiNode | undefined): Element | undefined {
  let next = node;
  while (next && !(next instanceof Element)) next = next.parent;
  return next;
}

export function navigationInfo(node: UiNode | undefined): object | undefined {
  const navigation = load<typeof Navigations>('navigation/navigation.ts').navigationAround(elementAround(node));
  return (
    navigation && { navigationId: navigation.attr('id') ?? '', pathStack: navigation.stack, uniqueId: navigation.id }
  );
}

export function destinationInfo(node: UiNode | undefined): object | undefined {
  return load<typeof Destinations>('navigation/destination.ts').stopOf(node)?.info();
}

export function pageInfo(node: UiNode | undefined): object | undefined {
  const page = pageOf(node);
  return page?.info(page.shown ? 2 : 0);
}

/** The controller of the dialog that a node is in. */
function dialogController(node: UiNode): object | undefined {
  const overlay = load<typeof Overlays>('overlay/overlay.ts').overlayAround(node);
  if (overlay?.type !== 'Dialog') return undefined;
  const controller = new (load<typeof Prompts>('overlay/prompt-action.ts').DialogController)();
  controller.link.target = overlay;
  return controller;
}

const QUERIES = {
  getDialogController: dialogController,
  queryNavigationInfo: navigationInfo,
  queryNavDestinationInfo: destinationInfo,
  queryRouterPageInfo: pageInfo,
};

for (const [name, query] of Object.entries(QUERIES)) {
  const value = function (this: Component): object | undefined {
    return query(this.$$node);
  };
  Object.defineProperty(Component.prototype, name, { value, writable: true, configurable: true });
}
