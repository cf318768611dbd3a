/** Stands in for `@hzw/zrouter` and its build plugin. Transitions are not played. */
import { call } from '../controls/widget';
import { soon } from '../host/errors';
import { cosmetic, openEnded } from '../host/gap';
import { NavPathInfo } from '../navigation/path-stack';
import type { NavPathStack } from '../navigation/path-stack';
import { annotated, instantiate, marker, routeTo } from './routers/annotations';
import type { Hooks } from './routers/annotations';
import { DEFAULT_STACK, ROOT, ZStack, globalObservers, stackNamed, stacks } from './routers/z-stack';

export { marker as Route, marker as ZRoute, marker as Service, marker as ZService };
export { marker as ZLifecycle, marker as ZAttribute };
export { cosmetic as NavAnimationModifier, cosmetic as NavAnimParamBuilder };

export const Lifecycle = marker();
export const LaunchMode = { STANDARD: 0, MOVE_TO_TOP_SINGLETON: 1, POP_TO_SINGLETON: 2, NEW_INSTANCE: 3 };
export const NavigationAction = { NEXT: 'next', BLOCK: 'block' };
export const RedirectType = { REPLACE: 'replace', PUSH: 'push', REMOVE: 'remove' };

const EVENTS = 'onShown onHidden onAppear onDisappear onWillShow onWillHide onWillAppear onWillDisappear onBackPress';
export const LifecycleState = Object.fromEntries(
  `${EVENTS} aboutToAppear aboutToDisappear onPageShow onPageHide`
    .split(' ')
    .map((event) => [event.replace(/[A-Z]/g, '_$&').toUpperCase(), event]),
);
export { LifecycleState as LifecycleEvent };

export class ZLifecycleObserver {}

for (const page of annotated('Route', 'ZRoute')) {
  const {
    useTemplate,
    title,
    hideTitleBar = title === undefined,
    needLogin = false,
    description,
    extra,
  } = page.options;
  const given = Object.entries({ needLogin, description, extra }).filter(([, value]) => value !== undefined);
  const data = Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
  routeTo(
    page,
    useTemplate ? (made): unknown => made.set('hideTitleBar', hideTitleBar).set('title', title) : undefined,
    data,
  );
}

let currentName = DEFAULT_STACK;

/** What `ZRouter.getInstance` gives: the settings of one move, and then the move. */
class Request {
  private param: unknown;
  private launchMode: unknown;
  private listener: unknown;
  /** Whether the listener is also told of results from pages further up. */
  private listensFar = false;

  constructor(private readonly stackName: string) {}

  private get stack(): ZStack {
    return stackNamed((currentName = this.stackName));
  }

  setParam = (param: unknown): this => ((this.param = param), this);
  withParam = (key: string, value: unknown): this => this.setParam({ ...(this.param as object), [key]: value });
  setLunchMode = (mode: unknown): this => ((this.launchMode = mode), this);
  setPopListener = (listener: unknown): this => ((this.listener = listener), this);
  enableCrossPageParamReturn = (): this => ((this.listensFar = true), this);
  listenPopResultOnRootView = this.enableCrossPageParamReturn;
  setAnimate = (): this => this;
  enableConvertJumpParamZeroAndFalseToString = this.setAnimate;
  animateMgr = (): unknown => cosmetic;

  push = (name: string): void => {
    const { stack, listener, listensFar } = this;
    if (listensFar) stack.waiting.set(stack.top?.name ?? ROOT, listener);
    const onPop = ({ result, info }: { result: unknown; info: NavPathInfo }): unknown =>
      listensFar || call(listener, { data: result, from: info.name });
    void stack.open('PUSH', new NavPathInfo(name, this.param, onPop), this.launchMode);
  };
  navigation = this.push;
  replace = (name: string): void => void this.stack.open('REPLACE', new NavPathInfo(name, this.param), this.launchMode);
  replaceWithDefaultAnim = this.replace;

  /** Takes the place of the top page, which opens after all if the listener gives true for the result. */
  redirect = (name: string): void => {
    const { stack, param, listener: callback } = this;
    stack.redirected = stack.top && callback ? { name: stack.top.name, param, callback } : undefined;
    stack.paths.replacePathByName(name, param);
  };

  finishWithResult = (data: unknown): boolean => {
    const { redirected, top } = this.stack;
    if (!redirected) return false;
    this.pop();
    soon(() => {
      if (call(redirected.callback, { data, from: top?.name }) !== true) return;
      this.stack.redirected = undefined;
      new Request(this.stackName).setParam(redirected.param).push(redirected.name);
    });
    return true;
  };

  private popping(...result: unknown[]): boolean {
    const { paths } = this.stack;
    return (paths.pop(...result) ?? paths.getParent()?.pop(...result)) !== undefined;
  }

  private handBack(to: string, data: unknown, leave: () => unknown): void {
    const { waiting, top } = this.stack;
    leave();
    soon(() => call(waiting.get(to), { data, from: top?.name }));
  }

  pop = (): boolean => this.popping();
  popWithResult = (result: unknown = {}): boolean => this.popping(typeof result === 'boolean' ? `${result}` : result);
  popToName = (name: string): number => this.stack.paths.popToName(name);
  popToNameWithResult = (name: string, result: unknown = {}): number => this.stack.paths.popToName(name, result, true);
  popNavWithResult = (name: string, data: unknown): void => this.handBack(name, data, () => this.popToName(name));
  popToRootWithResult = (data: unknown): void => this.handBack(ROOT, data, this.clear);
  clear = (): void => this.stack.paths.clear();
  popToRoot = (data?: unknown): void => (data ? this.popToRootWithResult(data) : this.clear());

