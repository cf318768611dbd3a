/** Built-in components as compiled code uses them: `create`, attributes, the children, and `pop`. */
import type { Element, UiCode } from '../core/element';
import { type Cursor, currentCursor, moveCursor } from '../core/node';
import { element } from '../core/statements';
import { type Call, type Draft, type Values, currentDraft } from './draft';

const names = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Those that take no children, and mostly get no `pop`. */
const LEAVES = names(`
  AbilityComponent AlphabetIndexer Animator ArcAlphabetIndexer Blank CalendarPicker Circle Component3D ContentSlot
  Divider Ellipse EmbeddedComponent FormComponent Image ImageAnimator ImageSpan IndicatorComponent Line LoadingProgress
  LocationButton Marquee MediaCachedImage NodeContainer PageTransitionEnter PageTransitionExit Particle PasteButton Path
  PatternLock Polygon Polyline Progress Radio Rect RemoteWindow RichEditor RichText SaveButton Search Slider Span
  SymbolGlyph SymbolSpan TextArea TextInput UIExtensionComponent Video Web
`);
/** Those whose children come as a function. */
const DEFERRED = names('TabContent NavDestination HdsNavDestination ListItem GridItem ArcListItem');
/** Those that only group what is in them, and are no node. */
const GROUPS = names('__Recycle__ PageTransition');
/** The attributes after whose value `$$` puts a function that assigns to it. */
const BOUND = names('checked select selectAll selected mode showSideBar sideBarWidth navBarWidth index format');

type Write = (value: unknown) => void;

