/** Stands in for `@hadss/hmrouter` and its build plugin. Transitions are not played. */
import { plain } from '../advanced/composed';
import { Component, declareStruct } from '../core/component';
import type { StructClass } from '../core/component';
import { builderOf } from '../core/mount';
import { cosmetic, openEnded } from '../host/gap';
import type { Annotation } from '../host/manifest';
import { annotated, callHook, instantiate, marker } from './routers/annotations';
import type { Hooks } from './routers/annotations';
import { interceptors, lifecycles, pages } from './routers/hm-registry';
import type { LifecycleOwner, Page } from './routers/hm-registry';
import { HMNavPathStack, addresses, stacks } from './routers/hm-stack';
import type { PathCallback, PathInfo } from './routers/hm-stack';

export { Action as HMInterceptorAction, HMNavPathStack } from './routers/hm-stack';
export { marker as HMRouter, marker as HMInterceptor, marker as HMLifecycle, marker as HMAnimator };
export { marker as HMService, marker as HMServiceProvider };
export { cosmetic as HMDefaultGlobalAnimator, cosmetic as IHMAnimator };
// What the pages that the plugin generates use. Their events reach the lifecycles through the stack.
export { cosmetic as TemplateService, cosmetic as NavDestinationHelper };

export class TranslateOption {
  x = 0;
  y = 0;
}

export class ScaleOption {
  x = 1;
  y = 1;
}

export class OpacityOption {
  opacity = 1;
}

export const HMActionType = { POP: 'pop', PUSH: 'push', REPLACE: 'replace' };
export const HMParamType = { all: 0, urlParam: 1, routeParam: 2 };
const STATES = 'Prepare Ready Appear DisAppear Shown Hidden WillAppear WillDisappear WillShow WillHide BackPressed';
export const HMLifecycleState = Object.fromEntries(
  `${STATES} Active Inactive`.split(' ').map((state) => [`on${state}`, `on${state}`]),
);

export class HMNavigation extends Component {
  declare navigationId: string;
  declare homePageUrl?: string;
  declare options?: { modifier?: unknown; title?: { titleValue?: unknown }; menus?: unknown; toolbar?: unknown };
  declare closer?: () => void;
  private stack!: HMNavPathStack;

  aboutToAppear(): void {
    this.stack = new HMNavPathStack(this.navigationId, this.getUIContext(), this.closer !== undefined);
    this.stack.use();
  }

  aboutToDisappear(): void {
    if (stacks.get(this.navigationId) === this.stack) stacks.delete(this.navigationId);
  }

  build(): void {
    const { stack, homePageUrl, options } = this;
    const unwrapped = (value: unknown): unknown => builderOf(value) ?? value;
    const attributes = {
      ...{ id: this.navigationId, hideNavBar: this.closer === undefined, attributeModifier: options?.modifier },
      ...{ title: unwrapped(options?.title?.titleValue), menus: unwrapped(options?.menus) },
      toolbarConfiguration: unwrapped(options?.toolbar),
      navDestination: (name: string, param: unknown): void => pages.get(name)?.builder?.builder(name, param),
      onAppear: (): unknown => homePageUrl && stack.open('push', { pageUrl: homePageUrl }),
    };
    plain('Navigation', () => [[stack], attributes], this.closer);
  }
}
declareStruct(HMNavigation as unknown as StructClass, false, [
  ['navigationId', [], undefined],
  ['homePageUrl', [], undefined],
  ['options', [], undefined],
  ['closer', [['BuilderParam']], undefined],
]);

function stackOf(id?: string): HMNavPathStack | undefined {
  return id ? stacks.get(id) : [...stacks.values()].at(-1);
}

function pop(path: PathInfo = {}, skipped = 0): unknown {
  const stack = stackOf(path.navigationId);
  const named = stack?.getAllPathName().lastIndexOf(path.pageUrl ?? '') ?? -1;
  return stack?.leave(named >= 0 ? named : stack.size() - 2 - skipped, path);
}

/** What `HMRouterMgr.to` gives. */
class Request {
  private readonly callback: PathCallback = {};

  constructor(private readonly path: PathInfo) {}

  private setting(target: object, key: string): (value: unknown) => this {
    return (value) => (Reflect.set(target, key, value), this);
  }

