/** Which component has the focus, and the soft keyboard that follows it. */
import { allElements } from '../core/element';
import type { Element } from '../core/element';

export type KeyboardKind = 'none' | 'normal' | 'secure';

const FOCUSABLE = new Set([
  'Button',
  'Toggle',
  'Checkbox',
  'CheckboxGroup',
  'Radio',
  'Select',
  'Slider',
  'Rating',
  'Web',
]);

let holder: Element | undefined;
let keyboard: KeyboardKind = 'none';
let height = 0;
const keyboardListeners = new Set<(height: number) => void>();
const watched = new WeakSet<Element>();

export function focused(): Element | undefined {
  return holder;
}

function withAncestors(element: Element | undefined): Element[] {
  const line: Element[] = [];
  for (let next = element; next; next = next.parentElement()) line.push(next);
  return line;
}

/** Moves the focus. Containers count as focused while something inside them is. */
export function focus(next: Element | undefined): void {
  const previous = holder;
  if (next === previous) return;
  holder = next;
  __scene.focus(next?.id ?? 0);
  const [before, after] = [withAncestors(previous), withAncestors(next)];
  if (!next?.typed) showKeyboard('none');
  if (next && !watched.has(next)) {
    watched.add(next);
    next.onDispose(() => {
      if (holder === next) blur();
    });
  }
  for (const [line, other, on] of [[before, after, false] as const, [after, before, true] as const]) {
    for (const element of line.filter((each) => !each.disposed && !other.includes(each))) {
      element.setUiState('focused', on);
      element.emit(on ? 'onFocus' : 'onBlur');
      element.focusChanged?.(on);
    }
  }
}

export function blur(): void {
  focus(undefined);
}

/** Lets go of the focus if something inside the element holds it. */
export function blurWithin(element: Element): void {
  if (withAncestors(holder).includes(element)) blur();
}

/** The element itself if it can hold the focus, or else the first inside it that can. */
export function firstFocusable(element: Element): Element | undefined {
  if (element.attr('focusable') === false || element.attr('enabled') === false) return undefined;
  if (element.typed ?? FOCUSABLE.has(element.type)) return element;
  for (const child of element.elements()) {
    const found = firstFocusable(child);
    if (found) return found;
  }
  return element.attr('focusable') === true || element.attrs.onClick ? element : undefined;
}

/** The newest element on the screen that has this `id` or `key`. */
export function elementById(id: unknown): Element | undefined {
  const named = allElements().filter((element) => (element.attr('id') ?? element.attr('key')) === id);
  return named.findLast((element) => __scene.rect(element.id) !== undefined) ?? named.at(-1);
}

/** Says whether there was something to focus. */
export function requestFocus(id: unknown): boolean {
  const element = elementById(id);
  const target = element && firstFocusable(element);
  if (target) focus(target);
  return target !== undefined;
}

export function showKeyboard(kind: KeyboardKind): void {
  if (kind === keyboard) return;
  keyboard = kind;
  height = __scene.keyboard(kind);
  holder?.propsChanged();
  for (const listener of [...keyboardListeners]) listener(height);
}

/** In vp; 0 while the keyboard is hidden. */
export function keyboardHeight(): number {
  return height;
}

/** Calls `listener` with each new height in vp. Returns the function that cancels. */
export function onKeyboardChange(listener: (height: number) => void): () => void {
  keyboardListeners.add(listener);
  return () => keyboardListeners.delete(listener);
}
