// What shows in place of a component of a missing package: what the app gave it, going by the names of its options.

import { isResource } from '../host/resources';
import { branch } from './branch';
import { isBuilder } from './builders';
import { sourceOf } from './cell';
import { type UiCode, type Update, build } from './element';
import type { Parameters } from './fields';
import { forEach, lazyForEach } from './for-each';

const VISIBILITY = /^(?:is)?(?:visible|show|open)$/i;
const CAPTION = /^(?:text|title|label|message)$/;
const ITEM_BUILDER = /^(?!on)\w*(?:item|row|cell)(?:layout|builder|view|content)?$/i;
const ITEMS = /data|items|list|source/i;
/** Builders for a state that the component would decide on by itself. */
const OCCASIONAL = /load|refresh|empty|error|fail|placeholder|skeleton|indicator|dialog|popup|menu|toast|mask/i;
const CONTENT = /content|list|child|body/i;
/** Handlers that a user may set off at any time. */
const USER_EVENT = /^on\w*(?:Click|Tap|Press|Confirm|Cancel|Close|Back|Refresh|LoadMore|Retry)$/;

type Callback = (...args: unknown[]) => unknown;

class Options {
  constructor(private readonly thunks: Parameters) {}

  get(key: string): unknown {
    return this.thunks[key]?.();
  }

  /** Only the options whose names fit are evaluated. */
  keys(fits: (key: string) => boolean, holds: (value: unknown) => boolean): string[] {
    return Object.keys(this.thunks).filter((key) => fits(key) && holds(this.get(key)));
  }

  call(key: string, ...args: unknown[]): boolean {
    const handler = this.get(key);
    if (typeof handler === 'function') (handler as Callback)(...args);
    return typeof handler === 'function';
  }

  /** Hands on what the user has typed: to the handlers, or else to the state that the option is linked to. */
  write(key: string, text: string): void {
    const isTaken = [this.call(`$${key}`, text), this.call('onChange', text)].includes(true);
    if (!isTaken) sourceOf(() => this.get(key))[0]?.set(text);
  }
}

const isText = (value: unknown): boolean => typeof value === 'string' || isResource(value);
const takesNothing = (value: unknown): boolean => typeof value === 'function' && value.length === 0;

function items(options: Options, self: unknown, builder: string, source: string): void {
  const data = (): unknown => options.get(source);
  const row = (item: unknown, index: number): void => {
    const content = (): unknown => (options.get(builder) as Callback).call(self, item, index);
    build('ListItem', () => undefined, content);
  };
  const rows = (): void => (Array.isArray(data()) ? forEach : lazyForEach)(data, row, undefined);
  build('List', (list) => list.set('width', '100%'), rows);
}

/** Its captions, a field if it has a placeholder, and a button for each handler. */
function controls(options: Options): UiCode[] {
  const captions = options.keys((key) => CAPTION.test(key), isText);
  const [field] = options.get('placeholder') ? options.keys((key) => key === 'value' || key === 'text', isText) : [];
  const events = options.keys((key) => USER_EVENT.test(key), takesNothing);
  const caption = (key: string) => (): void => void build('Text', (made) => made.create(options.get(key)));
  const input = (): void =>
    void build('TextInput', (made) => {
      made.create({ text: options.get(field), placeholder: options.get('placeholder') });
      made.set('onChange', (text: string) => options.write(field, text));
    });
  // A lone handler is that of the whole component, which its first caption names.
  const label = events.length === 1 && field === undefined ? captions.shift() : undefined;
  const button = (event: string): void =>
    void build('Button', (made) => {
      made.create(label === undefined ? event.slice('on'.length) : options.get(label));
      made.set('enabled', options.get('disabled') !== true).set('onClick', () => options.call(event));
    });
  const buttons = (): void => {
    const each = (): void => events.forEach(button);
    build('Row', () => undefined, each);
  };
  const shown = captions.filter((key) => key !== field).map(caption);
  return [...shown, ...(field === undefined ? [] : [input]), ...(events.length > 0 ? [buttons] : [])];
}

function contents(options: Options, self: unknown): UiCode[] {
  const isShown = (key: string): boolean => CONTENT.test(key) || !OCCASIONAL.test(key);
  const plain = options.keys(isShown, (value) => isBuilder(value) && takesNothing(value));
  const [builder] = options.keys(
    (key) => ITEM_BUILDER.test(key) && !plain.includes(key),
    (value) => typeof value === 'function',
  );
  const [source] = options.keys(
    (key) => builder !== undefined && ITEMS.test(key),
    (value) => Array.isArray(value) || (typeof value === 'object' && value !== null && 'totalCount' in value),
  );
  const parts = plain.map((key) => (): void => void (options.get(key) as Callback).call(self));
  return source === undefined ? parts : [...parts, (): void => items(options, self, builder, source)];
}

/** `self` is the `this` of the code around it. */
export function buildMissing(site: string, self: unknown, update: Update, given: Parameters, children?: UiCode): void {
  const options = new Options(given);
  const content = (): void => {
    const parts = [...controls(options), ...contents(options, self), ...(children ? [children] : [])];
    const all = (): void => parts.forEach((part) => part());
    if (parts.length > 1) build('Column', (column) => column.set('width', '100%'), all);
    else all();
  };
  const isHidden = (): boolean =>
    options.keys(
      (key) => VISIBILITY.test(key),
      (value) => value === false,
    ).length > 0;
  build('__Common__', update, () => branch((show) => isHidden() || show(0, content)), site);
}
