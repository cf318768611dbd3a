/** Stands in for the helpers of `@pura/harmony-utils` whose answers an app's logic depends on. The rest are gaps. */
import { after } from '../host/clock';
import { soon } from '../host/errors';
import { openEnded } from '../host/gap';
import { manifest } from '../host/manifest';
import { profile } from '../host/profile';
import { systemModule } from '../host/system-modules';
import { currentWindow } from '../navigation/window';
import { currentAbility } from '../system/ability/abilities';
import { applicationContext } from '../system/ability/context';
import { keep, recall } from '../system/data/kept';
import { Dayjs } from './dayjs';

type Text = string | null | undefined;
type Moment = string | number | Date | undefined;
type Listener = (data: unknown) => void;

const helper = <T extends object>(name: string, members: T): T => openEnded(members, `@pura/harmony-utils.${name}`);

/** `isX` and `isNotX`. */
function bothWays<T>(tests: Record<string, (value: T) => boolean>): object {
  const pairs = Object.entries(tests).flatMap(([name, test]) => [
    [`is${name}`, test],
    [`isNot${name}`, (value: T): boolean => !test(value)],
  ]);
  return Object.fromEntries(pairs) as object;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const isNull = (value: unknown): boolean => value === undefined || value === null;

export const StrUtil = helper('StrUtil', {
  ...bothWays<Text>({ Null: isNull, Empty: (text) => isNull(text) || text === '', Blank: (text) => !text?.trim() }),
  trim: (text: string): string => text.trim(),
  trimAll: (text: string): string => text.replace(/\s/g, ''),
  toStr: (value: Text | number, otherwise = ''): string => String(value ?? otherwise),
  equal: (one: unknown, other: unknown): boolean => one === other,
  notEqual: (one: unknown, other: unknown): boolean => one !== other,
});

export const ArrayUtil = helper('ArrayUtil', {
  ...bothWays<unknown[] | undefined>({ Empty: (items) => !items?.length }),
  contain: (items: unknown[], item: unknown): boolean => items.includes(item),
  distinct: (items: unknown[]): unknown[] => [...new Set(items)],
});

export const JSONUtil = helper('JSONUtil', {
  jsonToBean(json: string, type?: new () => object): unknown {
    const value = parsed(json) ?? null;
    return type && value ? Object.assign(new type(), value) : value;
  },
  jsonToArray: (json: string): unknown => parsed(json) ?? [],
  jsonToMap: (json: string): Map<string, unknown> => new Map(Object.entries(parsed(json) ?? {})),
  beanToJsonStr: (value: unknown): string => (isNull(value) ? '' : JSON.stringify(value)),
  isJSONStr: (json: string): boolean => parsed(json) !== undefined,
});

const STORE = 'harmony-utils preferences';
const stored = (): Record<string, unknown> => recall(STORE, {});
const typed =
  (usual: unknown) =>
  (key: string, otherwise = usual): unknown =>
    stored()[key] ?? otherwise;

/** Each of these comes as `nameSync`, and as `name` with a promise. */
const PREFERENCES: Record<string, (key: string, value?: unknown) => unknown> = {
  put: (key, value) => keep(STORE, { ...stored(), [key]: value }),
  delete: (key) => keep(STORE, { ...stored(), [key]: undefined }),
  clear: () => keep(STORE, undefined),
  has: (key) => key in stored(),
  ...{ get: typed(undefined), getString: typed(''), getNumber: typed(0), getBoolean: typed(false) },
};

export const PreferencesUtil = helper('PreferencesUtil', {
  init: (): void => undefined,
  ...Object.fromEntries(
    Object.entries(PREFERENCES).flatMap(([name, work]) => [
      [`${name}Sync`, work],
      [name, (key: string, value?: unknown): Promise<unknown> => Promise.resolve(work(key, value))],
    ]),
  ),
} as object);

const subscribers = new Map<string, Listener[]>();

export const EmitterUtil = helper('EmitterUtil', {
  post: (id: string | number, data: unknown): void => soon(() => subscribers.get(`${id}`)?.forEach((it) => it(data))),
  onSubscribe: (id: string | number, listener: Listener): void =>
    void subscribers.set(`${id}`, [...(subscribers.get(`${id}`) ?? []), listener]),
  unSubscribe: (id: string | number): void => void subscribers.delete(`${id}`),
});

let isThrottled = false;
const debounced = new Map<string, () => void>();

export const ClickUtil = helper('ClickUtil', {
  throttle(work: () => void, wait = 1000, isImmediate = true): void {
    if (isThrottled) return;
    isThrottled = true;
    after(wait, () => (isThrottled = false));
    if (isImmediate) work();
    else after(wait, work);
  },
  debounce(work: () => void, wait = 1000, id = ''): void {
    debounced.get(id)?.();
    debounced.set(id, after(wait, work));
  },
});

function toast(message: unknown): void {
  if (message) (systemModule('@ohos.promptAction').showToast as (options: object) => void)({ message });
}

export const ToastUtil = helper('ToastUtil', { showToast: toast, showShort: toast, showLong: toast });

export const AppUtil = helper('AppUtil', {
  init: (): void => undefined,
  getContext: (): object => currentAbility()?.context ?? applicationContext(),
  getApplicationContext: applicationContext,
  getUIContext: (): unknown => currentWindow()?.uiContext,
  getWindowStage: (): unknown => currentAbility()?.stage,
  getBundleName: (): string => manifest.app.bundleName,
  getVersionName: (): unknown => manifest.app.versionName,
  getVersionCode: (): unknown => manifest.app.versionCode,
  getStatusBarHeight: (): number => Math.round(__scene.insets()[0] * profile.density),
  getNavigationIndicatorHeight: (): number => Math.round(__scene.insets()[1] * profile.density),
});

/** Ten digits are seconds. */
function momentOf(given: Moment): Dayjs {
  const digits = /^\d{10}(\d{3})?$/.exec(String(given));
  return new Dayjs(digits ? Number(given) * (digits[1] ? 1 : 1000) : given);
}

const written = (given: Moment, pattern = 'yyyy-MM-dd HH:mm:ss'): string =>
  momentOf(given).format(pattern.replace('yyyy', 'YYYY').replace('dd', 'DD').replace('fff', 'SSS'));

export const DateUtil = helper('DateUtil', {
  getFormatDate: (given: Moment): Date => momentOf(given).$d,
  getFormatDateStr: written,
  getToday: (): Date => new Date(),
  getTodayTime: (): number => Date.now(),
  getTodayStr: (pattern?: string): string => written(undefined, pattern),
  isToday: (given: Moment): boolean => written(given, 'yyyyMMdd') === written(undefined, 'yyyyMMdd'),
});
