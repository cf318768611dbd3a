/** Touch dispatch. `onTouch` reaches everything that was hit; of the gestures, one wins. */
import { elementOf } from '../core/element';
import type { Element } from '../core/element';
import { layoutNow } from '../core/frame';
import { movableItem } from '../core/keyed';
import { Widget, load } from '../controls/widget';
import { now } from '../host/clock';
import { enumName, enumValue } from '../host/enums';
import { profile } from '../host/profile';
import { observe } from './observer';
import { Contact, LONG_PRESS_MS, exclusive, pressRecognizer, tapRecognizer } from './contact';
import type { Claim, Recognizer } from './contact';
import type * as DragAndDrop from './drag-and-drop';
import { dragRecognizer, haltFling } from './dragging';
import { baseEvent, clickEvent, place } from './events';
import type { Finger } from './events';
import { blur, focus } from './focus';
import { gesturesOf } from './gestures';
import type { Drag, Point } from './hooks';
import { judged, recognizersOf } from './recognizers';

export type TouchKind = 'down' | 'move' | 'up' | 'cancel';

/** What a component does when it is tapped or held because of an attribute that any of them may carry. */
export type Reaction = (element: Element) => ((at: Point) => void) | undefined;
export const reactions = { tap: [] as Reaction[], longPress: [] as Reaction[] };

const TOUCH_TYPES = { down: 'Down', move: 'Move', up: 'Up', cancel: 'Cancel' };
/** A finger that has rested this long has no speed left. */
const REST_MS = 100;

interface Touch {
  readonly contact: Contact;
  /** The elements under the first finger, innermost first. */
  readonly elements: Element[];
  readonly down: Set<Finger>;
  recognizers: Recognizer[];
}

let current: Touch | undefined;

/** The attributes that have reactions are all observed, so only a special element can have one. */
function reactionsOf(element: Element, kind: keyof typeof reactions): ((at: Point) => void)[] {
  return element.isSpecial ? reactions[kind].flatMap((reaction) => reaction(element) ?? []) : [];
}

/** What a tap on an element does, if anything. */
function tapAction(element: Element): ((at: Point) => void) | undefined {
  const extras = reactionsOf(element, 'tap');
  if (!element.tap && typeof element.attr('onClick') !== 'function' && extras.length === 0) return undefined;
  return (at) => {
    if (element.disposed) return;
    const event = clickEvent(element, at);
    observe('willClick', undefined, () => event);
    element.tap?.(at);
    element.emit('onClick', event, ...(element.clickResult?.() ?? []));
    for (const extra of extras) extra(at);
    observe('didClick', undefined, () => event);
  };
}

function dragOf(id: number): Drag | undefined {
  const element = elementOf(id);
  if (element?.id === id) return element.drag?.();
  return element instanceof Widget ? element.partAt(id)?.drag?.() : undefined;
}

/** The recognisers of what the system does on one scene node. */
function builtIn(contact: Contact, rival: () => Claim, hit: number[], depth: number): Recognizer[] {
  const id = hit[depth];
  const element = elementOf(id);
  if (!element) return [];
  const found: Recognizer[] = [];
  const finger = contact.fingers[0];
  const own = element.id === id;
  const tap = own ? tapAction(element) : element instanceof Widget ? element.partAt(id)?.tap : undefined;
  if (tap) found.push(tapRecognizer(contact, judged(element, contact, rival(), 'CLICK'), () => tap(finger.at)));
  const drag = dragOf(id);
  const around = (): Drag[] => hit.slice(depth + 1).flatMap((outer) => dragOf(outer) ?? []);
  if (drag) found.push(dragRecognizer(contact, rival(), drag, around));
  if (!own) return found;
  if (element.attrs.onDragStart ?? element.parentElement()?.attrs.onItemDragStart ?? movableItem(element)) {
    found.push(load<typeof DragAndDrop>('input/drag-and-drop.ts').carrier(contact, rival(), element));
  }
  for (const act of reactionsOf(element, 'longPress')) {
    found.push(pressRecognizer(contact, rival(), LONG_PRESS_MS, () => (act(finger.at), {})));
  }
  return found;
}

