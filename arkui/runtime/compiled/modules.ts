/** Runs compiled files, and defines the globals through which they announce their pages and routes. */
import { branch } from '../core/branch';
import { MutableBuilder, WrappedBuilder, markBuilders } from '../core/builders';
import { Component, type StructClass, namedRoutes } from '../core/component';
import { componentNames } from '../core/element';
import { currentCursor } from '../core/node';
import { decode } from '../core/bytes';
import { animateTo } from '../animation/animate';
import { soon } from '../host/errors';
import { defineGlobals, defineLazyGlobals } from '../host/globals';
import { targetApi } from '../host/manifest';
import { type Values, currentDraft } from './draft';
import { asComponent, places, visualState, withOwnArguments } from './elements';
import { compiledGestures } from './gestures';
import { importedBy } from './imports';
import { NODE_GLOBALS, NODE_METHODS } from './nodes';
import { STATE_GLOBALS } from './state';
import { View, type ViewClass, ViewPU, ViewV2, pageOf } from './views';

/** Built-in components that are not modelled, and those that only compiled code has. */
const OTHER_COMPONENTS = `AbilityComponent Animator Calendar Component3D DynamicComponent EmbeddedComponent
  FormComponent FormLink GridContainer IndicatorComponent IsolatedComponent MediaCachedImage Panel Particle PluginComponent
  RemoteWindow ToolBarItem UIExtensionComponent UIPickerComponent PageTransition __Recycle__`;
/** These are also classes, whose instances clip or mask. */
const OUTLINES = ['Circle', 'Ellipse', 'Rect', 'Path'];

type Builder = (...args: unknown[]) => void;

function loadSupport(): { support: { site: string }; link(description: object, loader: object, host: object): void } {
  const [scope, namespace] = __host.link(Object, () => Promise.resolve({}));
  __bytecode.support()(scope);
  return namespace as ReturnType<typeof loadSupport>;
}

const { support, link } = loadSupport();
places.latest = () => support.site;

/** The files that are being evaluated, each with the builders that it has registered for routes. */
const running: { scope: ModuleScope; routes: Values }[] = [];

function announcePage(make: () => View, name?: unknown): StructClass {
  const page = pageOf(make);
  running.at(-1)?.scope.define({ __entry: () => page });
  if (typeof name === 'string' && name !== '') namedRoutes.set(name, page);
  return page;
}

/** A phone runs a page's file again each time that it opens the page, and so gets a new component. */
function loadDocument(first: View): StructClass {
  const [unused, storage] = [[first], first.$$node.givenStorage];
  return announcePage(() => unused.pop() ?? new (first.constructor as ViewClass)(undefined, {}, storage));
}

/** The page of a widget, whose data the home screen puts into its storage. */
function loadEtsCard(first: View): void {
  Object.assign(loadDocument(first), { __struct: { entry: { storage: first.$$node.givenStorage } } });
}

/** A builder adds its nodes through its `this`, which the runtime does not always have a component for. */
function wrapBuilder(builder: Builder): WrappedBuilder {
  function withThis(this: unknown, ...args: unknown[]): void {
    builder.apply(this instanceof Component ? this : (currentCursor()?.owner ?? NODE_METHODS), args);
  }
  if (typeof builder !== 'function') return new WrappedBuilder(builder);
  markBuilders(withThis);
  return new WrappedBuilder(Object.defineProperty(withThis, 'length', { value: builder.length }));
}

/** `holder.builder(args)`, which is built anew when the variable holds another `MutableBuilder`. */
function dispatchBuilder(this: unknown, holder: () => MutableBuilder | undefined, ...args: unknown[]): void {
  branch((show) => {
    const builder = holder()?.builder;
    show(builder, () => builder?.apply(this, args));
  });
}
Object.defineProperty(MutableBuilder.prototype, '_dispatchBuilder', { value: dispatchBuilder });

function nothing(): void {}

function componentGlobal(name: string): object {
  if (!OUTLINES.includes(name)) return asComponent(name, {});
  return asComponent(name, function (...args: unknown[]): object {
    return Reflect.construct(__host.requireRuntime('visual/outlines.ts')[name] as ObjectConstructor, args) as object;
  });
}

const components = [...componentNames(), ...OTHER_COMPONENTS.split(/\s+/)];
defineLazyGlobals(Object.fromEntries(components.map((name) => [name, () => componentGlobal(name)])));
Object.defineProperties(
  Component.prototype,
  Object.fromEntries(Object.entries(NODE_METHODS).map(([name, value]) => [name, { value, writable: true }])),
);
defineGlobals({
  ...STATE_GLOBALS,
  ...NODE_GLOBALS,
  ...compiledGestures(),
  ViewPU,
  ViewV2,
  PUV2ViewBase: View,
  NativeViewPartialUpdate: View,
  wrapBuilder,
  loadDocument,
  loadEtsCard,
  registerNamedRoute: announcePage,
  NavigationBuilderRegister(name: string, { builder }: WrappedBuilder): void {
    Reflect.set(running.at(-1)?.routes ?? {}, name, withOwnArguments(builder));
  },
  Context: {
    animateTo,
    animateToImmediately: animateTo,
    animation: (options: unknown): void => void (options && currentDraft()?.target.push(['animation', [options]])),
  },
  ViewStackProcessor: {
    visualState,
    AllocateNewElmetIdForNextComponent: (): number => 0,
    StartGetAccessRecordingFor: nothing,
    StopGetAccessRecording: nothing,
    GetAndPushFrameNode: nothing,
  },
  __ReusePool__Internal: { create: nothing },
  getUINativeModule: (): object => ({ common: { getApiTargetVersion: (): number => targetApi } }),
});

/** Only its declarations say which field of a library's struct takes the block that follows its use. */
function slotName(path: string, struct: string): string | undefined {
  const declarations = __host.asset(path.replace(/\.\w+$/, '.d.ets'));
  const text = declarations === undefined ? '' : decode(declarations);
  const body = text.split(/\bstruct\s+/).find((part) => /^\w+/.exec(part)?.[0] === struct);
  return /@BuilderParam\s+(?:@\w+\s+)*(\w+)/.exec(body ?? '')?.[1];
}

/** A function that is compiled late costs more with each call, but a large app defines too many to compile them all. */
const COMPILED_AT_ONCE = 1500;
let defined = 0;
const putsOff = (): boolean => ++defined > COMPILED_AT_ONCE;

export function bodyOf(path: string): ModuleBody {
  const description = JSON.parse(__bytecode.describe(path)) as object;
  return (scope, stamps, clock) => {
    const routes = {};
    let getters: Record<string, () => unknown> = {};
    const loader = {
      ...scope,
      require: (specifier: string): object => importedBy(path, scope, specifier),
      import: (specifier: string): Promise<object> =>
        new Promise<void>((resolve) => soon(resolve)).then(() => importedBy(path, scope, specifier)),
      define: (given: typeof getters): void => scope.define((getters = given)),
      settle(names: string[]): void {
        scope.settle(names);
        for (const type of names.map((name) => getters[name]() as ViewClass | undefined)) {
          if (type?.prototype instanceof View) type.slotName ??= () => slotName(path, type.name);
        }
      },
    };
    const compile = (method: number, role: number): unknown => __bytecode.method(path, method, role);
    running.push({ scope, routes });
    try {
      link(description, loader, { compile, putsOff, counts: __bytecode.counts(path), stamps, clock });
    } finally {
      running.pop();
    }
    if (Object.keys(routes).length > 0) scope.define({ __routes: () => routes });
  };
}
