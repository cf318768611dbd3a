/** Callbacks for when a component has been laid out or drawn. */
import { afterEveryLayout } from '../core/frame';
import { call } from '../controls/widget';
import { openEnded } from '../host/gap';
import { elementById } from '../input/focus';

export function createComponentObserver(id: string): object {
  const stops = new Map<unknown, () => void>();
  const observer = {
    on(_type: string, callback: unknown): void {
      let known = 'null';
      const check = (): void => {
        const now = JSON.stringify(__scene.frame(elementById(id)?.id ?? 0) ?? null);
        if (now === known) return;
        known = now;
        if (now !== 'null') call(callback);
      };
      stops.get(callback)?.();
      stops.set(callback, afterEveryLayout(check));
    },
    off(_type: string, callback?: unknown): void {
      for (const [each, stop] of stops) if (callback === undefined || each === callback) stop();
    },
  };
  return openEnded(observer, '@ohos.arkui.inspector.ComponentObserver');
}
