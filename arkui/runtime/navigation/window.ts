/** An ability's window: its pages, what floats above them, and where Back goes. */
import { Element, build, buildRoot, sceneIds } from '../core/element';
import type { ElementClass, UiCode } from '../core/element';
import type { Component } from '../core/component';
import type { UiNode } from '../core/node';
import { untracked } from '../core/reactive';
import { setSharedStorage } from '../core/storage';
import type { LocalStorage } from '../core/storage';
import type { Floating, UiHost } from '../core/window';
import { FILL, theme } from '../controls/theme';
import { load } from '../controls/widget';
import { blur } from '../input/focus';
import type * as Keyboards from '../overlay/custom-keyboard';
import type { Overlay } from '../overlay/overlay';
import type * as Pickers from '../overlay/picker-dialogs';
import type { Props } from '../visual/props';
import { PageElement, Router, pageOf } from './router';
import type * as Contexts from './ui-context';

export interface WindowOwner {
  readonly bundleName: string;
  readonly abilityName: string;
  readonly moduleName: string;
  /** The ability's context. */
  readonly context: object;
  /** Back was pressed on the last page, or the app went back from it. */
  leave(): void;
}

let front: UiWindow | undefined;
const windows: UiWindow[] = [];
let opened = 0;

/** The window on the screen. */
export function frontWindow(): UiWindow | undefined {
  return front;
}

/** The window that a call without a `UIContext` acts on: the front one, or else the newest main window. */
export function currentWindow(): UiWindow | undefined {
  return front ?? windows.findLast(({ parent }) => !parent);
}

export function allWindows(): readonly UiWindow[] {
  return windows;
}

class RootElement extends Element {
  override props(): Props {
    const { background, placement } = this.host as UiWindow;
    return { ...FILL, align: [0, 0], background: background ?? theme().page, ...placement };
  }

  /** Sub-windows lie below the overlays, so that none can cover a prompt of the system's. */
  override arrange(children: Element[]): void {
    const { router, subWindows } = this.host as UiWindow;
    const floating = children.filter((child) => !(child instanceof PageElement) && !(child as Overlay).offScreen);
    const above = [...subWindows.map(({ root }) => root), ...floating];
    __scene.children(this.id, sceneIds(router.top ? [router.top, ...above] : above));
  }
}

export class UiWindow implements UiHost {
  readonly id = ++opened;
  readonly router: Router = new Router(this);
  readonly root: Element;
  /** What floats above the page, lowest first. */
  readonly overlays: Overlay[] = [];
  /** Those that are shown, lowest first. */
  subWindows: UiWindow[] = [];
  /** Where a sub-window lies in its parent, and whether it takes touches. */
  placement: Props = {};
  storage: LocalStorage | undefined;
  background: number | undefined;
  settings: Pick<SceneWindow, 'fullScreen' | 'hideStatusBar' | 'keyboardAvoid'> = {};
  private context: Contexts.UIContext | undefined;

  constructor(
    readonly owner: WindowOwner,
    /** The main window, if this is a sub-window. */
    readonly parent?: UiWindow,
    readonly name = `${owner.bundleName.split('.').at(-1) ?? ''}0`,
  ) {
    this.root = buildRoot('root', this, () => undefined, RootElement);
    windows.push(this);
    this.configure({});
  }

  get uiContext(): Contexts.UIContext {
    return (this.context ??= new (load<typeof Contexts>('navigation/ui-context.ts').UIContext)(this));
  }

  get isFront(): boolean {
    return this.parent ? this.parent.isFront && this.parent.subWindows.includes(this) : front === this;
  }

  /** How far the status bar reaches over what is laid out from the top of the window's safe area. */
  get underStatusBar(): number {
    return this.settings.fullScreen ? __scene.insets()[0] : 0;
  }

  /** Changes how the window meets the system bars and the keyboard. */
  configure(settings: UiWindow['settings']): void {
    this.settings = { ...this.settings, ...settings };
    const { bundleName: bundle, abilityName: ability } = this.owner;
    const described: SceneWindow = { bundle, ability, pagePath: this.router.top?.url ?? '', ...this.settings };
    if (!this.parent) __scene.window(this.root.id, JSON.stringify(described));
    this.root.changed();
  }

  /** Makes a page the only one. False if there is no such page. */
  loadContent(url: string, storage?: LocalStorage): boolean {
    return this.start({ url }, storage);
  }

  loadContentByName(name: string, storage?: LocalStorage): boolean {
    return this.start({ name }, storage);
  }

  private start(route: { url?: string; name?: string }, storage: LocalStorage | undefined): boolean {
    this.storage = storage;
    if (storage) setSharedStorage(storage);
    return this.router.start(route);
  }

  private setPagesShown(shown: boolean): void {
    for (const { router } of [this, ...this.subWindows]) router.top?.setShown(shown, 'APP_STATE');
  }

  private showWithin(parent: UiWindow, shown: boolean): void {
    parent.subWindows = [...parent.subWindows.filter((each) => each !== this), ...(shown ? [this] : [])];
    parent.root.changed();
    this.setPagesShown(this.isFront);
  }

  show(): void {
    if (this.parent) return this.showWithin(this.parent, true);
    if (front === this) return;
    front?.hide();
    front = windows.find((each) => each === this);
    __scene.front(this.root.id);
    this.root.changed();
    this.setPagesShown(true);
  }

  hide(): void {
    if (this.parent) return this.showWithin(this.parent, false);
    if (front !== this) return;
    blur();
    front = undefined;
    __scene.front(0);
    this.setPagesShown(false);
  }

  destroy(): void {
    if (this.root.disposed) return;
    for (const sub of windows.filter(({ parent }) => parent === this)) sub.destroy();
    this.hide();
    windows.splice(windows.indexOf(this), 1);
    this.root.dispose();
  }

  /** Builds a component directly in the window. `owner` is where its content looks for what it consumes. */
  add<Kind extends ElementClass>(type: string, kind: Kind, args: unknown[], owner?: Component): InstanceType<Kind> {
    let made: Element | undefined;
    const code: UiCode = () => {
      made = build(type, (element) => element.create(...args), undefined, '', kind);
    };
    untracked(() => this.root.append(code, owner));
    return made as InstanceType<Kind>;
  }

  /** Tells the overlays that another page or destination is on top. */
  pageChanged(): void {
    for (const overlay of [...this.overlays]) overlay.pageChanged();
  }

  /** Offers Back to the topmost overlay, else a sub-window, else a `Navigation`, else the page, else the router. */
  private takesBack(): boolean {
    if (this.overlays.toReversed().some((overlay) => overlay.back())) return true;
    if (this.subWindows.toReversed().some((sub) => sub.takesBack())) return true;
    if (this.router.top?.back() === true) return true;
    if (this.parent && this.router.pages.length < 2) return false;
    this.router.back();
    return true;
  }

  pressBack(): void {
    this.takesBack();
  }

  get topPage(): PageElement | undefined {
    return this.router.top;
  }

  pageOf(node: UiNode): PageElement | undefined {
    return pageOf(node);
  }

  showCalendar(options: Record<string, unknown>): void {
    load<typeof Pickers>('overlay/picker-dialogs.ts').showCalendarPicker(this, options, false);
  }

  showKeyboard(content: UiCode, field: Element): Floating {
    return load<typeof Keyboards>('overlay/custom-keyboard.ts').showCustomKeyboard(this, content, field);
  }
}
