/** What slides in over a page: sheets, full-screen covers and `Panel`. */
import type { Component } from '../core/component';
import type { Element } from '../core/element';
import { builderOf } from '../core/mount';
import { CAPSULE, FILL, clamp, font, glyph, inset, theme } from '../controls/theme';
import { Widget, box, call, label, rectOf } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import { enumName, enumValue } from '../host/enums';
import { nothing } from '../input/events';
import type { Drag } from '../input/hooks';
import type { UiWindow } from '../navigation/window';
import { material } from '../visual/common';
import { colour, commonProps, length, vp } from '../visual/props';
import type { Length, Props } from '../visual/props';
import { fields } from '../visual/units';
import { EMBEDDED, Overlay, openOverlay } from './overlay';
import type { OverlaySpec } from './overlay';

/** A drag of this length moves a sheet or a panel on to its next height. */
const DETENT_DRAG = 80;
const CORNERS: Props['radius'] = [32, 32, 0, 0];

function dragBar(): Part {
  return box(undefined, { width: 48, height: 4, radius: CAPSULE, background: theme().faint, margin: inset(8, 0) });
}

function closeButton(tap: () => void): Part {
  const look: Props = { width: 40, height: 40, radius: CAPSULE, background: theme().control };
  return {
    type: 'Button',
    props: { ...look, position: [16, 16, null, null] },
    children: [box('Image', glyph('close', 18))],
    tap,
  };
}

/** Calls `step` with 1 after a long enough drag upwards, and with -1 after one downwards. */
function stepping(step: (direction: number) => void): Drag {
  let moved = 0;
  return {
    axis: 'y',
    move: (delta) => ((moved += delta), 0),
    end: () => (Math.abs(moved) >= DETENT_DRAG ? step(-Math.sign(moved)) : undefined),
  };
}

export class Sheet extends Overlay {
  private detent = 0;

  protected override isModal(): boolean {
    return this.spec.options.enableOutsideInteractive !== true;
  }

  protected override belongsToPage(): boolean {
    return true;
  }

  protected override tellsLate(): boolean {
    return true;
  }

  protected override isEmbedded(): boolean {
    return this.spec.options.mode === EMBEDDED;
  }

  private get detents(): unknown[] {
    const { detents, height } = this.spec.options;
    return Array.isArray(detents) && detents.length > 0 ? (detents as unknown[]) : [height];
  }

  /** Undefined if the sheet fits its content. A small number is a member of `SheetSize`, not a length. */
  private height(): Length | undefined {
    const wanted = this.detents.at(this.detent);
    const preset = enumName('SheetSize', wanted);
    if (preset === 'FIT_CONTENT') return undefined;
    return preset === 'MEDIUM' ? [0.6, 0] : preset === 'LARGE' ? [1, -8] : (length(wanted) ?? [1, -8]);
  }

  protected override buildContent(): void {
    super.buildContent();
    this.fill('title', builderOf(this.spec.options.title));
    this.later(() => {
      call(this.spec.options.onTypeDidChange, enumValue('SheetType', 'BOTTOM'));
      call(this.spec.options.onWidthDidChange, this.rectOf('page')[2] / (vp('1px') ?? 1));
      this.announceHeight();
    });
  }

  private announceHeight(): void {
    const pixels = this.rectOf('page')[3] / (vp('1px') ?? 1);
    for (const callback of ['onHeightDidChange', 'onDetentsDidChange']) call(this.spec.options[callback], pixels);
  }

  override props(): Props {
    if (!this.isModal()) return super.props();
    return { ...FILL, clickable: true, background: colour(this.spec.options.maskColor) ?? theme().mask };
  }

  override tap(): void {
    this.dismiss('TOUCH_OUTSIDE');
  }

  private slide(direction: number): void {
    if (this.detent + direction < 0) return this.dismiss('SLIDE_DOWN');
    this.detent = clamp(this.detent + direction, 0, this.detents.length - 1);
    this.changed();
    this.later(() => this.announceHeight());
  }

