/** `Navigation`, which keeps a destination built for each path on its stack, and `NavRouter`. */
import { build } from '../core/element';
import type { Element } from '../core/element';
import { thenBuildChildren } from '../core/node';
import { afterEveryLayout } from '../core/frame';
import { FILL, theme } from '../controls/theme';
import { Widget, box, call, rectOf } from '../controls/widget';
import type { Child } from '../controls/widget';
import { enumName, enumValue } from '../host/enums';
import { routeBuilder, routeNamed } from '../host/loader';
import { placeOf, reportFailure } from '../host/log';
import { manifest } from '../host/manifest';
import { profile } from '../host/profile';
import { manifestText } from '../host/resources';
import { sign } from '../host/signs';
import { blur } from '../input/focus';
import { commonProps, length } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';
import { Barred } from './bars';
import { NavDestinationElement, Stop, stopOf } from './destination';
import { observe } from '../input/observer';
import { NavPathInfo, NavPathStack, missingBuilder, missingDestination, stateOf } from './path-stack';
import type { Path } from './path-stack';
import { pageOf } from './router';
import type { Reason } from './router';
import type { UiWindow } from './window';

/** From this width on, `NavigationMode.Auto` shows the bar and the destination side by side. */
const SPLIT_WIDTH = 600;
const NAV_BAR_WIDTH = 240;
const VENDOR_TITLE_MODES: Record<string, string | undefined> = { MINI: 'Mini', FULL: 'Full', MODAL: 'Modal' };

/** The destinations that a `NavRouter` lends, by the path that it pushed. */
const lent = new WeakMap<NavPathInfo, NavRouterElement>();

export function navigationAround(element: Element | undefined): NavigationElement | undefined {
  let next = element;
  while (next && !(next instanceof NavigationElement)) next = next.parentElement();
  return next;
}

export class NavigationElement extends Barred {
  stack = new NavPathStack();
  /** Bottom first. A path that has never been in view has none. */
  stops: Stop[] = [];
  private home: Path | undefined;
  private due = false;
  /** Whether a content cover hides its destinations. */
  private isCovered = false;
  private wasSplit: boolean | undefined;
  private barWasVisible: boolean | undefined;

  protected override sceneType(): string {
    return 'Navigation';
  }

  protected override updated(first: boolean): void {
    const [given] = this.args;
    const { name, param } = this.options<NavPathInfo>(1);
    if (given instanceof NavPathStack) this.stack = given;
    if (first && name !== undefined) this.home = { info: new NavPathInfo(name, param) };
    stateOf(this.stack).follower = this;
    this.fillBars();
    this.stackChanged();
    if (!first) return;
    const page = pageOf(this);
    page?.watchers.add(this);
    this.onDispose(afterEveryLayout(() => this.followWidth()));
    this.onDispose(() => {
      page?.watchers.delete(this);
      for (const stop of this.stops.splice(0).reverse()) this.drop(stop);
    });
  }

  outerStack(): NavPathStack | undefined {
    return navigationAround(this.parentElement())?.stack;
  }

  /** The stack takes effect in the next frame, however many calls changed it. */
  stackChanged(): void {
    if (this.due) return;
    this.due = true;
    this.later(() => this.follow());
  }

  hasNavBar(): boolean {
    return this.attr('hideNavBar') !== true && this.home === undefined;
  }

  private isSplit(): boolean {
    const mode = enumName('NavigationMode', this.attr('mode')) ?? 'Auto';
    const width = rectOf(this.id)[2] || profile.width / profile.density;
    return mode === 'Split' || (mode !== 'Stack' && width >= SPLIT_WIDTH);
  }

  /** The topmost standard destination, and the dialogs above it. */
  private inView(): Stop[] {
    return this.stops.slice(
      Math.max(
        0,
        this.stops.findLastIndex((stop) => !stop.isDialog),
      ),
    );
  }

  private barVisible(): boolean {
    return this.hasNavBar() && (this.isSplit() || this.stops.every((stop) => stop.isDialog));
  }

  /** Tries the `navDestination` builder, and then the route map. Says whether there was any builder to try. */
  private buildStop(stop: Stop): boolean {
    const { name, param } = stop.path.info;
    const attempt = (builder: unknown): boolean => {
      if (typeof builder === 'function') stop.rebuild(() => void builder.call(this.owner, name, param));
      return typeof builder === 'function';
    };
    const tried = attempt(this.attr('navDestination'));
    const route = stop.destination ? undefined : routeNamed(name);
    return (route !== undefined && attempt(routeBuilder(route))) || tried;
  }

