/** `NavPathStack`: the list of destinations that a `Navigation` follows. */
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { call } from '../controls/widget';
import { enumName } from '../host/enums';
import { businessError, parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import type { DestinationEvent, Stop } from './destination';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';

export class NavPathInfo {
  navDestinationId: string | undefined;

  constructor(
    public name: string,
    public param?: unknown,
    public onPop?: unknown,
    public isEntry?: boolean,
  ) {}
}

/** One place on the stack. The same `info` may be pushed twice, and is then two destinations. */
export interface Path {
  info: NavPathInfo;
  /** The stack trace of the call that pushed it. */
  caller?: string;
  /** Told whether the destination could be built. */
  settle?: (error?: Error) => void;
  /** What is owed to the destination once it is on top again. */
  news?: ['onNewParam' | 'onResult', unknown];
}

export interface StackState {
  paths: Path[];
  operation: 'PUSH' | 'POP' | 'REPLACE';
  interception: Fields;
  /** A router that is told each destination's events. It gives true to take the Back key. */
  listener?: (event: DestinationEvent | 'onReady', stop: Stop) => boolean;
  /** The `Navigation` that shows the stack. */
  follower?: { stackChanged(): void; outerStack(): NavPathStack | undefined };
}

export class NavPathStack {
  /** State management would observe or copy plain fields, and a copy of a stack is still the same stack. */
  readonly link: Handle<StackState> = handle<StackState>({ paths: [], operation: 'PUSH', interception: {} });

  pushPath(info: NavPathInfo | undefined, options?: unknown): void {
    if (info) place(this, info, options, false);
  }

  pushPathByName(name: string, param: unknown, onPop?: unknown): void {
    place(this, named(name, param, onPop), undefined, false);
  }

  pushDestination(info: NavPathInfo | undefined, options?: unknown): Promise<void> {
    return promised(this, info, options, false);
  }

  pushDestinationByName(name: string, param: unknown, onPop?: unknown): Promise<void> {
    return promised(this, named(name, param, onPop), undefined, false);
  }

  replacePath(info: NavPathInfo | undefined, options?: unknown): void {
    if (info) place(this, info, options, true);
  }

  replacePathByName(name: string, param: unknown): void {
    place(this, named(name, param), undefined, true);
  }

  replaceDestination(info: NavPathInfo | undefined, options?: unknown): Promise<void> {
    return promised(this, info, options, true);
  }

  /** A lone boolean says whether to animate, and is no result. */
  pop(...args: unknown[]): NavPathInfo | undefined {
    const top = stateOf(this).paths.at(-1);
    if (top) popTo(this, this.size() - 2, args);
    return top?.info;
  }

  popToName(name: string, ...args: unknown[]): number {
    const index = this.getAllPathName().indexOf(name);
    if (index >= 0) popTo(this, index, args);
    return index;
  }

  popToIndex(index: number, ...args: unknown[]): void {
    if (index >= -1 && index < this.size()) popTo(this, index, args);
  }

  clear(): void {
    popTo(this, -1, []);
  }

  moveToTop(name: string): number {
    const index = this.getAllPathName().indexOf(name);
    this.moveIndexToTop(index);
    return index;
  }

  moveIndexToTop(index: number): void {
    const { paths } = stateOf(this);
    if (index >= 0 && index < paths.length) change(this, 'PUSH', [...paths.toSpliced(index, 1), paths[index]]);
  }

  removeByIndexes(indexes: number[] | undefined): number {
    return remove(this, (_, index) => indexes?.includes(index) === true);
  }

  removeByName(name: string): number {
    return remove(this, ({ info }) => info.name === name);
  }

  removeByNavDestinationId(id: string): boolean {
    return remove(this, ({ info }) => info.navDestinationId === id) > 0;
  }

  getAllPathName(): string[] {
    return stateOf(this).paths.map(({ info }) => info.name);
  }

  getParamByIndex(index: number): unknown {
    return index >= 0 ? stateOf(this).paths.at(index)?.info.param : undefined;
  }

  getParamByName(name: string): unknown[] {
    return this.getIndexByName(name).map((index) => this.getParamByIndex(index));
  }

  getIndexByName(name: string): number[] {
    return this.getAllPathName().flatMap((each, index) => (each === name ? index : []));
  }

  getPathStack(): NavPathInfo[] {
    return stateOf(this).paths.map(({ info }) => info);
  }

  setPathStack(infos: NavPathInfo[]): void {
    const known = [...stateOf(this).paths];
    const paths = infos.map((info): Path => {
      const id = info.navDestinationId;
      const index = known.findIndex((path) => id !== undefined && path.info.navDestinationId === id);
      return index >= 0 ? known.splice(index, 1)[0] : { info };
    });
    change(this, 'PUSH', paths);
  }

  getParent(): NavPathStack | null {
    return stateOf(this).follower?.outerStack() ?? null;
  }

  size(): number {
    return stateOf(this).paths.length;
  }

  setInterception(interception: unknown): void {
    stateOf(this).interception = fields(interception);
  }

  /** Destinations switch at once anyway. */
  disableAnimation(): void {}
}
openEnded(NavPathStack, 'NavPathStack');

export function stateOf(stack: NavPathStack): StackState {
  return (stack.link.target ??= { paths: [], operation: 'PUSH', interception: {} });
}

function named(name: string, param: unknown, onPop?: unknown): NavPathInfo {
  return new NavPathInfo(name, param, typeof onPop === 'function' ? onPop : undefined);
}

function change(stack: NavPathStack, operation: StackState['operation'], paths: Path[]): void {
  const state = Object.assign(stateOf(stack), { operation, paths });
  state.follower?.stackChanged();
}

function remove(stack: NavPathStack, goes: (path: Path, index: number) => boolean): number {
  const { paths } = stateOf(stack);
  const kept = paths.filter((path, index) => !goes(path, index));
  if (kept.length < paths.length) change(stack, 'POP', kept);
  return paths.length - kept.length;
}

function popTo(stack: NavPathStack, index: number, [result, animated]: unknown[]): void {
  const { paths } = stateOf(stack);
  const top = paths.at(-1);
  change(stack, 'POP', paths.slice(0, index + 1));
  if (
    !top ||
    (result === undefined && animated === undefined) ||
    (typeof result === 'boolean' && animated === undefined)
  )
    return;
  if (index >= 0) paths[index].news = ['onResult', result];
  call(top.info.onPop, { info: top.info, result });
}

function place(stack: NavPathStack, info: NavPathInfo, options: unknown, replaces: boolean): Path {
  const { paths } = stateOf(stack);
  const mode = enumName('LaunchMode', fields(options).launchMode) ?? '';
  const index = mode.endsWith('SINGLETON') ? paths.findIndex((path) => path.info.name === info.name) : -1;
  let [kept, path]: [Path[], Path] = [paths, { info, caller: new Error().stack }];
  if (index >= 0) {
    path = paths[index];
    Object.assign(path.info, { param: info.param, onPop: info.onPop });
    path.news = ['onNewParam', info.param];
    kept = mode === 'POP_TO_SINGLETON' ? paths.slice(0, index) : paths.toSpliced(index, 1);
  }
  const below = replaces ? kept.filter((each) => each !== paths.at(-1)) : kept;
  change(stack, replaces ? 'REPLACE' : 'PUSH', [...below, path]);
  return path;
}

function promised(
  stack: NavPathStack,
  info: NavPathInfo | undefined,
  options: unknown,
  replaces: boolean,
): Promise<void> {
  if (!info) return Promise.reject(parameterError('The path is missing.'));
  return new Promise((resolve, reject) => {
    const path = place(stack, info, options, replaces);
    path.settle = (error): void => {
      if (error) reject(Object.assign(error, { stack: path.caller }));
      else resolve();
    };
  });
}

export function missingBuilder(): Error {
  return businessError(100005, 'Builder function not registered.');
}

export function missingDestination(): Error {
  return businessError(100006, 'NavDestination not found.');
}
