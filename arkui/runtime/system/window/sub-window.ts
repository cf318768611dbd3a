/** Sub-windows: pages of their own, in a rectangle above an ability's main window. */
import type { Ability } from '../ability/abilities';
import { emit } from '../../core/emitter';
import { resized } from '../../core/environment';
import { makeAsynchronous, queued } from '../../host/errors';
import { profile } from '../../host/profile';
import { UiWindow, allWindows } from '../../navigation/window';
import { abnormal } from './stage';
import { Window, WindowEvent, shown } from './window';

const TYPE_APP = 0;

class SubWindow extends Window {
  /** In pixels. */
  private readonly _rect = { left: 0, top: 0, width: profile.width, height: profile.height };

  private _place(rect: Partial<SubWindow['_rect']>): void {
    const window = shown(this);
    const { left, top, width, height } = Object.assign(this._rect, rect);
    const [x, y, ...size] = [left, top, width, height].map((pixels) => (Number(pixels) || 0) / profile.density);
    Object.assign(window.placement, { position: [y, null, null, x], width: size[0], height: size[1], clip: true });
    window.configure({});
    resized(window, { width, height });
  }

  override getWindowProperties(): object {
    const [windowRect, drawableRect] = [{ ...this._rect }, { ...this._rect, left: 0, top: 0 }];
    return { ...super.getWindowProperties(), windowRect, drawableRect, type: TYPE_APP };
  }

  moveWindowTo(left: number, top: number): void {
    this._place({ left, top });
  }

  resize(width: number, height: number): void {
    this._place({ width, height });
    emit(this, 'windowSizeChange', { width, height });
  }

  showWindow(): void {
    shown(this).show();
    emit(this, 'windowEvent', WindowEvent.shown);
  }

  override minimize(): void {
    shown(this).hide();
    emit(this, 'windowEvent', WindowEvent.hidden);
  }

  destroyWindow(): void {
    shown(this).destroy();
    emit(this, 'windowEvent', WindowEvent.destroyed);
  }

  /** Touches pass through a window that does not take them. */
  override setWindowTouchable(touchable: boolean): void {
    const window = shown(this);
    window.placement.enabled = touchable;
    window.placement.hitTest = touchable ? undefined : 'none';
    window.configure({});
  }
}
makeAsynchronous(SubWindow, 'moveWindowTo resize showWindow minimize destroyWindow setWindowTouchable', queued);

const OTHER_NAMES = {
  moveTo: 'moveWindowTo',
  moveWindowToAsync: 'moveWindowTo',
  moveWindowToGlobal: 'moveWindowTo',
  resetSize: 'resize',
  resizeAsync: 'resize',
  show: 'showWindow',
  destroy: 'destroyWindow',
};
for (const [name, same] of Object.entries(OTHER_NAMES)) {
  Object.defineProperty(SubWindow.prototype, name, { value: Reflect.get(SubWindow.prototype, same) });
}

const made = new WeakMap<UiWindow, SubWindow>();

/** The sub-windows that have not been destroyed, oldest first. */
export function subWindows(ability?: Ability): Window[] {
  return allWindows().flatMap((window) =>
    !ability || window.parent === ability.window ? (made.get(window) ?? []) : [],
  );
}

export function createSubWindow(ability: Ability, name: string): Window {
  if (allWindows().some((window) => window.name === name)) abnormal('The name is in use.');
  const window = new UiWindow({ ...ability.window.owner, leave(): void {} }, ability.window, name);
  const sub = new SubWindow(ability, window);
  made.set(window, sub);
  return sub;
}