  protected override view(children: Element[]): Child[] {
    const { options } = this.spec;
    const height = this.height();
    const { title, subtitle } = fields(options.title);
    const heading = [label(title, font(20, theme().text, 700)), label(subtitle, font(14, theme().secondary))];
    const header = [...heading, ...this.filled('title')];
    const headerProps: Props = {
      layout: 'column',
      fillWidth: true,
      minHeight: 64,
      justify: 'center',
      alignItems: 'start',
    };
    const content: Part = {
      type: 'Scroll',
      key: 'content',
      props: { fillWidth: true, layoutWeight: height === undefined ? 0 : 1, scroll: 'y', clip: true, align: [0.5, 0] },
      children,
      drag: () => this.scrolling('content', 'y'),
    };
    const look: Props = {
      background: colour(options.backgroundColor) ?? theme().sheet,
      ...material(options.blurStyle),
      radius: CORNERS,
      expand: [false, true],
    };
    const page: Part = {
      type: 'SheetPage',
      key: 'page',
      props: { ...look, layout: 'column', fillWidth: true, height, maxHeight: [1, -8], clickable: false },
      children: [
        options.dragBar !== false && this.detents.length > 1 && dragBar(),
        header.some(Boolean) && box('Column', { ...headerProps, padding: inset(0, 16) }, ...header),
        content,
        options.showClose !== false && closeButton(() => this.dismiss('CLOSE_BUTTON')),
      ],
      tap: nothing,
      drag: () => stepping((direction) => this.slide(direction)),
    };
    const room = box(
      undefined,
      { ...FILL, padding: [this.window.underStatusBar, 0, 0, 0], hitTest: 'none', align: [0.5, 1] },
      page,
    );
    return [box(undefined, { ...FILL, safeArea: true, hitTest: 'none' }, room)];
  }

  protected override obscuresAs(): 'SHEET' {
    return 'SHEET';
  }
}

export function openSheet(window: UiWindow, spec: OverlaySpec, owner?: Component): Sheet {
  return openOverlay(window, 'SheetWrapper', Sheet, spec, owner);
}

export class Cover extends Overlay {
  protected override belongsToPage(): boolean {
    return true;
  }

  protected override tellsLate(): boolean {
    return true;
  }

  override props(): Props {
    return { ...FILL, align: [0, 0], background: colour(this.spec.options.backgroundColor) };
  }

  protected override view(children: Element[]): Child[] {
    return children;
  }

  protected override obscuresAs(): 'CONTENT_COVER' {
    return 'CONTENT_COVER';
  }
}

export function openCover(window: UiWindow, spec: OverlaySpec, owner?: Component): Cover {
  return openOverlay(window, 'ModalPage', Cover, spec, owner);
}

const PANEL_MODES = ['Mini', 'Half', 'Full'];
const PANEL_HEIGHTS: Length[] = [48, [0.5, 0], [1, -8]];

/** It lies over its parent, and leaves what is above it in reach. */
export class PanelElement extends Widget {
  private level = 1;
  private open = false;

  protected override updated(): void {
    const wanted = (this.attr('show') ?? this.args[0]) === true;
    const mode = enumName('PanelMode', this.attr('mode'));
    const usual = enumName('PanelType', this.attr('type')) === 'Minibar' ? 'Mini' : undefined;
    const level = PANEL_MODES.indexOf(mode ?? usual ?? PANEL_MODES[this.level]);
    if (wanted && (!this.open || level !== this.level)) this.later(() => this.announce());
    [this.open, this.level] = [wanted, level];
  }

  private announce(): void {
    const [, , width, height] = rectOf(this.nodeOf('page'));
    this.emit('onChange', width, height, enumValue('PanelMode', PANEL_MODES[this.level]));
    this.emit('onHeightChange', height);
  }

  private slide(direction: number): void {
    const type = enumName('PanelType', this.attr('type'));
    if (type === 'CUSTOM') return;
    if (type === 'Temporary' && this.level + direction < 1) this.open = false;
    else this.level = clamp(this.level + direction * (type === 'Minibar' ? 2 : 1), 0, 2);
    this.changed();
    this.writeBack('mode', enumValue('PanelMode', PANEL_MODES[this.level]));
    this.later(() => this.announce());
  }

  override props(): Props {
    const { id, zIndex } = commonProps(this);
    const cover: Props = {
      width: [1, 0],
      height: [1, 0],
      position: [0, null, null, 0],
      align: [0.5, 1],
      hitTest: 'none',
    };
    return { ...cover, id, zIndex, visibility: this.open ? undefined : 'none' };
  }

  protected override view(children: Element[]): Child[] {
    const custom = enumName('PanelType', this.attr('type')) === 'CUSTOM';
    const given = length(this.attr(custom ? 'customHeight' : `${PANEL_MODES[this.level].toLowerCase()}Height`));
    const look: Props = {
      background: colour(this.attr('backgroundColor')) ?? theme().surface,
      radius: CORNERS,
      clip: true,
    };
    const close = (): void => {
      this.open = false;
      this.changed();
    };
    const page: Part = {
      type: 'Column',
      key: 'page',
      props: {
        ...look,
        layout: 'column',
        fillWidth: true,
        height: custom ? given : (given ?? PANEL_HEIGHTS[this.level]),
      },
      children: [
        this.attr('dragBar') !== false && dragBar(),
        ...children,
        this.attr('showCloseIcon') === true && closeButton(close),
      ],
      drag: () => stepping((direction) => this.slide(direction)),
    };
    return [page];
  }
}
