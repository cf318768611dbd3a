/** One of ZRouter's named stacks: its interceptors, and who waits for a result. */
import { call } from '../../controls/widget';
import { enumValue } from '../../host/enums';
import { routeNamed } from '../../host/loader';
import { NavPathInfo, NavPathStack, stateOf } from '../../navigation/path-stack';
import type { Stop } from '../../navigation/destination';
import { annotated, callHook, instantiate } from './annotations';
import type { Hooks } from './annotations';

type Side = { pathInfo: NavPathInfo } | 'navBar';

/** Stands for the page below all destinations, among those that wait for a result. */
export const ROOT = 'NavRoot';

const STATE_OF_EVENT: Record<string, string | undefined> = {
  appear: 'onAppear',
  disappear: 'onDisappear',
  onBackPressed: 'onBackPress',
};

/** Told the events of every destination. */
export const globalObservers = new Set<Hooks>();

/** What an interceptor is told of a page. */
function describe(name: string, param: unknown, operation: unknown): Hooks {
  const route = routeNamed(name);
  const metadata = route && { ...route.data, name };
  return { name, param, operation, metadata, notRegistered: !route, isNeedLogin: route?.data?.needLogin === 'true' };
}

export class ZStack {
  global: Hooks | undefined;
  interceptors: Hooks[] = [];
  /** By the name of the page that waits. */
  readonly waiting = new Map<string, unknown>();
  /** The move that an interceptor has put off, and the callback that may let it go on. */
  redirected: { name: string; param: unknown; callback: unknown } | undefined;
  /** The listeners of each open destination. */
  private readonly listeners = new WeakMap<NavPathInfo, Set<unknown>>();

  constructor(
    readonly paths: NavPathStack,
    willShow?: unknown,
  ) {
    stateOf(paths).listener = (event, stop): boolean => this.tell(STATE_OF_EVENT[event] ?? event, stop);
    paths.setInterception({
      willShow: (from: Side, to: Side, operation: unknown, animated: boolean): void => {
        call(willShow, from, to, operation, animated);
        this.showing(from, to, operation);
        callHook(this.global, 'onShowCallback', from, to, operation, animated);
      },
    });
  }

  get top(): NavPathInfo | undefined {
    return this.paths.getPathStack().at(-1);
  }

  /** The listeners of the top destination. Each is a function of the state, or an object with a hook for each. */
  listenersOf(info = this.top): Set<unknown> {
    const known = (info && this.listeners.get(info)) ?? new Set<unknown>();
    if (info) this.listeners.set(info, known);
    return known;
  }

  private tell(state: string, stop: Stop): boolean {
    const listeners = this.listenersOf(stop.path.info);
    if (state === 'onReady') {
      const page = annotated('Route', 'ZRoute').find(({ destination }) => destination === stop.path.info.name);
      const own = annotated('ZLifecycle').find(({ options }) => options.name === page?.options.loAttributeName);
      if (own) listeners.add(instantiate(own));
    }
    const info = state === 'onReady' ? stop.context() : stop.info();
    const answers = [...listeners, ...globalObservers].map((listener) =>
      typeof listener === 'function' ? call(listener, state, info) : callHook(listener as Hooks, state, info),
    );
    return answers.includes(true);
  }

  private arriving(info: Hooks): void {
    let passed: unknown = info;
    for (const each of this.interceptors.toSorted((a, b) => Number(b.priority) - Number(a.priority))) {
      passed &&= callHook(each, 'process', passed);
    }
    callHook(this.global, 'onNavigate', info);
  }

  private showing(from: Side, to: Side, operation: unknown): void {
    const isPop = operation === enumValue('NavigationOperation', 'POP');
    if (to !== 'navBar' && !isPop) {
      this.arriving({ ...describe(to.pathInfo.name, to.pathInfo.param, operation), toContext: to });
    }
    if (to === 'navBar') callHook(this.global, 'onRootWillShow', from);
    else callHook(this.global, 'onPageWillShow', from === 'navBar' ? to : from, to);
    if (isPop) callHook(this.global, 'onPop', from, to === 'navBar' ? undefined : to);
  }

  /** The global interceptor may first block the move, or change its page and its parameter. */
  async open(operation: 'PUSH' | 'REPLACE', wanted: NavPathInfo, launchMode?: unknown): Promise<void> {
    const asked = Object.assign(describe(wanted.name, wanted.param, enumValue('NavigationOperation', operation)), {
      action: 'next',
      next: (): unknown => (asked.action = 'next'),
      block: (): unknown => (asked.action = 'block'),
      isContinue: (): boolean => asked.action === 'next',
    });
    const { name, param, action } = ((await callHook(this.global, 'onNavigateBefore', asked)) ?? asked) as Hooks;
    if (action !== 'next') return;
    const info = new NavPathInfo(String(name), param, wanted.onPop);
    if (operation === 'REPLACE') return this.paths.replacePath(info, { launchMode });
    await this.paths.pushDestination(info, { launchMode }).catch(() => this.arriving(describe(info.name, param, 1)));
  }
}

export const DEFAULT_STACK = 'ZRouter';
export const stacks = new Map<string, ZStack>();

export function stackNamed(name = DEFAULT_STACK, willShow?: unknown): ZStack {
  const stack = stacks.get(name) ?? new ZStack(new NavPathStack(), willShow);
  stacks.set(name, stack);
  return stack;
}
