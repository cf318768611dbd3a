/** Selectors, and the components and windows that they find. */
import { Remote, drive, invoke, send, serve, steady } from './link';
import { ComponentEvent, isObserved, noteChanges, noteInput, rectOf, windows } from './screen';
import type { Point, Rect, Shown } from './screen';
import { badArgument, checkArguments, refused } from './signatures';
import { businessError } from '../../host/errors';
import { openEnded } from '../../host/gap';

type Call = [method: string, ...args: unknown[]];
type Method<T> = (this: T, ...args: never[]) => unknown;

const FLAGS = 'clickable longClickable scrollable enabled focused selected checked checkable'.split(' ');
/** A scroll keeps this far from a component's edges. */
const DEAD_ZONE_PX = 80;
const MOST_SCROLLS = 50;

/** Gives a class its asynchronous calls. Each key is a list of names, a colon, and their signature. */
export function defineCalls<T>(type: { prototype: T; name: string }, calls: Record<string, Method<T>>): void {
  for (const [key, work] of Object.entries(calls)) {
    const [names, signature] = key.split(':');
    for (const name of names.split(' ')) {
      const value = function (this: T, ...args: unknown[]): Promise<unknown> {
        return serve(`${type.name}.${name}`, async () => {
          checkArguments(signature.trim(), args);
          await noteChanges();
          const given = args.map((each) => each ?? undefined);
          const result = await work.apply(this, (names === name ? given : [name, ...given]) as never[]);
          await noteChanges();
          return result;
        });
      };
      Object.defineProperty(type.prototype, name, { value, writable: true, configurable: true });
    }
  }
}

export class On extends Remote {
  constructor(readonly _calls: readonly Call[] = []) {
    super();
  }

  async _reference(): Promise<string> {
    let selector = 'On#seed';
    for (const [method, ...args] of this._calls) selector = await invoke<string>(`On.${method}`, selector, ...args);
    return selector;
  }
}

function narrowing(names: string[], signature: string, call = (...given: Call): Call => given): void {
  for (const name of names) {
    const value = function (this: On, ...args: unknown[]): On {
      checkArguments(signature, args);
      return new On([...this._calls, call(name, ...args)]);
    };
    Object.defineProperty(On.prototype, name, { value, writable: true, configurable: true });
  }
}

narrowing(['text', 'id', 'key', 'type', 'description', 'hint'], 'string int?');
narrowing(['originalText'], '!string int?', (_, ...args) => ['text', ...args]);
narrowing(FLAGS, 'bool?');
narrowing(['inWindow'], 'string');
narrowing(['isBefore', 'isAfter', 'within'], 'On');
narrowing(['beforeComponent', 'afterComponent', 'withinComponent'], '!Component', (name, component) => [
  { b: 'isBefore', a: 'isAfter' }[name[0]] ?? 'within',
  new On([['hashcode', component]]),
]);
// There is one display, whose id is 0. Every type contains the empty text, and none is it.
narrowing(['belongingDisplay'], '!int', (_, id) => ['type', '', id === 0 ? 1 : 0]);
openEnded(On, 'On');

export class PointerMatrix extends Remote {
  readonly _points = new Map<string, [finger: number, step: number, Point]>();

  constructor(readonly _size: [fingers: number, steps: number]) {
    super();
  }

  static create(fingers: number, steps: number): PointerMatrix {
    checkArguments('int int', [fingers, steps]);
    if (fingers < 1 || fingers > 10 || steps < 1 || steps > 1000)
      throw badArgument('Number of illegal fingers or steps');
    return new PointerMatrix([fingers, steps]);
  }

  setPoint(finger: number, step: number, point: Point): void {
    checkArguments('int int Point', [finger, step, point]);
    if (finger >= this._size[0] || step >= this._size[1]) throw badArgument('Number of illegal fingers or steps');
    if ([...this._points.values()].some(([, , { displayId }]) => (displayId ?? 0) !== (point.displayId ?? 0)))
      throw badArgument('All points must belong to the same display.');
    this._points.set(`${finger} ${step}`, [finger, step, { ...point }]);
  }

  async _reference(): Promise<string> {
    if (this._points.size < this._size[0] * this._size[1])
      throw badArgument('There is not all coordinate points are set');
    const matrix = await send<string>('PointerMatrix.create', null, ...this._size);
    for (const point of this._points.values()) await send('PointerMatrix.setPoint', matrix, ...point);
    return matrix;
  }
}

export class Component extends Remote {
  constructor(private readonly _held: string) {
    super();
  }

