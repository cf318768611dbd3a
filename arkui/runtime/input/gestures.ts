/** The gestures that apps describe. `recognizers.ts` makes them happen. */
import type { Element } from '../core/element';
import { recorder } from '../controls/controller';
import { enumValue } from '../host/enums';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';

export type GestureKind = 'TAP' | 'LONG_PRESS' | 'PAN' | 'PINCH' | 'SWIPE' | 'ROTATION' | 'GROUP';

export class Gesture extends recorder(
  'onAction onActionStart onActionUpdate onActionEnd onActionCancel onCancel tag allowedTypes',
) {
  constructor(
    readonly kind: GestureKind,
    readonly options: Fields,
    readonly members: Gesture[] = [],
  ) {
    super();
  }

  /** Whether it, or a member, is of this kind and is done with one finger and one touch. */
  includes(kind: GestureKind): boolean {
    if (this.kind === 'GROUP') return this.members.some((member) => member.includes(kind));
    return this.kind === kind && Number(this.options.count ?? 1) <= 1 && Number(this.options.fingers ?? 1) <= 1;
  }
}

export interface BoundGesture {
  readonly gesture: Gesture;
  readonly binding: 'gesture' | 'priorityGesture' | 'parallelGesture';
  readonly mask: unknown;
}

/** Every gesture on an element, through the three attributes or a `gestureModifier`. */
export function gesturesOf(element: Element): BoundGesture[] {
  const found: BoundGesture[] = [];
  if (!element.isSpecial && !element.attrs.gestureModifier) return found;
  const add = (binding: BoundGesture['binding'], gesture: unknown, mask: unknown): void => {
    if (gesture instanceof Gesture) found.push({ gesture, binding, mask });
  };
  for (const binding of ['gesture', 'priorityGesture', 'parallelGesture'] as const) {
    const latest = element.attrs[binding];
    if (!latest) continue;
    const earlier = (element.attrs[`${binding}Earlier`] ?? []) as unknown[][];
    for (const [gesture, mask] of [...earlier, latest]) add(binding, gesture, mask);
  }
  element.attr<{ applyGesture?(event: object): void }>('gestureModifier')?.applyGesture?.({
    addGesture: (gesture: unknown, priority: unknown, mask: unknown): void =>
      add(priority === enumValue('GesturePriority', 'PRIORITY') ? 'priorityGesture' : 'gesture', gesture, mask),
    addParallelGesture: (gesture: unknown, mask: unknown): void => add('parallelGesture', gesture, mask),
    clearGestures: (): void => void found.splice(0),
    removeGestureByTag(tag: unknown): void {
      found.splice(0, found.length, ...found.filter(({ gesture }) => gesture.given.tag !== tag));
    },
  });
  return found;
}

class PanGestureOptions {
  fingers: unknown;
  direction: unknown;
  distance: unknown;

  constructor(options: unknown) {
    ({ fingers: this.fingers, direction: this.direction, distance: this.distance } = fields(options));
  }

  setDirection(value: unknown): void {
    this.direction = value;
  }

  setDistance(value: unknown): void {
    this.distance = value;
  }

  setFingers(value: unknown): void {
    this.fingers = value;
  }

  getDirection(): unknown {
    return this.direction ?? enumValue('PanDirection', 'All');
  }

  getDistance(): unknown {
    return this.distance ?? 5;
  }
}

function group(mode: unknown, members: unknown): Gesture {
  const list: unknown[] = Array.isArray(members) ? members : [];
  return new Gesture(
    'GROUP',
    { mode },
    list.filter((member) => member instanceof Gesture),
  );
}

/** `TapGesture(...)` and its twin `new TapGestureHandler(...)`, and so on. */
export function gestureGlobals(): Fields {
  const globals: Fields = {
    PanGestureOptions,
    GestureGroup: (mode: unknown, ...members: unknown[]): Gesture => group(mode, members),
    GestureGroupHandler: function (options: unknown): Gesture {
      return group(fields(options).mode, fields(options).gestures);
    },
  };
  const kinds = {
    Tap: 'TAP',
    LongPress: 'LONG_PRESS',
    Pan: 'PAN',
    Pinch: 'PINCH',
    Swipe: 'SWIPE',
    Rotation: 'ROTATION',
  };
  for (const [name, kind] of Object.entries(kinds)) {
    globals[`${name}Gesture`] = globals[`${name}GestureHandler`] = function (options: unknown): Gesture {
      return new Gesture(kind as GestureKind, fields(options));
    };
  }
  return globals;
}
