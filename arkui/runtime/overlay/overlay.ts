/** What floats above a window's page: the base of dialogs, menus, sheets, popups and toasts. */
import type { Component } from '../core/component';
import type { Element, UiCode } from '../core/element';
import type { Cursor, UiNode } from '../core/node';
import { FILL } from '../controls/theme';
import { Widget, call } from '../controls/widget';
import type { Child } from '../controls/widget';
import { after } from '../host/clock';
import { enumValue } from '../host/enums';
import { blur } from '../input/focus';
import type { Reason } from '../navigation/router';
import type { UiWindow } from '../navigation/window';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';

/** The members of `DismissReason`. */
export type Dismissal = 'PRESS_BACK' | 'TOUCH_OUTSIDE' | 'CLOSE_BUTTON' | 'SLIDE_DOWN';

export interface OverlaySpec {
  /** The app's options, with whichever of the usual callbacks it gave. */
  options: Fields;
  /** The app's own content. */
  content?: UiCode;
  /** The user sent it away. A sheet or a cover tells so only once it has gone. */
  dismissed?(): void;
  /** It is going, for whatever reason. */
  closed?(): void;
}

/** `LevelMode.EMBEDDED` and `SheetMode.EMBEDDED`. */
export const EMBEDDED = 1;

/** How long the animation takes with which an overlay leaves. */
const LEAVING_MS = 250;

/** Offers Back to what is inside an element, such as a sheet's own `Navigation`, innermost first. */
function backInside(element: Element): boolean {
  return element.elements().some((child) => backInside(child) || child.back?.() === true);
}

export abstract class Overlay<Spec extends OverlaySpec = OverlaySpec> extends Widget {
  closing = false;
  /** Whether it is closing because the user sent it away. */
  isDismissed = false;
  private hasLeft = false;
  private uncover: (() => void) | undefined;
  /** The page or destination that an embedded overlay lies on, and shows and hides with. */
  private ground: UiNode | undefined;

  get spec(): Spec {
    return this.args[0] as Spec;
  }

  get window(): UiWindow {
    return this.host as UiWindow;
  }

  /** Whether it keeps touches and the focus from what lies below. */
  protected isModal(): boolean {
    return this.spec.options.isModal !== false;
  }

  /** Whether the app hears that the user sent it away only once it has gone. */
  protected tellsLate(): boolean {
    return false;
  }

  /** Whether it goes when another page comes. */
  protected belongsToPage(): boolean {
    return false;
  }

  /** The reason that the destination below is given for being inactive, if it is. */
  protected obscuresAs(): Reason | undefined {
    return undefined;
  }

  protected isEmbedded(): boolean {
    return this.spec.options.levelMode === EMBEDDED;
  }

  /** Whether another page has come over it. */
  get covered(): boolean {
    return this.ground !== undefined && this.ground !== this.window.router.top?.topmost();
  }

  /** Whether it is off the screen. */
  get offScreen(): boolean {
    return this.hasLeft || this.covered;
  }

  protected override buildChildren(): void {
    if (this.isEmbedded()) this.ground = this.window.router.top?.topmost();
    this.ground
      ?.elements()
      .at(0)
      ?.onDispose(() => this.close());
    const { overlays } = this.window;
    overlays.push(this);
    this.onDispose(() => overlays.splice(overlays.indexOf(this), 1));
    if (this.isModal()) blur();
    // The content is built in the next frame, so the code that opened the overlay finishes first.
    this.later(() => {
      if (this.closing) return;
      this.notify('onWillAppear', 'aboutToAppear');
      this.buildContent();
      const reason = this.obscuresAs();
      if (reason) this.uncover = this.window.router.top?.obscure(reason);
      this.later(() => this.notify('onAppear', 'onDidAppear'));
    });
  }

  protected buildContent(): void {
    if (this.spec.content) this.append(this.spec.content);
  }

  protected notify(...callbacks: string[]): void {
    for (const name of callbacks) call(this.spec.options[name]);
  }

  override props(): Props {
    return { ...FILL, hitTest: this.isModal() ? undefined : 'none' };
  }

  protected abstract override view(children: Element[]): Child[];

  /** The user wants it gone. The app's `onWillDismiss` has the last word. */
  dismiss(reason: Dismissal): void {
    const dismiss = (): void => this.sendAway();
    const { onWillDismiss, shouldDismiss } = this.spec.options;
    const judge = onWillDismiss ?? shouldDismiss;
    if (typeof judge === 'function') call(judge, { reason: enumValue('DismissReason', reason), dismiss });
    else if (judge !== false) dismiss();
  }

  private sendAway(): void {
    if (this.closing) return;
    this.isDismissed = true;
    if (!this.tellsLate()) this.spec.dismissed?.();
    this.close();
  }

  /**
   * It leaves the screen at once, and its content lives on for as long as a phone's closing animation. The order at
   * the end is that of ArkUI's `SheetTransition`: the callback, the removal, and then the bound flag.
   */
  close(): void {
    if (this.closing || this.disposed) return;
    this.closing = true;
    this.spec.closed?.();
    after(0, () => {
      this.notify('onWillDisappear', 'aboutToDisappear');
      this.hasLeft = true;
      this.uncover?.();
      this.window.root.changed();
    });
    after(LEAVING_MS, () => {
      this.notify('onDisappear', 'onDidDisappear');
      this.parent?.remove();
      if (this.isDismissed && this.tellsLate()) this.spec.dismissed?.();
    });
  }

  override back(): boolean {
    if (this.closing || this.covered) return false;
    if (backInside(this)) return true;
    this.dismiss('PRESS_BACK');
    return true;
  }

  pageChanged(): void {
    if (this.ground) this.window.root.changed();
    if (!this.ground && this.belongsToPage()) this.sendAway();
  }
}

export function openOverlay<Spec extends OverlaySpec, Kind extends Overlay<Spec>>(
  window: UiWindow,
  type: string,
  kind: new (type: string, at: Cursor | undefined) => Kind,
  spec: Kind['spec'],
  owner?: Component,
): Kind {
  return window.add(type, kind, [spec], owner);
}

/** The overlay that a node is in. */
export function overlayAround(node: UiNode | undefined): Overlay | undefined {
  let next = node;
  while (next && !(next instanceof Overlay)) next = next.parent;
  return next as Overlay | undefined;
}
