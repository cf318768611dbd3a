/** The stack of an `HMNavigation`. Every move passes the interceptors first. */
import { call } from '../../controls/widget';
import { enumValue } from '../../host/enums';
import { reportFailure } from '../../host/log';
import { NavPathInfo, NavPathStack, stateOf } from '../../navigation/path-stack';
import { currentWindow } from '../../navigation/window';
import { callHook } from './annotations';
import type { Hooks } from './annotations';
import { LifecycleOwner, interceptors, pageAt, pages, ranked } from './hm-registry';

export const Action = { DO_NEXT: 0, DO_REJECT: 1, DO_TRANSITION: 2 };
const NAV_BAR = 'HMNavBar';
const STATE_OF_EVENT: Record<string, string | undefined> = { appear: 'onAppear', disappear: 'onDisAppear' };

export interface PathInfo {
  navigationId?: string;
  pageUrl?: string;
  param?: unknown;
  interceptors?: Hooks[];
  skipAllInterceptor?: boolean;
}

export interface PathCallback {
  onResult?: unknown;
  onArrival?: unknown;
  onLost?: unknown;
}

type Move = 'push' | 'replace' | 'pop';
type Interceptor = { hooks: Hooks | undefined; isSrc: boolean };

/** By their ids. The last is the one that was used last. */
export const stacks = new Map<string, HMNavPathStack>();

const owners = new WeakMap<NavPathInfo, LifecycleOwner>();
/** The address that each page was opened with. */
export const addresses = new WeakMap<NavPathInfo, string>();

function ownerOf(info: NavPathInfo): LifecycleOwner {
  const owner = owners.get(info) ?? new LifecycleOwner(pages.get(info.name));
  owners.set(info, owner);
  return owner;
}

/** Asks each in turn, and then calls `go` unless one has refused. It waits only for those that are asynchronous. */
function intercept([next, ...rest]: Interceptor[], info: object, go: () => void): unknown {
  if (next === undefined) return go();
  const [given, proceed] = [{ ...info, isSrc: next.isSrc }, (): unknown => intercept(rest, info, go)];
  if (typeof next.hooks?.intercept === 'function') {
    return callHook(next.hooks, 'intercept', {
      getRouterInfo: () => given,
      getContext: () => undefined,
      onContinue: () => Promise.resolve(proceed()),
      onTransition: () => Promise.resolve(go()),
      onIntercept: () => Promise.resolve(),
    });
  }
  const action = callHook(next.hooks, 'handle', given) ?? Action.DO_NEXT;
  if (action === Action.DO_TRANSITION) go();
  return action === Action.DO_NEXT ? proceed() : undefined;
}

export class HMNavPathStack extends NavPathStack {
  private readonly barOwner = new LifecycleOwner(undefined);

  constructor(
    readonly navigationId: string,
    readonly uiContext: object | undefined,
    private readonly hasBar: boolean,
  ) {
    super();
    stateOf(this).listener = (event, stop): boolean =>
      ownerOf(stop.path.info).dispatch(STATE_OF_EVENT[event] ?? event, { uiContext, navContext: stop.context() });
  }

  use(): void {
    stacks.delete(this.navigationId);
    stacks.set(this.navigationId, this);
  }

  topOwner(): LifecycleOwner {
    const top = this.getPathStack().at(-1);
    return top ? ownerOf(top) : this.barOwner;
  }

  private guarded(type: Move, target: string, path: PathInfo, callback: unknown, go: () => void): unknown {
    const source = this.getAllPathName().at(-1) ?? NAV_BAR;
    const of = (name: string, isSrc: boolean): (Interceptor & { priority: number })[] =>
      interceptors.named(pageAt(name)?.interceptors).map((each) => ({ ...each, isSrc }));
    const declared = (): Interceptor[] => {
      const globals = interceptors.globals().map((each) => ({ ...each, isSrc: false }));
      return ranked([...of(source, true), ...of(target, false), ...globals]);
    };
    const once = (path.interceptors ?? []).map((hooks) => ({ hooks, isSrc: true }));
    const info = { srcName: source, targetName: target, type, context: this.uiContext };
    const all = path.skipAllInterceptor ? once : [...once, ...declared()];
    return intercept(all, { ...info, routerPathInfo: path, routerPathCallback: callback }, go);
  }

  /** An interceptor may change the address, so it is looked up again after them. */
  open(type: Move, path: PathInfo, callback?: PathCallback, options?: unknown): unknown {
    const lost = (): void => {
      reportFailure('route', String(path.pageUrl));
      call(callback?.onLost);
    };
    const go = (): void => {
      const page = pageAt(String(path.pageUrl));
      if (!page) return lost();
      const [info, leavesBar] = [new NavPathInfo(page.pageUrl, path.param, callback?.onResult), this.size() === 0];
      addresses.set(info, String(path.pageUrl));
      ownerOf(info).dispatch('onPrepare', { uiContext: this.uiContext });
      const how = page.singleton ? { launchMode: enumValue('LaunchMode', 'MOVE_TO_TOP_SINGLETON') } : options;
      if (type === 'push') super.pushPath(info, how);
      else super.replacePath(info, how);
      this.use();
      call(callback?.onArrival);
      if (leavesBar && this.hasBar) this.barOwner.dispatch('onHidden', { uiContext: this.uiContext });
    };
    return pageAt(String(path.pageUrl)) ? this.guarded(type, String(path.pageUrl), path, callback, go) : lost();
  }

  /** Goes back to the page at `index`, where -1 is the bar. The page above it gets the result. */
  leave(index: number, path: PathInfo): unknown {
    if (index < -1 || index >= this.size() - 1) return undefined;
    return this.guarded('pop', this.getAllPathName()[index] ?? NAV_BAR, path, undefined, () => {
      const infos = this.getPathStack();
      const [{ name, param }, opened] = [infos[infos.length - 1], infos[index + 1]];
      if (index < 0 && !this.hasBar) {
        const outer = this.getParent();
        return outer ? void outer.pop(path.param) : currentWindow()?.router.back();
      }
      super.popToIndex(index);
      this.use();
      call(opened.onPop, { srcPageInfo: { name, param }, info: opened, result: path.param });
      if (index < 0) this.barOwner.dispatch('onShown', { uiContext: this.uiContext });
    });
  }

  override pushPath(info: NavPathInfo | undefined, options?: unknown): void {
    this.open('push', { pageUrl: info?.name, param: info?.param }, { onResult: info?.onPop }, options);
  }

  override pushPathByName(name: string, param: unknown, onPop?: unknown): void {
    this.pushPath(new NavPathInfo(name, param, onPop));
  }

  override replacePath(info: NavPathInfo | undefined, options?: unknown): void {
    this.open('replace', { pageUrl: info?.name, param: info?.param }, { onResult: info?.onPop }, options);
  }

  override replacePathByName(name: string, param: unknown): void {
    this.replacePath(new NavPathInfo(name, param));
  }

  override pop(result?: unknown): NavPathInfo | undefined {
    const top = this.getPathStack().at(-1);
    this.popToIndex(this.size() - 2, result);
    return top;
  }

  override popToName(name: string, result?: unknown): number {
    const index = this.getAllPathName().lastIndexOf(name);
    if (index >= 0) this.popToIndex(index, result);
    return index;
  }

  override popToIndex(index: number, result?: unknown): void {
    this.leave(index, { param: typeof result === 'boolean' ? undefined : result });
  }
}
