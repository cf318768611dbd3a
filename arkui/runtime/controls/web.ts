/** `Web`, without a browser. A remote page fails as on a phone that is offline, and a local one loads but stays blank. */
import { after } from '../host/clock';
import { openEnded, reportGap } from '../host/gap';
import { isResource } from '../host/resources';
import { commonProps, text } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';
import { control } from './controller';
import { FILL, font, theme, words } from './theme';
import { Widget, label } from './widget';
import type { Child } from './widget';

const LOAD_MS = 100;
const OFFLINE = { code: -106, info: 'ERR_INTERNET_DISCONNECTED' };

export function urlOf(source: unknown): string {
  return isResource(source) ? `resource://rawfile/${text(source.params?.[0])}` : text(source);
}

export class WebElement extends Widget {
  /** The first `Web` starts the browser engine, unless the app has done so. */
  static hasEngineStarted = false;
  readonly history: string[] = [];
  position = -1;
  private cancel: (() => void) | undefined;

  get url(): string {
    return this.history[this.position] ?? '';
  }

  private get isOutOfReach(): boolean {
    return /^https?:/i.test(this.url) && !__network.reachesServers();
  }

  /** The events that it never sends all come from a page's content. */
  override takesAnyAttribute(): boolean {
    return true;
  }

  protected override updated(first: boolean): void {
    const { src, controller } = this.options<Fields>();
    control(controller, this);
    if (!first) return;
    WebElement.hasEngineStarted = true;
    this.onDispose(() => this.cancel?.());
    this.later(() => {
      this.emit('onControllerAttached');
      if (this.position < 0 && urlOf(src) !== '') this.visit(urlOf(src));
    });
  }

  visit(url: string): void {
    this.history.splice(this.position + 1, Infinity, url);
    this.go(1);
  }

  /** Moves through the history, and loads the page there. */
  go(steps: number): void {
    if (this.history[this.position + steps] === undefined) return;
    this.position += steps;
    this.cancel?.();
    this.cancel = after(LOAD_MS, () => this.load());
  }

  private load(): void {
    const { url } = this;
    const request = openEnded(
      {
        getRequestUrl: (): string => url,
        getRequestMethod: (): string => 'GET',
        getRequestHeader: (): object[] => [],
        isMainFrame: (): boolean => true,
        isRedirect: (): boolean => false,
        isRequestGesture: (): boolean => false,
      },
      'WebResourceRequest',
    );
    if (
      this.emit('onLoadIntercept', { data: request }) === true ||
      this.emit('onUrlLoadIntercept', { data: url }) === true
    )
      return;
    this.changed();
    this.emit('onPageBegin', { url });
    this.emit('onProgressChange', { newProgress: 10 });
    const error = { getErrorCode: (): number => OFFLINE.code, getErrorInfo: (): string => OFFLINE.info };
    if (this.isOutOfReach) this.emit('onErrorReceive', { request, error });
    else reportGap('Web page content');
    this.emit('onTitleReceive', { title: url });
    this.emit('onProgressChange', { newProgress: 100 });
    this.emit('onPageEnd', { url });
  }

  override props(): Props {
    return commonProps(this, { ...FILL, background: theme().page });
  }

  protected override view(): Child[] {
    const notice =
      this.isOutOfReach && label(words('Webpage not available', '网页无法打开'), font(16, theme().secondary));
    return [notice && { ...notice, type: 'staticText' }];
  }
}

/** Shows the text of its HTML, without the markup. */
export class RichTextElement extends Widget {
  protected override updated(first: boolean): void {
    if (first) this.later(() => ['onStart', 'onComplete'].forEach((event) => this.emit(event)));
  }

  override props(): Props {
    return commonProps(this, { ...FILL, align: [0, 0], clip: true });
  }

  protected override view(): Child[] {
    const plain = text(this.args[0]).replace(/<(style|script)[^]*?<\/\1>|<[^>]*>/g, ' ');
    const shown = label(plain.replace(/\s+/g, ' ').trim(), font(16));
    return [shown && { ...shown, type: 'staticText' }];
  }
}
