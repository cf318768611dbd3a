/** `overlay` and `background`: content that any component may have above or below its own. */
import { load } from '../controls/widget';
import { modelAttributes } from '../core/attributes';
import { Element, build, observeUpdates } from '../core/element';
import type { UiCode } from '../core/element';
import { builderOf } from '../core/mount';
import type { Fragment } from '../core/node';
import { untracked } from '../core/reactive';
import type * as Contents from '../controls/content';
import { anchor } from './common';
import type { Props } from './props';
import { fields, isResource, length } from './units';

modelAttributes('overlay background');

type Side = 'overlay' | 'background';
const FAR_INDEX = 1e9;

/** Has the size of its host, and takes no part in the host's layout. */
class LayerElement extends Element {
  override props(): Props {
    const [side, options] = [this.args[0] as Side, fields(this.args[1])];
    const { x, y } = fields(options.offset);
    const above = side === 'overlay';
    return {
      internal: true,
      hitTest: 'none',
      zIndex: above ? FAR_INDEX : -FAR_INDEX,
      align: anchor(options.align) ?? (above ? [0, 0] : undefined),
      translate: [length(x) ?? 0, length(y) ?? 0],
    };
  }
}

function codeOf(host: Element, side: Side): UiCode | undefined {
  const value = host.attr(side);
  if (typeof value === 'string' || isResource(value)) {
    return side === 'overlay' ? (): void => void build('Text', (text) => text.create(host.attr(side))) : undefined;
  }
  return value ? (builderOf(value) ?? load<typeof Contents>('controls/content.ts').contentCode(value)) : undefined;
}

const layers = { overlay: new WeakMap<Element, Fragment>(), background: new WeakMap<Element, Fragment>() };

function follow(host: Element, side: Side, previous: unknown): void {
  const code = codeOf(host, side);
  let slot = layers[side].get(host);
  const value = host.attr(side);
  // What a builder has built stays, and follows state by itself.
  if (code && slot?.children.length && (value === previous || builderOf(value))) return;
  if (!slot && !code) return;
  if (!slot) layers[side].set(host, (slot = host.slot()));
  const place = slot;
  untracked(() =>
    place.rebuild(() => {
      if (!code) return;
      const layer = build('Stack', (made) => made.create(side, host.attrs[side]?.[1]), code, '', LayerElement);
      __scene.layer(host.id, layer.id);
    }),
  );
}

observeUpdates('overlay background', (element, _first, previous) => {
  if (element.attrs.overlay ?? previous.overlay) follow(element, 'overlay', previous.overlay?.[0]);
  if (element.attrs.background ?? previous.background) follow(element, 'background', previous.background?.[0]);
});
