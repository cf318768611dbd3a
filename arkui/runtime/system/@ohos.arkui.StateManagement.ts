/** The stores and helpers of V2 state management. */
import { calledAt, isStruct } from '../core/component';
import { Monitor, type MonitorHandler, flushDerived, runningDerived } from '../core/derived';
import { flushState } from '../core/frame';
import { OBSERVED_V2, observe } from '../core/observed';
import { decode, encode } from '../core/persistent';
import { type Reader, type Signal, reading, unsubscribe } from '../core/reactive';
import { TRACE_PREFIX, targetOf, tracedDeeply } from '../core/traced';
import { businessError } from '../host/errors';
import { inertName, openEnded } from '../host/gap';

type Class = new () => object;
type Creator = () => object;
type Fields = Record<string, unknown>;

function keyOf(keyOrType: string | Class): string {
  if (typeof keyOrType === 'string') return keyOrType;
  if (typeof keyOrType === 'function') return keyOrType.name;
  throw businessError(140116, 'The key is invalid, key must be string or TypeConstructorWithArgs type.');
}

/** The arguments of `connect`: the key may be left out. */
function connection(type: Class, keyOrCreator?: string | Creator, creator?: Creator): [string, Creator | undefined] {
  if (typeof type !== 'function') {
    throw businessError(140103, 'Not supported type! The type should have function constructor signature.');
  }
  if (typeof keyOrCreator === 'string') return [keyOrCreator, creator];
  return [type.name, keyOrCreator ?? creator];
}

function create(key: string, creator: Creator | undefined): object {
  if (typeof creator === 'function') return creator();
  throw businessError(140104, `The default creator should be function when first connect: ${key}`);
}

/** What a key holds must be of the class that the app asks for. */
function ofType(type: Class, key: string, value: object | undefined): object | undefined {
  if (inertName(type) !== undefined || inertName(value) !== undefined || value instanceof type) return value;
  throw businessError(140107, `The type mismatches when use the key '${key}' in storage`);
}

const shared = new Map<string, object>();

export const AppStorageV2 = {
  connect(type: Class, keyOrCreator?: string | Creator, defaultCreator?: Creator): object | undefined {
    const [key, creator] = connection(type, keyOrCreator, defaultCreator);
    if (!shared.has(key)) shared.set(key, create(key, creator));
    return ofType(type, key, shared.get(key));
  },
  remove(keyOrType: string | Class): void {
    shared.delete(keyOf(keyOrType));
  },
  keys: (): string[] => [...shared.keys()],
};

/** On a prototype: the class that `@Type` gives for a field. */
const fieldType = (name: string): symbol => Symbol.for(`@Type ${name}`);

export function Type(type: Class): (prototype: object, name: string) => void {
  return (prototype, name) => void Reflect.set(prototype, fieldType(name), type);
}

/** The fields of an object under their declared names, read through their accessors so that they are tracked. */
function snapshot(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return new Date(value.getTime());
  if (Array.isArray(value)) return value.map(snapshot);
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, snapshot(item)]));
  if (value instanceof Set) return new Set([...value].map(snapshot));
  const names = Object.keys(value).map((key) => (key.startsWith(TRACE_PREFIX) ? key.slice(TRACE_PREFIX.length) : key));
  return Object.fromEntries(names.map((name) => [name, snapshot((value as Fields)[name])]));
}

function revive(saved: unknown, type: Class | undefined): unknown {
  if (type === undefined || typeof saved !== 'object' || saved === null || saved instanceof Date) return saved;
  if (Array.isArray(saved)) return saved.map((item) => revive(item, type));
  if (saved instanceof Map) return new Map([...saved].map(([key, item]) => [key, revive(item, type)]));
  if (saved instanceof Set) return new Set([...saved].map((item) => revive(item, type)));
  return restore(new type(), saved);
}

function restore(object: object, saved: object): object {
  for (const [name, value] of Object.entries(saved)) {
    (object as Fields)[name] = revive(value, Reflect.get(object, fieldType(name)) as Class | undefined);
  }
  return object;
}

/** Writes an object to the disk after each change to its `@Trace` fields. */
class Persisted implements Reader {
  readonly sources: Signal[] = [];
  readonly value: object;

  constructor(
    private readonly key: string,
    readonly isGlobal: boolean,
    creator: Creator,
  ) {
    const saved = __host.setting(settingName(key));
    this.value = saved === undefined ? creator() : restore(creator(), decode(saved) as object);
    this.save();
  }

  save(): void {
    __host.setSetting(settingName(this.key), encode(reading(this, () => snapshot(this.value))));
  }

  invalidate(): void {
    unsubscribe(this);
    void Promise.resolve().then(() => persisted.get(this.key)?.save());
  }
}

