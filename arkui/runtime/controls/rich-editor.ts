/** `RichEditor`, as plain text: its content is one span without styles, in which a picture is a space. */
import { commonProps, text } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';
import { inset } from './theme';
import { TextFieldController, TextFieldElement } from './text-field';

interface Range {
  start?: number;
  end?: number;
}

function span(value: string, start = 0, end = value.length): object {
  const textStyle = {
    fontColor: '#FF000000',
    fontSize: 16,
    fontStyle: 0,
    fontWeight: 10,
    fontFamily: 'HarmonyOS Sans',
  };
  return { spanPosition: { spanIndex: 0, spanRange: [0, value.length] }, value, textStyle, offsetInSpan: [start, end] };
}

export class RichEditorElement extends TextFieldElement {
  protected override multiline(): boolean {
    return true;
  }

  protected override placeholder(): string {
    return text(this.attr('placeholder'));
  }

  protected override updated(first: boolean): void {
    super.updated(first);
    if (first) this.later(() => this.emit('onReady'));
  }

  override props(): Props {
    return commonProps(this, { ...this.content(), fillWidth: true, padding: inset(8, 16) });
  }

  protected override change(content: string, start: number, end: number, inserted: string): object {
    const replacedSpans = inserted === '' ? [] : [span(content, start, start + inserted.length)];
    return { rangeBefore: { start, end }, replacedSpans, replacedImageSpans: [], replacedSymbolSpans: [] };
  }

  protected override edited(): void {
    const range = { start: this.anchor, end: this.caret };
    this.emit('onDidChange', range, range);
    this.emit('onSelectionChange', range);
  }

  override typed(insertValue: string): void {
    const insertOffset = this.anchor;
    if (this.emit('aboutToIMEInput', { insertOffset, insertValue }) === false) return;
    super.typed(insertValue);
    this.emit('onIMEInputComplete', span(this.value, insertOffset, this.caret));
  }

  override erase(forward: boolean): void {
    const length = Math.max(1, this.caret - this.anchor);
    const offset = forward ? this.anchor : Math.max(0, this.caret - length);
    const richEditorDeleteSpans = this.value === '' ? [] : [span(this.value, offset, offset + length)];
    if (this.emit('aboutToDelete', { offset, direction: Number(forward), length, richEditorDeleteSpans }) === false)
      return;
    super.erase(forward);
    this.emit('onDeleteComplete');
  }
}

export class RichEditorController extends TextFieldController<RichEditorElement> {
  private typingStyle: Fields = {};

  addTextSpan(value: unknown, options?: { offset?: number }): number {
    this.addText(text(value), options);
    return 0;
  }

  addImageSpan(_picture: unknown, options?: { offset?: number }): number {
    return this.addTextSpan(' ', options);
  }

  addSymbolSpan(symbol: unknown, options?: { offset?: number }): number {
    return this.addImageSpan(symbol, options);
  }

  deleteSpans(range?: Range): void {
    this.deleteText(range);
  }

  getSpans(range?: Range): object[] {
    const value = this.getText();
    return value === '' ? [] : [span(value, range?.start, range?.end)];
  }

  override getSelection(): object {
    const [start, end] = [this.component?.anchor ?? 0, this.getCaretOffset()];
    return { selection: [start, end], spans: start === end ? [] : this.getSpans({ start, end }) };
  }

  setSelection(start: number, end: number): void {
    if (start === -1 && end === -1) this.setTextSelection(0, Infinity);
    else this.setTextSelection(start, end);
  }

  override getCaretOffset(): number {
    return this.component?.caret ?? 0;
  }

  setCaretOffset(offset: number): boolean {
    this.caretPosition(offset);
    return this.getCaretOffset() === offset;
  }

  getTypingStyle(): Fields {
    return this.typingStyle;
  }

  setTypingStyle(style: Fields): void {
    this.typingStyle = style;
  }

  /** Styles are not kept, and there is no selection menu. */
  updateSpanStyle(): void {}

  updateParagraphStyle(): void {}

  closeSelectionMenu(): void {}
}
