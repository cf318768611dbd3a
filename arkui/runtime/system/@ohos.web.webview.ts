/** The controller of a `Web` component. Whatever needs a page's content, such as running a script, is a gap. */
import { Controller } from '../controls/controller';
import { WebElement, urlOf } from '../controls/web';
import { asynchronous, businessError } from '../host/errors';
import { openEnded } from '../host/gap';

const USER_AGENT = 'Mozilla/5.0 (Phone; OpenHarmony 5.0) AppleWebKit/537.36 (KHTML, like Gecko) ArkWeb/4.1.6.1 Mobile';

export class WebviewController extends Controller<WebElement> {
  private userAgent = '';

  private get web(): WebElement {
    if (this.component) return this.component;
    throw businessError(17100001, 'Init error. The WebviewController must be associated with a Web component');
  }

  static initializeWebEngine(): void {
    WebElement.hasEngineStarted = true;
  }

  static customizeSchemes(): void {
    if (WebElement.hasEngineStarted) throw businessError(17100020, 'Failed to register custom schemes.');
  }

  /** These prepare a browser engine, which there is none of. */
  static setWebDebuggingAccess(): void {}

  static prepareForPageLoad(): void {}

  loadUrl(url: unknown): void {
    this.web.visit(urlOf(url));
  }

  loadData(data: string, mimeType: string): void {
    this.web.visit(`data:${mimeType},${data}`);
  }

  getUrl(): string {
    return this.web.url;
  }

  getOriginalUrl(): string {
    return this.web.url;
  }

  getTitle(): string {
    return this.web.url;
  }

  getWebId(): number {
    return this.web.id;
  }

  refresh(): void {
    this.web.go(0);
  }

  accessStep(steps: number): boolean {
    return this.web.history[this.web.position + steps] !== undefined;
  }

  accessBackward(): boolean {
    return this.accessStep(-1);
  }

  accessForward(): boolean {
    return this.accessStep(1);
  }

  backOrForward(steps: number): void {
    this.web.go(steps);
  }

  backward(): void {
    this.web.go(-1);
  }

  forward(): void {
    this.web.go(1);
  }

  clearHistory(): void {
    const { web } = this;
    web.history.splice(0, Infinity, web.url);
    web.position = 0;
  }

  getUserAgent(): string {
    return USER_AGENT;
  }

  getCustomUserAgent(): string {
    return this.userAgent;
  }

  setCustomUserAgent(userAgent: string): void {
    this.userAgent = userAgent;
  }

  /** A blank page has nothing to stop, pause, cache or call back from. */
  stop(): void {}

  onActive(): void {}

  onInactive(): void {}

  removeCache(): void {}

  registerJavaScriptProxy(): void {}

  deleteJavaScriptRegister(): void {}
}
openEnded(WebviewController, 'WebviewController');

/** Cookies by host, then by name. They last as long as the process. */
const cookies = new Map<string, Map<string, string>>();

function jarOf(url: string): Map<string, string> {
  const host = url.replace(/^\w+:\/\//, '').split('/')[0];
  const jar = cookies.get(host) ?? new Map<string, string>();
  cookies.set(host, jar);
  return jar;
}

const fetchCookie = (url: string): string => [...jarOf(url).values()].join('; ');
const clear = (): void => cookies.clear();

function configCookie(url: string, value: string): void {
  const [pair] = value.split(';');
  jarOf(url).set(pair.split('=')[0], pair);
}

export const WebCookieManager = openEnded(
  {
    getCookie: fetchCookie,
    fetchCookieSync: fetchCookie,
    fetchCookie: asynchronous(fetchCookie),
    setCookie: configCookie,
    configCookieSync: configCookie,
    configCookie: asynchronous(configCookie),
    existCookie: (): boolean => [...cookies.values()].some((jar) => jar.size > 0),
    deleteEntireCookie: clear,
    clearAllCookiesSync: clear,
    clearAllCookies: asynchronous(clear),
  },
  'WebCookieManager',
);
