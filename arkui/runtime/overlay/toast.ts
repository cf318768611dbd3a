/** Toasts. One is shown at a time, and it takes no touches. */
import { CAPSULE, FILL, FLOATING, clamp, font, inset, theme } from '../controls/theme';
import { box, label } from '../controls/widget';
import type { Child } from '../controls/widget';
import { after } from '../host/clock';
import type { UiWindow } from '../navigation/window';
import { text, vp } from '../visual/props';
import type { Props } from '../visual/props';
import { numeric } from '../visual/units';
import type { Fields } from '../visual/units';
import { Overlay, openOverlay } from './overlay';

const SHORTEST_MS = 1500;
const LONGEST_MS = 10_000;

const listeners = new Set<(text: string) => void>();

/** Tells `listener` of each toast, as the accessibility service would. */
export function onToast(listener: (text: string) => void): void {
  listeners.add(listener);
}

export class Toast extends Overlay {
  protected override isModal(): boolean {
    return false;
  }

  override props(): Props {
    return { ...FILL, internal: true, hitTest: 'none', align: [0.5, 1], safeArea: true };
  }

  protected override view(): Child[] {
    const { message, bottom } = this.spec.options;
    const look: Props = { background: theme().surface, radius: CAPSULE, shadow: FLOATING, padding: inset(8, 16) };
    const words = label(message, font(14), { hitTest: 'none' });
    // It keeps clear of the keyboard.
    const below = (vp(bottom) ?? 80) + __scene.insets()[2];
    return [box('Toast', { ...look, hitTest: 'none', margin: [0, 16, below, 16] }, words)];
  }

  override back(): boolean {
    return false;
  }
}

export function showToast(window: UiWindow, options: Fields): Toast {
  for (const overlay of window.overlays) if (overlay instanceof Toast) overlay.close();
  const toast = openOverlay(window, 'Toast', Toast, { options: { message: options.message, bottom: options.bottom } });
  after(clamp(numeric(options.duration) ?? 0, SHORTEST_MS, LONGEST_MS), () => toast.close());
  for (const listener of listeners) listener(text(options.message));
  return toast;
}