  navigateBack = ({ toRoot, name, result }: { toRoot?: boolean; name?: string; result?: unknown } = {}): unknown => {
    if (toRoot) return this.popToRoot(result);
    if (name) return result === undefined ? this.popToName(name) : this.popToNameWithResult(name, result);
    return result === undefined ? this.pop() : this.popWithResult(result);
  };

  removeByName = (name: string): void => void this.stack.paths.removeByName(name);
  moveToTop = (name: string): void => void this.stack.paths.moveToTop(name);
  getAllPathName = (): string[] => this.stack.paths.getAllPathName();
  getTopPathName = (): string | null => this.stack.top?.name ?? null;
  getParamByName = (name: string): unknown[] => this.stack.paths.getParamByName(name);
  getParam = (): unknown => (this.stack.top ? this.stack.top.param : null);
  getParamByKey = (key: string, fallback: unknown = null): unknown =>
    (this.getParam() as Hooks | null)?.[key] ?? fallback;
  hasKey = (key: string): boolean => key in Object(this.getParam());
}
openEnded(Request, '@hzw/zrouter.ZRouter.getInstance');

const getInstance = (name = DEFAULT_STACK): Request => new Request(name);
const current = (): Request => getInstance(currentName);
const services = new Map<string, unknown>();

function getService(name: string): unknown {
  const found = annotated('Service', 'ZService').find(({ options }) => options.name === name);
  if (found && !services.has(name)) services.set(name, instantiate(found));
  return services.get(name) ?? null;
}

export const LifecycleRegistry = {
  create(): object {
    const listeners = stackNamed(currentName).listenersOf();
    const [add, remove] = [
      (it: unknown): void => void listeners.add(it),
      (it: unknown): boolean => listeners.delete(it),
    ];
    return { addObserver: add, addListener: add, removeObserver: remove, removeListener: remove };
  },
};

/** The calls of a `Request` that `ZRouter` itself also has, for the stack that was used last. */
const SHORTHANDS = [
  ...['pop', 'popWithResult', 'popToName', 'popNavWithResult', 'popToRootWithResult', 'finishWithResult', 'clear'],
  ...['redirect', 'removeByName', 'moveToTop', 'getAllPathName', 'getTopPathName', 'getParam', 'getParamByName'],
  ...['getParamByKey', 'animateMgr'],
];

export const ZRouter = {
  ...Object.fromEntries(
    SHORTHANDS.map((name) => [name, (...args: unknown[]): unknown => call(Reflect.get(current(), name), ...args)]),
  ),
  initialize(configure?: unknown): void {
    const config: Hooks = {};
    call(configure, config);
    soon(() => call(config.onDynamicLoadComplete));
  },
  init: (): void => undefined,
  isDynamicLoadedComplete: (): boolean => true,
  setModuleLoadedListener: (listener: unknown): void => void call(listener),
  getInstance,
  instance: getInstance,
  build: getInstance,
  getNavStack: (willShow?: unknown): NavPathStack => stackNamed(DEFAULT_STACK, willShow).paths,
  getNavStackByName: (name: string): NavPathStack => stackNamed(name).paths,
  getCurrentNavStack: (): NavPathStack => stackNamed(currentName).paths,
  getCurrentStackName: (): string => currentName,
  getLastNavDestinationId: (): string | undefined => stackNamed(currentName).top?.navDestinationId,
  size: (name?: string): number => stackNamed(name).paths.size(),
  registerNavStack(name: string, paths: NavPathStack): void {
    // Interceptors may have been set for the name before it had a stack.
    const { global, interceptors = [] } = stacks.get(name) ?? {};
    stacks.set((currentName = name), Object.assign(new ZStack(paths), { global, interceptors }));
  },
  unregisterNavStack(name: string): void {
    stacks.delete(name);
    if (currentName === name) currentName = DEFAULT_STACK;
  },
  setGlobalInterceptor: (hooks: Hooks, name?: string): void => void (stackNamed(name).global ??= hooks),
  setInterceptor: (hooks: Hooks, name?: string): void => void stackNamed(name).interceptors.push(hooks),
  removeInterceptor(hooks: Hooks, name?: string): boolean {
    const { interceptors } = stackNamed(name);
    return interceptors.includes(hooks) && interceptors.splice(interceptors.indexOf(hooks), 1).length > 0;
  },
  addGlobalLifecycleObserver: (observer: Hooks): void => void globalObservers.add(observer),
  addLifecycleObserver: (listener: unknown): void => void stackNamed(currentName).listenersOf().add(listener),
  // What the pages that the plugin generates use. Their events reach the observers through the stack.
  templateMgr: (): unknown => cosmetic,
  addService: (name: string, service: unknown): void => void services.set(name, services.get(name) ?? service),
  getService,
  push: (name: string, param?: unknown): void => current().setParam(param).push(name),
  replacePathByName: (name: string, param?: unknown): void => current().setParam(param).replace(name),
  pushForResult: (name: string, param?: unknown, onPop?: unknown): void =>
    void stackNamed(currentName).open('PUSH', new NavPathInfo(name, param, onPop)),
  pushNavForResult: (name: string, param?: unknown, listener?: unknown): void =>
    current().setParam(param).setPopListener(listener).enableCrossPageParamReturn().push(name),
  redirectForResult2: (name: string, param?: unknown, listener?: unknown): void =>
    current().setParam(param).setPopListener(listener).redirect(name),
};
openEnded(ZRouter, '@hzw/zrouter.ZRouter');
