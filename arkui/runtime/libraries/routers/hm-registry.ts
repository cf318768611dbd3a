/** HMRouter's pages, interceptors and lifecycles, by name. */
import { enumValue } from '../../host/enums';
import type { Annotation } from '../../host/manifest';
import { annotated, callHook, instantiate, routeTo } from './annotations';
import type { Hooks } from './annotations';

export interface Page {
  pageUrl: string;
  isRegex?: boolean;
  singleton?: boolean;
  interceptors?: string[];
  lifecycle?: string;
  /** Only a page that the app has registered itself has one. */
  builder?: { builder: (...args: unknown[]) => void };
}

export const pages = new Map<string, Page>();

for (const page of annotated('HMRouter')) {
  const { dialog, useNavDst } = page.options;
  const mode = enumValue('NavDestinationMode', dialog ? 'DIALOG' : 'STANDARD');
  routeTo(page, useNavDst ? undefined : (made): unknown => made.set('hideTitleBar', true).set('mode', mode));
  if (page.destination !== null) pages.set(page.destination, { ...page.options, pageUrl: page.destination });
}

/** An address may have a query, or match a page's pattern. */
export function pageAt(url: string): Page | undefined {
  const matches = ({ isRegex, pageUrl }: Page): boolean => isRegex === true && new RegExp(pageUrl).test(url);
  return pages.get(url) ?? pages.get(url.split('?')[0]) ?? [...pages.values()].find(matches);
}

const USUAL_PRIORITY = 9;

export interface Ranked {
  readonly hooks: Hooks | undefined;
  readonly priority: number;
}

/** Highest first. Those of one priority keep their order. */
export function ranked<T extends Ranked>(all: T[]): T[] {
  return all.toSorted((a, b) => b.priority - a.priority);
}

/** The interceptors, or the lifecycles. */
class Registry {
  private readonly declared: Annotation[];
  private readonly shared = new Map<string, Ranked>();
  private readonly globalNames = new Set<string>();

  /** `key` is `interceptor` or `lifecycle`, with which the names of its options begin. */
  constructor(
    decorator: string,
    private readonly key: string,
  ) {
    this.declared = annotated(decorator);
    for (const { options } of this.declared) if (options.global) this.globalNames.add(String(options[`${key}Name`]));
  }

  create(name: string | undefined): Ranked | undefined {
    const found = this.declared.find(({ options }) => name !== undefined && options[`${this.key}Name`] === name);
    return found && { hooks: instantiate(found), priority: Number(found.options.priority ?? USUAL_PRIORITY) };
  }

  /** One instance for each name, made on first use. */
  named(names: Iterable<string> = []): Ranked[] {
    return [...names].flatMap((name) => {
      const known = this.shared.get(name) ?? this.create(name);
      if (known) this.shared.set(name, known);
      return known ?? [];
    });
  }

  globals(): Ranked[] {
    return this.named(this.globalNames);
  }

  register(given: Hooks): void {
    const name = String(given[`${this.key}Name`]);
    this.shared.set(name, { hooks: given[this.key] as Hooks, priority: Number(given.priority ?? USUAL_PRIORITY) });
    this.globalNames.add(name);
  }

  unregister(name: string): boolean {
    return this.globalNames.delete(name);
  }
}

export const interceptors = new Registry('HMInterceptor', 'interceptor');
export const lifecycles = new Registry('HMLifecycle', 'lifecycle');

/** Tells the events of one open page to its own lifecycle, to the global ones, and to its observers. */
export class LifecycleOwner {
  private readonly own: Ranked | undefined;
  private observers: (Ranked & { state: string; callback: unknown })[] = [];

  constructor(page: Page | undefined) {
    this.own = lifecycles.create(page?.lifecycle);
  }

  getLifecycle(): Hooks | undefined {
    return this.own?.hooks;
  }

  addObserver(state: string, callback: unknown, priority = USUAL_PRIORITY): void {
    this.observers.push({ hooks: { [state]: callback }, priority, state, callback });
  }

  removeObserver(state: string, callback?: unknown): void {
    this.observers = this.observers.filter((it) => it.state !== state || (callback ?? it.callback) !== it.callback);
  }

  /** Says whether one of them has taken the Back key. */
  dispatch(state: string, context: object): boolean {
    const all = ranked([...lifecycles.globals(), ...(this.own ? [this.own] : []), ...this.observers]);
    return all.some(({ hooks }) => callHook(hooks, state, context) === true && state === 'onBackPressed');
  }
}
