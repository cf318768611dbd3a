/** Finding components and windows and acting on them from a test, through uitest. A mouse acts as a finger. */
import { put } from './files/access';
import { Component, On, PointerMatrix, UiWindow, defineCalls, findAll } from './uitest/components';
import { LONG_CLICK_MS, holdOf, stroke } from './uitest/gestures';
import { drive, lacking, pause, requireIdle, steady } from './uitest/link';
import { ComponentEvent, UIEventObserver, noteInput, savePicture, windows } from './uitest/screen';
import type { Point, Rect } from './uitest/screen';
import { badArgument, refused } from './uitest/signatures';
import { bytesOf } from '../core/bytes';
import { businessError } from '../host/errors';
import { openEnded, reportGap } from '../host/gap';
import { profile } from '../host/profile';

interface TouchOptions {
  speed?: number;
  duration?: number;
  pressure?: number;
}

/** How far one notch of a mouse's wheel scrolls. */
const NOTCH_VP = 64;

export const ON = new On();

export class Driver {
  static create(): Driver {
    return new Driver();
  }

  createUIEventObserver(): UIEventObserver {
    requireIdle('Driver.createUIEventObserver');
    return new UIEventObserver();
  }
}

function onDisplay(id: number | undefined, isNewer = true): void {
  if (id) throw badArgument('Invalid display id.', isNewer);
}

function onScreen(isNewer: boolean, ...points: Point[]): number[] {
  for (const { displayId } of points) onDisplay(displayId, isNewer);
  return points.flatMap(({ x, y }) => [x, y]);
}

/** The older calls take a point as two numbers, or as one record. */
function pointsIn(args: unknown[]): [Point, Point, number?] {
  const [x, y, toX, toY, speed] = args as number[];
  return typeof x === 'number' ? [{ x, y }, { x: toX, y: toY }, speed] : (args as [Point, Point, number?]);
}

async function tap(kind: string, point: Point, isNewer = false, duration?: number): Promise<void> {
  const at = onScreen(isNewer, point);
  if (kind !== 'doubleClick') await noteInput(point, ComponentEvent[kind as 'click']);
  if (duration === undefined) await drive(kind, ...at);
  else await stroke(point, point, holdOf(duration, isNewer));
}

async function slide(
  kind: string,
  from: Point,
  to: Point,
  { speed, duration }: TouchOptions,
  isNewer = false,
): Promise<void> {
  const ends = onScreen(isNewer, from, to);
  if (kind === 'swipe') await noteInput(from, ComponentEvent.scrollStart, ComponentEvent.scrollEnd);
  if (duration === undefined) await drive(kind, ...ends, speed);
  else await stroke(from, to, holdOf(duration, isNewer), speed);
}

function checkPressure(pressure = 1, isNewer = false): void {
  if (pressure < 0 || pressure > 1) throw badArgument('Pressure must ranges form 0 to 1', isNewer);
}

/** `allowed` names the options that this call takes. */
function touchOptions(options: TouchOptions = {}, allowed: string): TouchOptions {
  const other = Object.keys(options).find((name) => !allowed.includes(name));
  if (other) throw badArgument(`Invalid TouchOptions field [${other}]`, true);
  checkPressure(options.pressure, true);
  return options;
}

function withPen(pressure: number | undefined, ...points: Point[]): void {
  checkPressure(pressure);
  if (points.some(({ x, y }) => x > profile.width || y > profile.height))
    throw badArgument('The point is not on the screen');
}

/** The left button and the wheel act as a finger does, which is all that most components know of them. */
function withMouse(button = 0): void {
  if (button !== 0) lacking('the right and the middle button of a mouse');
  reportGap('@ohos.UiTest.the onMouse and onHover events of a mouse');
}

const isShown = (on: On) => async (): Promise<boolean> => (await drive<string[]>('findComponents', on)).length > 0;
const passOn = async (method: string, ...args: unknown[]): Promise<unknown> =>
  (await drive(method, ...args)) ?? undefined;

