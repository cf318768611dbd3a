/** The system's settings. None is set, except by the app itself, which takes a system app's permission. */
import { asynchronous, parameterError } from '../host/errors';
import { simulation } from '../host/invention';
import { isGranted } from './ability/permissions';

const settingName = (name: unknown, domain = 'global'): string => `settings ${domain} ${String(name)}`;
const unset = simulation('@ohos.settings.getValue');

export function getValueSync(context: unknown, name: string, fallback: string, domain?: string): string {
  if (typeof context !== 'object') throw parameterError('The context must be an object.');
  const value = __host.setting(settingName(name, domain));
  if (value === undefined) unset()();
  return value ?? fallback;
}

export function setValueSync(_context: unknown, name: string, value: string, domain?: string): boolean {
  const mayWrite = ['MANAGE_SETTINGS', 'MANAGE_SECURE_SETTINGS'].some((each) => isGranted(`ohos.permission.${each}`));
  if (mayWrite) __host.setSetting(settingName(name, domain), String(value));
  return mayWrite;
}

export const getValue = asynchronous((context: unknown, name: string, domain?: string) =>
  getValueSync(context, name, '', domain),
);
export const setValue = asynchronous(setValueSync);
