/** `Grid` and `WaterFlow`, with their items. */
import { handle } from '../controls/controller';
import type { Handle } from '../controls/controller';
import { box, call } from '../controls/widget';
import type { Child } from '../controls/widget';
import { Element } from '../core/element';
import { builderOf } from '../core/mount';
import { contentCode } from '../controls/content';
import { commonProps } from './common';
import type { Props } from './props';
import { Scrollable } from './scrollable';
import { enumName, fields, numeric, text, vp } from './units';
import type { Fields } from './units';

/** More tracks than any grid has: an item of this span takes the whole line. */
const WHOLE_LINE = 256;
const OWN_LINE: Props['span'] = [1, 0, 0];

function tracks(element: Element, horizontal: boolean): Props {
  const [columnsGap, rowsGap] = [vp(element.attr('columnsGap')), vp(element.attr('rowsGap'))];
  return {
    horizontal,
    columns: text(element.attr('columnsTemplate')),
    rows: text(element.attr('rowsTemplate')),
    space: horizontal ? columnsGap : rowsGap,
    crossSpace: horizontal ? rowsGap : columnsGap,
  };
}

/** An item whose container may have something to say about its place. */
class CellElement extends Element {
  private imposed: Props | undefined;

  impose(props: Props | undefined): void {
    if (props ?? this.imposed) this.propsChanged();
    this.imposed = props;
  }

  override props(): Props {
    return { ...commonProps(this), ...this.imposed };
  }
}

function imposeOn(children: Element[], propsAt: (index: number) => Props | undefined): void {
  children.forEach((child, index) => {
    if (child instanceof CellElement) child.impose(propsAt(index));
  });
}

export class GridItemElement extends CellElement {
  override props(): Props {
    const [row, rows] = this.lines('row');
    const [column, columns] = this.lines('column');
    const placed = row >= 0 || column >= 0;
    return placed ? { cell: [row, column, rows, columns], ...super.props() } : super.props();
  }

  /** The first track, or -1, and how many the item spans. */
  private lines(axis: string): [number, number] {
    const [start, end] = [numeric(this.attr(`${axis}Start`)), numeric(this.attr(`${axis}End`))];
    return start === undefined ? [-1, 1] : [Math.trunc(start), Math.trunc((end ?? start) - start) + 1];
  }
}

export class GridElement extends Scrollable {
  private has(template: string): boolean {
    return text(this.attr(template)) !== '';
  }

  override axis(): 'x' | 'y' | undefined {
    if (this.has('columnsTemplate') === this.has('rowsTemplate')) return undefined;
    return this.has('rowsTemplate') ? 'x' : 'y';
  }

  protected override controller(): unknown {
    return this.args[0];
  }

  override buildsLazily(): boolean {
    return this.axis() !== undefined;
  }

  override props(): Props {
    if (this.has('columnsTemplate') || this.has('rowsTemplate')) {
      // With a most or least count, a grid is only as long as its items.
      const fills = !this.attrs.maxCount && !this.attrs.minCount;
      const horizontal = this.axis() === 'x';
      const size: Props = { fillWidth: fills || !horizontal, fillHeight: fills || horizontal };
      return this.scrollProps({ layout: 'grid', ...tracks(this, horizontal), ...size });
    }
    const direction = enumName('GridDirection', this.attr('layoutDirection'));
    const flow = tracks(this, !direction.startsWith('Column'));
    return this.scrollProps({ layout: 'flex', wrap: true, ...flow, reverse: direction.endsWith('Reverse') });
  }

  protected override view(children: Element[]): Child[] {
    if (this.args[1]) imposeOn(children, (index) => this.cellAt(index));
    return children;
  }