defineCalls(Driver, {
  'delayMs: int': pause,
  'findComponent: On': async (on: On) => (await findAll(on))[0] ?? null,
  'findComponents: On': (on: On) => findAll(on).then((found) => (found.length > 0 ? found : null)),
  async 'waitForComponent: On int'(on: On, ms: number) {
    const found = await drive<string | null>('waitForComponent', on, ms);
    return found === null ? null : new Component(found);
  },
  async 'assertComponentExist: On'(on: On) {
    if ((await findAll(on)).length > 0) return;
    const wanted = on._calls.map(
      ([method, value]) => `${method}(${value instanceof On ? '…' : JSON.stringify(value)})`,
    );
    throw businessError(17000003, `Component not exist matching: ON.${wanted.join('.')}`);
  },
  async 'findWindow: WindowFilter'(filter: Record<string, unknown>) {
    if (Object.keys(filter).length === 0) throw badArgument('WindowFilter cannot be empty');
    await steady();
    const found = (await windows()).find(({ bundleName }, at) => {
      const facts: Record<string, unknown> = {
        bundleName,
        title: '',
        displayId: 0,
        focused: !at,
        active: !at,
        actived: !at,
      };
      return Object.entries(filter).every(([name, value]) => (value ?? facts[name]) === facts[name]);
    });
    return found ? new UiWindow(found.hostWindowId) : null;
  },

  'click doubleClick longClick: int int|Point': (kind: string, ...args: unknown[]) => tap(kind, pointsIn(args)[0]),
  'clickAt doubleClickAt: !Point': (name: string, point: Point) => tap(name.replace('At', ''), point, true),
  'longClickAt: !Point int?': (point: Point, duration?: number) => tap('longClick', point, true, duration),
  'clickAtWithOptions: !Point TouchOptions?': (point: Point, options?: TouchOptions) =>
    tap('click', point, true, touchOptions(options, 'pressure').duration),
  'longClickAtWithOptions: !Point TouchOptions?': (point: Point, options?: TouchOptions) =>
    tap('longClick', point, true, touchOptions(options, 'duration pressure').duration),
  'swipe drag: int int int int int?|Point Point int?'(kind: string, ...args: unknown[]) {
    const [from, to, speed] = pointsIn(args);
    return slide(kind, from, to, { speed });
  },
  'swipeBetween: !Point Point int?': (from: Point, to: Point, speed?: number) =>
    slide('swipe', from, to, { speed }, true),
  'dragBetween: !Point Point int? int?': (from: Point, to: Point, speed?: number, duration?: number) =>
    slide('drag', from, to, { speed, duration }, true),
  'swipeBetweenWithOptions: !Point Point TouchOptions?': (from: Point, to: Point, options?: TouchOptions) =>
    slide('swipe', from, to, touchOptions(options, 'speed pressure'), true),
  'dragBetweenWithOptions: !Point Point TouchOptions?': (from: Point, to: Point, options?: TouchOptions) =>
    slide('drag', from, to, touchOptions(options, 'speed duration pressure'), true),
  'fling: Point Point int int|int int int?'(...args: unknown[]) {
    if (typeof args[0] === 'number') onDisplay(args[2] as number, false);
    else onScreen(false, ...(args.slice(0, 2) as Point[]));
    return passOn('fling', ...args);
  },
  'injectMultiPointerAction: PointerMatrix int?': (...args: unknown[]) => passOn('injectMultiPointerAction', ...args),
  'isComponentPresentWhenLongClick: !On Point int?': (on: On, point: Point, duration?: number) => (
    onScreen(true, point),
    stroke(point, point, holdOf(duration, true), undefined, isShown(on))
  ),
  'isComponentPresentWhenDrag: !On Point Point int? int?': (
    on: On,
    from: Point,
    to: Point,
    speed?: number,
    duration?: number,
  ) => (onScreen(true, from, to), stroke(from, to, holdOf(duration, true), speed, isShown(on))),
  'isComponentPresentWhenSwipe: !On Point Point int?': (on: On, from: Point, to: Point, speed?: number) => (
    onScreen(true, from, to),
    stroke(from, to, 0, speed, isShown(on))
  ),

  'inputText: Point string InputTextMode?': (point: Point, text: string) => (
    onScreen(false, point),
    passOn('inputText', point, text)
  ),
  'triggerKey: int int?': (key: number, id?: number) => (onDisplay(id, false), passOn('triggerKey', key)),
  'triggerCombineKeys: int int int? int?': (...keys: number[]) => (
    onDisplay(keys[3], false),
    passOn('triggerCombineKeys', ...keys)
  ),
  'pressBack pressHome getDisplayRotation getDisplaySize getDisplayDensity: !int?': (name: string, id?: number) => (
    onDisplay(id),
    passOn(name)
  ),
  'wakeUpDisplay:': () => passOn('wakeUpDisplay'),
  'setDisplayRotation: int': (turns: number) => passOn('setDisplayRotation', turns),
  'setDisplayRotationEnabled: bool': (isOn: boolean) => passOn('setDisplayRotationEnabled', isOn),
  'waitForIdle: int int': (idle: number, limit: number) => passOn('waitForIdle', idle, limit),
  'screenCap: string int?': (path: string, id?: number) => (onDisplay(id, false), savePicture(path)),
  'screenCapture: string Rect?': (path: string, rect?: Rect & { displayId?: number }) => (
    onDisplay(rect?.displayId, false),
    savePicture(path, rect)
  ),
  'dumpLayout: !string int?': async (path: string, id?: number) => (
    onDisplay(id),
    put(path, bytesOf(await drive('getLayout'))),
    true
  ),

  'penClick penDoubleClick: Point': (name: string, point: Point) => (
    withPen(1, point),
    tap(name === 'penClick' ? 'click' : 'doubleClick', point)
  ),
  'penLongClick: Point float?': (point: Point, pressure?: number) => (
    withPen(pressure, point),
    tap('longClick', point)
  ),
  'penSwipe: Point Point int? float?': (from: Point, to: Point, speed?: number, pressure?: number) => (
    withPen(pressure, from, to),
    slide('swipe', from, to, { speed })
  ),
  async 'injectPenPointerAction: PointerMatrix int? float?'(matrix: PointerMatrix, speed?: number, pressure?: number) {
    withPen(pressure);
    if (matrix._size[0] !== 1) throw badArgument('Finger number must be 1 when injecting pen action');
    await drive('injectMultiPointerAction', matrix, speed);
  },

  'mouseClick mouseDoubleClick: Point int int? int?': (name: string, point: Point, button: number) => (
    withMouse(button),
    tap(name === 'mouseClick' ? 'click' : 'doubleClick', point)
  ),
  'mouseLongClick: Point int int? int? int?': (point: Point, button: number, ...rest: number[]) => (
    withMouse(button),
    tap('longClick', point, false, rest[2])
  ),
  'mouseDrag: Point Point int? int?': (from: Point, to: Point, speed?: number, duration = LONG_CLICK_MS) => (
    withMouse(),
    slide('drag', from, to, { speed, duration })
  ),
  'mouseDragWithOptions: !Point Point TouchOptions? KeyOptions?': (from: Point, to: Point, options?: TouchOptions) => (
    withMouse(),
    slide('drag', from, to, touchOptions(options, 'speed duration'), true)
  ),
  'mouseMoveTo: Point': (point: Point) => (onScreen(false, point), withMouse()),
  'mouseMoveWithTrack: Point Point int?': (from: Point, to: Point) => (onScreen(false, from, to), withMouse()),
  async 'mouseScroll: Point bool int int? int? int?'(point: Point, isDown: boolean, notches: number, key?: number) {
    withMouse();
    const y = point.y + (isDown ? -1 : 1) * notches * NOTCH_VP * profile.density;
    if (!key) await slide('swipe', point, { x: point.x, y: Math.round(Math.min(Math.max(y, 0), profile.height)) }, {});
  },

  // A phone has no crown and no touchpad, and OpenHarmony knows no knuckles.
  'crownRotate: !signedInt int?'() {
    throw businessError(801, 'Capability not support');
  },
  'touchPadMultiFingerSwipe: int int TouchPadSwipeOptions?'(fingers: number, direction: number) {
    throw fingers < 3 || fingers > 4 || direction > 3 ? badArgument('Illegal fingers or direction') : refused();
  },
  'touchPadTwoFingersScroll: !Point int int int?'(_: Point, direction: number) {
    throw direction > 3 ? badArgument('Illegal direction', true) : refused();
  },
  'knuckleKnock: !Array int?'(points: Point[], times = 1) {
    throw points.length < 1 || points.length > 2 || times < 1 || times > 2
      ? badArgument('Illegal knocks', true)
      : refused();
  },
  'injectKnucklePointerAction: !PointerMatrix int?'(matrix: PointerMatrix) {
    const [fingers, steps] = matrix._size;
    throw fingers !== 1 || matrix._points.size < steps ? badArgument('Invalid fingers or points', true) : refused();
  },
  'triggerPenKey: !int int int PenKeyOperationOptions?'() {
    throw refused();
  },
});
openEnded(Driver, 'Driver');

export { Component, On, PointerMatrix, UIEventObserver, UiWindow };
export { ON as BY, On as By, Component as UiComponent, Driver as UiDriver };
