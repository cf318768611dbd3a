/** `promptAction`, as the module and as `UIContext.getPromptAction` gives it. */
import { elementOf } from '../core/element';
import type { Element, UiCode } from '../core/element';
import { builderOf } from '../core/mount';
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { call, load } from '../controls/widget';
import { businessError, parameterError, platformError } from '../host/errors';
import { isResource } from '../host/resources';
import { elementById } from '../input/focus';
import { ComponentContent, contentCode } from '../controls/content';
import type { UiWindow } from '../navigation/window';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';
import { buttonBar, heading, listOf, paragraph } from './alert';
import { DialogState, openDialog } from './dialog';
import type { Dialog, DialogSpec } from './dialog';
import type * as Menus from './menu';
import type { Overlay } from './overlay';
import type * as Popups from './popup';
import { showToast } from './toast';

export class DialogController {
  readonly link: Handle<Overlay> = handle();

  close(): void {
    this.link.target?.close();
  }

  getState(): number {
    const dialog = this.link.target;
    return !dialog ? DialogState.uninitialised : dialog.closing ? DialogState.disappeared : DialogState.appeared;
  }
}

export class LevelOrder {
  constructor(private readonly order: number) {}

  static clamp(order: number): LevelOrder {
    return new LevelOrder(Math.max(-1e5, Math.min(1e5, order)));
  }

  getOrder(): number {
    return this.order;
  }
}

/** What each `ComponentContent` is shown in, by its handle, which is the same through a state proxy. */
const showing = new WeakMap<object, Overlay>();

function overlayOf(content: unknown): Overlay | undefined {
  const overlay = content instanceof ComponentContent ? showing.get(content.link) : undefined;
  return overlay?.closing === false && !overlay.disposed ? overlay : undefined;
}

/** The three calls for one kind of overlay. Its error codes are `base` + 1, 2 and 3: wrong, there already, missing. */
export function contentCalls(base: number): {
  open(content: unknown, open: (code: UiCode) => Overlay | undefined): Promise<void>;
  update(content: unknown, options: unknown, partial?: unknown): Promise<void>;
  close(content: unknown): Promise<void>;
} {
  const withOverlay = (content: unknown, act: (overlay: Overlay) => void): Promise<void> => {
    const overlay = overlayOf(content);
    if (!overlay) return Promise.reject(businessError(base + 3, 'The ComponentContent cannot be found.'));
    act(overlay);
    return Promise.resolve();
  };
  return {
    open(content, open) {
      const code = contentCode(content);
      if (!code || !(content instanceof ComponentContent) || content.isDisposed()) {
        return Promise.reject(businessError(base + 1, 'The ComponentContent is incorrect.'));
      }
      if (overlayOf(content)) return Promise.reject(businessError(base + 2, 'The ComponentContent already exists.'));
      const overlay = open(code);
      if (!overlay) return Promise.reject(businessError(base + 4, 'The target does not exist.'));
      showing.set(content.link, overlay);
      return Promise.resolve();
    },
    update: (content, options, partial = true) =>
      withOverlay(content, (overlay) => {
        overlay.spec.options = { ...(partial === true ? overlay.spec.options : {}), ...fields(options) };
        overlay.changed();
      }),
    close: (content) => withOverlay(content, (overlay) => overlay.close()),
  };
}

/** Shows buttons, and answers with the one pressed, through the callback or a promise. Leaving is an error, and index 0. */
function ask(
  window: UiWindow | undefined,
  options: Fields,
  callback: unknown,
  upright?: true,
): Promise<unknown> | undefined {
  const caller = new Error().stack;
  const show = (done: (error: Error | undefined, result: object) => void): void => {
    const body: DialogSpec['body'] = (dialog) => {
      const press = (index: number): void => {
        dialog.close();
        done(undefined, { index });
      };
      return [heading(options.title), paragraph(options.message), buttonBar(listOf(options.buttons), press, upright)];
    };
    const dismissed = (): void => done(Object.assign(platformError('cancel'), { stack: caller }), { index: 0 });
    if (window) openDialog(window, { options, body, dismissed }, 'AlertDialog');
  };
  if (typeof callback !== 'function') {
    return new Promise((resolve, reject) => show((error, result) => (error ? reject(error) : resolve(result))));
  }
  show((error, result) => void call(callback, error, result));
  return undefined;
}

function targetOf(target: unknown): Element | undefined {
  const { id } = fields(target);
  return typeof id === 'number' ? elementOf(id) : elementById(id);
}

export type PromptApi = Record<string, (...args: never[]) => unknown>;

export function promptApi(window: () => UiWindow | undefined): PromptApi {
  const contents = contentCalls(103300);
  const toast = (options: unknown): number => {
    const { message } = fields(options);
    if (typeof options !== 'object' || options === null) throw parameterError('The type of parameters is incorrect.');
    if (typeof message !== 'string' && !isResource(message)) throw parameterError('The type of message is incorrect.');
    const front = window();
    return front ? showToast(front, fields(options)).id : 0;
  };
  const dialog = (content: UiCode | undefined, options: Fields, controller?: unknown): Dialog | undefined => {
    const front = window();
    const opened = front && openDialog(front, { options, content });
    if (controller instanceof DialogController) controller.link.target = opened;
    return opened;
  };
  const withController = (content: unknown, controller: unknown, options: unknown): Promise<void> =>
    contents.open(content, (code) => dialog(code, { ...fields(options), customStyle: true }, controller));
  const closeById = (id: unknown): void =>
    window()
      ?.overlays.find((overlay) => overlay.id === id)
      ?.close();
  const order = (): LevelOrder => LevelOrder.clamp(0);
  return {
    showToast: (options: unknown): void => void toast(options),
    openToast: (options: unknown): Promise<number> => Promise.resolve(toast(options)),
    closeToast: closeById,
    showDialog: (options: unknown, callback?: unknown) => ask(window(), fields(options), callback),
    showActionMenu: (options: unknown, callback?: unknown) => ask(window(), fields(options), callback, true),
    openCustomDialog: (first: unknown, options?: unknown): Promise<unknown> =>
      first instanceof ComponentContent
        ? withController(first, undefined, options)
        : Promise.resolve(dialog(builderOf(first), fields(first))?.id),
    openCustomDialogWithController: withController,
    presentCustomDialog(builder: unknown, controller?: unknown, options?: unknown): Promise<unknown> {
      const opened: Dialog | undefined = dialog(() => void call(builder, opened?.id), fields(options), controller);
      return Promise.resolve(opened?.id);
    },
    updateCustomDialog: (content: unknown, options: unknown) => contents.update(content, options),
    closeCustomDialog: (target: unknown) => (typeof target === 'object' ? contents.close(target) : closeById(target)),
    getTopOrder: order,
    getBottomOrder: order,
    openPopup: (content: unknown, target: unknown, options?: unknown) =>
      contents.open(content, (code) => {
        const element = targetOf(target);
        return (
          element && load<typeof Popups>('overlay/popup.ts').openPopup(element, fields(options), () => undefined, code)
        );
      }),
    openMenu: (content: unknown, target: unknown, options?: unknown) =>
      contents.open(content, (code) => {
        const element = targetOf(target);
        return element && load<typeof Menus>('overlay/menu.ts').openMenu(element, code, fields(options));
      }),
    updatePopup: (content: unknown, options: unknown, partial = false) => contents.update(content, options, partial),
    updateMenu: (content: unknown, options: unknown, partial = false) => contents.update(content, options, partial),
    closePopup: (content: unknown) => contents.close(content),
    closeMenu: (content: unknown) => contents.close(content),
  };
}