  _reference(): string {
    return this._held;
  }

  async _ask<T>(method: string, ...args: unknown[]): Promise<T> {
    await steady();
    return ((await invoke(`Component.${method}`, this._held, ...args)) ?? undefined) as T;
  }
}

export async function findAll(on: On): Promise<Component[]> {
  await steady();
  return (await drive<string[]>('findComponents', on)).map((reference) => new Component(reference));
}

interface Scrolling {
  back: boolean;
  on?: On;
  speed?: number;
  vertical?: boolean;
  margin?: number;
}

/** Swipes a page at a time, until `on` finds something or the content stops moving. */
async function scroll(list: Component, how: Scrolling): Promise<Component | null> {
  const { left, top, right, bottom } = await invoke<Rect>('Component.getBounds', list._reference());
  const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
  const [near, far] = how.vertical === false ? [left, right] : [top, bottom];
  const margin = Math.min(how.margin ?? DEAD_ZONE_PX, (far - near) >> 2);
  const ends = [near + margin, far - margin].map((at) => (how.vertical === false ? [at, y] : [x, at]));
  let before;
  for (let swipes = 0; swipes < MOST_SCROLLS; swipes++) {
    const [found] = how.on ? await findAll(how.on) : [await steady()];
    if (found) return found;
    const content = await send<string>('Component.getContent', list._reference());
    if (content === before) break;
    before = content;
    await noteInput({ x, y }, ComponentEvent.scrollStart, ComponentEvent.scrollEnd);
    await drive('swipe', ...(how.back ? ends : ends.toReversed()).flat(), how.speed);
  }
  return null;
}

const READS = 'getId getKey getText getType getDescription getHint getBounds getBoundsCenter';
const TESTS = FLAGS.map((flag) => `is${flag[0].toUpperCase()}${flag.slice(1)}`).join(' ');

function passOn(this: Component, method: string, ...args: unknown[]): Promise<unknown> {
  return this._ask(method, ...args);
}

defineCalls(Component, {
  [`${READS} ${TESTS} doubleClick clearText:`]: passOn,
  'pinchIn pinchOut: float': passOn,
  async 'click longClick:'(name: 'click') {
    if (isObserved()) await noteInput(await this._ask('getBoundsCenter'), ComponentEvent[name]);
    await this._ask(name);
  },
  'dragTo: Component'(target: Component) {
    return this._ask('dragTo', target);
  },
  'getOriginalText: !'() {
    return this._ask('getText');
  },
  async 'getDisplayId:'() {
    return (await this._ask('getId'), 0);
  },
  async 'inputText: string InputTextMode?'(text: string, mode?: { addition?: boolean }) {
    await this._ask('inputText', (mode?.addition ? await this._ask<string>('getText') : '') + text);
  },
  async 'scrollToTop scrollToBottom: int?'(name: string, speed?: number) {
    await scroll(this, { back: name === 'scrollToTop', speed });
  },
  async 'scrollSearch: On bool? int?'(on: On, vertical?: boolean, margin?: number) {
    const found = await scroll(this, { back: true, on, vertical, margin });
    return found ?? scroll(this, { back: false, on, vertical, margin });
  },
});
openEnded(Component, 'Component');

const FULL_SCREEN = 0;

/** A phone's windows fill the screen, and have no bar by which to change that. */
export class UiWindow {
  constructor(private readonly _id: string) {}

  async _shown(): Promise<Shown> {
    const found = (await windows()).find(({ hostWindowId }) => hostWindowId === this._id);
    if (!found) throw businessError(17000004, 'The window does not exist on the current UI');
    return found;
  }
}

defineCalls(UiWindow, {
  async 'getBundleName getBounds getTitle getWindowMode getDisplayId isFocused isActive isActived focus:'(
    name: string,
  ) {
    const shown = await this._shown();
    const facts = {
      getBundleName: shown.bundleName,
      getBounds: rectOf(shown),
      getTitle: '',
      getWindowMode: FULL_SCREEN,
      getDisplayId: 0,
    };
    return name.startsWith('is') ? shown.hashcode === (await windows())[0].hashcode : facts[name as 'getTitle'];
  },
  async 'split maximize minimize resume close:'() {
    await this._shown();
    throw refused();
  },
  async 'moveTo: int int'() {
    await this._shown();
    throw refused('Fullscreen window can not move');
  },
  async 'resize: int int int'() {
    await this._shown();
    throw refused('Fullscreen window can not resize');
  },
});
