/** `UIContext`: the UI's global calls, tied to one window. */
import { animateTo, keyframeAnimateTo } from '../animation/animate';
import type * as Animators from '../animation/animator';
import { conversions } from '../visual/conversions';
import { elementOf } from '../core/element';
import { heightBreakpoint, widthBreakpoint } from '../core/environment';
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { call, load } from '../controls/widget';
import { FRAME_MS, after, now } from '../host/clock';
import { businessError } from '../host/errors';
import { openEnded } from '../host/gap';
import { systemModule } from '../host/system-modules';
import { nothing } from '../input/events';
import { blur, elementById, requestFocus } from '../input/focus';
import type * as Alerts from '../overlay/alert';
import type * as Managers from '../overlay/manager';
import type * as Menus from '../overlay/menu';
import type * as Pickers from '../overlay/picker-dialogs';
import type * as Prompts from '../overlay/prompt-action';
import type * as Sheets from '../overlay/sheet';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';
import type * as Nodes from '../controls/frame-node';
import { off, on } from '../input/observer';
import { destinationInfo, navigationInfo, pageInfo } from './queries';
import { routerApi } from './router-api';
import { allWindows, currentWindow } from './window';
import type { UiWindow } from './window';

/** The members of `KeyboardAvoidMode`, in order. */
const KEYBOARD_AVOIDANCE = ['offset', 'resize', 'offset', 'resize', 'none'] as const;
/** The `bindSheet` calls' error codes count from here. */
const SHEET_ERRORS = 120000;

const prompts = (): typeof Prompts => load('overlay/prompt-action.ts');
const pickers = (): typeof Pickers => load('overlay/picker-dialogs.ts');

interface State {
  readonly window: UiWindow;
  readonly services: Map<string, object>;
}

function windowOf(context: UIContext): UiWindow {
  return (context.link.target as State).window;
}

/** One of the context's helper objects, made on first use. What it lacks is a gap. */
function service(context: UIContext, name: string, make: () => object): object {
  const { services } = context.link.target as State;
  const made = services.get(name) ?? openEnded(make(), name);
  services.set(name, made);
  return made;
}

export class UIContext {
  readonly link: Handle<State>;

  constructor(window = currentWindow()) {
    this.link = handle(window && { window, services: new Map<string, object>() });
  }

  static getCallingScopeUIContext(): UIContext | undefined {
    return currentWindow()?.uiContext;
  }

  static getLastFocusedUIContext(): UIContext | undefined {
    return currentWindow()?.uiContext;
  }

  static getLastForegroundUIContext(): UIContext | undefined {
    return currentWindow()?.uiContext;
  }

  static resolveUIContext(): UIContext | undefined {
    return currentWindow()?.uiContext;
  }

  static getAllUIContexts(): UIContext[] {
    return allWindows().map((window) => window.uiContext);
  }

  isAvailable(): boolean {
    return this.link.target?.window.root.disposed === false;
  }

  getId(): number {
    return windowOf(this).id;
  }

  getWindowId(): number {
    return windowOf(this).id;
  }

  getWindowName(): string {
    return windowOf(this).name;
  }

  getHostContext(): object {
    return windowOf(this).owner.context;
  }

  getSharedLocalStorage(): object | undefined {
    return windowOf(this).storage;
  }

  runScopedTask(task: unknown): void {
    call(task);
  }

  getRouter(): object {
    return service(this, 'Router', () => routerApi(() => windowOf(this)));
  }

  getPromptAction(): object {
    return service(this, 'PromptAction', () => prompts().promptApi(() => windowOf(this)));
  }

  getOverlayManager(): object {
    const make = (): object => new (load<typeof Managers>('overlay/manager.ts').OverlayManager)(windowOf(this));
    return service(this, 'OverlayManager', make);
  }

  getUIObserver(): object {
    return service(this, 'UIObserver', () => ({ on, off }));
  }

  getFocusController(): object {
    const demand = (id: unknown): void => {
      if (!elementById(id)) throw businessError(150003, 'The component is not on tree or does not exist.');
      if (!requestFocus(id)) throw businessError(150001, 'The component cannot be focused.');
    };
    const tuning = { activate: nothing, setAutoFocusTransfer: nothing, setKeyProcessingMode: nothing };
    return service(this, 'FocusController', () => ({ clearFocus: blur, requestFocus: demand, ...tuning }));
  }

  /** There is no pointer to give a shape. */
  getCursorController(): object {
    return { setCursor: nothing, restoreDefault: nothing };
  }

  getContextMenuController(): object {
    return { close: (): void => load<typeof Menus>('overlay/menu.ts').closeMenus(windowOf(this)) };
  }