  private cellAt(index: number): Props | undefined {
    const { irregularIndexes, onGetIrregularSizeByIndex, onGetRectByIndex } = this.options<Fields>(1);
    const rect = this.axis() === undefined ? call(onGetRectByIndex, index) : undefined;
    if (Array.isArray(rect)) return { cell: [...rect] as Props['cell'] };
    if (!Array.isArray(irregularIndexes) || !irregularIndexes.includes(index)) return undefined;
    const size = call(onGetIrregularSizeByIndex, index);
    const [rows, columns] = Array.isArray(size) ? size : this.along === 0 ? [WHOLE_LINE, 1] : [1, WHOLE_LINE];
    return { cell: [-1, -1, Number(rows), Number(columns)] };
  }

  protected override announceRange(first: number, last: number): void {
    super.announceRange(first, last);
    this.emit('onScrollBarUpdate', first, 0);
  }
}

/** A grid that its parent scrolls. */
export class LazyVGridLayoutElement extends Element {
  override props(): Props {
    return commonProps(this, { layout: 'grid', ...tracks(this, false), fillWidth: true });
  }
}

export class FlowItemElement extends CellElement {}

export class WaterFlowSections {
  readonly link: Handle<Element> = handle();
  private sections: Fields[] = [];

  splice(start: number, deleteCount?: number, sections: Fields[] = []): boolean {
    if (sections.some((section) => !Number.isInteger(section.itemsCount) || Number(section.itemsCount) < 0))
      return false;
    this.sections.splice(start, deleteCount ?? Infinity, ...sections);
    this.link.target?.changed();
    return true;
  }

  push(section: Fields): boolean {
    return this.splice(this.sections.length, 0, [section]);
  }

  update(index: number, section: Fields): boolean {
    return this.splice(index, 1, [section]);
  }

  values(): Fields[] {
    return this.sections;
  }

  length(): number {
    return this.sections.length;
  }
}

export class WaterFlowElement extends Scrollable {
  override axis(): 'x' | 'y' {
    return enumName('FlexDirection', this.attr('layoutDirection')).startsWith('Row') ? 'x' : 'y';
  }

  protected override controller(): unknown {
    return this.options<Fields>().scroller;
  }

  override buildsLazily(): boolean {
    return true;
  }

  private sections(): Fields[] {
    const { sections } = this.options<Fields>();
    return sections instanceof WaterFlowSections ? sections.values() : [];
  }

  protected override updated(first: boolean): void {
    super.updated(first);
    const { footer, footerContent, sections } = this.options<Fields>();
    if (sections instanceof WaterFlowSections) sections.link.target = this;
    this.fillOnce('footer', contentCode(footerContent) ?? builderOf(footer));
  }

  /** Sections share the lanes of the one that has most, and one with a single lane takes whole lines. */
  override props(): Props {
    const horizontal = this.axis() === 'x';
    const props: Props = { layout: 'waterFlow', ...tracks(this, horizontal), fillWidth: true, fillHeight: true };
    const [widest] = this.sections().toSorted((a, b) => (numeric(b.crossCount) ?? 1) - (numeric(a.crossCount) ?? 1));
    if (widest !== undefined) {
      props.columns = props.rows = `repeat(${numeric(widest.crossCount) ?? 1}, 1fr)`;
      props.space = vp(horizontal ? widest.columnsGap : widest.rowsGap) ?? props.space;
      props.crossSpace = vp(horizontal ? widest.rowsGap : widest.columnsGap) ?? props.crossSpace;
    }
    return this.scrollProps(props);
  }

  private placeInSection(index: number): Props | undefined {
    let end = 0;
    const section = fields(this.sections().find(({ itemsCount }) => (end += Number(itemsCount)) > index));
    const size = numeric(call(section.onGetItemMainSizeByIndex, index));
    const length: Props = size === undefined ? {} : { [this.along === 0 ? 'width' : 'height']: size };
    return (numeric(section.crossCount) ?? 1) > 1 ? length : { ...length, span: OWN_LINE };
  }

  protected override view(children: Element[]): Child[] {
    if (this.sections().length > 0) imposeOn(children, (index) => this.placeInSection(index));
    const footer = this.filled('footer');
    return [...children, footer.length > 0 && box(undefined, { span: OWN_LINE }, ...footer)];
  }
}
