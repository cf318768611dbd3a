/** `Text`, with its own content, its `Span` children or a styled string. */
import { control } from '../controls/controller';
import { rectOf } from '../controls/widget';
import { Element } from '../core/element';
import { clickEvent } from '../input/events';
import type { Point } from '../input/hooks';
import { commonProps } from './common';
import { fontProps } from './font';
import type { Font, Props } from './props';
import { enumName, fields, numeric, text, vp } from './units';
import type { Fields } from './units';

/** A stretch of a text in one font. */
export interface Run {
  text: string;
  font: Font;
  click?: (event: object) => void;
  /** What lies in the line in place of the text. */
  inline?: Element;
}

/** What a `Text` takes its runs from. `font` is the text's own. */
export interface RunSource {
  runs(font: Font): Run[];
}

const ALIGNMENTS: Record<string, Props['textAlign']> = { Center: 'center', End: 'end', RIGHT: 'end' };

export function cased(content: string, textCase: unknown): string {
  const name = enumName('TextCase', textCase);
  return name === 'UpperCase' ? content.toUpperCase() : name === 'LowerCase' ? content.toLowerCase() : content;
}

export function runsOf(children: Element[], font: Font): Run[] {
  return children.flatMap((child) => (child as Partial<RunSource>).runs?.(font) ?? []);
}

export class TextElement extends Element {
  /** Set through a `TextController`. */
  declare styled: RunSource | undefined;
  declare private hadInlines: boolean | undefined;

  protected override updated(): void {
    if (this.args.length > 1) control(this.options<Fields>(1).controller, this);
  }

  /** Spans are no nodes of the scene, so a text is never arranged. `props` sends the few that are. */
  override childrenChanged(): void {
    this.propsChanged();
  }

  override props(): Props {
    const { attrs } = this;
    const font = fontProps(this);
    const content = text(this.args[0]);
    const props: Props = { text: content, font };
    if (attrs.textCase) props.spans = [{ text: cased(content, attrs.textCase[0]) }];
    if (attrs.textAlign) props.textAlign = ALIGNMENTS[enumName('TextAlign', attrs.textAlign[0])];
    if (attrs.maxLines) props.maxLines = numeric(attrs.maxLines[0]);
    if (attrs.minFontSize && attrs.maxFontSize) props.minFontSize = vp(attrs.minFontSize[0]);
    if (attrs.lineSpacing) props.space = vp(attrs.lineSpacing[0]);
    if (attrs.textOverflow) {
      const overflow = enumName('TextOverflow', fields(attrs.textOverflow[0]).overflow);
      props.ellipsis = overflow === 'Ellipsis';
      if (overflow === 'MARQUEE') [props.maxLines, props.marquee] = [1, true];
    }
    if (attrs.copyOption) props.longClickable = !['', 'None'].includes(enumName('CopyOptions', attrs.copyOption[0]));
    if (this.styled || this.children.length > 0)
      this.addRuns(props, this.styled?.runs(font) ?? runsOf(this.elements(), font));
    return commonProps(this, props);
  }

  private addRuns(props: Props, runs: Run[]): void {
    const inlines = runs.flatMap((run) => run.inline?.id ?? []);
    if (inlines.length > 0 || this.hadInlines) __scene.children(this.id, inlines);
    this.hadInlines = inlines.length > 0;
    this.tap = runs.some((run) => run.click) ? (at): void => this.tapRun(runs, at) : undefined;
    if (runs.length === 0) return;
    props.text = runs.map((run) => (run.inline ? '' : run.text)).join('');
    props.spans = runs.map((run) => ({ text: run.text, font: run.font }));
    if (this.tap) props.clickable = true;
  }

  private tapRun(runs: Run[], at: Point): void {
    const [left, top] = rectOf(this.id);
    runs[__scene.spanAt(this.id, at.x - left, at.y - top)]?.click?.(clickEvent(this, at));
  }
}