  withParam = (param: unknown): this => this.setting(this.path, 'param')(param);
  withNavigation = (id: unknown): this => this.setting(this.path, 'navigationId')(id);
  withSkipAllInterceptor = (skips = true): this => this.setting(this.path, 'skipAllInterceptor')(skips);
  withInterceptor = (hooks: Hooks): this => ((this.path.interceptors ??= []).push(hooks), this);
  withAnimator = (): this => this;
  onResult = this.setting(this.callback, 'onResult');
  onArrival = this.setting(this.callback, 'onArrival');
  onLost = this.setting(this.callback, 'onLost');
  push = (): void => HMRouterMgr.push(this.path, this.callback);
  replace = (): void => HMRouterMgr.replace(this.path, this.callback);
  pop = (skipped?: number): void => HMRouterMgr.pop(this.path, skipped);
  pushAsync = (): Promise<void> => HMRouterMgr.pushAsync(this.path, this.callback);
  replaceAsync = (): Promise<void> => HMRouterMgr.replaceAsync(this.path, this.callback);
  popAsync = (skipped?: number): Promise<void> => HMRouterMgr.popAsync(this.path, skipped);
}
openEnded(Request, '@hadss/hmrouter.HMRouterMgr.to');

const singletons = new Map<Annotation, Hooks | undefined>();

function service(kind: string, name: string): [Hooks | undefined, Annotation] | undefined {
  const found = annotated(kind).find(({ options }) => options.serviceName === name);
  if (found && !(found.options.singleton && singletons.has(found))) singletons.set(found, instantiate(found));
  return found && [singletons.get(found), found];
}

function request(name: string, ...args: unknown[]): { code: number; msg: string; data?: unknown } {
  const found = service('HMService', name);
  if (!found) return { code: 4001, msg: 'Service not exist' };
  try {
    return { code: 0, msg: 'Service execute success', data: callHook(found[0], String(found[1].method), ...args) };
  } catch {
    return { code: 4002, msg: 'Service execute failed' };
  }
}

function getCurrentParam(type = HMParamType.routeParam): unknown {
  const top = stackOf()?.getPathStack().at(-1);
  if (!top || type === HMParamType.routeParam) return top ? top.param : null;
  const pairs = addresses.get(top)?.split('?')[1]?.split('&');
  const urlParam = pairs
    ? new Map(pairs.map((pair) => pair.split('=').map(decodeURIComponent) as [string, string]))
    : null;
  return type === HMParamType.urlParam ? urlParam : { data: top.param, urlParam };
}

const opening =
  (type: 'push' | 'replace') =>
  (path: PathInfo, callback?: PathCallback): unknown =>
    stackOf(path.navigationId)?.open(type, path, callback);
const ended = (move: unknown): Promise<void> => Promise.resolve(move).then(() => undefined);
const nothing = (): void => undefined;

export const HMRouterMgr = {
  init: (): Promise<void> => Promise.resolve(),
  isInitialized: (): boolean => true,
  openLog: nothing,
  push: (path: PathInfo, callback?: PathCallback): void => void opening('push')(path, callback),
  replace: (path: PathInfo, callback?: PathCallback): void => void opening('replace')(path, callback),
  pop: (path?: PathInfo, skipped?: number): void => void pop(path, skipped),
  pushAsync: (path: PathInfo, callback?: PathCallback): Promise<void> => ended(opening('push')(path, callback)),
  replaceAsync: (path: PathInfo, callback?: PathCallback): Promise<void> => ended(opening('replace')(path, callback)),
  popAsync: (path?: PathInfo, skipped?: number): Promise<void> => ended(pop(path, skipped)),
  to: (pageUrl?: string): Request => new Request({ pageUrl }),
  getPathStack: (id?: string): HMNavPathStack | null => stackOf(id) ?? null,
  getCurrentPathStack: (): HMNavPathStack | null => stackOf() ?? null,
  getCurrentParam,
  getCurrentLifecycleOwner: (): LifecycleOwner | null => stackOf()?.topOwner() ?? null,
  registerGlobalInterceptor: (given: Hooks): void => interceptors.register(given),
  unRegisterGlobalInterceptor: (name: string): boolean => interceptors.unregister(name),
  registerGlobalLifecycle: (given: Hooks): void => lifecycles.register(given),
  unRegisterGlobalLifecycle: (name: string): boolean => lifecycles.unregister(name),
  registerGlobalAnimator: nothing,
  unRegisterGlobalAnimator: nothing,
  registerPageBuilder: (page: Page & { interceptorArray?: string[] }): boolean =>
    pages.set(page.pageUrl, { interceptors: page.interceptorArray, ...page }).has(page.pageUrl),
  request,
  getService: (name: string): Hooks | undefined => service('HMServiceProvider', name)?.[0],
};
openEnded(HMRouterMgr, '@hadss/hmrouter.HMRouterMgr');