  getMeasureUtils(): unknown {
    return systemModule('@ohos.measure').default;
  }

  createAnimator(options: unknown): object {
    return new (load<typeof Animators>('animation/animator.ts').Animator)(options);
  }

  showAlertDialog(options: unknown): void {
    load<typeof Alerts>('overlay/alert.ts').showAlertDialog(windowOf(this), fields(options));
  }

  showActionSheet(options: unknown): void {
    load<typeof Alerts>('overlay/alert.ts').showActionSheet(windowOf(this), fields(options));
  }

  showDatePickerDialog(options: unknown): void {
    pickers().showDatePicker(windowOf(this), fields(options));
  }

  showTimePickerDialog(options: unknown): void {
    pickers().showTimePicker(windowOf(this), fields(options));
  }

  showTextPickerDialog(options: unknown): void {
    pickers().showTextPicker(windowOf(this), fields(options));
  }

  openBindSheet(content: unknown, options?: unknown): Promise<void> {
    const { openSheet } = load<typeof Sheets>('overlay/sheet.ts');
    return prompts()
      .contentCalls(SHEET_ERRORS)
      .open(content, (code) => openSheet(windowOf(this), { options: fields(options), content: code }));
  }

  updateBindSheet(content: unknown, options: unknown, partial = false): Promise<void> {
    return prompts().contentCalls(SHEET_ERRORS).update(content, options, partial);
  }

  closeBindSheet(content: unknown): Promise<void> {
    return prompts().contentCalls(SHEET_ERRORS).close(content);
  }

  setKeyboardAvoidMode(mode: number): void {
    windowOf(this).configure({ keyboardAvoid: KEYBOARD_AVOIDANCE.at(mode) });
  }

  getKeyboardAvoidMode(): number {
    return KEYBOARD_AVOIDANCE.indexOf(windowOf(this).settings.keyboardAvoid ?? 'offset');
  }

  postFrameCallback(callback: FrameCallback): void {
    this.postDelayedFrameCallback(callback, 0);
  }

  postDelayedFrameCallback(callback: FrameCallback, delay: number): void {
    after(delay + FRAME_MS, () => {
      callback.onFrame((now() - __host.startedAt) * 1e6);
      callback.onIdle((FRAME_MS / 2) * 1e6);
    });
  }

  getFrameNodeById(id: string): object | null {
    return load<typeof Nodes>('controls/frame-node.ts').frameNodeOf(elementById(id));
  }

  getAttachedFrameNodeById(id: string): object | null {
    return this.getFrameNodeById(id);
  }

  getFrameNodeByUniqueId(id: number): object | null {
    return load<typeof Nodes>('controls/frame-node.ts').frameNodeOf(elementOf(id));
  }

  getPageInfoByUniqueId(id: number): object {
    return { routerPageInfo: pageInfo(elementOf(id)), navDestinationInfo: destinationInfo(elementOf(id)) };
  }

  getNavigationInfoByUniqueId(id: number): object | undefined {
    return navigationInfo(elementOf(id));
  }

  /** No scene has a frame rate to tune. */
  requireDynamicSyncScene(): object[] {
    return [];
  }

  isFollowingSystemFontScale(): boolean {
    return false;
  }

  getMaxFontScale(): number {
    return 3.2;
  }
}

export class FrameCallback {
  onFrame(_nanoseconds: number): void {}

  onIdle(_nanosecondsLeft: number): void {}
}

const methods: Fields = {
  ...conversions,
  animateTo,
  animateToImmediately: animateTo,
  keyframeAnimateTo,
  getWindowWidthBreakpoint: widthBreakpoint,
  getWindowHeightBreakpoint: heightBreakpoint,
};
const MODULES = {
  getFont: '@ohos.font',
  getMediaQuery: '@ohos.mediaquery',
  getUIInspector: '@ohos.arkui.inspector',
  getComponentUtils: '@ohos.arkui.componentUtils',
  getComponentSnapshot: '@ohos.arkui.componentSnapshot',
  getDragController: '@ohos.arkui.dragController',
};
for (const [name, module] of Object.entries(MODULES)) methods[name] = (): unknown => systemModule(module).default;
// These tune caches, rounding and how bars follow a scroll, none of which an app can see.
const TUNING = `setImageCacheCount setImageRawDataCacheSize setPixelRoundMode clearResourceCache setDynamicDimming
  setOverlayManagerOptions enableSwipeBack bindTabsToScrollable unbindTabsFromScrollable bindTabsToNestedScrollable unbindTabsFromNestedScrollable`;
for (const name of TUNING.split(/\s+/)) methods[name] = nothing;
Object.assign(UIContext.prototype, methods);
openEnded(UIContext, 'UIContext');
