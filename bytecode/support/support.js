// What translated bytecode calls: the instructions that JavaScript has no short form for, and the running module.
// Errors are worded as Ark words them.

/** @typedef {Record<PropertyKey, any>} Indexed */
/** @typedef {[outer: any, ...variables: unknown[]] | undefined} Scope */
/** @typedef {(scope: Scope, home: unknown, self?: Function, parent?: unknown) => any} Maker */
/** @typedef {{ mode: number }} Resumption */
/** @typedef {[key: string, kind: string, isStatic: boolean, method: number, name: string, length: number]} Member */

/**
 * A record, as `src/translate/module.rs` describes it.
 * @typedef {object} Description
 * @property {number | null} main
 * @property {boolean} isShared
 * @property {boolean} isCommonJs
 * @property {string | null} json
 * @property {[specifier: string, isLazy: boolean][]} requests
 * @property {number} variables
 * @property {[name: string, variable: number, changes: boolean][]} exports
 * @property {[name: string, imported: string, request: number][]} reexports
 * @property {number[]} stars
 */

/**
 * The loader's side of a module.
 * @typedef {object} Loader
 * @property {(specifier: string) => Indexed} require
 * @property {(specifier: string) => Promise<object>} import
 * @property {(getters: Record<string, () => unknown>) => void} define
 * @property {(namespace: object) => void} reexport
 * @property {(names: string[]) => void} settle
 * @property {() => void} share
 * @property {(work: Function) => Function} concurrent
 * @property {(type: Function) => void} sendable
 * @property {(body: (module: Indexed, exports: object, require: Function) => void) => void} commonJs
 */

/**
 * The engine's side of a module.
 * @typedef {object} Host
 * @property {(method: number, role: number) => (support: object, module: Module) => Maker} compile
 * @property {Uint32Array} counts
 * @property {() => boolean} putsOff Whether the next function is compiled when it is first called, and not at once.
 * @property {Float64Array} [stamps]
 * @property {Float64Array} [clock]
 */

// An app may replace these, which does not change what an instruction does.
const { apply, construct, get, getPrototypeOf, ownKeys, set, setPrototypeOf } = Reflect;
const { defineProperty, freeze } = Object;
const { propertyIsEnumerable } = Object.prototype;
const realm = /** @type {Indexed} */ (globalThis);

/** The values of `Role` in `src/tree/mod.rs`. */
const [FUNCTION, CONSTRUCTOR, DERIVED_CONSTRUCTOR] = [0, 1, 2];
/** How a generator is resumed. */
const [RETURN, THROW, NEXT] = [0, 1, 2];

const hole = Symbol('hole');
/** Classes and their prototypes, whose members are not enumerable. */
const classes = new WeakSet();
/** @type {Map<string, readonly string[]>} */
const templates = new Map();
/** @type {unknown[]} */
const patches = [];

