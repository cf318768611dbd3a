/** Media queries on the screen and its settings. */
import { call } from '../controls/widget';
import { after } from '../host/clock';
import { parameterError } from '../host/errors';
import { type Handle, closeHandle, openHandle } from '../host/handles';
import { onProfileChange, profile } from '../host/profile';

const TOKEN = /\(([^()]*)\)|\b(and|or|not)\b|(,)/g;
const COMPARISON = /(<=|>=|<|>|:)/;

/** A feature's value, or a literal's. Lengths are in pixels, and resolutions in pixels per vp. */
function valueOf(term: string): number | string {
  const features: Record<string, number | string | undefined> = {
    width: profile.width,
    height: profile.height,
    'device-width': profile.width,
    'device-height': profile.height,
    'aspect-ratio': profile.width / profile.height,
    resolution: profile.density,
    orientation: profile.width > profile.height ? 'landscape' : 'portrait',
    'device-type': profile.deviceType,
    'round-screen': 'false',
    'dark-mode': String(profile.dark),
  };
  const [, amount, unit] = /^([\d.]+)\s*(\w*)$/.exec(term) ?? [term, '', ''];
  if (amount === '') return term === 'default' ? 'phone' : (features[term] ?? term);
  const scales: Record<string, number | undefined> = { vp: profile.density, dpi: 1 / 96, dpcm: 2.54 / 96 };
  return Number(amount) * (scales[unit] ?? 1);
}

function compare(left: string, operator: string, right: string): boolean {
  const bound = /^(min|max)-(.*)$/.exec(left);
  if (bound) return compare(bound[2], bound[1] === 'min' ? '>=' : '<=', right);
  const [one, other] = [valueOf(left), valueOf(right)];
  if (operator === ':') return one === other;
  return (operator.endsWith('=') && one === other) || (operator.startsWith('<') ? one < other : one > other);
}

/** One bracket, such as `min-width: 600vp` or `320vp <= width < 600vp`. */
function holds(condition: string): boolean {
  const parts = condition.split(COMPARISON).map((part) => part.trim());
  return parts.length >= 3 && parts.every((part, at) => at % 2 === 0 || compare(parts[at - 1], part, parts[at + 1]));
}

function evaluate(query: string): boolean {
  const alternatives = [{ negated: false, met: true }];
  for (const [token, condition] of query.toLowerCase().matchAll(TOKEN)) {
    const current = alternatives[alternatives.length - 1];
    if (token === 'or' || token === ',') alternatives.push({ negated: false, met: true });
    else if (token === 'not') current.negated = true;
    else if (token !== 'and') current.met &&= holds(condition);
  }
  return alternatives.some(({ negated, met }) => met !== negated);
}

export interface MediaQueryListener {
  matches: boolean;
  readonly media: string;
  on(type: string, callback: unknown): void;
  off(type: string, callback?: unknown): void;
}

export function matchMediaSync(media: unknown): MediaQueryListener {
  if (typeof media !== 'string') throw parameterError('The type of the condition is not string.');
  const callbacks = new Map<unknown, Handle | undefined>();
  let known = evaluate(media);
  let unwatch: (() => void) | undefined;
  const tell = (callback: unknown): void => {
    if (callbacks.has(callback)) call(callback, { matches: known, media });
  };
  const listener: MediaQueryListener = {
    matches: known,
    media,
    // A new callback hears the present state once, soon after it is added.
    on(_type, callback) {
      if (!callbacks.has(callback)) callbacks.set(callback, openHandle('listeners', undefined, media));
      listener.matches = known = evaluate(media);
      after(0, () => tell(callback));
      unwatch ??= onProfileChange(() => {
        if (evaluate(media) === known) return;
        listener.matches = known = !known;
        for (const each of [...callbacks.keys()]) tell(each);
      });
    },
    off(_type, callback) {
      for (const each of callback === undefined ? [...callbacks.keys()] : [callback]) {
        closeHandle(callbacks.get(each));
        callbacks.delete(each);
      }
      if (callbacks.size > 0) return;
      unwatch?.();
      unwatch = undefined;
    },
  };
  return listener;
}
