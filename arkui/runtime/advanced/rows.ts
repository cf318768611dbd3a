/** The advanced components that are one row of icons, texts and buttons. */
import { build, defineComponent } from '../core/element';
import type { UiCode } from '../core/element';
import { builderOf } from '../core/mount';
import { spinner } from '../controls/meters';
import { CAPSULE, font, glyph, inset, theme } from '../controls/theme';
import type { Glyph } from '../controls/theme';
import { Widget, box, call, icon, label } from '../controls/widget';
import type { Child, Part } from '../controls/widget';
import type { UiWindow } from '../navigation/window';
import { listOf } from '../overlay/alert';
import { commonProps } from '../visual/props';
import type { Props } from '../visual/props';
import { fields } from '../visual/units';
import type { Fields } from '../visual/units';

/** The members of `EditableLeftIconType`, `OperationType` and `ItemState` that change what a row does. */
const LEFT_ICON_CANCEL = 1;
const OPERATION_ICON_GROUP = 2;
const OPERATION_LOADING = 3;
const ITEM_DISABLED = 2;

interface Recipe {
  /** Controls that keep a state of their own, which `view` gets as `built`. */
  controls?(options: Fields): UiCode | undefined;
  view(options: Fields, built: Child[], window: UiWindow): Child[];
}

export function button(content: Child, action: unknown, enabled = true): Part {
  const props: Props = { minWidth: 40, height: 40, radius: CAPSULE, padding: inset(0, 8), enabled };
  return { type: 'Button', props, children: [content], tap: () => void call(action) };
}

export const sign = (name: Glyph): Part => box('Image', glyph(name));
export const link = (words: unknown): Child => label(words, font(14, theme().accent, 500));
const loading = (): Part => box('LoadingProgress', { ...spinner(), width: 24, height: 24 });

export function titles(size: number, main: unknown, ...more: unknown[]): Part {
  const lines = [
    label(main, font(size, theme().text, 500)),
    ...more.map((line) => label(line, font(14, theme().secondary))),
  ];
  return box('Column', { layout: 'column', alignItems: 'start', layoutWeight: 1 }, ...lines);
}

function menu(items: unknown): Part[] {
  return listOf(items).map((item) =>
    button(icon(item.value ?? item.symbolStyle), item.action, item.isEnabled !== false),
  );
}

function select({ options, selected, value, onSelect }: Fields): UiCode {
  return () =>
    build('Select', (made) =>
      made.create(options).set('selected', selected).set('value', value).set('onSelect', onSelect),
    );
}