function isPlain(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** The value of `{ value, changeEvent }` or `{ value, $value }`, which it binds; any other as it is. */
function unbound(target: Element, key: string, given: unknown): unknown {
  const write = isPlain(given) ? (given.changeEvent ?? given.$value) : undefined;
  if (typeof write !== 'function') return given;
  target.bind(key, write as Write);
  return (given as Values).value;
}

/** Binds each option that is bound, or has `$name` beside it. */
function unboundOptions(target: Element, options: unknown): unknown {
  if (!isPlain(options)) return options;
  let plain = options;
  for (const key in options) {
    const value = options[key];
    if (typeof value === 'function' && key.startsWith('$')) target.bind(key.slice(1), value as Write);
    const inner = unbound(target, key, value);
    if (!Object.is(inner, value)) plain = { ...plain, [key]: inner };
  }
  return plain;
}

/** Gives a builder only the arguments that it declares: the compiler has added a parameter for its component. */
export function withOwnArguments(builder: (...args: unknown[]) => void): (...args: unknown[]) => void {
  return function (this: unknown, ...args) {
    builder.apply(this, args.slice(0, builder.length));
  };
}

export function setAttributes(target: Element, attributes: Call[]): void {
  for (const [name, args] of attributes) {
    const [first, second] = args;
    if (typeof second === 'function' && BOUND.has(name)) target.bind(name, second as Write).set(name, first);
    else if (!isPlain(first)) target.set(name, ...args);
    else if (name === 'navDestination') target.set(name, withOwnArguments(first.builder as UiCode));
    else target.set(name, unbound(target, name, first), ...args.slice(1));
  }
}

/** The arguments that the source had, without those that the compiler adds. */
function writtenArguments({ type = '', args }: Draft): unknown[] {
  if (type.endsWith('Item') && DEFERRED.has(type)) return typeof args[0] === 'function' ? args.slice(2) : args;
  if (DEFERRED.has(type) || type === '__Common__') return [];
  const page = args.at(-1);
  if (!type.endsWith('Navigation') || !isPlain(page) || !('pagePath' in page)) return args;
  return page.isUserCreateStack === false ? [] : args.slice(0, -1);
}

function update(target: Element, draft: Draft): void {
  const [first, ...others] = writtenArguments(draft);
  if (first === undefined && others.length === 0) target.create();
  else target.create(unboundOptions(target, first), ...others);
  // A reusable component sets its constant attributes only once.
  const { attributes, first: earliest } = draft;
  if (earliest !== undefined && earliest.attributes.length > attributes.length) {
    const isRepeated = ([name]: Call): boolean => attributes.some(([other]) => other === name);
    setAttributes(
      target,
      earliest.attributes.filter((each) => !isRepeated(each)),
    );
  }
  setAttributes(target, attributes);
}

/** The place inside an element that awaits its `pop`. */
interface Open extends Cursor {
  readonly type: string;
  readonly outer: Cursor;
}

function isLeaf({ type = '', args }: Draft): boolean {
  if (type !== 'XComponent') return LEAVES.has(type);
  const kind = (args[0] as Values | undefined)?.type;
  return kind !== 'component' && kind !== 1;
}

export function addElement(first: Draft, next: () => Draft): void {
  const { type = '', args, site } = first;
  const outer = currentCursor();
  if (outer === undefined || GROUPS.has(type)) return;
  const deferred = DEFERRED.has(type) && typeof args[0] === 'function' && args[1] !== false ? args[0] : undefined;
  const children = deferred && ((): void => void deferred(0, true));
  const made = element(site, type, (target) => update(target, next()), children);
  if (made !== undefined && !isLeaf(first)) moveCursor({ parent: made, owner: outer.owner, type, outer } as Open);
}

export function pop(type: string): void {
  // Older builds also pop at the end of each update.
  if (currentDraft() !== undefined || LEAVES.has(type)) return;
  let open = currentCursor() as Partial<Open> | undefined;
  // What has had no `pop` by now was a leaf to the compiler.
  if (type !== 'XComponent') while (open?.outer !== undefined && open.type !== type) open = open.outer;
  if (open?.type === type) moveCursor(open.outer);
}

/** Says where the component that is being created stands. */
export const places = { latest: (): string => '' };

function method(type: string, name: string): (...args: unknown[]) => void {
  if (name === 'pop') return () => pop(type);
  if (name === 'debugLine') return () => {};
  if (name === 'create' || name === 'createWithLabel' || name === 'createWithChild') {
    return (...args) => {
      const draft = currentDraft();
      if (draft !== undefined) [draft.type, draft.args, draft.site] = [type, args, places.latest()];
    };
  }
  return (...args) => void currentDraft()?.target.push([name, args]);
}

/** An `@AnimatableExtend` function hands over its body once, and later only its argument. */
const animatable = new WeakMap<Draft, Map<unknown, unknown>>();

const SHARED_METHODS: Values = {
  createAnimatableProperty(name: unknown, ...rest: unknown[]): void {
    const draft = currentDraft();
    if (draft !== undefined) animatable.set(draft, (animatable.get(draft) ?? new Map()).set(name, rest.at(-1)));
  },
  updateAnimatableProperty(name: unknown, value: unknown): void {
    const body = animatable.get(currentDraft()?.first as Draft)?.get(name);
    if (typeof body === 'function') body(value);
  },
};

/** Gives `holder` a method for each attribute, made when it is first used. */
export function asComponent<T extends object>(type: string, holder: T): T {
  const inherited = Object.getPrototypeOf(holder) as object;
  const get = (_: object, name: string | symbol): unknown => {
    if (typeof name === 'symbol' || name in inherited || name === 'then') return Reflect.get(inherited, name, holder);
    const value = SHARED_METHODS[name] ?? method(type, name);
    Object.defineProperty(holder, name, { value, writable: true, configurable: true });
    return value;
  };
  return Object.setPrototypeOf(holder, new Proxy(Object.create(inherited) as object, { get })) as T;
}

/** `stateStyles`: the attributes that follow are those of this state, until none is named. */
export function visualState(state?: string): void {
  const draft = currentDraft();
  if (draft === undefined) return;
  draft.target = state === undefined ? draft.attributes : [];
  if (state === undefined) return;
  const { attributes, target } = draft;
  if (attributes.at(-1)?.[0] !== 'stateStyles') attributes.push(['stateStyles', [{}]]);
  (attributes.at(-1)?.[1][0] as Values)[state] = (styled: Element): void => setAttributes(styled, target);
}
