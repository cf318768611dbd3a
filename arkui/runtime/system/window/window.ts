/** `Window`: size, system bars, keyboard and orientation of an ability's main window. */
import type * as Snapshots from '../@ohos.arkui.componentSnapshot';
import type { LocalStorage } from '../../core/storage';
import type { Ability } from '../ability/abilities';
import { after } from '../../host/clock';
import { Emitter, emit } from '../../core/emitter';
import { businessError, makeAsynchronous, queued } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { cutouts, onProfileChange, profile, refreshProfile } from '../../host/profile';
import { keyboardHeight, onKeyboardChange } from '../../input/index';
import { allWindows } from '../../navigation/window';
import type { UiWindow } from '../../navigation/window';
import { colour } from '../../visual/colour';
import { abilityOf } from '../ability/context';
import { abnormal, requirePage, onStageEvent } from './stage';

const Area = { system: 0, cutout: 1, gesture: 2, keyboard: 3, navigationIndicator: 4 };
export const WindowEvent = { shown: 1, active: 2, inactive: 3, hidden: 4, destroyed: 7 };
/** Quarter turns for the values of `Orientation` that force one. The others follow the sensor. */
const TURNS: Readonly<Record<number, number>> = { 0: 0, 1: 0, 2: 1, 3: 2, 4: 3, 6: 0, 7: 1, 9: 0, 10: 1, 13: 0, 14: 1 };

function rect(top = 0, height = 0): object {
  return { left: 0, top, width: height > 0 ? profile.width : 0, height };
}

function pixels(vp: number): number {
  return Math.round(vp * profile.density);
}

function own(window: Window): Ability {
  return abilityOf(window) as Ability;
}

/**
 * An app may hold a `Window` in a state variable, so it names what it stands for by number. A main window still
 * answers while its pages and its ability go; a sub-window that is destroyed does not.
 */
export function shown(window: Window): UiWindow {
  return [own(window).window, ...allWindows()].find(({ id }) => id === window._window) ?? abnormal();
}

export class Window extends Emitter {
  readonly _ability: number;
  readonly _window: number;
  private readonly _set = {
    brightness: -1,
    isKeepScreenOn: false,
    isPrivacyMode: false,
    touchable: true,
    focusable: true,
  };
  private _bars: object = { statusBarContentColor: '#E5000000', statusBarColor: '#00000000' };
  private _orientation = 0;

  constructor(ability: Ability, window = ability.window) {
    super();
    this._ability = ability.id;
    this._window = window.id;
  }

  snapshotSync(): object {
    const snapshots = __host.requireRuntime('system/@ohos.arkui.componentSnapshot.ts') as typeof Snapshots;
    return snapshots.portrait(shown(this).root);
  }

  getUIContext(): object {
    return shown(this).uiContext;
  }

  getWindowProperties(): object {
    const { settings, id } = shown(this);
    return {
      ...this._set,
      windowRect: rect(0, profile.height),
      drawableRect: rect(0, profile.height),
      globalDisplayRect: rect(0, profile.height),
      type: 1,
      isFullScreen: settings.fullScreen === true && settings.hideStatusBar === true,
      isLayoutFullScreen: settings.fullScreen === true,
      isTransparent: false,
      isRoundCorner: false,
      dimBehindValue: 0,
      id,
      displayId: 0,
      name: shown(this).name,
    };
  }

  getProperties(): object {
    return this.getWindowProperties();
  }

  getWindowAvoidArea(type: number): object {
    const [status, navigation] = __scene.insets().map(pixels);
    const bottom =
      type === Area.keyboard ? pixels(keyboardHeight()) : type === Area.navigationIndicator ? navigation : 0;
    return {
      visible: true,
      leftRect: rect(),
      topRect: (type === Area.cutout && cutouts()[0]) || rect(0, type === Area.system ? status : 0),
      rightRect: rect(),
      bottomRect: rect(bottom > 0 ? profile.height - bottom : 0, bottom),
    };
  }

  getWindowAvoidAreaIgnoringVisibility(type: number): object {
    return this.getWindowAvoidArea(type);
  }

  getAvoidArea(type: number): object {
    return this.getWindowAvoidArea(type);
  }

  getGlobalRect(): object {
    return rect(0, profile.height);
  }

  setWindowLayoutFullScreen(fullScreen: boolean): void {
    shown(this).configure({ fullScreen });
  }

  setLayoutFullScreen(fullScreen: boolean): void {
    shown(this).configure({ fullScreen });
  }

  setImmersiveModeEnabledState(fullScreen: boolean): void {
    shown(this).configure({ fullScreen });
  }

  getImmersiveModeEnabledState(): boolean {
    return shown(this).settings.fullScreen === true;
  }

  setFullScreen(fullScreen: boolean): void {
    shown(this).configure({ fullScreen, hideStatusBar: fullScreen });
  }

  setWindowSystemBarEnable(names: string[]): void {
    shown(this).configure({ hideStatusBar: !names.includes('status') });
  }

  setSystemBarEnable(names: string[]): void {
    shown(this).configure({ hideStatusBar: !names.includes('status') });
  }

  setSpecificSystemBarEnabled(name: string, enabled: boolean): void {
    if (name === 'status') shown(this).configure({ hideStatusBar: !enabled });
  }

