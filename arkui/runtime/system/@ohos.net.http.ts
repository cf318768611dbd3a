/** HTTP requests. */
import { Emitter, emit } from '../core/emitter';
import { acknowledged, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { bufferOf, decode } from '../core/bytes';
import { exchange } from './net/exchange';
import type { Reply } from './net/exchange';

const DataType = { string: 0, object: 1, bytes: 2 };

interface Options {
  method?: string;
  extraData?: unknown;
  expectDataType?: number;
}

function send(url: string, { method = 'GET', extraData }: Options = {}): Promise<Reply> {
  const isText = typeof extraData === 'string';
  const body = isText ? extraData : (JSON.stringify(extraData) ?? '');
  if (!['GET', 'HEAD', 'DELETE', 'OPTIONS'].includes(method) || !extraData) return exchange(method, url, body);
  const query = isText
    ? extraData
    : Object.entries(extraData)
        .map((pair) => pair.join('='))
        .join('&');
  return exchange(method, query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url, '');
}

function content({ headers, body }: Reply, wanted: number | undefined): { result: unknown; resultType: number } {
  const isBinary = /^(?:image|audio|video)\/|octet-stream/.test(headers['content-type'] ?? '');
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
  request(url: string, options?: Options): Promise<object> {
    return send(url, options).then((reply) => {
      const { status: responseCode, headers: header } = reply;
      emit(this, 'headersReceive', header);
      return { ...content(reply, options?.expectDataType), responseCode, header, cookies: '', performanceTiming: {} };
    });
  }

  requestInStream(url: string, options?: Options): Promise<number> {
    return send(url, options).then(({ status, headers, body }) => {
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
