/** HTTP requests. */
import { Emitter, emit } from '../core/emitter';
import { acknowledged, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { bufferOf, decode } from '../core/bytes';
import { Use } from '../host/invention';
import type { Purpose } from '../host/network';
import { bodyOf, exchange, formOf } from './net/exchange';
import type { Reply } from './net/exchange';

const DataType = { string: 0, object: 1, bytes: 2 };

interface Options {
  method?: string;
  header?: object;
  extraData?: unknown;
  multiFormDataList?: { name: string; data?: unknown }[];
  expectDataType?: number;
  readTimeout?: number;
  maxRedirects?: number;
}

const PURPOSES: Purpose[] = ['text', 'json', 'bytes'];

function send(url: string, options: Options | undefined, given?: Purpose, use?: Use): Promise<Reply> {
  const { header: headers, extraData, multiFormDataList: parts, expectDataType, maxRedirects } = options ?? {};
  const [method, purpose] = [String(options?.method ?? 'GET').toUpperCase(), given ?? PURPOSES[expectDataType ?? 0]];
  const request = {
    method,
    url,
    headers,
    purpose,
    timeoutMs: options?.readTimeout,
    keepsRedirects: maxRedirects === 0,
  };
  if (!['GET', 'HEAD', 'DELETE', 'OPTIONS'].includes(method) || !extraData) {
    const body = parts
      ? formOf(new Map(parts.map(({ name, data }) => [name, data ?? ''])))
      : bodyOf(extraData, headers);
    return exchange({ ...request, body }, use);
  }
  const query =
    typeof extraData === 'string'
      ? extraData
      : Object.entries(extraData)
          .map((pair) => pair.join('='))
          .join('&');
  return exchange({ ...request, url: query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url }, use);
}

/** As curl lists them, in the format of Netscape's file. */
function cookiesOf(url: string, { headers }: Reply): string {
  const host = /\/\/([^/:?#]*)/.exec(url)?.[1];
  const line = (cookie: string): string => `${host}\tFALSE\t/\tFALSE\t0\t${cookie.split(';')[0].replace('=', '\t')}`;
  return [headers['set-cookie'] ?? []].flat().map(line).join('\r\n');
}

function content({ headers, body }: Reply, wanted: number | undefined): { result: unknown; resultType: number } {
  const isBinary = /^(?:image|audio|video)\/|octet-stream/.test(String(headers['content-type']));
  if (wanted === DataType.bytes || (wanted === undefined && isBinary))
    return { result: bufferOf(body), resultType: DataType.bytes };
  const text = { result: decode(body), resultType: DataType.string };
  try {
    return wanted === DataType.object ? { result: JSON.parse(text.result), resultType: wanted } : text;
  } catch {
    return text;
  }
}

class HttpRequest extends Emitter {
  /** The listener's own call stands for the data that it is given. */
  private _listened: Use | undefined;

  override on(type: unknown, ...rest: unknown[]): void {
    if (type === 'dataReceive') this._listened = new Use('on');
    super.on(type, ...rest);
  }

  request(url: string, options?: Options): Promise<object> {
    return send(url, options).then((reply) => {
      const { status: responseCode, headers: header } = reply;
      emit(this, 'headersReceive', header);
      const cookies = cookiesOf(url, reply);
      return { ...content(reply, options?.expectDataType), responseCode, header, cookies, performanceTiming: {} };
    });
  }

  requestInStream(url: string, options?: Options): Promise<number> {
    const use = new Use();
    use.shareWith(() => this._listened);
    return send(url, options, 'stream', use).then(({ status, headers, body }) => {
      emit(this, 'headersReceive', headers);
      emit(this, 'dataReceive', bufferOf(body));
      emit(this, 'dataReceiveProgress', { receiveSize: body.length, totalSize: body.length });
      emit(this, 'dataEnd');
      return status;
    });
  }

  destroy(): void {}
}
makeAsynchronous(HttpRequest, 'request requestInStream');
openEnded(HttpRequest, '@ohos.net.http.HttpRequest');

export const createHttp = (): HttpRequest => new HttpRequest();
export const createHttpResponseCache = (): object => ({ flush: acknowledged, delete: acknowledged });
