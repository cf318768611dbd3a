/** `NavDestination`, and the place on a `Navigation` that holds one. */
import type { Element, UiCode } from '../core/element';
import { Fragment } from '../core/node';
import type { UiNode } from '../core/node';
import { untracked } from '../core/reactive';
import { FILL, theme } from '../controls/theme';
import type { Child } from '../controls/widget';
import { enumName, enumValue } from '../host/enums';
import { routeNamed } from '../host/loader';
import { commonProps } from '../visual/props';
import type { Props } from '../visual/props';
import { Barred } from './bars';
import type { NavigationElement } from './navigation';
import { observe } from '../input/observer';
import { stateOf } from './path-stack';
import type { Path } from './path-stack';

/** The number of each event in `uiObserver.NavDestinationState`. */
const STATES = {
  onShown: 0,
  onHidden: 1,
  appear: 2,
  disappear: 3,
  onWillShow: 4,
  onWillHide: 5,
  onWillAppear: 6,
  onWillDisappear: 7,
  onActive: 8,
  onInactive: 9,
  onBackPressed: 100,
};
export type DestinationEvent = keyof typeof STATES;

let made = 0;

/** What a path's builder made: custom components, and somewhere inside them the `NavDestination`. */
export class Stop extends Fragment {
  readonly destinationId = String(made++);
  destination: NavDestinationElement | undefined;
  shown = false;

  constructor(
    readonly navigation: NavigationElement,
    readonly path: Path,
  ) {
    super({ parent: navigation, owner: navigation.owner });
    path.info.navDestinationId = this.destinationId;
  }

  get isDialog(): boolean {
    return enumName('NavDestinationMode', this.destination?.attr('mode')) === 'DIALOG';
  }

  private get mode(): unknown {
    return enumValue('NavDestinationMode', this.isDialog ? 'DIALOG' : 'STANDARD');
  }

  /** A `NavDestinationContext`. */
  context(): object {
    const { info } = this.path;
    const getConfigInRouteMap = (): object | undefined => {
      const route = routeNamed(info.name);
      return route && { name: route.name, pageSourceFile: route.file, data: route.data ?? {} };
    };
    const { destinationId: navDestinationId, mode } = this;
    return { pathInfo: info, pathStack: this.navigation.stack, navDestinationId, mode, getConfigInRouteMap };
  }

  /** A `uiObserver.NavDestinationInfo`. */
  info(state: number = this.shown ? STATES.onShown : STATES.onHidden): object {
    const { name, param } = this.path.info;
    const navigationId = this.navigation.attr('id') ?? '';
    const index = this.navigation.stops.indexOf(this);
    const { destinationId: navDestinationId, mode } = this;
    return { navigationId, name, state, index, param, navDestinationId, mode, uniqueId: this.destination?.id };
  }

  /** Tells the destination's own handler, its stack's listener, and the observers. */
  announce(event: DestinationEvent, ...args: unknown[]): unknown {
    const result = this.destination?.emit(event, ...args);
    const isTaken = stateOf(this.navigation.stack).listener?.(event, this) === true;
    observe('navDestinationUpdate', this.navigation.attr('id'), () => this.info(STATES[event]));
    observe('navDestinationUpdateByUniqueId', this.navigation.id, () => this.info(STATES[event]));
    return isTaken || result;
  }
}

export function stopOf(node: UiNode | undefined): Stop | undefined {
  let next = node;
  while (next && !(next instanceof Stop)) next = next.parent;
  return next;
}

export class NavDestinationElement extends Barred {
  stop: Stop | undefined;
  private content: UiCode | undefined;

  protected override sceneType(): string {
    return 'NavDestination';
  }

  protected override updated(first: boolean): void {
    if (!first) this.fillBars();
  }

  protected override buildChildren(children: UiCode | undefined): void {
    this.content = children;
    // Inside a `NavRouter` it waits for the tap.
    if (this.parentElement()?.type === 'NavRouter') return;
    const stop = stopOf(this);
    this.open(stop?.destination === undefined || stop.destination.disposed ? stop : undefined);
  }

  /** `onReady` comes before the content is built, so that the content can rely on the parameter. */
  open(stop: Stop | undefined): void {
    this.stop = stop;
    if (stop) {
      stop.destination = this;
      untracked(() => {
        this.emit('onReady', stop.context());
        stateOf(stop.navigation.stack).listener?.('onReady', stop);
        stop.announce('onWillAppear');
      });
    }
    this.fillBars();
    super.buildChildren(this.content);
    this.changed();
  }

  /** Drops the content of a `NavRouter`'s destination, which itself stays. */
  shut(): void {
    this.stop = undefined;
    this.clear();
  }

  protected backAction(): (() => void) | undefined {
    const navigation = this.stop?.navigation;
    const root = navigation?.stops[0] === this.stop && navigation?.hasNavBar() === false;
    return navigation && !root ? (): void => void navigation.back() : undefined;
  }

  override props(): Props {
    const background = this.stop?.isDialog ? undefined : theme().page;
    return { ...commonProps(this, { ...FILL, background, expand: [true, true] }), layout: 'column' };
  }

  protected override view(children: Element[]): Child[] {
    return this.framed('NavDestinationContent', children);
  }
}
