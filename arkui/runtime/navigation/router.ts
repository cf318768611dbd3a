/** The stack of `@Entry` pages in a window, with their lifecycle. */
import { namedRoutes } from '../core/component';
import type { StructClass } from '../core/component';
import { Element } from '../core/element';
import { entryOf, mountPage } from '../core/mount';
import type { MountedPage } from '../core/mount';
import type { UiNode } from '../core/node';
import { FILL, words } from '../controls/theme';
import { load } from '../controls/widget';
import { after, now } from '../host/clock';
import { enumValue } from '../host/enums';
import { codeAsText } from '../host/codes';
import { businessError } from '../host/errors';
import { endStart } from '../host/gap';
import { loadFile, pageFile } from '../host/loader';
import { reportFailure } from '../host/log';
import { blur } from '../input/focus';
import type * as Alerts from '../overlay/alert';
import type { Props } from '../visual/props';
import { observe } from '../input/observer';
import type * as Transitions from './page-transition';
import type { UiWindow } from './window';

const MOST_PAGES = 32;
/** A phone takes a while to get to the first page. Apps rely on that to have their stores and contexts ready. */
const START_MS = 50;

/** Why something came into view or left it: the members of `NavDestinationActiveReason`. */
export type Reason = 'TRANSITION' | 'APP_STATE' | 'CONTENT_COVER' | 'SHEET' | 'DIALOG' | 'OVERLAY';

export interface Route {
  url?: string;
  name?: string;
  params?: unknown;
  /** Called whenever the page asks for its parameters. */
  onParamsRead?: () => void;
}

/** A component that shows and hides with its page, and may take the Back key. */
export interface PageWatcher extends Element {
  pageShown(shown: boolean, reason: Reason): void;
  /** The destination that it shows on top, if any. */
  topmost(): UiNode | undefined;
}

export function pageOf(node: UiNode | undefined): PageElement | undefined {
  let next = node;
  while (next && !(next instanceof PageElement)) next = next.parent;
  return next;
}

let pagesMade = 0;

export class PageElement extends Element {
  readonly pageId = String(++pagesMade);
  /** Outermost first. */
  readonly watchers = new Set<PageWatcher>();
  url = '';
  /** The parameters as JSON, which is how they travel: the page gets a copy without methods. */
  params: string | undefined;
  onParamsRead: Route['onParamsRead'];
  /** The question to ask before leaving. */
  backAlert: string | undefined;
  mounted: MountedPage | undefined;
  shown = false;
  private obscurers = 0;

  override props(): Props {
    return { ...FILL, safeArea: !this.window.parent, internal: true, align: [0, 0] };
  }

  private get window(): UiWindow {
    return this.host as UiWindow;
  }

  /** As `router.getState` gives it. */
  state(): { index: number; name: string; path: string; params: unknown } {
    const cut = this.url.lastIndexOf('/') + 1;
    const index = this.window.router.pages.indexOf(this) + 1;
    return { index, name: this.url.slice(cut), path: this.url.slice(0, cut), params: JSON.parse(this.params ?? '{}') };
  }

  /** As `uiObserver` gives it. */
  info(state: number): object {
    const { index, path } = this.state();
    return { context: this.window.uiContext, index, name: this.url, path, state, pageId: this.pageId };
  }

  /** `state` is a member of `uiObserver.RouterPageState`. */
  announce(state: keyof typeof PAGE_STATES): void {
    observe('routerPageUpdate', undefined, () => this.info(PAGE_STATES[state]));
  }

  setShown(shown: boolean, reason: Reason): void {
    if (shown === this.shown || !this.mounted) return;
    this.shown = shown;
    this.mounted.page[shown ? 'onPageShow' : 'onPageHide']?.();
    this.announce(shown ? 'show' : 'hide');
    for (const watcher of [...this.watchers]) watcher.pageShown(shown, reason);
  }

  /** Tells the destinations that something now lies over them. Gives the function that tells them when it has gone. */
  obscure(reason: Reason): () => void {
    const tell = (shown: boolean): void => {
      if (this.shown) for (const watcher of [...this.watchers]) watcher.pageShown(shown, reason);
    };
    if (this.obscurers++ === 0) tell(false);
    return () => void (--this.obscurers === 0 && tell(true));
  }

  /** The innermost destination on top, or else the page itself. */
  topmost(): UiNode {
    return [...this.watchers].flatMap((watcher) => watcher.topmost() ?? []).at(-1) ?? this;
  }

  override back(): boolean {
    const visible = [...this.watchers].filter((watcher) => __scene.visibleRatio(watcher.id) > 0);
    if (visible.reverse().some((watcher) => watcher.back?.())) return true;
    this.announce('backPress');
    return this.mounted?.page.onBackPress?.() === true;
  }

  destroy(): void {
    this.announce('disappear');
    this.parent?.remove();
  }
}

const PAGE_STATES = { appear: 0, disappear: 1, show: 2, hide: 3, backPress: 4 };

function serialise(params: unknown): string | undefined {
  return typeof params === 'object' && params !== null ? JSON.stringify(params) : undefined;
}

type Done = (error?: Error) => void;

/** Each change is a task of its own, so no page is built or destroyed in the middle of the app's code. */
export class Router {
  readonly pages: PageElement[] = [];
  /** When the first page is built. Other changes wait for that. */
  private startsAt = 0;

