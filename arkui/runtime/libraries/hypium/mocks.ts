/** `MockKit`, which replaces an object's methods and counts their calls. */
import { ArgumentMatchers, fits } from './arguments';
import { Core } from '../hypium';
import { decode } from '../../core/bytes';
import { platformError } from '../../host/errors';

type Method = (this: unknown, ...args: unknown[]) => unknown;
type Target = Record<string, unknown>;

interface Stub {
  args: unknown[];
  action: Method;
}

interface Replaced {
  target: object;
  name: string;
  /** None if the member was inherited. */
  was: PropertyDescriptor | undefined;
}

const mocks = new WeakMap<object, { name: string; stubs: Stub[] }>();

function allFit(args: unknown[], patterns: unknown[]): boolean {
  return args.length === patterns.length && patterns.every((pattern, index) => fits(args[index], pattern));
}

/** Whether the project names a Hypium before 1.0.`patch`. */
function isOlderThan(patch: number): boolean {
  const manifest = decode(new Uint8Array(__host.asset('oh-package.json5') ?? new ArrayBuffer(0)));
  return Number(/@ohos\/hypium["']\s*:\s*["']1\.0\.(\d+)/.exec(manifest)?.[1] ?? Infinity) < patch;
}

/** How mocks behave, which has changed between versions. */
export interface Manners {
  /** Only a call's first argument chooses its stub, and the newest stub wins. */
  byFirstArgument: boolean;
  /** A call that has no stub goes to the real method, and does not give `undefined`. */
  callsThrough: boolean;
}

/** A call with no first argument gets the newest stub, and any other the oldest that fits. */
function stubFor(stubs: Stub[], args: unknown[], { byFirstArgument }: Manners): Stub | undefined {
  const fitsFirst = ({ args: [first] }: Stub): boolean => first === ArgumentMatchers.any || fits(args[0], first);
  if (byFirstArgument) return stubs.findLast(fitsFirst);
  return args[0] === undefined ? stubs.at(-1) : stubs.find((stub) => allFit(args, stub.args));
}

function nameOf(target: object, method: Method): string {
  if ((target as Target)[method.name] === method) return method.name;
  for (let holder: object | null = target; holder; holder = Object.getPrototypeOf(holder) as object | null) {
    const holds = (name: string): boolean =>
      !['caller', 'arguments'].includes(name) && (target as Target)[name] === method;
    const name = Object.getOwnPropertyNames(holder).find(holds);
    if (name !== undefined) return name;
  }
  return method.name;
}

export function when(mock: Method): (...args: unknown[]) => object {
  const stubs = mocks.get(mock)?.stubs;
  if (!stubs) throw platformError('not a mock function');
  return (...args) => {
    const afterAction = (action: Method): void => void stubs.push({ args, action });
    return {
      afterAction,
      afterReturn: (value: unknown): void => afterAction(() => value),
      afterReturnNothing: (): void => afterAction(() => undefined),
      afterThrow: (thrown: unknown): void =>
        afterAction(() => {
          throw thrown;
        }),
    };
  };
}

function verification(name: string, calls: number): object {
  const check = (matcher: string, count: number): void => {
    const { expect } = Core.getInstance() as {
      expect: (actual: number) => { message(text: string): Record<string, Method> };
    };
    expect(calls).message(`the calls of ${name}`)[matcher](count);
  };
  return {
    times: (count: number): void => check('assertEqual', count),
    once: (): void => check('assertEqual', 1),
    never: (): void => check('assertEqual', 0),
    atLeast: (count: number): void => check('assertLargerOrEqual', count),
    atMost: (count: number): void => check('assertLessOrEqual', count),
  };
}

export class MockKit {
  private replaced: Replaced[] = [];
  private calls: { name: string; args: unknown[] }[] = [];

  protected manners: Manners = { byFirstArgument: isOlderThan(22), callsThrough: !isOlderThan(25) };

  private replace(target: object, name: string, value: unknown): void {
    const was = Object.getOwnPropertyDescriptor(target, name);
    if (!this.replaced.some((each) => each.target === target && each.name === name))
      this.replaced.push({ target, name, was });
    if (was?.set) was.set.call(target, value);
    else
      Object.defineProperty(target, name, { value, writable: true, configurable: true, enumerable: was?.enumerable });
  }

  private restore(target: object, name?: string): void {
    if (!(target instanceof Object) && typeof target !== 'object') throw platformError('Not a object or static class');
    const isMeant = (each: Replaced): boolean => each.target === target && (name ?? each.name) === each.name;
    for (const each of this.replaced.filter(isMeant)) {
      if (each.was) Object.defineProperty(target, each.name, each.was);
      else Reflect.deleteProperty(target, each.name);
    }
    this.replaced = this.replaced.filter((each) => !isMeant(each));
  }

  mockFunc(target: object, method: Method): Method {
    if (typeof method !== 'function') throw platformError('Not a function');
    const name = mocks.get(method)?.name ?? nameOf(target, method);
    const original = ((target as Target)[name] ?? method) as Method;
    const isMocked = mocks.has(original) && this.replaced.some((each) => each.target === target && each.name === name);
    if (isMocked && this.manners.callsThrough) return original;
    const [stubs, record] = [[] as Stub[], (args: unknown[]): unknown => this.calls.push({ name, args })];
    const { manners } = this;
    function mock(this: unknown, ...args: unknown[]): unknown {
      record(args);
      return (stubFor(stubs, args, manners)?.action ?? (manners.callsThrough ? original : undefined))?.apply(
        this,
        args,
      );
    }
    mocks.set(mock, { name, stubs });
    this.replace(target, name, mock);
    return mock;
  }

  mockPrivateFunc(target: Target, name: string): Method {
    if (!target[name]) throw platformError(`No such method:${name}`);
    return this.mockFunc(target, target[name] as Method);
  }

  mockProperty(target: object, name: string, value: unknown): void {
    if (!Object.hasOwn(target, name)) throw platformError(`No such property:${name}`);
    this.replace(target, name, value);
  }

  mockObject(source: Target): object {
    if (!source || typeof source === 'string') throw platformError(`this ${String(source)} cannot be mocked`);
    const methods = Object.getOwnPropertyNames(source).filter((name) => typeof source[name] === 'function');
    const copy = Object.fromEntries(methods.map((name) => [name, source[name]]));
    for (const name of methods) this.mockPrivateFunc(copy, name);
    return copy;
  }

  verify(name: string, patterns: unknown[] = []): object {
    if (!name) throw platformError('not a function name');
    return verification(name, this.calls.filter((call) => call.name === name && allFit(call.args, patterns)).length);
  }

  ignoreMock(target: object, method: Method | string): void {
    this.restore(target, typeof method === 'string' ? method : (mocks.get(method)?.name ?? ''));
  }

  clear(target: object): void {
    if (!target) throw platformError('Please enter an object to be cleaned');
    this.restore(target);
  }

  /** It forgets the mocks, and as in Hypium leaves them in place. */
  clearAll(): void {
    this.replaced = [];
    this.calls = [];
  }
}
