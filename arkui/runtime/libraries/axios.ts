/** Stands in for `@ohos/axios`: instances, interceptors, adapters and transforms, over the device's HTTP. */
import { platformError } from '../host/errors';
import { buildEnum } from '../host/facts';
import { inert } from '../host/gap';
import { Use } from '../host/invention';
import { bufferOf, decode } from '../core/bytes';
import { writeAll } from '../system/files/access';
import { bodyOf, exchange, formOf } from '../system/net/exchange';

type Plain = Record<string, unknown>;
type Step = (value: never) => unknown;
type Transform = (data: unknown, headers: unknown) => unknown;

interface Config {
  url?: string;
  baseURL?: string;
  method?: string;
  headers?: Plain;
  params?: Plain;
  data?: unknown;
  responseType?: string;
  timeout?: number;
  readTimeout?: number;
  /** Where a download goes: a whole path, or one in the context's cache folder. */
  filePath?: string;
  context?: { cacheDir: string };
  onDownloadProgress?: (event: object) => void;
  onUploadProgress?: (event: object) => void;
  adapter?: unknown;
  transformRequest?: Transform | Transform[];
  transformResponse?: Transform | Transform[];
  validateStatus?: ((status: number) => boolean) | null;
}

interface Response {
  data: unknown;
  status: number;
  statusText: string;
  headers: object;
  config: Config;
}

const WITHOUT_BODY = ['get', 'delete', 'head', 'options'];
const WITH_BODY = ['post', 'put', 'patch'];

export const HttpStatusCode = buildEnum(
  'Ok=200 Created Accepted NoContent=204 PartialContent=206 MovedPermanently=301 Found NotModified=304 ' +
    'BadRequest=400 Unauthorized PaymentRequired Forbidden NotFound MethodNotAllowed RequestTimeout=408 Conflict ' +
    'TooManyRequests=429 InternalServerError=500 NotImplemented BadGateway ServiceUnavailable GatewayTimeout',
);

export class AxiosError extends Error {
  override name = 'AxiosError';
  readonly isAxiosError = true;

  constructor(
    message: string,
    public code?: string | number,
    public config?: Config,
    public request?: unknown,
    public response?: Response,
  ) {
    super(message);
    platformError(this);
  }

  static from(cause: Error, code?: string, config?: Config, request?: unknown, response?: Response): AxiosError {
    return Object.assign(new AxiosError(cause.message, code, config, request, response), { cause });
  }

  toJSON(): object {
    return { message: this.message, name: this.name, code: this.code, status: this.response?.status ?? null };
  }
}

const CODES =
  'ERR_BAD_OPTION_VALUE ERR_BAD_OPTION ECONNABORTED ETIMEDOUT ERR_NETWORK ERR_FR_TOO_MANY_REDIRECTS ERR_DEPRECATED ' +
  'ERR_BAD_RESPONSE ERR_BAD_REQUEST ERR_CANCELED ERR_NOT_SUPPORT ERR_INVALID_URL';
Object.assign(AxiosError, Object.fromEntries(CODES.split(' ').map((code) => [code, code])));

/** Its headers are its own fields, and its methods ignore the case of their names. */
export class AxiosHeaders {
  constructor(headers?: object) {
    Object.assign(this, headers);
  }

  static from(headers?: object): AxiosHeaders {
    return new AxiosHeaders(headers);
  }

  setContentType(value: string): this {
    return this.set('Content-Type', value);
  }

  setAuthorization(value: string): this {
    return this.set('Authorization', value);
  }

  set(name: string | object, value?: unknown): this {
    return Object.assign(this, typeof name === 'string' ? { [spelling(this, name)]: value } : name);
  }

  get(name: string): unknown {
    return Reflect.get(this, spelling(this, name));
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  delete(name: string): boolean {
    return this.has(name) && Reflect.deleteProperty(this, spelling(this, name));
  }

  toJSON(): object {
    return { ...(this as object) };
  }
}

function spelling(headers: object, name: string): string {
  return Object.keys(headers).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
}

export class FormData extends Map<string, unknown> {
  append(name: string, value: unknown): void {
    this.set(name, value);
  }
}

class Interceptors {
  readonly handlers: ([Step?, Step?] | undefined)[] = [];