  setWindowSystemBarProperties(properties: object): void {
    this._bars = { ...this._bars, ...properties };
  }

  getWindowSystemBarProperties(): object {
    return { ...this._bars };
  }

  setWindowBackgroundColor(value: unknown): void {
    const window = shown(this);
    window.background = colour(value);
    window.configure({});
  }

  setPreferredOrientation(orientation: number): void {
    this._orientation = orientation;
    if (TURNS[orientation] === undefined) return;
    __host.rotate(TURNS[orientation]);
    refreshProfile();
  }

  getPreferredOrientation(): number {
    return this._orientation;
  }

  setWindowBrightness(brightness: number): void {
    if (brightness !== -1 && !(brightness >= 0 && brightness <= 1)) throw businessError(401, 'Parameter error.');
    this._set.brightness = brightness;
  }

  setWindowKeepScreenOn(on: boolean): void {
    this._set.isKeepScreenOn = on;
  }

  setWindowPrivacyMode(on: boolean): void {
    this._set.isPrivacyMode = on;
  }

  setWindowTouchable(touchable: boolean): void {
    this._set.touchable = touchable;
  }

  setWindowFocusable(focusable: boolean): void {
    this._set.focusable = focusable;
  }

  setUIContent(url: string): void {
    requirePage(shown(this).loadContent(url));
  }

  loadContent(url: string, storage?: LocalStorage): void {
    requirePage(shown(this).loadContent(url, storage));
  }

  isWindowShowing(): boolean {
    return shown(this).isFront;
  }

  isFocused(): boolean {
    return shown(this).isFront;
  }

  minimize(): void {
    own(this).toBackground();
  }

  /** Always `FULL_SCREEN`. */
  getWindowStatus(): number {
    return 1;
  }

  getWindowDensityInfo(): object {
    return { systemDensity: profile.density, defaultDensity: profile.density, customDensity: profile.density };
  }

  isImmersiveLayout(): boolean {
    return this.getImmersiveModeEnabledState();
  }

  getTitleButtonRect(): object {
    return { right: 0, top: 0, width: 0, height: 0 };
  }

  getWindowDecorVisible(): boolean {
    return false;
  }

  getWindowDecorHeight(): number {
    return 0;
  }
}

/** These change only how a window looks, or act only on the free windows of a PC. */
const ACCEPTED =
  'setSystemBarProperties setBackgroundColor setBrightness setKeepScreenOn setStatusBarColor showWindow resize ' +
  'moveWindowTo setWindowColorSpace setWindowGrayScale setAspectRatio resetAspectRatio setGestureBackEnabled ' +
  'setWindowDecorVisible setWindowDecorHeight setWindowTitleButtonVisible setWindowLimits setSystemAvoidAreaEnabled ' +
  'moveWindowToAsync resizeAsync maximize recover setWindowTitle setWindowTitleMoveEnabled setDecorButtonStyle ' +
  'setWindowCornerRadius setWindowShadowRadius setSubWindowModal raiseToAppTop setSubWindowZLevel ' +
  'setWindowShadowEnabled setWindowContainerColor enableLandscapeMultiWindow disableLandscapeMultiWindow';
for (const name of ACCEPTED.split(' '))
  Object.defineProperty(Window.prototype, name, { value() {}, configurable: true });

makeAsynchronous(
  Window,
  `${ACCEPTED} getProperties getAvoidArea setWindowLayoutFullScreen setLayoutFullScreen setFullScreen ` +
    'setWindowSystemBarEnable setSystemBarEnable setSpecificSystemBarEnabled setWindowSystemBarProperties ' +
    'setPreferredOrientation setWindowBrightness setWindowKeepScreenOn setWindowPrivacyMode setWindowTouchable ' +
    'setWindowFocusable setUIContent loadContent minimize snapshot',
  queued,
);
openEnded(Window, 'Window');

const windows = new Map<Ability, Window>();

export function mainWindow(ability: Ability): Window {
  const known = windows.get(ability);
  if (known) return known;
  const window = new Window(ability);
  windows.set(ability, window);
  onStageEvent(ability, (visible) => {
    const events = visible ? [WindowEvent.shown, WindowEvent.active] : [WindowEvent.inactive, WindowEvent.hidden];
    for (const event of events) emit(window, 'windowEvent', event);
    emit(window, 'windowVisibilityChange', visible);
  });
  return window;
}

function announceArea(window: Window, type: number): void {
  emit(window, 'avoidAreaChange', { type, area: window.getWindowAvoidArea(type) });
}

onProfileChange((before) => {
  if (before.width === profile.width && before.height === profile.height) return;
  for (const window of windows.values()) {
    emit(window, 'windowSizeChange', { width: profile.width, height: profile.height });
    emit(window, 'windowRectChange', { rect: rect(0, profile.height), reason: 0 });
    announceArea(window, Area.system);
    announceArea(window, Area.navigationIndicator);
  }
});

onKeyboardChange(() =>
  after(0, () => {
    for (const window of windows.values()) {
      emit(window, 'keyboardHeightChange', pixels(keyboardHeight()));
      announceArea(window, Area.keyboard);
    }
  }),
);
