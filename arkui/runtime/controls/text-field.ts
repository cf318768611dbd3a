/** `TextInput` and `TextArea`, and the editing that `Search` and `RichEditor` share with them. */
import type { Element } from '../core/element';
import { builderOf } from '../core/mount';
import type { Floating } from '../core/window';
import { enumName, enumValue } from '../host/enums';
import { blur, focus, focused, showKeyboard } from '../input/focus';
import { Key, characterOf, isHeld } from '../input/keys';
import { observe } from '../input/observer';
import { fontOf } from '../visual/font';
import { colour, commonProps, fontProps, text } from '../visual/props';
import type { Props } from '../visual/props';
import { numeric } from '../visual/units';
import type { Fields } from '../visual/units';
import { Controller, control } from './controller';
import { all, clamp, font, glyph, inset, theme } from './theme';
import { Widget, box, call, rectOf } from './widget';
import type { Child, Part } from './widget';

/** The characters that an input type lets through, unless the app has its own `inputFilter`. */
const ALLOWED: Record<string, RegExp | undefined> = {
  NUMBER: /\d/,
  NUMBERPASSWORD: /\d/,
  NUMBERDECIMAL: /[\d.]/,
  PHONENUMBER: /[\d +\-*#()]/,
  EMAIL: /[\w.!#$%&'*+\-/=?^`{|}~@"]/,
};
const ALIGNMENTS: Record<string, Props['textAlign']> = { Center: 'center', End: 'end' };

let clipboard = '';

export class TextFieldElement extends Widget {
  value = '';
  /** The selection runs from the anchor to the caret. */
  anchor = 0;
  caret = 0;
  private revealed = false;
  private customKeyboard: Floating | undefined;

  /** The option that holds the text, and that `$$` binds. */
  protected textOption(): string {
    return 'text';
  }

  protected multiline(): boolean {
    return this.type === 'TextArea';
  }

  /** The member of the component's own type enumeration, in capitals and without underscores. */
  private inputType(): string {
    const enumeration =
      this.type === 'TextInput' ? 'InputType' : this.type === 'Search' ? 'SearchType' : 'TextAreaType';
    return (enumName(enumeration, this.attr('type')) ?? '').toUpperCase().replaceAll('_', '');
  }

  private isPassword(): boolean {
    return this.inputType().endsWith('PASSWORD');
  }

  protected override updated(_first: boolean): void {
    const options = this.options<Fields>();
    control(options.controller, this);
    this.fillOnce('unit', builderOf(this.attr('showUnit')));
    const shown = this.attr('showPassword');
    if (typeof shown === 'boolean') this.revealed = shown;
    const given = options[this.textOption()];
    if (given === undefined || given === null) return;
    const wanted = text(given).slice(0, this.room());
    if (wanted === this.value) return;
    this.value = wanted;
    this.anchor = this.caret = wanted.length;
    // A phone also reports the text that a field starts with.
    this.later(() => this.emit('onChange', this.value));
  }

  private room(): number {
    const most = numeric(this.attr('maxLength'));
    return most !== undefined && most >= 0 ? most : Infinity;
  }

  protected placeholder(): string {
    return text(this.options<Fields>().placeholder);
  }

  /** The text, or the placeholder, as it is painted. */
  protected content(): Props {
    const placeholder = this.placeholder();
    const ink = fontOf(this.attr('textFont'), fontProps(this));
    const faint = colour(this.attr('placeholderColor')) ?? theme().secondary;
    const masked = this.isPassword() && !this.revealed;
    const hint = { text: placeholder || ' ', font: fontOf(this.attr('placeholderFont'), { ...ink, colour: faint }) };
    return {
      text: masked ? '*'.repeat(this.value.length) : this.value,
      hint: placeholder,
      spans: this.value === '' ? [hint] : masked ? [{ text: '•'.repeat(this.value.length) }] : undefined,
      font: ink,
      align: [0, this.multiline() ? 0 : 0.5],
      textAlign: ALIGNMENTS[enumName('TextAlign', this.attr('textAlign')) ?? ''],
      maxLines: this.multiline() ? undefined : 1,
      clickable: true,
      longClickable: true,
      clip: true,
    };
  }

  override props(): Props {
    const underlined = this.attr('showUnderline') === true;
    const line = this.attr('showError') ? theme().warning : theme().faint;
    const look: Props = underlined
      ? { borderWidth: [0, 0, 1, 0], borderColour: [line, line, line, line], padding: inset(12, 0) }
      : { background: theme().control, radius: all(20), padding: inset(8, 16) };
    const height: Props = (this.attrs.height ?? this.attrs.size) ? {} : { minHeight: underlined ? 48 : 40 };
    const content = this.content();
    // With buttons beside it, the text is painted by a part.
    const inside: Props = this.buttons().some(Boolean) ? { font: undefined, spans: undefined, layout: 'row' } : {};
    return commonProps(this, { ...content, ...inside, ...look, ...height, fillWidth: true });
  }

  /** The button that empties the field, if it is due. */
  protected cancelButton(shownByDefault: boolean): Part | false {
    const options = this.attr<Fields>('cancelButton');
    const style = enumName('CancelButtonStyle', options?.style) ?? (options || shownByDefault ? 'INPUT' : 'INVISIBLE');
    if (style === 'INVISIBLE' || (style === 'INPUT' && this.value === '')) return false;
    const image = box('Image', glyph('close', 16, theme().secondary));
    return {
      type: 'Stack',
      props: { width: 32, height: 24 },
      children: [image],
      tap: () => this.replace(0, Infinity, ''),
    };
  }

  private buttons(): Child[] {
    const eye: Child = this.isPassword() &&
      this.attr('showPasswordIcon') !== false && {
        type: 'Stack',
        props: { width: 32, height: 24, longClickable: true },
        children: [box('Image', glyph('eye', 20, theme().secondary))],
        tap: (): void => {
          this.revealed = !this.revealed;
          this.changed();
          this.emit('onSecurityStateChange', this.revealed);
        },
      };
    return [...this.filled('unit'), this.cancelButton(false), eye];
  }

  protected override view(_children: Element[]): Child[] {
    const buttons = this.buttons();
    return buttons.some(Boolean) ? [box(undefined, { ...this.content(), layoutWeight: 1 }), ...buttons] : [];
  }

  override tap(): void {
    if (this.attr('focusable') === false) return;
    focus(this);
    this.select(this.value.length, this.value.length);
    if (focused() === this) this.raiseKeyboard();
  }

  private raiseKeyboard(): void {
    const custom = builderOf(this.attr('customKeyboard'));
    showKeyboard(custom ? 'none' : this.isPassword() ? 'secure' : 'normal');
    if (!custom || this.customKeyboard) return;
    this.customKeyboard = this.host?.showKeyboard(custom, this);
  }

  override focusChanged(on: boolean): void {
    if (!on) this.customKeyboard?.close();
    if (!on) this.customKeyboard = undefined;
    else if (this.attr('enableKeyboardOnFocus') !== false) this.raiseKeyboard();
    for (const event of ['onEditChange', 'onEditChanged', 'onEditingChange']) this.emit(event, on);
  }

  select(start: number, end: number): void {
    const [from, to] = [clamp(start, 0, this.value.length), clamp(end, 0, this.value.length)];
    if (from === this.anchor && to === this.caret) return;
    [this.anchor, this.caret] = [from, to];
    this.emit('onTextSelectionChange', from, to);
  }

  /** Drops the characters that the app's filter or the input type refuses. */
  private filtered(typed: string): string {
    const [pattern, onError] = this.attrs.inputFilter ?? [];
    const source = text(pattern);
    if (source === '') {
      const allowed = ALLOWED[this.inputType()];
      return allowed ? [...typed].filter((character) => allowed.test(character)).join('') : typed;
    }
    let filter: RegExp;
    try {
      filter = new RegExp(source);
    } catch {
      return typed;
    }
    const refused = [...typed].filter((character) => !filter.test(character));
    if (refused.length > 0) call(onError, refused.join(''));
    return [...typed].filter((character) => !refused.includes(character)).join('');
  }

  /** What `onWillChange` is told. */
  protected change(content: string, _start: number, _end: number, _inserted: string): object {
    return { content };
  }

  /** Puts `inserted` in place of a range, as an edit by the user. */
  replace(start: number, end: number, inserted: string): void {
    const [head, tail] = [this.value.slice(0, start), this.value.slice(end)];
    const fitting = inserted.slice(0, Math.max(0, this.room() - head.length - tail.length));
    const content = head + fitting + tail;
    if (content === this.value || this.emit('onWillChange', this.change(content, start, end, fitting)) === false)
      return;
    this.value = content;
    this.changed();
    this.select(head.length + fitting.length, head.length + fitting.length);
    this.edited();
  }

  protected edited(): void {
    const content = this.value;
    __host.typed(this.id, content, this.isPassword() || /password|密码/i.test(this.placeholder()));
    this.writeBack(this.textOption(), content);
    this.emit('onChange', content, { offset: -1, value: '' });
    const id = this.attr('id');
    observe('textChange', id, () => ({ id, uniqueId: this.id, content }));
  }

  override typed(typed: string): void {
    let insertValue = this.filtered(this.multiline() ? typed : typed.replace(/[\r\n]/g, ' '));
    if (this.inputType() === 'NUMBERDECIMAL') {
      const dotted = (this.value.slice(0, this.anchor) + this.value.slice(this.caret)).includes('.');
      insertValue = insertValue.replace(/\./g, (dot, at: number) =>
        !dotted && at === insertValue.indexOf('.') ? dot : '',
      );
    }
    const change = { insertOffset: this.anchor, insertValue };
    if (insertValue === '' || this.emit('onWillInsert', change) === false) return;
    this.replace(this.anchor, this.caret, insertValue);
    this.emit('onDidInsert', change);
  }

  /** Deletes the selection, or else one character behind the caret or ahead of it. */
  erase(forward: boolean): void {
    let [start, end] = [this.anchor, this.caret];
    if (start === end && forward) end += [...this.value.slice(end)].at(0)?.length ?? 0;
    else if (start === end) start -= [...this.value.slice(0, start)].at(-1)?.length ?? 0;
    const direction = enumValue('TextDeleteDirection', forward ? 'FORWARD' : 'BACKWARD');
    const change = { deleteOffset: start, direction, deleteValue: this.value.slice(start, end) };
    if (start === end || this.emit('onWillDelete', change) === false) return;
    this.replace(start, end, '');
    this.emit('onDidDelete', change);
  }

  /** The first argument of `onSubmit`. */
  protected submitted(): unknown {
    return this.attr('enterKeyType') ?? enumValue('EnterKeyType', 'Done');
  }

  protected submit(): void {
    const state = { keep: false };
    const event = { text: this.value, keepEditableState: (): void => void (state.keep = true) };
    this.emit('onSubmit', this.submitted(), event);
    if (!state.keep && focused() === this) blur();
  }

  private shortcut(code: number): boolean {
    const selection = this.value.slice(this.anchor, this.caret);
    if (code === Key.a) {
      this.select(0, Infinity);
    } else if (code === Key.v) {
      this.emit('onPaste', clipboard, { preventDefault: (): void => undefined });
      this.typed(clipboard);
    } else if ((code === Key.c || code === Key.x) && selection !== '') {
      clipboard = selection;
      this.emit(code === Key.c ? 'onCopy' : 'onCut', selection);
      if (code === Key.x) this.erase(false);
    } else {
      return false;
    }
    return true;
  }

  override keyPressed(code: number, held: readonly number[]): boolean {
    if (isHeld(held, Key.control)) return this.shortcut(code);
    const character = characterOf(code, held);
    const carets: Record<number, number | undefined> = {
      [Key.left]: this.anchor - 1,
      [Key.right]: this.caret + 1,
      [Key.lineStart]: 0,
      [Key.lineEnd]: Infinity,
    };
    const target = carets[code];
    if (character !== undefined) {
      this.typed(character);
    } else if (target !== undefined) {
      this.select(target, target);
    } else if (code === Key.backspace || code === Key.forwardDelete) {
      this.erase(code === Key.forwardDelete);
    } else if (code === Key.enter || code === Key.numpadEnter) {
      const enterKey = enumName('EnterKeyType', this.attr('enterKeyType')) ?? 'NEW_LINE';
      if (this.multiline() && enterKey === 'NEW_LINE') this.typed('\n');
      else this.submit();
    } else {
      return false;
    }
    return true;
  }
}

/** `TextInputController`, `TextAreaController` and `SearchController`. */
export class TextFieldController<Field extends TextFieldElement = TextFieldElement> extends Controller<Field> {
  caretPosition(offset: number): void {
    this.component?.select(offset, offset);
  }

  setTextSelection(start: number, end: number): void {
    this.component?.select(Math.min(start, end), Math.max(start, end));
  }

  stopEditing(): void {
    if (focused() === this.component) blur();
  }

  getCaretOffset(): unknown {
    return { index: this.component?.caret ?? 0, x: 0, y: 0 };
  }

  getSelection(): unknown {
    return { start: this.component?.anchor ?? 0, end: this.component?.caret ?? 0 };
  }

  getText(range?: { start?: number; end?: number }): string {
    return this.component?.value.slice(range?.start, range?.end) ?? '';
  }

  getTextContentLineCount(): number {
    return this.getText().split('\n').length;
  }

  getTextContentRect(): object {
    const [, , width, height] = rectOf(this.component?.id ?? 0);
    return { x: 0, y: 0, width, height };
  }

  addText(added: string, options?: { offset?: number }): number {
    const at = options?.offset ?? this.getText().length;
    this.component?.replace(at, at, added);
    return at + added.length;
  }

  deleteText(range?: { start?: number; end?: number }): void {
    this.component?.replace(range?.start ?? 0, range?.end ?? Infinity, '');
  }

  deleteBackward(): void {
    this.component?.erase(false);
  }
}

export class SearchElement extends TextFieldElement {
  protected override textOption(): string {
    return 'value';
  }

  protected override submitted(): unknown {
    return this.value;
  }

  override props(): Props {
    const look: Props = { background: theme().control, radius: all(20), padding: [0, 4, 0, 12], margin: inset(8, 0) };
    const { text: shown, hint } = this.content();
    return commonProps(this, {
      ...look,
      layout: 'row',
      space: 8,
      fillWidth: true,
      height: 40,
      text: shown,
      hint,
      clickable: true,
    });
  }

  protected override view(): Child[] {
    const field: Part = {
      type: 'SearchField',
      props: { ...this.content(), layoutWeight: 1, fillHeight: true },
      tap: () => this.tap(),
    };
    const name = text(this.attr('searchButton'));
    const button: Child = name !== '' && {
      type: 'Button',
      props: { text: name, font: font(14, theme().accent), padding: inset(6, 8) },
      tap: () => this.submit(),
    };
    const cancel = this.cancelButton(true);
    return [
      box('Image', glyph('search', 16, theme().secondary)),
      field,
      cancel && { ...cancel, type: 'Button' },
      button,
    ];
  }
}

export {
  TextFieldElement as TextInputElement,
  TextFieldElement as TextAreaElement,
  TextFieldController as TextInputController,
  TextFieldController as TextAreaController,
  TextFieldController as SearchController,
};
