/** The router as apps call it, through `@ohos.router` or `UIContext.getRouter`. */
import { codeAsText } from '../host/codes';
import { parameterError } from '../host/errors';
import { fields } from '../visual/units';
import type { Route, Router } from './router';
import type { UiWindow } from './window';

/** `RouterMode.Single`. */
const SINGLE = 1;

type Go = (options: unknown, ...rest: unknown[]) => Promise<void> | undefined;

export type RouterApi = Record<string, (...args: never[]) => unknown>;

export function routerApi(window: () => UiWindow | undefined): RouterApi {
  const router = (): Router | undefined => window()?.router;
  const go =
    (key: 'url' | 'name', replaces: boolean): Go =>
    (options, ...rest) => {
      const { [key]: target, params } = fields(options);
      if (typeof target !== 'string')
        throw codeAsText(parameterError(`The type of the ${key} parameter is not string.`));
      const route: Route = { [key]: target, params };
      const start = (done: (error?: Error) => void): void => router()?.go(route, replaces, rest[0] === SINGLE, done);
      const callback = rest.at(-1);
      if (typeof callback !== 'function') {
        return new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
      }
      start(callback as (error?: Error) => void);
      return undefined;
    };
  // The first version's calls say nothing of failure.
  const quietly =
    (replaces: boolean) =>
    (options: unknown): void => {
      const { url, uri, params } = fields(options);
      const target = url ?? uri;
      if (typeof target === 'string') router()?.go({ url: target, params }, replaces, false, () => undefined);
    };
  const setAlert = (options?: { message?: string }): void => {
    const top = router()?.top;
    if (top) top.backAlert = options?.message;
  };
  return {
    pushUrl: go('url', false),
    replaceUrl: go('url', true),
    pushNamedRoute: go('name', false),
    replaceNamedRoute: go('name', true),
    push: quietly(false),
    replace: quietly(true),
    back(to?: number | { url?: string; uri?: string; params?: unknown }, params?: unknown): void {
      if (typeof to === 'number') router()?.back(to, params);
      else router()?.back(to?.url ?? to?.uri, to?.params);
    },
    clear: (): void => router()?.clear(),
    getLength: (): string => String(router()?.pages.length ?? 0),
    getStackSize: (): number => router()?.pages.length ?? 0,
    getState: (): unknown => router()?.top?.state(),
    getStateByIndex: (index: number): unknown => router()?.pages[index - 1]?.state(),
    getStateByUrl: (url: string): unknown[] =>
      router()?.pages.flatMap((page) => (page.url === url ? page.state() : [])) ?? [],
    getParams(): unknown {
      const top = router()?.top;
      top?.onParamsRead?.();
      return JSON.parse(top?.params ?? 'null') ?? undefined;
    },
    showAlertBeforeBackPage: setAlert,
    enableAlertBeforeBackPage: setAlert,
    hideAlertBeforeBackPage: (): void => setAlert(),
    disableAlertBeforeBackPage: (): void => setAlert(),
  };
}