  constructor(private readonly window: UiWindow) {}

  get top(): PageElement | undefined {
    return this.pages.at(-1);
  }

  private find({ url, name }: Route): StructClass | undefined {
    if (name !== undefined) return namedRoutes.get(name);
    const file = typeof url === 'string' ? pageFile(url, this.window.owner.moduleName) : undefined;
    return file === undefined ? undefined : entryOf(loadFile(file));
  }

  /** Drops all pages for this one, a little later. False if there is no such page. */
  start(route: Route): boolean {
    const { url, name } = route;
    const known = name === undefined ? pageFile(String(url), this.window.owner.moduleName) : namedRoutes.get(name);
    if (known === undefined) {
      reportFailure('route', String(url ?? name));
      return false;
    }
    const caller = new Error().stack;
    this.startsAt = now() + START_MS;
    endStart();
    this.schedule(() => {
      for (const page of this.pages.splice(0).reverse()) {
        page.setShown(false, 'TRANSITION');
        page.destroy();
      }
      this.open(route, undefined, false, caller);
    });
    return true;
  }

  private open(route: Route, params: string | undefined, replaces: boolean, caller: string | undefined): boolean {
    const previous = this.top;
    const page = this.window.add('page', PageElement, []);
    page.url = route.url ?? route.name ?? '';
    page.params = params;
    page.onParamsRead = route.onParamsRead;
    // The page is on the stack before its file runs, because top-level code may ask for the parameters.
    this.pages.push(page);
    const entry = this.find(route);
    if (!entry) {
      reportFailure('route', page.url, caller);
      this.pages.pop();
      page.parent?.remove();
      return false;
    }
    if (replaces && previous) this.pages.splice(-2, 1);
    blur();
    page.announce('appear');
    page.mounted = mountPage(page, entry);
    this.switched(previous, replaces && previous ? [previous] : [], 'Push');
    return true;
  }

  private switched(previous: PageElement | undefined, gone: PageElement[], type: 'Push' | 'Pop'): void {
    const { top, window } = this;
    blur();
    window.pageChanged();
    window.configure({});
    if (previous !== top) previous?.setShown(false, 'TRANSITION');
    if (window.isFront) top?.setShown(true, 'TRANSITION');
    for (const page of previous ? [previous, top] : []) {
      if (!page?.mounted?.page.pageTransition) continue;
      const transitions = load<typeof Transitions>('navigation/page-transition.ts');
      transitions.play(page, page === top ? 'Enter' : 'Exit', enumValue('RouteType', type));
    }
    for (const page of gone) page.destroy();
  }

  private schedule(change: () => void): void {
    // It takes its turn after the system calls that the app made before it.
    after(Math.max(this.startsAt - now(), 1), () => {
      if (!this.window.root.disposed) change();
    });
  }

  /** Pushes a page or replaces the top one. With `single`, a page that is on the stack already is moved up instead. */
  go(route: Route, replaces: boolean, single: boolean, done: Done): void {
    const params = serialise(route.params);
    const { url, name } = route;
    const caller = new Error().stack;
    const fail = (code: number, message: string): void =>
      done(Object.assign(codeAsText(businessError(code, message)), { stack: caller }));
    this.schedule(() => {
      const previous = this.top;
      const existing = single ? this.pages.findLast((page) => page.url === (url ?? name)) : undefined;
      if (existing) {
        const gone = replaces && previous !== existing ? this.pages.splice(-1) : [];
        this.pages.push(...this.pages.splice(this.pages.indexOf(existing), 1));
        existing.params = params;
        existing.mounted?.page.onNewParam?.(JSON.parse(params ?? 'null') ?? undefined);
        this.switched(previous, gone, 'Push');
        done();
      } else if (!replaces && this.pages.length >= MOST_PAGES) {
        fail(100003, 'The pages are pushed too much.');
      } else if (this.open(route, params, replaces, caller)) {
        done();
      } else if (name !== undefined) {
        fail(100004, 'The named route is not exist.');
      } else {
        fail(replaces ? 200002 : 100002, 'The uri of router is not exist.');
      }
    });
  }

  /** Goes back one page, or to the nearest one with this url or this index, counted from 1. */
  back(to?: string | number, params?: unknown): void {
    const json = serialise(params);
    const leave = (): void => {
      const previous = this.top;
      let index = this.pages.length - 2;
      if (typeof to === 'number') index = to - 1;
      else if (to) index = this.pages.slice(0, -1).findLastIndex((page) => page.url === to);
      if (index < 0 && typeof to !== 'number' && !to) this.window.owner.leave();
      if (index < 0 || index >= this.pages.length - 1) return;
      const gone = this.pages.splice(index + 1).reverse();
      if (json !== undefined) this.pages[index].params = json;
      this.switched(previous, gone, 'Pop');
    };
    this.schedule(() => {
      const message = this.top?.backAlert;
      if (message === undefined) return leave();
      const buttons = [{ value: words('Cancel', '取消') }, { value: words('OK', '确定'), action: leave }];
      load<typeof Alerts>('overlay/alert.ts').showAlertDialog(this.window, { message, buttons });
    });
  }

  /** Keeps only the top page. */
  clear(): void {
    this.schedule(() => {
      for (const page of this.pages.splice(0, this.pages.length - 1)) page.destroy();
    });
  }
}
