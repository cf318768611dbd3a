// `PersistentStorage` and `Environment`, which feed `AppStorage` from the disk and from the device.

import { onProfileChange, profile } from '../host/profile';
import { raw } from './observed';
import { appStorage, withOldNames } from './storage';

const TAG = '__collection';

/** JSON that also keeps maps, sets and dates. Instances come back as plain objects, as on a phone. */
export function encode(value: unknown): string {
  return JSON.stringify({ value }, function (this: Record<string, unknown>, key, converted: unknown) {
    const original = raw(this[key]);
    if (original instanceof Date) return { [TAG]: 'Date', content: original.getTime() };
    if (original instanceof Map) return { [TAG]: 'Map', content: [...original] };
    return original instanceof Set ? { [TAG]: 'Set', content: [...original] } : converted;
  });
}

export function decode(text: string): unknown {
  const revive = (_key: string, value: { [TAG]?: string; content: never } | null): unknown => {
    if (value?.[TAG] === 'Date') return new Date(value.content);
    if (value?.[TAG] === 'Map') return new Map(value.content);
    return value?.[TAG] === 'Set' ? new Set(value.content) : value;
  };
  return (JSON.parse(text, revive) as { value?: unknown }).value;
}

const persisted = new Map<string, () => void>();
const settingName = (key: string): string => `PersistentStorage ${key}`;

/** What is in `AppStorage` already wins over what is on disk, and that over the default. */
function persistProp(key: string, defaultValue: unknown): void {
  if (persisted.has(key)) return;
  const saved = __host.setting(settingName(key));
  const cell = appStorage.cellOrCreate(key, saved === undefined ? defaultValue : decode(saved));
  const save = (): void => __host.setSetting(settingName(key), encode(cell.peek()));
  persisted.set(key, cell.watch(save));
  save();
}

export const PersistentStorage = withOldNames({
  persistProp,
  persistProps(props: { key: string; defaultValue: unknown }[]): void {
    for (const { key, defaultValue } of props) persistProp(key, defaultValue);
  },
  deleteProp(key: string): void {
    persisted.get(key)?.();
    persisted.delete(key);
    __host.setSetting(settingName(key), undefined);
  },
  keys: (): string[] => [...persisted.keys()],
});

const ENVIRONMENT: Record<string, (() => unknown) | undefined> = {
  accessibilityEnabled: () => false,
  colorMode: () => (profile.dark ? 1 : 0),
  fontScale: () => profile.fontScale,
  fontWeightScale: () => 1,
  layoutDirection: () => 0,
  languageCode: () => profile.locale.split(/[-_]/)[0],
};
const environmentKeys: string[] = [];

function envProp(key: string, defaultValue: unknown): boolean {
  if (appStorage.has(key)) return false;
  const read = ENVIRONMENT[key];
  environmentKeys.push(key);
  if (read !== undefined) onProfileChange(() => appStorage.set(key, read()));
  return appStorage.setOrCreate(key, read?.() ?? defaultValue);
}

export const Environment = withOldNames({
  envProp,
  envProps(props: { key: string; defaultValue: unknown }[]): void {
    for (const { key, defaultValue } of props) envProp(key, defaultValue);
  },
  keys: (): string[] => [...environmentKeys],
});