/** In the order in which they may claim: priority gestures from the outside in, then the rest from the inside out. */
function recognizersAt(contact: Contact, hit: number[]): Recognizer[] {
  const rival = exclusive();
  let first: Recognizer[] = [];
  let rest: Recognizer[] = [];
  hit.forEach((id, depth) => {
    const element = elementOf(id);
    const gestures = element?.id === id ? gesturesOf(element) : [];
    if (gestures.length > 0 && gestures.some(({ mask }) => enumName('GestureMask', mask) === 'IgnoreInternal')) {
      for (const dropped of [...first, ...rest]) dropped.cancel?.();
      [first, rest] = [[], []];
    }
    rest.push(...builtIn(contact, rival, hit, depth));
    if (!element) return;
    for (const { gesture, binding } of gestures) {
      const made = recognizersOf(
        gesture,
        element,
        contact,
        binding === 'parallelGesture' ? (): boolean => true : rival(),
      );
      if (binding === 'priorityGesture') first.unshift(...made);
      else rest.push(...made);
    }
  });
  return [...first, ...rest];
}

function deliver({ elements, down }: Touch, kind: TouchKind, changed: Finger): void {
  const bubbling = { stopped: false };
  for (const element of elements) {
    if (element.disposed || !element.attrs.onTouch) continue;
    const type = enumValue('TouchType', TOUCH_TYPES[kind]);
    const describe = ({ id, at }: Finger): object => ({ type, id, pressure: 1, ...place(element, at) });
    element.emit('onTouch', {
      ...baseEvent(element),
      type,
      touches: [...down].map(describe),
      changedTouches: [describe(changed)],
      getHistoricalPoints: (): object[] => [],
      stopPropagation(): void {
        bubbling.stopped = true;
      },
    });
    if (bubbling.stopped) return;
  }
}

function setPressed({ elements }: Touch, on: boolean): void {
  for (const element of elements) {
    if (element.isSpecial && (element.attrs.stateStyles ?? element.attrs.attributeModifier))
      element.setUiState('pressed', on);
  }
}

function begin(finger: Finger): void {
  haltFling();
  layoutNow();
  const { x, y } = finger.at;
  if (__scene.keyboardAt(x, y) === 'hide') blur();
  const hit = __scene.hit(x, y);
  const elements = hit.map(elementOf).filter((element, depth): element is Element => element?.id === hit[depth]);
  const contact = new Contact(finger.at);
  contact.fingers.push(finger);
  current = { contact, elements, down: new Set([finger]), recognizers: recognizersAt(contact, hit) };
  setPressed(current, true);
  const focusable = elements.find((element) => element.attr('focusOnTouch') === true);
  if (focusable) focus(focusable);
}

function travel(finger: Finger, at: Point): void {
  const seconds = (now() - finger.movedAt) / 1000;
  if (seconds > 0) finger.velocity = { x: (at.x - finger.at.x) / seconds, y: (at.y - finger.at.y) / seconds };
  finger.at = at;
  finger.movedAt = now();
}

/** Breaks off the touch in progress, as the system does when it takes the finger for itself. */
export function cancelTouch(): void {
  for (const finger of [...(current?.down ?? [])]) {
    touch('cancel', finger.id, finger.at.x * profile.density, finger.at.y * profile.density);
  }
}

/** One report of the touch screen, in pixels. */
export function touch(kind: TouchKind, id: number, xPixels: number, yPixels: number): void {
  const at = { x: xPixels / profile.density, y: yPixels / profile.density };
  let finger = [...(current?.down ?? [])].find((each) => each.id === id);
  if (kind === 'down') {
    if (finger) cancelTouch();
    finger = { id, from: at, at, velocity: { x: 0, y: 0 }, movedAt: now() };
    current?.contact.fingers.push(finger);
    current?.down.add(finger);
    if (!current) begin(finger);
  }
  const active = current;
  if (!active || !finger) return;
  const moved = at.x !== finger.at.x || at.y !== finger.at.y;
  if (kind === 'move' && !moved) return;
  if (moved) {
    travel(finger, at);
    active.contact.moved(finger);
  } else if (now() - finger.movedAt > REST_MS) {
    finger.velocity = { x: 0, y: 0 };
  }
  const { recognizers } = active;
  const ends = kind === 'up' || kind === 'cancel';
  if (ends) {
    active.recognizers = [];
    setPressed(active, false);
    if (active.down.size === 1) current = undefined;
  }
  deliver(active, kind, finger);
  if (ends) active.down.delete(finger);
  if (moved && kind === 'up') for (const recognizer of recognizers) recognizer.move?.();
  for (const recognizer of recognizers) recognizer[kind]?.();
  if (kind === 'up') active.contact.end();
}
