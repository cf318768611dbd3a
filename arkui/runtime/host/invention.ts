/** Marks what the device makes up, so that a fault that follows from it is known to be suspect. */
import { now } from './clock';
import { logReserved, placeOf } from './log';

/** The kinds of `Origin` in `src/blame/history.rs`. */
export type Origin = 'inert' | 'package' | 'gap' | 'simulated' | 'answer' | 'injected' | 'real';

/**
 * One use of an API by the app. Make it while the app's code is on the stack, and say later, once the outcome is
 * known, what kind of outcome that is. The value itself is left as it is: the mark is on the app's expression.
 */
export class Use {
  private readonly time = now();
  #twin: (() => Use | undefined) | undefined;

  /** `member` is what the app's source calls the API, if that is known. */
  constructor(
    private readonly member = '',
    readonly stack = new Error().stack ?? '',
  ) {}

  get place(): string | undefined {
    return placeOf(this.stack);
  }

  /** `isOutcome` is false where the app has only read the member. */
  mark(origin: Origin, name: string, isOutcome = true): void {
    __host.gave(JSON.stringify({ origin, name, isOutcome, ...this }));
    this.#twin?.()?.mark(origin, name);
  }

  /** Has another use get the same marks, as that of a listener to which this call's outcome goes. */
  shareWith(twin: () => Use | undefined): void {
    this.#twin = twin;
  }

  /** The run has made the call fail, in a way in which it may fail on a phone. */
  injected(name: string): void {
    new Use(this.member, this.stack).mark('injected', name);
    this.#twin?.()?.injected(name);
  }

  /** The answer is made up. The run lists it under `name`. */
  simulated(name: string): void {
    logReserved('Simulated', name, this.place);
    this.mark('simulated', name);
  }

  /** A phone gives the same outcome, as when the user cancels or the network is down. */
  real(): void {
    this.mark('real', '');
  }
}

/** The last name in `a.b.name` or `a.b.name(detail)`. */
export function memberOf(name: string): string {
  return /[\w$]*$/.exec(name.replace(/ ?\(.*$/, ''))?.[0] ?? '';
}

const declared = new Set<string>();

/** The simulated APIs of the modules that have been loaded. */
export function simulatedNames(): string[] {
  return [...declared];
}

/** Declares an API as simulated. Call the result as the app uses it, and what that gives once there is an answer. */
export function simulation(name: string): () => () => void {
  declared.add(name);
  return () => {
    const use = new Use(memberOf(name));
    return () => use.simulated(name);
  };
}

function isEmpty(answer: unknown): boolean {
  return Array.isArray(answer) && answer.length === 0;
}

/** Declares a function whose answer is made up. An error is real, and so is an answer for which `isReal` holds. */
export function simulated<This, A extends unknown[], T>(
  name: string,
  work: (this: This, ...args: A) => T,
  isReal: (answer: Awaited<T>) => boolean = isEmpty,
): (this: This, ...args: A) => T {
  declared.add(name);
  return function (this: This, ...args: A): T {
    const use = new Use(memberOf(name));
    const judge = (answer: unknown): void => (isReal(answer as Awaited<T>) ? use.real() : use.simulated(name));
    const answer = work.apply(this, args);
    if (answer instanceof Promise) void answer.then(judge, () => use.real());
    else judge(answer);
    return answer;
  };
}

/** Declares constants of a module as made up. */
export function simulatedFields<T extends object>(module: string, fields: T): T {
  const getters = {};
  for (const [key, value] of Object.entries(fields)) {
    const name = `${module}.${key}`;
    declared.add(name);
    const get = (): unknown => {
      const use = new Use(key);
      logReserved('Simulated', name, use.place);
      use.mark('simulated', name, false);
      return value;
    };
    Object.defineProperty(getters, key, { get, enumerable: true });
  }
  return getters as T;
}
