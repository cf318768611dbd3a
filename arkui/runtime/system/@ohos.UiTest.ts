/** Finding components and acting on them from a test, through uitest. Windows, the mouse and the pen are gaps. */
import { pause, send, serve, steady } from './testing/uitest';
import { businessError, parameterError } from '../host/errors';
import { after } from '../host/clock';
import { openEnded, reportGap } from '../host/gap';
import { bundleName } from '../host/manifest';
import { onToast } from '../overlay/toast';
import { fields } from '../visual/units';

interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

type Call = [method: string, ...args: unknown[]];

const FLAGS = 'clickable longClickable scrollable enabled focused selected checked checkable'.split(' ');
/** A scroll keeps this far from a component's edges. */
const DEAD_ZONE_PX = 80;
const MOST_SCROLLS = 50;

function define<T extends object>(
  type: { prototype: T },
  name: string,
  value: (this: T, ...args: never[]) => unknown,
): void {
  Object.defineProperty(type.prototype, name, { value, writable: true, configurable: true });
}

function require(holds: boolean, index: number): void {
  if (!holds) throw parameterError(`Check arg${index} failed.`);
}

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;
const isAbsent = (value: unknown): boolean => value === undefined || value === null;

export class On {
  constructor(readonly _calls: readonly Call[] = []) {}
}

for (const name of ['text', 'id', 'key', 'type', 'description', 'hint', 'inWindow']) {
  define(On, name, function (value: unknown, pattern: unknown) {
    require(typeof value === 'string', 0);
    require(isAbsent(pattern) || isCount(pattern), 1);
    return new On([...this._calls, [name, value, pattern]]);
  });
}
for (const name of FLAGS) {
  define(On, name, function (value: unknown) {
    require(isAbsent(value) || typeof value === 'boolean', 0);
    return new On([...this._calls, [name, value]]);
  });
}
for (const name of ['isBefore', 'isAfter', 'within']) {
  define(On, name, function (other: unknown) {
    require(other instanceof On, 0);
    return new On([...this._calls, [name, other]]);
  });
}
openEnded(On, 'On');

export const ON = new On();

export class PointerMatrix {
  readonly _points: unknown[][] = [];

  constructor(readonly _size: [fingers: number, steps: number]) {}

  static create(fingers: number, steps: number): PointerMatrix {
    require(isCount(fingers) && fingers >= 1 && fingers <= 10, 0);
    require(isCount(steps) && steps >= 1 && steps <= 1000, 1);
    return new PointerMatrix([fingers, steps]);
  }

  setPoint(finger: number, step: number, point: { x: number; y: number }): void {
    require(isCount(finger) && finger < this._size[0], 0);
    require(isCount(step) && step < this._size[1], 1);
    require(isCount(point?.x) && isCount(point.y), 2);
    this._points.push([finger, step, { x: point.x, y: point.y }]);
  }
}

/** An argument as uitest takes it. Selectors and matrices are made there only when they are used. */
async function remote(value: unknown): Promise<unknown> {
  if (value instanceof Component) return value._reference;
  if (value instanceof PointerMatrix) {
    const matrix = await send<string>('PointerMatrix.create', null, ...value._size);
    for (const point of value._points) await send('PointerMatrix.setPoint', matrix, ...point);
    return matrix;
  }
  if (!(value instanceof On)) return value;
  let selector = 'On#seed';
  for (const [method, ...args] of value._calls) selector = await invoke<string>(`On.${method}`, selector, ...args);
  return selector;
}

async function invoke<T>(api: string, target: string, ...args: unknown[]): Promise<T> {
  const sent = [];
  for (const each of args) sent.push(await remote(each));
  return send<T>(api, target, ...sent);
}

let driver: string | undefined;

async function drive<T>(method: string, ...args: unknown[]): Promise<T> {
  driver ??= await send<string>('Driver.create', null);
  return invoke<T>(`Driver.${method}`, driver, ...args);
}

async function findAll(on: On): Promise<Component[]> {
  require(on instanceof On, 0);
  await steady();
  return (await drive<string[]>('findComponents', on)).map((reference) => new Component(reference));
}

export class Component {
  constructor(readonly _reference: string) {}

  scrollToTop(speed?: number): Promise<void> {
    return serve('Component.scrollToTop', async () => void (await scroll(this, { back: true, speed })));
  }

  scrollToBottom(speed?: number): Promise<void> {
    return serve('Component.scrollToBottom', async () => void (await scroll(this, { back: false, speed })));
  }