  use(fulfilled?: Step, rejected?: Step): number {
    return this.handlers.push([fulfilled, rejected]) - 1;
  }

  eject(id: number): void {
    this.handlers[id] = undefined;
  }

  clear(): void {
    this.handlers.length = 0;
  }
}

function isPlain(value: unknown): value is Plain {
  return value instanceof AxiosHeaders || (value instanceof Object && value.constructor === Object);
}

/** A deep copy of `base` with what `over` defines. A request's body is never merged. */
function merged<T extends object>(base: T, over: object = {}): T {
  const result: Plain = {};
  for (const [key, value] of [...Object.entries(base), ...Object.entries(over)] as [string, unknown][]) {
    const before = result[key];
    if (isPlain(value) && key !== 'data') result[key] = merged(isPlain(before) ? before : {}, value);
    else if (value !== undefined) result[key] = value;
  }
  return result as T;
}

function address({ url = '', baseURL, params }: Config): string {
  const isWhole = !baseURL || /^(?:[a-z][a-z\d+.-]*:)?\/\//i.test(url);
  const path = isWhole ? url : `${baseURL.replace(/\/+$/, '')}${url && '/'}${url.replace(/^\/+/, '')}`;
  const pair = (key: string, value: unknown): string => {
    const written = typeof value === 'object' ? JSON.stringify(value) : String(value);
    return `${encodeURIComponent(key)}=${encodeURIComponent(written)}`;
  };
  const query = Object.entries(params ?? {})
    .filter(([, value]) => value !== undefined && value !== null)
    .flatMap(([key, value]) => (Array.isArray(value) ? value.map((each) => pair(`${key}[]`, each)) : pair(key, value)))
    .join('&');
  return query === '' ? path : `${path}${path.includes('?') ? '&' : '?'}${query}`;
}

/** What the app is given of a body. A download goes to its file. */
function contentOf({ responseType, filePath, context, onDownloadProgress }: Config, body: Uint8Array): unknown {
  if (!filePath) return /^array_?buffer$/i.test(responseType ?? '') ? bufferOf(body) : decode(body);
  writeAll(filePath.startsWith('/') ? filePath : `${context?.cacheDir}/${filePath}`, body);
  onDownloadProgress?.({ loaded: body.length, total: body.length });
  return 'download success!';
}

async function overHttp(config: Config, use: Use): Promise<Response> {
  const { method = 'get', data, responseType = '', validateStatus, filePath } = config;
  const purpose = filePath || /^array/i.test(responseType) ? 'bytes' : /^string$/i.test(responseType) ? 'text' : 'json';
  const request = {
    method: method.toUpperCase(),
    url: address(config),
    headers: config.headers,
    body: data instanceof FormData ? formOf(data) : bodyOf(data),
    timeoutMs: config.readTimeout ?? config.timeout,
  };
  let response: Response;
  try {
    const { status, headers, body } = await exchange({ ...request, purpose }, use);
    if (data instanceof FormData) config.onUploadProgress?.({ loaded: 1, total: 1 });
    response = { data: contentOf(config, body), status, statusText: '', headers, config };
  } catch (error) {
    const { code, message } = error as AxiosError;
    // The package hands on its `HttpRequest` in place of a response, so reading a field of that throws nothing.
    throw new AxiosError(JSON.stringify({ code, message }), code, config, {}, {} as Response);
  }
  if (!validateStatus || validateStatus(response.status)) return response;
  const code = response.status < 500 ? 'ERR_BAD_REQUEST' : 'ERR_BAD_RESPONSE';
  throw new AxiosError(`Request failed with status code ${response.status}`, code, config, {}, response);
}

function toText(data: unknown, headers: unknown): unknown {
  const isRaw = typeof data !== 'object' || data instanceof FormData || data instanceof ArrayBuffer || data === null;
  if (isRaw) return data;
  const all = headers as AxiosHeaders;
  if (!all.has('Content-Type')) all.set('Content-Type', 'application/json');
  return bodyOf(data, all);
}

function fromText(this: Config, data: unknown): unknown {
  if (typeof data !== 'string' || this.responseType?.toLowerCase() === 'string') return data;
  try {
    return JSON.parse(data);
  } catch {
    return data;
  }
}

function transformed(config: Config, transforms: Config['transformRequest'], data: unknown, headers: unknown): unknown {
  return [transforms ?? []].flat().reduce((value, transform) => transform.call(config, value, headers), data);
}

async function dispatch(config: Config, use: Use): Promise<Response> {
  config.headers = new AxiosHeaders(config.headers) as unknown as Plain;
  config.data = transformed(config, config.transformRequest, config.data, config.headers);
  const adapter = typeof config.adapter === 'function' ? (config.adapter as typeof overHttp) : overHttp;
  const finish = (response: Response): Response =>
    Object.assign(response, {
      data: transformed(config, config.transformResponse, response.data, response.headers),
      headers: new AxiosHeaders(response.headers),
    });
  try {
    return finish(await adapter(config, use));
  } catch (error) {
    if (error instanceof AxiosError && error.response) finish(error.response);
    throw error;
  }
}

/** The headers for all methods and for this one, and those of the request, as one set. */
function flattened({ headers = {}, method = '' }: Config): Plain {
  const own = Object.entries(headers).filter(([key]) => !['common', ...WITHOUT_BODY, ...WITH_BODY].includes(key));
  const all = { ...(headers.common as object), ...(headers[method] as object), ...Object.fromEntries(own) };
  return new AxiosHeaders(all) as unknown as Plain;
}

function instance(defaults: Config): object {
  const interceptors = { request: new Interceptors(), response: new Interceptors() };
  const request = (first: string | Config, second?: Config): Promise<unknown> => {
    const config = merged(made.defaults, typeof first === 'string' ? { ...second, url: first } : first);
    config.method = (config.method ?? 'get').toLowerCase();
    config.headers = flattened(config);
    const use = new Use();
    const send = (final: Config): Promise<Response> => dispatch(final, use);
    const steps = [...interceptors.request.handlers.toReversed(), [send], ...interceptors.response.handlers];
    let outcome: Promise<unknown> = Promise.resolve(config);
    for (const step of steps) if (step) outcome = outcome.then(...(step as []));
    return outcome;
  };
  const methods: Plain = { request, getUri: (config?: Config) => address(merged(made.defaults, config)) };
  for (const method of WITHOUT_BODY)
    methods[method] = (url: string, config?: Config) => request({ ...config, url, method });
  for (const method of WITH_BODY) {
    methods[method] = (url: string, data?: unknown, config?: Config) => request({ ...config, url, method, data });
    methods[`${method}Form`] = (url: string, fields?: object, config?: Config) => {
      const data = fields instanceof FormData ? fields : new FormData(Object.entries(fields ?? {}));
      return request({ ...config, url, method, data });
    };
  }
  const create = (config?: Config): object => instance(merged(made.defaults, config));
  const made = Object.assign((first: string | Config, second?: Config) => request(first, second), methods, {
    defaults,
    interceptors,
    create,
  });
  return made;
}

export const isAxiosError = (value: unknown): boolean => value instanceof AxiosError;
export const isCancel = (): boolean => false;

const DEFAULTS: Config = {
  adapter: ['ohos'],
  headers: Object.fromEntries(['common', ...WITHOUT_BODY, ...WITH_BODY].map((method) => [method, {}])),
  transformRequest: [toText],
  transformResponse: [fromText],
  validateStatus: (status) => status >= 200 && status < 300,
};

export default Object.assign(instance(DEFAULTS), {
  AxiosError,
  AxiosHeaders,
  HttpStatusCode,
  isAxiosError,
  isCancel,
  all: (promises: unknown[]) => Promise.all(promises),
  CancelToken: inert('@ohos/axios.CancelToken'),
});