  /** Undefined if the path asked to be told of failure, and failed. Any other failure leaves a blank destination. */
  private make(path: Path): Stop | undefined {
    const stop = new Stop(this, path);
    const router = lent.get(path.info);
    router?.lend(stop);
    const hasBuilder = router === undefined && this.buildStop(stop);
    if (stop.destination) return stop;
    reportFailure('route', String(path.info.name), path.caller);
    // A route map that the manifest names, and that is not there, is one that a build plugin would have written.
    if (manifest.modules.some(({ routerMap }) => routerMap && !manifestText(routerMap)))
      sign('suspect', '', placeOf(path.caller));
    if (path.settle) {
      path.settle(hasBuilder ? missingDestination() : missingBuilder());
      stop.dispose();
      return undefined;
    }
    stop.rebuild(() => void build('NavDestination', (blank) => blank.set('hideTitleBar', true)));
    return stop;
  }

  private drop(stop: Stop): void {
    stop.announce('onWillDisappear');
    stop.announce('disappear');
    lent.get(stop.path.info)?.takeBack();
    stop.dispose();
  }

  /** Builds from the top down until a standard destination covers the rest. */
  private buildStops(): Stop[] {
    const state = stateOf(this.stack);
    const stops: Stop[] = [];
    let covered = false;
    for (const path of (this.home ? [this.home, ...state.paths] : state.paths).toReversed()) {
      const known = this.stops.find((each) => each.path === path);
      const stop: Stop | undefined = known ?? (covered ? undefined : this.make(path));
      if (stop) stops.unshift(stop);
      else if (!covered) state.paths = state.paths.filter((each) => each !== path);
      covered ||= stop !== undefined && !stop.isDialog;
      path.settle?.();
      path.settle = undefined;
    }
    return stops;
  }

  private isRedirected = false;

  private follow(): void {
    const state = stateOf(this.stack);
    const from = this.stops.at(-1);
    const intercept = (name: string, to: unknown, ...rest: unknown[]): void => {
      const source = (name === 'interception' ? from?.path.info : from?.context()) ?? 'navBar';
      call(
        state.interception[name],
        source,
        to ?? 'navBar',
        ...rest,
        enumValue('NavigationOperation', state.operation),
        true,
      );
    };
    const top = state.paths.at(-1) ?? this.home;
    if (top !== from?.path && state.interception.interception) intercept('interception', top?.info, this.stack);
    const before = this.stops;
    this.due = false;
    this.stops = this.buildStops();
    const to = this.stops.at(-1);
    const switched = to !== from;
    if (switched) {
      blur();
      // What the callback does to the stack belongs to this navigation, so it is not asked again about that.
      const asks = !this.isRedirected;
      if (asks) intercept('willShow', to?.context());
      this.isRedirected = asks && this.due;
      if (pageOf(this)) (this.host as UiWindow).pageChanged();
    }
    this.changed();
    // A frame passes first, in which new destinations get their `onAppear`.
    this.later(() => {
      for (const stop of this.stops) if (!before.includes(stop)) stop.announce('appear');
      if (switched && from?.shown) from.announce('onInactive', enumValue('NavDestinationActiveReason', 'TRANSITION'));
      this.updateVisibility(before, 'TRANSITION');
      if (switched && to?.shown) to.announce('onActive', enumValue('NavDestinationActiveReason', 'TRANSITION'));
      const news = to?.path.news;
      if (to) to.path.news = undefined;
      if (news) to.destination?.emit(...news);
      if (switched) {
        intercept('didShow', to?.context());
        this.announceSwitch(from, to, enumValue('NavigationOperation', state.operation));
      }
      for (const stop of before.toReversed()) if (!this.stops.includes(stop) && !stop.disposed) this.drop(stop);
      this.announceLayout();
    });
  }

  private announceSwitch(from: Stop | undefined, to: Stop | undefined, operation: unknown): void {
    observe('navDestinationSwitch', this.attr('id'), () => ({
      context: this.host?.uiContext,
      from: from?.info() ?? 'navBar',
      to: to?.info() ?? 'navBar',
      operation,
    }));
    const side = (stop: Stop | undefined): object => stop?.info() ?? { index: -1 };
    const custom = this.emit('customNavContentTransition', side(from), side(to), operation) as Fields | undefined;
    call(custom?.transition, { from: side(from), to: side(to), finishTransition: (): void => undefined });
    call(custom?.onTransitionEnd, true);
  }

  private followWidth(): void {
    if (this.wasSplit === undefined || this.wasSplit === this.isSplit()) return;
    this.changed();
    this.announceLayout();
  }

  private announceLayout(): void {
    const [split, barVisible] = [this.isSplit(), this.barVisible()];
    if (split !== this.wasSplit) {
      this.wasSplit = split;
      const mode = enumValue('NavigationMode', split ? 'Split' : 'Stack');
      this.emit('onNavigationModeChange', mode);
      call(stateOf(this.stack).interception.modeChange, mode);
    }
    if (barVisible !== this.barWasVisible) this.emit('onNavBarStateChange', (this.barWasVisible = barVisible));
  }

