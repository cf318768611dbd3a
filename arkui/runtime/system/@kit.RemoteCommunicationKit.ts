/** The vendor's HTTP client, `rcp`, with its interceptors. */
import { gapPrototype, openEnded } from '../host/gap';
import { Use } from '../host/invention';
import { URL } from './@ohos.url';
import { bufferOf, decode } from '../core/bytes';
import { bodyOf, exchange, formOf } from './net/exchange';

const ERROR_CODES = 1007900000;

interface Settings {
  transfer?: { autoRedirect?: boolean; timeout?: { transferMs?: number } };
}

class Form {
  constructor(public fields: object) {}
}

class MultipartForm extends Form {}

class Request {
  readonly id = String(__host.random()).slice(2);
  url: URL | string;

  constructor(
    url: URL | string,
    public method = 'GET',
    public headers: object | undefined = undefined,
    public content: unknown = undefined,
    public cookies: object | undefined = undefined,
    public transferRange: unknown = undefined,
    public configuration: Settings | undefined = undefined,
  ) {
    this.url = String(url).includes('://') ? new URL(String(url)) : url;
  }
}

interface Context {
  request: Request;
  session: Session;
}

interface Configuration {
  baseAddress?: string | URL;
  headers?: object;
  requestConfiguration?: Settings;
  interceptors?: {
    intercept(context: Context, next: { handle(context: Context): Promise<object> }): Promise<object>;
  }[];
}

async function send({ request, session }: Context, use: Use): Promise<object> {
  const { method, url, content } = request;
  const address = typeof url === 'string' ? `${session.configuration.baseAddress ?? ''}${url}` : String(url);
  const { transfer } = { ...session.configuration.requestConfiguration, ...request.configuration };
  const asked = {
    method: method.toUpperCase(),
    url: address,
    headers: { ...session.configuration.headers, ...request.headers },
    body: content instanceof Form ? formOf(content.fields) : bodyOf(content),
    timeoutMs: transfer?.timeout?.transferMs,
    keepsRedirects: transfer?.autoRedirect === false,
  };
  const { status, headers, body } = await exchange({ ...asked, purpose: 'text' }, use, ERROR_CODES);
  const toJSON = (): unknown => {
    try {
      return JSON.parse(decode(body));
    } catch {
      return null;
    }
  };
  return { request, statusCode: status, headers, body: bufferOf(body), toString: () => decode(body), toJSON };
}

class Session {
  constructor(readonly configuration: Configuration = {}) {}

  private _handle(context: Context, depth: number, use: Use): Promise<object> {
    const interceptor = this.configuration.interceptors?.[depth];
    return (
      interceptor?.intercept(context, { handle: (next) => this._handle(next, depth + 1, use) }) ?? send(context, use)
    );
  }

  fetch(request: Request): Promise<object> {
    return this._handle({ request, session: this }, 0, new Use());
  }

  get = (url: string): Promise<object> => this.fetch(new Request(url));
  head = (url: string): Promise<object> => this.fetch(new Request(url, 'HEAD'));
  delete = (url: string): Promise<object> => this.fetch(new Request(url, 'DELETE'));
  post = (url: string, content?: unknown): Promise<object> => this.fetch(new Request(url, 'POST', undefined, content));
  put = (url: string, content?: unknown): Promise<object> => this.fetch(new Request(url, 'PUT', undefined, content));

  cancel(): void {}

  close(): void {}
}
openEnded(Session, '@kit.RemoteCommunicationKit.rcp.Session');

export const rcp: object = Object.assign(Object.create(gapPrototype('@kit.RemoteCommunicationKit.rcp')), {
  Request,
  Form,
  MultipartForm,
  createSession: (configuration?: Configuration): Session => new Session(configuration),
});