  scrollSearch(on: On, vertical?: boolean, margin?: number): Promise<Component | null> {
    return serve('Component.scrollSearch', async () => {
      const found = await scroll(this, { back: true, on, vertical, margin });
      return found ?? scroll(this, { back: false, on, vertical, margin });
    });
  }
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
  require(isAbsent(how.speed) || isCount(how.speed), 0);
  const { left, top, right, bottom } = await invoke<Rect>('Component.getBounds', list._reference);
  const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
  const [near, far] = how.vertical === false ? [left, right] : [top, bottom];
  const margin = Math.min(how.margin ?? DEAD_ZONE_PX, (far - near) >> 2);
  const ends = [near + margin, far - margin].map((at) => (how.vertical === false ? [at, y] : [x, at]));
  let before;
  for (let swipes = 0; swipes < MOST_SCROLLS; swipes++) {
    const [found] = 'on' in how ? await findAll(how.on as On) : [await steady()];
    if (found) return found;
    const content = await send<string>('Component.getContent', list._reference);
    if (content === before) break;
    before = content;
    await drive('swipe', ...(how.back ? ends : ends.toReversed()).flat(), how.speed);
  }
  return null;
}

const READS = ['getId', 'getKey', 'getText', 'getType', 'getDescription', 'getHint', 'getBounds', 'getBoundsCenter'];
const TESTS = FLAGS.map((flag) => `is${flag[0].toUpperCase()}${flag.slice(1)}`);
const ACTS = ['click', 'doubleClick', 'longClick', 'inputText', 'clearText', 'dragTo', 'pinchIn', 'pinchOut'];
for (const name of [...READS, ...TESTS, ...ACTS]) {
  define(Component, name, function (...args: unknown[]) {
    return serve(`Component.${name}`, async () => {
      await steady();
      return (await invoke(`Component.${name}`, this._reference, ...args)) ?? undefined;
    });
  });
}
openEnded(Component, 'Component');

type Observing = (element: { bundleName: string; type: string; text: string }) => void;

const awaitingToast = new Set<Observing>();
onToast((text) => {
  for (const callback of awaitingToast) after(0, () => callback({ bundleName, type: 'Toast', text }));
  awaitingToast.clear();
});

class UIEventObserver {
  once(event: string, callback: Observing): void {
    require(typeof event === 'string', 0);
    if (event !== 'toastShow') return reportGap(`UIEventObserver.once(${event})`);
    require(typeof callback === 'function', 1);
    awaitingToast.add(callback);
  }
}

export class Driver {
  static create(): Driver {
    return new Driver();
  }

  createUIEventObserver(): UIEventObserver {
    return new UIEventObserver();
  }

  delayMs(ms: number): Promise<void> {
    return serve('Driver.delayMs', async () => {
      require(isCount(ms), 0);
      await pause(ms);
    });
  }

  findComponent(on: On): Promise<Component | null> {
    return serve('Driver.findComponent', async () => (await findAll(on))[0] ?? null);
  }

  findComponents(on: On): Promise<Component[] | null> {
    return serve('Driver.findComponents', () => findAll(on).then((found) => (found.length > 0 ? found : null)));
  }

  waitForComponent(on: On, ms: number): Promise<Component | null> {
    return serve('Driver.waitForComponent', async () => {
      require(on instanceof On, 0);
      const found = await drive<string | null>('waitForComponent', on, ms);
      return found === null ? null : new Component(found);
    });
  }

  assertComponentExist(on: On): Promise<void> {
    return serve('Driver.assertComponentExist', async () => {
      if ((await findAll(on)).length > 0) return;
      const wanted = on._calls.map(
        ([method, value]) => `${method}(${value instanceof On ? '…' : JSON.stringify(value)})`,
      );
      throw businessError(17000003, `Component not exist matching: ON.${wanted.join('.')}`);
    });
  }
}

const PASSED_ON =
  'click doubleClick longClick swipe drag fling inputText triggerKey triggerCombineKeys pressBack pressHome ' +
  'wakeUpDisplay setDisplayRotation setDisplayRotationEnabled getDisplayRotation getDisplaySize getDisplayDensity ' +
  'waitForIdle injectMultiPointerAction';
for (const name of PASSED_ON.split(' ')) {
  define(Driver, name, (...args: unknown[]) =>
    serve(`Driver.${name}`, async () => (await drive(name, ...args)) ?? undefined),
  );
}
/** The newer forms of those calls, which take points. */
const AT_POINTS = {
  clickAt: 'click',
  doubleClickAt: 'doubleClick',
  longClickAt: 'longClick',
  swipeBetween: 'swipe',
  dragBetween: 'drag',
};
for (const [name, plain] of Object.entries(AT_POINTS)) {
  const apart = (each: unknown): unknown[] => (each instanceof Object ? [fields(each).x, fields(each).y] : [each]);
  define(Driver, name, (...args: unknown[]) =>
    serve(`Driver.${name}`, async () => void (await drive(plain, ...args.flatMap(apart)))),
  );
}
openEnded(Driver, 'Driver');

export { ON as BY, On as By, Component as UiComponent, Driver as UiDriver };
