/** Animations of attributes. An attribute takes its final value at once, and the callbacks come when they are due. */
import type { Element } from '../core/element';
import { recorder } from '../controls/controller';
import { call } from '../controls/widget';
import { FRAME_MS, after } from '../host/clock';
import { fields, numeric } from '../visual/units';
import type { Fields } from '../visual/units';

const USUAL_MS = 1000;

/** Calls `onFinish` when an animation with these options would end, which one that repeats for ever does not. */
function finishLater(options: Fields, duration = numeric(options.duration) ?? USUAL_MS): void {
  const { onFinish } = options;
  const iterations = numeric(options.iterations) ?? 1;
  const tempo = numeric(options.tempo) ?? 1;
  if (typeof onFinish !== 'function' || iterations < 0) return;
  const total = (numeric(options.delay) ?? 0) + (tempo > 0 ? (duration * iterations) / tempo : 0);
  after(Math.max(total, FRAME_MS), () => void call(onFinish));
}

export function animateTo(options: unknown, change: unknown): void {
  call(change);
  finishLater(fields(options));
}

export function keyframeAnimateTo(options: unknown, keyframes: unknown): void {
  const frames = Array.isArray(keyframes) ? keyframes.map(fields) : [];
  for (const { event } of frames) call(event);
  finishLater(
    fields(options),
    frames.reduce((sum, { duration }) => sum + (numeric(duration) ?? 0), 0),
  );
}

const ANIMATED =
  'width height size opacity backgroundColor translate rotate scale offset position margin fontSize'.split(' ');

/** `.animation({ onFinish })` runs whenever an attribute that can be animated has changed. */
export function followAnimation(element: Element, previous: Element['attrs']): void {
  const options = fields(element.attr('animation'));
  if (options.onFinish === undefined) return;
  const differs = (name: string): boolean => JSON.stringify(element.attrs[name]) !== JSON.stringify(previous[name]);
  if (ANIMATED.some(differs)) finishLater(options);
}

/** `.transition(effect, onFinish)` runs when the element has come, and when it has gone. */
export function followTransition(element: Element): void {
  const [effect, onFinish] = element.attrs.transition ?? [];
  if (typeof onFinish !== 'function') return;
  const options = effect instanceof TransitionEffect ? fields(effect.given.animation) : {};
  const finish = (entered: boolean): void =>
    finishLater({ ...options, onFinish: () => call(onFinish, entered) }, numeric(options.duration) ?? 0);
  finish(true);
  element.onDispose(() => finish(false));
}

/** A transition only changes how something comes and goes, so an effect just has to chain. */
export class TransitionEffect extends recorder('animation combine') {}

const effect = (): TransitionEffect => new TransitionEffect();
for (const name of ['IDENTITY', 'OPACITY', 'SLIDE', 'SLIDE_SWITCH']) {
  Object.defineProperty(TransitionEffect, name, { get: effect });
}
for (const name of ['translate', 'rotate', 'scale', 'opacity', 'move', 'asymmetric']) {
  Object.defineProperty(TransitionEffect, name, { value: effect });
}