const persisted = new Map<string, Persisted>();
const settingName = (key: string): string => `PersistenceV2 ${key}`;

function connectPersisted(isGlobal: boolean, ...args: Parameters<typeof connection>): object | undefined {
  const [[type], [key, creator]] = [args, connection(...args)];
  if (persisted.get(key)?.isGlobal === !isGlobal) throw businessError(140105, 'ERROR, Duplicate key used when connect');
  if (!persisted.has(key)) {
    const onDisk = __host.setting(settingName(key)) !== undefined;
    persisted.set(
      key,
      new Persisted(key, isGlobal, () => (onDisk && creator === undefined ? new type() : create(key, creator))),
    );
  }
  return ofType(type, key, persisted.get(key)?.value);
}

export const PersistenceV2 = {
  connect: connectPersisted.bind(undefined, false),
  globalConnect(options: {
    type: Class;
    key?: string;
    defaultCreator?: Creator;
    areaMode?: number;
  }): object | undefined {
    const { type, key, defaultCreator, areaMode = 1 } = options;
    if (areaMode < 0 || areaMode > 4)
      throw businessError(140106, 'AreaMode Value Error! value range can only in EL1-EL5');
    return connectPersisted(true, type, key, defaultCreator);
  },
  save(keyOrType: string | Class): void {
    persisted.get(keyOf(keyOrType))?.save();
  },
  remove(keyOrType: string | Class): void {
    persisted.delete(keyOf(keyOrType));
    __host.setSetting(settingName(keyOf(keyOrType)), undefined);
  },
  keys: (): string[] => [...persisted.keys()],
  /** The callback hears of a full disk or a value that cannot be saved, and neither happens here. */
  notifyOnError(): void {},
};

const addedMonitors = new WeakMap<object, Monitor[]>();

function checkMonitor(target: object, path: unknown, handlers: unknown[]): void {
  const type = (target as object | undefined)?.constructor;
  // What `@Env` gives is of an observed class on a phone, and traced through a proxy here.
  const isV2 = isStruct(type) ? type.__struct.isV2 : OBSERVED_V2 in Object(target) || targetOf(target) !== target;
  if (!isV2 && inertName(target) === undefined)
    throw businessError(130000, 'The target is not a custom component instance or V2 class instance.');
  if (typeof path !== 'string' && !Array.isArray(path)) throw businessError(130001, 'The path is invalid.');
  if (handlers.some((handler) => typeof handler !== 'function' || handler.name === ''))
    throw businessError(130002, 'monitorCallback is not a function or an anonymous function.');
}

/** Updates cannot be forced from within an update. */
function refuseWithin(...decorators: string[]): void {
  const within = decorators.find((each) => each === runningDerived());
  if (within === undefined) return;
  throw businessError(
    within === 'Computed' ? 140001 : 140002,
    `The function is not allowed to be called in @${within}.`,
  );
}

function applySync<T>(task: () => T): T {
  refuseWithin('Computed');
  const result = task();
  flushDerived();
  flushState();
  return result;
}

export const UIUtils = openEnded(
  {
    getTarget: targetOf,
    makeObserved: tracedDeeply,
    makeV1Observed: observe,
    enableV2Compatibility: tracedDeeply,
    makeBinding: (get: () => unknown, set?: (value: unknown) => void): object =>
      Object.defineProperty({}, 'value', { get, set }),
    addMonitor(target: object, path: string | string[], handler: MonitorHandler): void {
      checkMonitor(target, path, [handler]);
      const added = [path].flat().map((each) => new Monitor(target, [each], handler));
      addedMonitors.set(target, [...(addedMonitors.get(target) ?? []), ...added]);
    },
    clearMonitor(target: object, path: string | string[], handler?: MonitorHandler): void {
      checkMonitor(target, path, handler === undefined ? [] : [handler]);
      for (const monitor of addedMonitors.get(target) ?? []) {
        const matches = [path].flat().includes(monitor.paths[0]) && (handler ?? monitor.handler) === monitor.handler;
        if (matches) monitor.release();
      }
    },
    applySync,
    flushUpdates(): void {
      refuseWithin('Monitor');
      applySync(() => {});
    },
    flushUIUpdates(): void {
      refuseWithin('Computed', 'Monitor');
      flushState();
    },
  },
  'UIUtils',
);

export const ComponentInit = calledAt('__init');
export const ComponentAppear = calledAt('aboutToAppear');
export const ComponentBuilt = calledAt('onDidBuild');
export const ComponentDisappear = calledAt('aboutToDisappear');
export const ComponentReuse = calledAt('aboutToReuse');
export const ComponentRecycle = calledAt('aboutToRecycle');