  /** The `onWill` events belong to transitions, and are left out when the whole app comes or goes. */
  private updateVisibility(former: Stop[], reason: Reason): void {
    const visible = pageOf(this)?.shown === false || this.isCovered ? [] : this.inView();
    const hiding = [...new Set([...former, ...this.stops])].filter((stop) => stop.shown && !visible.includes(stop));
    const showing = visible.filter((stop) => !stop.shown);
    const why = enumValue('VisibilityChangeReason', reason);
    for (const stop of [...hiding, ...showing]) stop.shown = !stop.shown;
    if (reason === 'TRANSITION') {
      for (const stop of hiding) stop.announce('onWillHide');
      for (const stop of showing) stop.announce('onWillShow');
    }
    for (const stop of hiding) stop.announce('onHidden', why);
    for (const stop of showing) stop.announce('onShown', why);
  }

  topmost(): Stop | undefined {
    return this.stops.at(-1);
  }

  pageShown(shown: boolean, reason: Reason): void {
    const top = this.stops.at(-1);
    const why = enumValue('NavDestinationActiveReason', reason);
    if (!shown && top?.shown) top.announce('onInactive', why);
    if (reason === 'CONTENT_COVER')
      this.isCovered = !shown && this.attr('enableVisibilityLifecycleWithContentCover') !== false;
    else if (reason !== 'APP_STATE' && shown) this.isCovered = false;
    if (!/^(?:SHEET|DIALOG|OVERLAY)$/.test(reason)) this.updateVisibility([], reason);
    if (shown) top?.announce('onActive', why);
  }

  override back(): boolean {
    if (this.stops.at(-1)?.announce('onBackPressed') === true) return true;
    // With the bar hidden, the last destination is the app's first screen, and Back leaves it.
    if (this.stack.size() <= (this.attr('hideNavBar') === true && !this.home ? 1 : 0)) return false;
    this.stack.pop();
    return true;
  }

  private titleMode(): string {
    const mode = this.attr('titleMode');
    if (this.type !== 'Navigation') return VENDOR_TITLE_MODES[String(mode)] ?? 'Free';
    return enumName('NavigationTitleMode', mode) ?? 'Free';
  }

  protected backAction(): (() => void) | undefined {
    const window = this.host as UiWindow;
    if (this.titleMode() !== 'Mini') return undefined;
    return stopOf(this) ? (): void => window.pressBack() : (): void => window.router.back();
  }

  protected override hasTallTitle(): boolean {
    return this.titleMode() === 'Free' || this.titleMode() === 'Full';
  }

  override props(): Props {
    const reverse = enumName('NavBarPosition', this.attr('navBarPosition')) === 'End';
    return {
      ...commonProps(this, { ...FILL, expand: [true, true] }),
      layout: this.isSplit() ? 'row' : 'stack',
      reverse,
    };
  }

  protected override view(children: Element[]): Child[] {
    const split = this.isSplit();
    const width = split ? (length(this.attr('navBarWidth')) ?? NAV_BAR_WIDTH) : undefined;
    const bar = box('NavBar', { ...FILL, layout: 'column', width }, ...this.framed('NavBarContent', children));
    const destinations = this.inView().flatMap((stop) =>
      stop.children.length > 0 ? stop.elements() : stop.destination,
    );
    const line: Props = { width: split ? 1 : 0, fillHeight: true, background: theme().faint, hitTest: 'none' };
    return [
      this.barVisible() && { ...bar, key: 'bar' },
      {
        type: 'NavigationContent',
        key: 'stops',
        props: { ...FILL, layoutWeight: 1, hitTest: 'none' },
        children: destinations,
      },
      box('Divider', line),
    ];
  }
}

/** Shows its first child, and on a tap pushes its `NavDestination` child or the route that it names. */
export class NavRouterElement extends Widget {
  private get destination(): NavDestinationElement | undefined {
    return this.elements().find((child) => child instanceof NavDestinationElement);
  }

  override props(): Props {
    return commonProps(this, { clickable: true });
  }

  protected override view(children: Element[]): Child[] {
    return children.filter((child) => !(child instanceof NavDestinationElement));
  }

  override tap(): void {
    const stack = navigationAround(this)?.stack;
    const { name = '', param } = this.options<NavPathInfo>();
    const info = new NavPathInfo(name, param);
    if (!stack || this.destination?.stop) return;
    if (this.destination) lent.set(info, this);
    if (enumName('NavRouteMode', this.attr('mode')) === 'REPLACE') stack.replacePath(info);
    else stack.pushPath(info);
    this.emit('onStateChange', true);
  }

  lend(stop: Stop): void {
    thenBuildChildren(() => this.destination?.open(stop));
  }

  takeBack(): void {
    this.destination?.shut();
    if (!this.disposed) this.emit('onStateChange', false);
  }
}
