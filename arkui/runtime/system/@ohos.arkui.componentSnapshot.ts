/** Pictures of components. */
import { buildRoot } from '../core/element';
import type { Element } from '../core/element';
import { flushState, layoutNow } from '../core/frame';
import { builderOf } from '../core/mount';
import { answer, businessError, parameterError } from '../host/errors';
import { elementById } from '../input/focus';
import { contentCode } from '../controls/content';
import { currentWindow } from '../navigation/window';
import { PixelMap } from '../visual/pixel-map';

export function portrait(element: Element | undefined): PixelMap {
  layoutNow();
  const file = __scene.portrait(element?.id ?? 0);
  if (file.length === 0) throw businessError(100001, 'Invalid ID.');
  return PixelMap.ofSource(__host.storeImage(file));
}

export function getSync(id: string): PixelMap {
  return portrait(elementById(id));
}

export function get(id: string, callback?: unknown): Promise<PixelMap> | undefined {
  return answer([callback], () => getSync(id));
}

/** Builds the content away from the screen, and destroys it again. */
export function createFromBuilder(builder: unknown, callback?: unknown): Promise<PixelMap> | undefined {
  const [code, window] = [contentCode(builder) ?? builderOf(builder), currentWindow()];
  if (!code || !window) throw parameterError('The builder is not valid.');
  return answer([callback], () => {
    const root = buildRoot('Stack', window, () => undefined);
    try {
      root.append(code);
      flushState();
      return portrait(root);
    } finally {
      root.dispose();
    }
  });
}

export { createFromBuilder as createFromComponent };
