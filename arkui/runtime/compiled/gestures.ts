/** Gestures as compiled code describes them: each between its `create` and its `pop`, inside those of `Gesture`. */
import { Gesture, gestureGlobals } from '../input/gestures';
import { globalEnum } from '../host/enums';
import { type Values, currentDraft } from './draft';

const BINDINGS = ['gesture', 'priorityGesture', 'parallelGesture'];
const KINDS = 'TapGesture LongPressGesture PanGesture PinchGesture SwipeGesture RotationGesture GestureGroup';

/** The gestures that are open, below a group that stands for the attribute. */
let open: Gesture[] = [];

function withMethods(make: (options: unknown) => Gesture): unknown {
  const inherited = Object.getOwnPropertyNames(Object.getPrototypeOf(Gesture.prototype));
  const methods: Values = {
    create(options: unknown): void {
      const gesture = make(options);
      open.at(-1)?.members.push(gesture);
      open.push(gesture);
    },
    pop: (): void => void open.pop(),
  };
  for (const name of inherited.filter((each) => each !== 'constructor')) {
    methods[name] = (argument: unknown): void => void Reflect.set(open.at(-1)?.given ?? {}, name, argument);
  }
  return Object.assign(make, methods);
}

export function compiledGestures(): Values {
  const written = gestureGlobals() as Record<string, (options: unknown) => Gesture>;
  return {
    ...Object.fromEntries(KINDS.split(' ').map((name) => [name, withMethods(written[name])])),
    GesturePriority: { ...globalEnum('GesturePriority'), Low: 0, High: 1, Parallel: 2 },
    Gesture: {
      create(priority: number, mask: unknown): void {
        open = [new Gesture('GROUP', { binding: BINDINGS[priority], mask })];
      },
      pop(): void {
        const { options, members } = open[0];
        currentDraft()?.target.push([String(options.binding), [members[0], options.mask]]);
        open = [];
      },
    },
  };
}