const RECIPES: Record<string, Recipe> = {
  ComposeTitleBar: {
    view: ({ item, title, subtitle, menuItems }, _built, window) => [
      button(sign('back'), () => window.pressBack()),
      icon(fields(item).value, 40),
      titles(20, title, subtitle),
      ...menu(menuItems),
    ],
  },
  EditableTitleBar: {
    view: (options, _built, window) => [
      button(
        sign(options.leftIconStyle === LEFT_ICON_CANCEL ? 'close' : 'back'),
        options.onCancel ?? ((): void => window.pressBack()),
      ),
      ...menu([options.imageItem]),
      titles(20, options.title, options.subtitle),
      ...menu(options.menuItems),
      options.isSaveIconRequired !== false && button(sign('tick'), options.onSave),
    ],
  },
  SelectTitleBar: {
    controls: ({ options, selected, onSelected }) => select({ options, selected: selected ?? 0, onSelect: onSelected }),
    view: ({ hidesBackButton, subtitle, menuItems }, built, window) => [
      hidesBackButton !== true && button(sign('back'), () => window.pressBack()),
      ...built,
      titles(14, subtitle),
      ...menu(menuItems),
    ],
  },
  SubHeader: {
    controls: (options) =>
      builderOf(options.titleBuilder) ?? (options.select ? select(fields(options.select)) : undefined),
    view: ({ icon: picture, primaryTitle, secondaryTitle, operationType, operationItem }, built) => [
      icon(picture, 16),
      ...built,
      titles(18, primaryTitle, secondaryTitle),
      operationType === OPERATION_LOADING && loading(),
      ...listOf(operationItem).map(({ value, action }) =>
        button(operationType === OPERATION_ICON_GROUP ? icon(value) : link(value), action),
      ),
    ],
  },
  ToolBar: {
    view: ({ toolBarList }) =>
      listOf(toolBarList).map((item) => ({
        type: 'Button',
        props: { layout: 'column', layoutWeight: 1, enabled: item.state !== ITEM_DISABLED },
        children: [icon(item.icon ?? item.toolBarSymbolOptions), label(item.content, font(10))],
        tap: () => void call(item.action),
      })),
  },
  ComposeListItem: {
    controls({ operateItem }) {
      const { switch: toggle, checkbox, radio } = fields(operateItem);
      const { isCheck, onChange } = fields(toggle ?? checkbox ?? radio);
      const [type, state] = toggle ? ['Toggle', 'isOn'] : checkbox ? ['Checkbox', 'select'] : ['Radio', 'checked'];
      if (!(toggle ?? checkbox ?? radio)) return undefined;
      return () => build(type, (made) => made.set(state, isCheck).set('onChange', onChange));
    },
    view({ contentItem, operateItem }, built) {
      const { icon: picture, primaryText, secondaryText, description } = fields(contentItem);
      const operate = fields(operateItem);
      return [
        icon(picture),
        titles(16, primaryText, secondaryText, description),
        label(operate.text, font(14, theme().secondary)),
        link(fields(operate.button).text),
        icon(operate.image, 48),
        ...menu([operate.icon, operate.subIcon, operate.arrow]),
        ...built,
      ];
    },
  },
  ProgressButton: {
    view: ({ content, clickCallback, enable }) => [button(link(content), clickCallback, enable !== false)],
  },
  Popup: {
    view: ({ icon: picture, title, message, buttons, showClose, onClose }) => [
      icon(fields(picture).image, 32),
      titles(16, fields(title).text, fields(message).text),
      ...listOf(buttons).map(({ text, action }) => button(link(text), action)),
      showClose !== false && button(sign('close'), onClose),
    ],
  },
  ExceptionPrompt: {
    view({ options, onTipClick, onActionTextClick }) {
      const { isShown, icon: picture, tip, actionText } = fields(options);
      const words = { ...titles(12, tip), tap: (): void => void call(onTipClick) };
      return isShown === true ? [icon(picture), words, button(link(actionText), onActionTextClick)] : [];
    },
  },
  SwipeRefresher: { view: ({ isLoading, content }) => [isLoading === true && loading(), label(content, font(14))] },
};

/** The recipe of a V2 component, which is that of its V1 twin with the options under other names. */
function twin(name: string, renamed: (options: Fields) => Fields): Recipe {
  return {
    controls: (options) => RECIPES[name].controls?.(renamed(options)),
    view: (options, ...rest) => RECIPES[name].view(renamed(options), ...rest),
  };
}

RECIPES.SubHeaderV2 = twin('SubHeader', ({ title, select: choice, operationItems, ...rest }) => {
  const { primaryTitle, secondaryTitle } = fields(title);
  const { options, selectedIndex: selected, selectedContent: value, onSelect } = fields(choice);
  const operationItem = listOf(operationItems).map(({ content, action }) => ({ value: content, action }));
  return {
    ...rest,
    primaryTitle,
    secondaryTitle,
    operationItem,
    select: choice && { options, selected, value, onSelect },
  };
});

RECIPES.ToolBarV2 = twin('ToolBar', ({ toolBarList }) => ({
  toolBarList: listOf(toolBarList).map(({ content, icon: picture, state, action }) => ({
    content: fields(content).text,
    icon: fields(picture).src ?? fields(picture).normal,
    state,
    action,
  })),
}));

class ReadyRow extends Widget {
  protected override sceneType(): string {
    return 'Row';
  }

  protected override updated(): void {
    const code = RECIPES[this.type].controls?.(this.options<Fields>());
    this.fill('controls', code && ((): void => code.call(this.owner)));
  }

  override props(): Props {
    const fillWidth = this.type !== 'ProgressButton';
    return commonProps(this, { layout: 'row', justify: 'center', space: 8, fillWidth, padding: inset(8, 16) });
  }

  protected override view(): Child[] {
    return RECIPES[this.type].view(this.options<Fields>(), this.filled('controls'), this.host as UiWindow);
  }
}

/** Registers a row under the name that apps import it by, and gives the value to export. */
export function readyRow(name: string): object {
  defineComponent(name, ReadyRow);
  return { name };
}
