/** Keys and typed text. */
import { allElements } from '../core/element';
import type { Element } from '../core/element';
import type { UiHost } from '../core/window';
import { call } from '../controls/widget';
import { now } from '../host/clock';
import { enumName, enumValue } from '../host/enums';
import { clickEvent } from './events';
import { blur, focused } from './focus';

/** Codes of `@ohos.multimodalInput.keyCode`. */
export const Key = {
  back: 2,
  zero: 2000,
  a: 2017,
  c: 2019,
  v: 2038,
  x: 2040,
  z: 2042,
  left: 2014,
  right: 2015,
  alt: 2045,
  shift: 2047,
  space: 2050,
  enter: 2054,
  backspace: 2055,
  escape: 2070,
  forwardDelete: 2071,
  control: 2072,
  lineStart: 2081,
  lineEnd: 2082,
  numpadEnter: 2119,
} as const;

const NAMES: Record<number, string | undefined> = {
  [Key.back]: 'BACK',
  [Key.space]: 'SPACE',
  [Key.enter]: 'ENTER',
  [Key.backspace]: 'DEL',
  [Key.escape]: 'ESCAPE',
  [Key.forwardDelete]: 'FORWARD_DEL',
  2012: 'DPAD_UP',
  2013: 'DPAD_DOWN',
  [Key.left]: 'DPAD_LEFT',
  [Key.right]: 'DPAD_RIGHT',
  2049: 'TAB',
};

/** Whether the left or the right key of a modifier is held. */
export function isHeld(held: readonly number[], modifier: number): boolean {
  return held.includes(modifier) || held.includes(modifier + 1);
}

/** What a digit, letter or space key types. */
export function characterOf(code: number, held: readonly number[]): string | undefined {
  if (code === Key.space) return ' ';
  if (code >= Key.zero && code <= Key.zero + 9) return String(code - Key.zero);
  if (code < Key.a || code > Key.z) return undefined;
  return String.fromCharCode((isHeld(held, Key.shift) ? 65 : 97) + code - Key.a);
}

/** Passes a key event from the focused element outwards. True if a handler took it. */
function bubble(
  window: UiHost | undefined,
  handler: string,
  type: 'Down' | 'Up',
  code: number,
  held: readonly number[],
): boolean {
  const state = { taken: false };
  const modifiers: Record<string, number> = { ctrl: Key.control, alt: Key.alt, shift: Key.shift };
  const event = {
    type: enumValue('KeyType', type),
    keyCode: code,
    keyText: `KEYCODE_${NAMES[code] ?? characterOf(code, [Key.shift]) ?? 'UNKNOWN'}`,
    keySource: enumValue('KeySource', 'Keyboard'),
    deviceId: 0,
    metaKey: 0,
    timestamp: (now() - __host.startedAt) * 1e6,
    intentionCode: -1,
    getModifierKeyState: (keys: string[]): boolean => keys.every((name) => isHeld(held, modifiers[name.toLowerCase()])),
    stopPropagation(): void {
      state.taken = true;
    },
  };
  let element: Element | undefined = focused() ?? window?.topPage?.elements().at(0);
  for (; element && !state.taken; element = element.parentElement()) {
    if (element.emit(handler, event) === true) return true;
  }
  return state.taken;
}

/** Runs the `keyboardShortcut` of a component in view that has this key and these modifiers. */
function shortcut(code: number, held: readonly number[]): boolean {
  const modifiers = { CTRL: Key.control, SHIFT: Key.shift, ALT: Key.alt };
  const pressed = Object.entries(modifiers).flatMap(([name, key]) => (isHeld(held, key) ? name : []));
  const target = allElements().find((element) => {
    const [character, keys] = element.attrs.keyboardShortcut ?? [];
    if (typeof character !== 'string' || character.toLowerCase() !== characterOf(code, [])) return false;
    const wanted = (Array.isArray(keys) ? keys : []).map((key) => enumName('ModifierKey', key));
    return wanted.sort().join() === pressed.sort().join() && __scene.visibleRatio(element.id) > 0;
  });
  if (target) call(target.attrs.keyboardShortcut?.[2] ?? target.attr('onClick'), clickEvent(target, { x: 0, y: 0 }));
  return target !== undefined;
}

/** Presses and releases a key, with the modifier keys in `held` down. Back goes to the front window. */
export function key(window: UiHost | undefined, code: number, held: readonly number[] = []): void {
  if (code === Key.back) {
    const target = focused();
    if (target?.typed) blur();
    if (!target?.typed || target.attr('stopBackPress') === false) window?.pressBack();
    return;
  }
  if (held.length > 0 && shortcut(code, held)) return;
  if (!bubble(window, 'onKeyPreIme', 'Down', code, held) && focused()?.keyPressed?.(code, held) !== true) {
    bubble(window, 'onKeyEvent', 'Down', code, held);
  }
  bubble(window, 'onKeyEvent', 'Up', code, held);
}

/** Types into the component that has the focus. Says whether there was one. */
export function typeText(text: string): boolean {
  const target = focused();
  target?.typed?.(text);
  return target?.typed !== undefined;
}