/** @param {unknown} value @returns {value is Indexed} */
function isObject(value) {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

/** @param {object} object @param {PropertyKey} key @param {unknown} value */
function field(object, key, value, enumerable = true) {
  defineProperty(object, key, { value, writable: true, enumerable, configurable: true });
}

/** @template T @param {T} made @param {PropertyKey} key */
function nameAfter(made, key, prefix = '') {
  const name = typeof key === 'symbol' ? `[${key.description ?? ''}]` : key;
  return typeof made === 'function' ? defineProperty(made, 'name', { value: prefix + name }) : made;
}

/** @param {Indexed} target @param {unknown} source @param {unknown[]} excluded */
function copyProperties(target, source, excluded = []) {
  const from = Object(source);
  for (const key of ownKeys(from)) {
    if (!excluded.includes(key) && apply(propertyIsEnumerable, from, [key])) field(target, key, from[key]);
  }
  return target;
}

/** @param {any} key */
function propertyKey(key) {
  return typeof key === 'string' ? key : ownKeys({ [key]: 0 })[0];
}

/** @param {unknown} name @returns {never} */
function uninitialised(name) {
  throw new ReferenceError(`${name} is not initialized`);
}

/** A private name is the map of its values. @param {object} object @param {WeakMap<object, unknown>} name */
function holding(object, name) {
  if (!name.has(object)) throw new TypeError('invalid or cannot find private key');
  return name;
}

class Awaited {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

/**
 * The body of a generator has run up to its first statement. It handles `return` and `throw` by itself.
 * @param {(resumption: Resumption) => Generator<any>} body
 * @returns {(mode: number, value: unknown) => IteratorResult<any>}
 */
function start(body) {
  const resumption = { mode: NEXT };
  const running = body(resumption);
  running.next();
  return (mode, value) => {
    resumption.mode = mode;
    return running.next(value);
  };
}

/**
 * An object with the three methods of a generator, and those that it inherits.
 * @param {() => object} kind @param {(mode: number, value: unknown) => unknown} resume
 */
function resumable(kind, resume) {
  const made = Object.create(getPrototypeOf(kind()));
  ['return', 'throw', 'next'].forEach((name, mode) => field(made, name, resume.bind(undefined, mode), false));
  return made;
}

function* plainGenerator() {}
async function* plainAsyncGenerator() {}

/** @param {(resumption: Resumption) => Generator<any>} body */
function generator(body) {
  const resume = start(body);
  let isDone = false;
  return resumable(plainGenerator, (mode, value) => {
    if (isDone && mode === THROW) throw value;
    if (isDone) return { value: mode === RETURN ? value : undefined, done: true };
    isDone = true;
    const step = resume(mode, value);
    isDone = step.done === true;
    return isDone ? step : step.value;
  });
}

/** @param {(resumption: Resumption) => Generator<any>} body */
function asyncGenerator(body) {
  const resume = start(body);
  let [hasBegun, isDone] = [false, false];
  /** @param {number} mode @param {unknown} value */
  async function answer(mode, value) {
    isDone ||= !hasBegun && mode !== NEXT;
    if (isDone && mode === THROW) throw value;
    if (isDone) return { value: mode === RETURN ? await value : undefined, done: true };
    [hasBegun, isDone] = [true, true];
    let step = resume(mode, value).value;
    while (step instanceof Awaited) {
      const [how, outcome] = await Promise.resolve(step.value).then(
        (fulfilled) => [NEXT, fulfilled],
        (error) => [THROW, error],
      );
      step = resume(how, outcome).value;
    }
    isDone = step.done;
    return step;
  }
  // Requests wait for each other. The rejection of each is its caller's to handle.
  /** @type {(() => void)[]} */
  const requests = [];
  return resumable(plainAsyncGenerator, (mode, value) => {
    return new Promise((resolve, reject) => {
      const next = () => (requests.shift(), requests[0]?.());
      requests.push(() => void answer(mode, value).then(resolve, reject).then(next));
      if (requests.length === 1) requests[0]();
    });
  });
}

/** @param {Indexed} iterator */
function asAsynchronous(iterator) {
  /** @type {Indexed} */
  const made = {};
  for (const name of ['next', 'return', 'throw'].filter((name) => iterator[name] != null)) {
    made[name] = async (/** @type {unknown[]} */ ...args) => {
      const { value, done } = iterator[name](...args);
      return { value: await value, done };
    };
  }
  return made;
}

/** Ark gives `undefined` for what cannot be iterated over, and fails when that is asked for its `next`. */
const iterator = (/** @type {Indexed} */ iterable) => iterable[Symbol.iterator]?.();

export const support = {
  hole,
  /** The place of the component that is being created. */
  site: '',
  call: Function.prototype.call.bind(Function.prototype.call),
  bigInt: BigInt,
  field,
  copyProperties,
  propertyKey,
  uninitialised,
  generator,
  asyncGenerator,
  iterator,

  /** The global object, if it has the name. @param {string} name */
  global(name) {
    if (!(name in realm)) throw new ReferenceError(`${name} is not defined`);
    return realm;
  },
  getPatch: (/** @type {number} */ index) => patches[index],
  setPatch: (/** @type {number} */ index, /** @type {unknown} */ value) => (patches[index] = value),
  rest: (/** @type {IArguments} */ all, /** @type {number} */ first) => apply(Array.prototype.slice, all, [first]),
  regExp: (/** @type {string} */ pattern, /** @type {string[]} */ ...flags) => new RegExp(pattern, flags.join('')),

  /** @param {object} object @param {PropertyKey} key @param {unknown} value */
  own(object, key, value) {
    field(object, key, value, !classes.has(object));
  },
  /** @param {object} object @param {PropertyKey} key @param {unknown} value */
  named(object, key, value) {
    support.own(object, key, nameAfter(value, key));
  },
  /** @param {object} object @param {PropertyKey} key @param {any} get @param {any} set @param {unknown} isComputed */
  accessors(object, key, get, set, isComputed) {
    /** @type {Indexed} */
    const descriptor = { enumerable: !classes.has(object), configurable: true };
    for (const [kind, made] of Object.entries({ get, set })) {
      if (made !== undefined) descriptor[kind] = isComputed ? nameAfter(made, key, `${kind} `) : made;
    }
    return defineProperty(object, key, descriptor);
  },
  /** @param {unknown} prototype @param {object} object */
  setPrototype(prototype, object) {
    if (prototype === null || isObject(prototype)) setPrototypeOf(object, prototype);
  },
  /** @param {unknown} source @param {unknown[]} keys */
  without(source, ...keys) {
    return copyProperties({}, source, keys[0] === undefined ? [] : keys.map(propertyKey));
  },
  /** @param {unknown[]} array @param {number} index @param {Iterable<unknown>} items */
  spread(array, index, items) {
    for (const item of items) array[index++] = item;
    return index;
  },
  /** @param {[raw: string[], cooked: string[]]} parts */
  template([raw, cooked]) {
    const key = JSON.stringify(raw);
    if (!templates.has(key)) templates.set(key, freeze(defineProperty(cooked, 'raw', { value: freeze(raw) })));
    return templates.get(key);
  },

  /** @param {object} home @param {unknown} self @param {PropertyKey} key */
  getSuper: (home, self, key) => get(Object(getPrototypeOf(home)), key, self),
  /** @param {object} home @param {unknown} self @param {PropertyKey} key @param {unknown} value */
  setSuper: (home, self, key, value) => set(Object(getPrototypeOf(home)), key, value, self),
  /** @param {Function} type @param {unknown[]} args @param {Function} target */
  superCall: (type, args, target) => construct(/** @type {Function} */ (getPrototypeOf(type)), args, target),

  /**
   * Fills a class's scope from its first free slot: the private fields, the private methods, and the mark of its
   * instances if they have such methods.
   * @param {unknown[]} scope @param {number} fields @param {unknown[]} methods And last, how many are not static.
   */
  createPrivate(scope, fields, methods) {
    const marks = methods.pop() ? 1 : 0;
    const names = (/** @type {number} */ length) => Array.from({ length }, () => new WeakMap());
    const [first, all] = [scope.indexOf(hole), [...names(fields), ...methods, ...names(marks)]];
    all.forEach((each, index) => (scope[first + index] = each));
  },
  /** @param {object} object @param {unknown} value @param {WeakMap<object, unknown>} name */
  definePrivate: (object, value, name) => name.set(object, value),
  /** @param {object} object @param {WeakMap<object, unknown> | Function} name */
  getPrivate: (object, name) => (typeof name === 'function' ? name.call(object) : holding(object, name).get(object)),
  /** @param {object} object @param {unknown} value @param {WeakMap<object, unknown> | Function} name */
  setPrivate(object, value, name) {
    if (typeof name === 'function') name.call(object, value);
    else holding(object, name).set(object, value);
  },
  /** @param {unknown} object @param {unknown} name */
  hasPrivate(object, name) {
    if (!isObject(object)) throw new TypeError("Cannot use 'in' operator in Non-Object");
    return name instanceof WeakMap && name.has(object);
  },

  /** @param {Indexed} iterable */
  asyncIterator: (iterable) => iterable[Symbol.asyncIterator]?.() ?? asAsynchronous(iterator(iterable)),
  closeIterator: (/** @type {Indexed} */ open) => open.return?.(),
  iteratorResult: (/** @type {unknown} */ value, /** @type {unknown} */ done) => ({ value, done }),
  awaited: (/** @type {unknown} */ value) => new Awaited(value),
  /** @param {object} object */
  *keys(object) {
    for (const key in object) yield key;
  },
  nextKey: (/** @type {Iterator<string>} */ keys) => keys.next().value,

  /** @param {unknown} value */
  checkObject(value) {
    if (!isObject(value)) throw new TypeError('Inner return result is not object');
  },
  /** @param {unknown} value @param {string} name */
  checkInitialised: (value, name) => value === hole && uninitialised(name),
  /** @param {unknown} self */
  checkThis(self) {
    if (self === undefined || self === hole) throw new ReferenceError("sub-class must call super before use 'this'");
    return self;
  },
  /** @param {unknown} self */
  checkNoThis(self) {
    if (self !== undefined && self !== hole) throw new ReferenceError("super() forbidden re-bind 'this'");
  },
  noThrowMethod: () => new TypeError('Throw method is not defined'),
  notCoercible: () => new TypeError('objectnotcoercible'),
  deletesSuper: () => new ReferenceError('Can not delete super property'),
  assignsConstant: (/** @type {string} */ name) => new TypeError(`Assignment to const variable ${name}`),
};

/**
 * A function that compiles the real one when it is first called, and passes each call on.
 * @param {(self: Function) => Function} make @param {number} role @param {any} parent
 */
function standIn(make, role, parent) {
  /** @type {Function | undefined} */
  let real;
  const target = () => (real ??= make(self));
  /** @type {Function} */
  const self =
    role === FUNCTION
      ? /** @this {unknown} @param {unknown[]} args */
        function (...args) {
          return new.target ? construct(real ?? target(), args, new.target) : apply(real ?? target(), this, args);
        }
      : class extends (role === CONSTRUCTOR ? Object : parent) {
          // @ts-expect-error -- it gives another object in place of its own
          constructor(/** @type {unknown[]} */ ...args) {
            return construct(real ?? target(), args, new.target);
          }
        };
  if (role === CONSTRUCTOR) setPrototypeOf(self, Function.prototype);
  return self;
}

/** One evaluation of a record. Each thread has its own. */
class Module {
  /** @type {Map<number, Maker>} */
  makers = new Map();
  /** @type {Indexed[]} */
  namespaces = [];
  /** @type {Scope} */
  sendable;

  /** @param {Description} description @param {Loader} loader @param {Host} host */
  constructor(description, loader, host) {
    this.requests = description.requests;
    this.loader = loader;
    this.host = host;
    this.counts = host.counts;
    this.stamps = host.stamps;
    this.clock = host.clock;
    /** @type {unknown[]} */
    this.variables = new Array(description.variables).fill(hole);
  }

  /** @param {number} index */
  request(index) {
    return (this.namespaces[index] ??= this.loader.require(this.requests[index][0]));
  }

  /** @param {unknown} specifier */
  import(specifier) {
    return this.loader.import(String(specifier));
  }

  /** @param {number} method */
  maker(method, role = FUNCTION) {
    let maker = this.makers.get(3 * method + role);
    if (maker === undefined)
      this.makers.set(3 * method + role, (maker = this.host.compile(method, role)(support, this)));
    return maker;
  }

  /**
   * @param {number} method @param {string} name @param {number} length @param {Scope} scope @param {unknown} home
   * @param {unknown} [parent]
   */
  closure(method, name, length, scope, home, role = FUNCTION, parent) {
    const make = (/** @type {Function | undefined} */ self) => this.maker(method, role)(scope, home, self, parent);
    const waits = !this.makers.has(3 * method + role) && this.host.putsOff();
    const made = waits ? nameAfter(standIn(make, role, parent), name) : make(undefined);
    return made.length === length ? made : defineProperty(made, 'length', { value: length });
  }

  /** @param {Parameters<Module['closure']>} args */
  concurrent(...args) {
    return this.loader.concurrent(this.closure(...args));
  }

  /**
   * @param {number} method @param {string} name @param {number} length @param {Scope} outer @param {boolean} isSendable
   * @param {Member[]} members @param {unknown} parent
   */
  class(method, name, length, outer, isSendable, members, parent) {
    // The methods of a sendable class find it in a scope of its own.
    /** @type {Scope} */
    const scope = isSendable ? [outer, hole] : outer;
    // What `super` means in the constructor is known only once the class is there.
    const home = {};
    const role = parent === hole ? CONSTRUCTOR : DERIVED_CONSTRUCTOR;
    const type = this.closure(method, name, length, scope, home, role, parent);
    setPrototypeOf(home, getPrototypeOf(type.prototype));
    classes.add(type).add(type.prototype);
    for (const [key, kind, isStatic, method, name, length] of members) {
      const holder = isStatic ? type : type.prototype;
      const made = this.closure(method, name, length, scope, holder);
      if (kind === 'value') field(holder, key, made, false);
      else defineProperty(holder, key, { [kind]: made, configurable: true });
    }
    if (scope !== undefined && isSendable) {
      scope[1] = type;
      this.loader.sendable(type);
    }
    return type;
  }

  /** @param {number} size */
  newSendableScope(size) {
    this.sendable = [this.sendable, ...new Array(size).fill(hole)];
  }

  /** @param {number} depth @returns {unknown[]} */
  sendableScope(depth) {
    let scope = /** @type {any} */ (this.sendable);
    while (depth-- > 0) scope = scope[0];
    return scope;
  }

  /** @param {number} depth @param {number} slot */
  getSendable(depth, slot) {
    return this.sendableScope(depth)[slot + 1];
  }

  /** @param {number} depth @param {number} slot @param {unknown} value */
  setSendable(depth, slot, value) {
    this.sendableScope(depth)[slot + 1] = value;
  }
}

/** Runs a record. @param {Description} description @param {Loader} loader @param {Host} host */
export function link(description, loader, host) {
  const { main, json, requests, exports, reexports, stars } = description;
  const module = new Module(description, loader, host);
  const body = () => module.maker(Number(main))(undefined, undefined);
  if (json !== null) return loader.commonJs((own) => (own.exports = JSON.parse(json)));
  if (description.isCommonJs) {
    return loader.commonJs((own, exports, require) => body().call(exports, exports, require, own, '', ''));
  }
  const { variables } = module;
  /** @type {Record<string, () => unknown>} */
  const getters = Object.create(null);
  for (const [name, index] of exports) {
    getters[name] = () => (variables[index] === hole ? uninitialised(name) : variables[index]);
  }
  for (const [name, imported, request] of reexports) getters[name] = () => module.request(request)[imported];
  if (description.isShared) loader.share();
  loader.define(getters);
  requests.forEach(([, isLazy], index) => isLazy || module.request(index));
  for (const request of stars) loader.reexport(module.request(request));
  body()();
  loader.settle(exports.filter(([, index, changes]) => !changes && variables[index] !== hole).map(([name]) => name));
}
