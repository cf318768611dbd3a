/** The frame of every dialog: a mask, and a card or the app's own look at some alignment. */
import type { Component } from '../core/component';
import type { Element } from '../core/element';
import { mountDialog } from '../core/mount';
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { FILL, all, inset, theme } from '../controls/theme';
import { box, call } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import { enumName } from '../host/enums';
import { openEnded } from '../host/gap';
import { nothing } from '../input/events';
import { currentWindow } from '../navigation/window';
import type { UiWindow } from '../navigation/window';
import { radii } from '../visual/common';
import { colour, length } from '../visual/props';
import type { Anchor, Props } from '../visual/props';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';
import { Overlay, openOverlay } from './overlay';
import type { OverlaySpec } from './overlay';

/** The members of `promptAction.CommonState` that a dialog without animations can be in. */
export const DialogState = { uninitialised: 0, initialised: 1, appeared: 3, disappeared: 5 };

export interface DialogSpec extends OverlaySpec {
  /** The system's own content, described anew after each `changed()`. */
  body?(dialog: Dialog): Child[];
  /** The controller that a `@CustomDialog` struct is handed. */
  controller?: object;
}

function placement(alignment: unknown): Anchor {
  const name = enumName('DialogAlignment', alignment) ?? '';
  const across = name.endsWith('Start') ? 0 : name.endsWith('End') ? 1 : 0.5;
  return [across, name.startsWith('Top') ? 0 : name.startsWith('Bottom') ? 1 : 0.5];
}

export class Dialog extends Overlay<DialogSpec> {
  protected override buildContent(): void {
    const { content, controller } = this.spec;
    if (content && controller) mountDialog(this, content, controller, this.owner);
    else super.buildContent();
  }

  override props(): Props {
    if (!this.isModal()) return super.props();
    return { ...FILL, clickable: true, background: colour(this.spec.options.maskColor) ?? theme().mask };
  }

  override tap(): void {
    if (this.spec.options.autoCancel !== false) this.dismiss('TOUCH_OUTSIDE');
  }

  private card(): Props {
    const { width, height, backgroundColor, cornerRadius } = this.spec.options;
    return {
      fillWidth: true,
      width: length(width),
      height: length(height),
      maxWidth: 400,
      maxHeight: [0.9, 0],
      margin: inset(16, width === undefined ? 16 : 0),
      background: colour(backgroundColor) ?? theme().surface,
      radius: cornerRadius === undefined ? all(32) : radii(cornerRadius),
      clip: true,
    };
  }

  protected override view(children: Element[]): Child[] {
    const { options } = this.spec;
    const { dx, dy } = fields(options.offset);
    const look = options.customStyle === true ? {} : this.card();
    const frame: Part = {
      type: 'Column',
      props: { ...look, layout: 'column', offset: [length(dx) ?? 0, length(dy) ?? 0], clickable: false },
      children: this.spec.body?.(this) ?? children,
      // A tap on the content is not one on the mask.
      tap: nothing,
    };
    return [box(undefined, { ...FILL, safeArea: true, hitTest: 'none', align: placement(options.alignment) }, frame)];
  }

  protected override obscuresAs(): 'DIALOG' | undefined {
    return this.spec.content && this.isModal() ? 'DIALOG' : undefined;
  }
}

export function openDialog(window: UiWindow, spec: DialogSpec, type = 'Dialog', owner?: Component): Dialog {
  return openOverlay(window, type, Dialog, spec, owner);
}

interface Controlled {
  readonly options: Fields;
  readonly owner: Component | undefined;
  readonly open: Dialog[];
  state: number;
}

export class CustomDialogController {
  readonly link: Handle<Controlled>;

  constructor(options: unknown, owner?: Component) {
    this.link = handle({ options: fields(options), owner, open: [], state: DialogState.initialised });
  }

  /** Each call opens a further dialog, as on a phone. */
  open(): void {
    const controlled = this.link.target;
    const window = currentWindow();
    if (!controlled || !window || typeof controlled.options.builder !== 'function') return;
    const { options, owner, open } = controlled;
    const spec: DialogSpec = {
      options,
      content: options.builder as () => void,
      controller: this,
      dismissed: () => void call(options.cancel),
      closed(): void {
        open.splice(open.indexOf(dialog), 1);
        if (open.length === 0) controlled.state = DialogState.disappeared;
      },
    };
    const dialog = openDialog(window, spec, 'Dialog', owner);
    open.push(dialog);
    controlled.state = DialogState.appeared;
  }

  close(): void {
    this.link.target?.open.at(-1)?.close();
  }

  getState(): number {
    return this.link.target?.state ?? DialogState.uninitialised;
  }
}
openEnded(CustomDialogController, 'CustomDialogController');
