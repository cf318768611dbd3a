/** `Refresh`: pulling its content down asks the app for new data. */
import type { Element } from '../core/element';
import { builderOf } from '../core/mount';
import { enumValue } from '../host/enums';
import type { Drag } from '../input/hooks';
import { contentCode } from './content';
import { commonProps, vp } from '../visual/props';
import type { Props } from '../visual/props';
import { numeric } from '../visual/units';
import type { Fields } from '../visual/units';
import { spinner } from './meters';
import { font, theme } from './theme';
import { Widget, box, label } from './widget';
import type { Child } from './widget';

const THRESHOLD = 64;
/** The content follows the finger by this share. */
const PULL_RATIO = 0.62;

export class RefreshElement extends Widget {
  private status = 'Inactive';
  private offset = 0;

  private get threshold(): number {
    const given = vp(this.attr('refreshOffset')) ?? 0;
    return given > 0 ? given : THRESHOLD;
  }

  protected override updated(): void {
    const { refreshing, builder, refreshingContent } = this.options<Fields>();
    this.fillOnce('header', contentCode(refreshingContent) ?? builderOf(builder));
    if ((refreshing === true) === (this.status === 'Refresh')) return;
    this.later(() => {
      if (refreshing === true) this.begin();
      else this.rest('Done');
    });
  }

  private enter(status: string, offset: number): void {
    const [moved, differs] = [offset !== this.offset, status !== this.status];
    [this.status, this.offset] = [status, offset];
    this.changed();
    if (moved) this.emit('onOffsetChange', offset);
    if (differs) this.emit('onStateChange', enumValue('RefreshStatus', status));
  }

  private begin(): void {
    if (this.status === 'Refresh') return;
    this.writeBack('refreshing', true);
    this.enter('Refresh', this.threshold);
    this.emit('onRefreshing');
  }

  private rest(through: string): void {
    this.enter(through, 0);
    this.enter('Inactive', 0);
  }

  override drag(): Drag | undefined {
    if (this.status === 'Refresh') return undefined;
    const ratio = numeric(this.attr('pullDownRatio')) ?? PULL_RATIO;
    return {
      axis: 'y',
      takesLeftover: true,
      declines: (delta) => delta < 0,
      move: (delta, _at, flinging) => {
        const offset = Math.max(0, this.offset + delta * ratio);
        if (flinging || offset === this.offset) return delta;
        this.enter(offset < this.threshold ? 'Drag' : 'OverDrag', offset);
        return 0;
      },
      end: () =>
        this.status === 'OverDrag' && this.attr('pullToRefresh') !== false ? this.begin() : this.rest('Inactive'),
    };
  }

  override props(): Props {
    return commonProps(this, { align: [0.5, 0], clip: true });
  }

  protected override view(children: Element[]): Child[] {
    const custom = this.filled('header');
    const prompt = label(this.options<Fields>().promptText, font(14, theme().secondary));
    const sign = custom.length > 0 ? custom : [box('LoadingProgress', { ...spinner(), width: 32, height: 32 }), prompt];
    const header: Props = { layout: 'column', justify: 'center', width: [1, 0], position: [0, null, null, 0] };
    return [
      this.offset > 0 && box('Column', { ...header, height: this.offset, clip: true }, ...sign),
      { key: 'content', props: { translate: [0, this.offset] }, children },
    ];
  }
}
